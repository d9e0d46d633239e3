//! `--verify`: checks the test data itself.

use std::path::{Path, PathBuf};

use anyhow::Context;
use xtask_language::{BuildError, Program, Source};
use xtask_model::failure::{Failure, Fault};
use xtask_model::text::wording::{path_text, shown};
use xtask_model::verdict::Verdict;
use xtask_process::Launcher;
use xtask_workspace::Helper;
use xtask_workspace::cases::Case;

use crate::build::Submission;
use crate::judge::Judge;
use crate::one_process::find_kept_state;
use crate::results::{DataCheck, DataFinding};
use crate::{constraints, helpers};

type Check = fn(&Judge, &mut Launcher, &Path) -> Result<DataFinding, Failure>;

pub fn check_data(judge: &Judge) -> Vec<DataCheck> {
    let problem = &judge.task.problem;
    // The clone's programs are not part of the user's test data.
    let own = |helper| problem.own_candidates(helper).into_iter().next();
    let mut checks: Vec<(PathBuf, Check)> = Vec::new();
    if let Some(validator) = own(Helper::Validator) {
        checks.push((validator, validate_all));
    } else if let Some(constraints) = own(Helper::Constraints) {
        checks.push((constraints, meet_constraints));
    }
    if let Some(reference) = own(Helper::Reference) {
        checks.push((reference, reference_passes));
    }
    match problem.wrong_solutions() {
        Ok(paths) => checks.extend(paths.into_iter().map(|path| (path, catch as Check))),
        Err(error) => {
            let finding = DataFinding::Unusable(error.into());
            return vec![DataCheck { subject: "wrong".into(), finding }];
        }
    }
    judge.task.engine.pool.map(&checks, |launcher, (path, check)| DataCheck {
        subject: path_text(path.strip_prefix(problem.folder()).unwrap_or(path)),
        finding: check(judge, launcher, path).unwrap_or_else(DataFinding::Unusable),
    })
}

/// The cases on which `check` fails, or else `success` with the number of cases.
fn every_case(
    judge: &Judge,
    success: fn(usize) -> DataFinding,
    mut check: impl FnMut(&Case) -> Result<(), Failure>,
) -> DataFinding {
    let failure = |case: &Case| Some((case.name.clone(), check(case).err()?));
    let failures: Vec<_> = judge.task.cases.iter().filter_map(failure).collect();
    if failures.is_empty() { success(judge.task.cases.len()) } else { DataFinding::Fails(failures) }
}

fn validate_all(judge: &Judge, launcher: &mut Launcher, _: &Path) -> Result<DataFinding, Failure> {
    helpers::build(&judge.task, launcher, Helper::Validator)?;
    Ok(every_case(judge, DataFinding::Accepts, |case| {
        Ok(judge.validator.validate(launcher, &case.read_input()?)?)
    }))
}

fn meet_constraints(judge: &Judge, _: &mut Launcher, _: &Path) -> Result<DataFinding, Failure> {
    let constraints = match constraints::for_checking(&judge.task) {
        Ok(constraints) => constraints.context("it has just been removed")?,
        Err(fault) => return Ok(DataFinding::Unfinished(fault)),
    };
    Ok(every_case(judge, DataFinding::Accepts, |case| {
        Ok(constraints.check(&case.read_input()?).map_err(Fault::from)?)
    }))
}

fn reference_passes(
    judge: &Judge,
    launcher: &mut Launcher,
    _: &Path,
) -> Result<DataFinding, Failure> {
    let path = judge.task.problem.required_helper(Helper::Reference)?;
    let reference =
        build(judge, launcher, &path).map_err(|error| Fault::in_helper(shown(&path), error))?;
    let limits = judge.task.limits.for_helpers();
    Ok(every_case(judge, DataFinding::Passes, |case| {
        if case.is_unchecked() {
            return Ok(());
        }
        let (_, run) = judge.run_case(launcher, &reference, limits, case)?;
        run.failure.map_or(Ok(()), Err)
    }))
}

/// Names the first case that rejects a wrong solution.
fn catch(judge: &Judge, launcher: &mut Launcher, path: &Path) -> Result<DataFinding, Failure> {
    let program = build(judge, launcher, path)?;
    let limits = judge.task.limits.of(&program);
    let (mut names, mut passed) = (Vec::new(), Vec::new());
    for case in &judge.task.cases {
        let Ok((text, run)) = judge.run_case(launcher, &program, limits, case) else { continue };
        match run.verdict() {
            Verdict::Error => {}
            Verdict::Ac => {
                names.push(&case.name);
                passed.push(text);
            }
            verdict => return Ok(DataFinding::Caught { verdict, case: case.name.clone() }),
        }
    }
    if judge.task.shares_process(&program)
        && let Some(kept) = find_kept_state(judge, launcher, &program, &passed)?
    {
        return Ok(DataFinding::Caught { verdict: Verdict::Wa, case: names[kept.case].clone() });
    }
    Ok(DataFinding::NeverCaught)
}

fn build(judge: &Judge, launcher: &mut Launcher, path: &Path) -> Result<Program, BuildError> {
    let source = Source::helper(&judge.task.problem.root, path)?;
    judge.runner.build(launcher, &Submission::Source(source))
}
