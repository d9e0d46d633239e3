//! Inputs that exist before the search: the problem's cases, and testcase.ac's fixed ones.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use xtask_judge::Judge;
use xtask_language::Role;
use xtask_model::cause::Cause;
use xtask_model::text;
use xtask_model::text::wording::shown;
use xtask_model::verdict::Status;
use xtask_workspace::Problem;

use crate::certainty::doubts_of_cause;
use crate::inputs::as_input;
use crate::parents::MAX_PARENT;
use crate::programs::unless_passed_over;
use crate::tester::{Failed, Tester};
use crate::{Origin, Plan, Remark};

/// Whether testcase.ac has any input for the problem that needs no generator.
pub fn exist(problem: &Problem) -> bool {
    !problem.fixed_inputs().is_empty() || !problem.single_generators().is_empty()
}

/// testcase.ac's files, the shortest first, and then what its `singlegen_*` programs print.
pub fn from_testcase_ac(judge: &Judge, remarks: &mut Vec<Remark>) -> Result<Vec<Plan>, Cause> {
    let mut paths: Vec<_> =
        judge.problem.fixed_inputs().into_iter().map(|fixed| fixed.input).collect();
    paths.sort_by_key(|path| path.metadata().map_or(0, |metadata| metadata.len()));
    let mut texts: Vec<_> = paths.iter().map(|path| Ok(text::read(path)?)).collect();

    let programs = judge.problem.single_generators();
    texts.extend(judge.engine.pool.map(&programs, |launcher, path| {
        let program = judge.build_helper(launcher, path, Role::Main)?;
        Ok(as_input(&judge.consult(launcher, &program, &[])?)?)
    }));
    paths.extend(programs);

    let mut plans = Vec::new();
    for (path, text) in paths.iter().zip(texts) {
        if let Some(text) = unless_passed_over(judge, path, text, remarks)? {
            plans.push(Plan::Given { text: text.into(), origin: Origin::TestcaseAc(shown(path)) });
        }
    }
    Ok(plans)
}

/// The inputs of the problem's cases that are short enough to edit.
pub fn short_cases(judge: &Judge) -> Vec<String> {
    let inputs = judge.cases.iter().filter_map(|case| case.read_input().ok());
    inputs.filter(|input| input.len() <= MAX_PARENT).collect()
}

/// The first of the problem's cases that the solution fails, with its name. A case that is itself
/// at fault is `test`'s to report.
pub fn first_failed_case(tester: &Tester) -> Option<(String, Failed)> {
    let (judge, solution) = (tester.judge, &tester.solution);
    let numbered: Vec<_> = judge.cases.iter().enumerate().collect();
    let first = AtomicUsize::new(usize::MAX);
    let (program, limits) = (&solution.program, solution.limits);
    let failures = judge.engine.pool.map(&numbered, |launcher, &(index, case)| {
        if index > first.load(Relaxed) {
            return None;
        }
        let (text, run) = judge.run_case(launcher, program, limits, case).ok()?;
        if run.verdict().status() != Status::Rejected
            || judge.validate(launcher, &text.input).is_err()
        {
            return None;
        }
        first.fetch_min(index, Relaxed);
        let doubts = doubts_of_cause(judge, run.cause.as_ref()?);
        Some((case.name.clone(), Failed { case: text, run, doubts, is_far_over: false }))
    });
    failures.into_iter().flatten().next()
}
