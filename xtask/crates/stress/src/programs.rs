//! Builds the programs that a search needs.

use std::path::Path;

use xtask_constraints::Generator;
use xtask_judge::Judge;
use xtask_language::{Profile, Program, Role};
use xtask_model::cause::Cause;
use xtask_process::Launcher;
use xtask_workspace::Helper;

use crate::hints::Hints;
use crate::reference::Reference;
use crate::served::Served;
use crate::tally::Tally;
use crate::tester::Tester;
use crate::{Inputs, Options, Remark, given};

pub fn build<'a>(
    judge: &'a Judge<'a>,
    options: &Options,
    constraints: &'a Result<Option<Generator>, Cause>,
    remarks: &mut Vec<Remark>,
) -> Result<Tester<'a>, Cause> {
    remarks.extend(judge.problem.passed_over().into_iter().map(Remark::UnknownLanguage));
    let mut other_remarks = Vec::new();
    let (input_side, answer_side) = judge.engine.pool.join(
        |launcher| input_side(judge, launcher, options, constraints, &mut other_remarks),
        |launcher| answer_side(judge, launcher, options, remarks),
    );
    remarks.append(&mut other_remarks);
    let (inputs, validator) = input_side?;
    if inputs.is_empty() && !given::exist(&judge.problem) {
        return Err(Inputs::lacking(judge));
    }
    let (reference, solution) = answer_side?;
    let mut tester = Tester {
        judge,
        launcher: judge.engine.pool.launcher(),
        inputs,
        validator,
        reference,
        solution,
        longest_run: options.budget.schedule().longest_run,
        tally: Tally::default(),
    };
    if let Some(constraints) = tester.inputs.small_constraints() {
        let programs = tester.answerers().map(|served| &served.program);
        tester.inputs.hints = Hints::gather(judge, constraints, programs).into();
    }
    Ok(tester)
}

/// The generators and the validator.
fn input_side<'a>(
    judge: &'a Judge<'a>,
    launcher: &mut Launcher,
    options: &Options,
    constraints: &'a Result<Option<Generator>, Cause>,
    remarks: &mut Vec<Remark>,
) -> Result<(Inputs<'a>, Option<Served<'a>>), Cause> {
    let inputs = Inputs::open(judge, launcher, options.generator.as_deref(), constraints, remarks)?;
    let Some(path) = judge.problem.helper(Helper::Validator) else { return Ok((inputs, None)) };
    let built = judge.helper(launcher, Helper::Validator);
    let validator = unless_passed_over(judge, &path, built, remarks)?;
    let serve =
        |program| Served::new(judge, launcher, program, Profile::Judge, judge.helper_limits());
    Ok((inputs, validator.map(serve)))
}

/// The reference and the solution.
fn answer_side<'a>(
    judge: &'a Judge<'a>,
    launcher: &mut Launcher,
    options: &Options,
    remarks: &mut Vec<Remark>,
) -> Result<(Option<Reference<'a>>, Served<'a>), Cause> {
    judge.checker(launcher)?;
    let reference = reference(judge, launcher, options, remarks)?;
    let program = judge.build(launcher, &options.submission)?;
    let mut limits = judge.limits_of(&program);
    if let Some(longest) = options.budget.schedule().longest_run {
        limits.time = limits.time.min(longest);
    }
    // With no answer to compare, only a build that stops at an overflow can show one.
    let profile = if reference.is_some() { Profile::Judge } else { Profile::Checked };
    let mut solution = Served::new(judge, launcher, program, profile, limits);
    solution.must_keep_no_state = judge.shares_process(&solution.program);
    Ok((reference, solution))
}

fn reference<'a>(
    judge: &'a Judge<'a>,
    launcher: &mut Launcher,
    options: &Options,
    remarks: &mut Vec<Remark>,
) -> Result<Option<Reference<'a>>, Cause> {
    // The interactor judges the answers.
    if judge.config.interactive {
        return Ok(None);
    }
    let (problem, patience) = (&judge.problem, options.budget.schedule().patience);
    if let Some(path) = &options.reference {
        return Reference::open(judge, launcher, path, patience).map(Some);
    }
    let mut paths = problem.chosen_helpers(Helper::Reference)?;
    if paths.iter().all(|path| problem.root.is_from_testcase_ac(path)) {
        // The fast languages come first, and one that does not work here gives way to the next.
        paths = problem.candidates(Helper::Reference);
    }
    for path in paths {
        let opened = Reference::open(judge, launcher, &path, patience);
        if let Some(reference) = unless_passed_over(judge, &path, opened, remarks)? {
            return Ok(Some(reference));
        }
    }
    Ok(None)
}

pub fn generator_programs(judge: &Judge, remarks: &mut Vec<Remark>) -> Result<Vec<Program>, Cause> {
    let paths = judge.problem.chosen_helpers(Helper::Generator)?;
    let results = judge.engine.pool.map(&paths, |launcher, path| {
        let draws = *path == judge.problem.helper_path(Helper::Generator);
        judge.build_helper(launcher, path, if draws { Role::Generator } else { Role::Seeded })
    });
    let mut programs = Vec::new();
    for (path, built) in paths.iter().zip(results) {
        programs.extend(unless_passed_over(judge, path, built, remarks)?);
    }
    Ok(programs)
}

/// A fault in a user's own helper ends the run. One of testcase.ac's is left out, with a remark.
pub fn unless_passed_over<T>(
    judge: &Judge,
    path: &Path,
    result: Result<T, Cause>,
    remarks: &mut Vec<Remark>,
) -> Result<Option<T>, Cause> {
    match result {
        Ok(value) => return Ok(Some(value)),
        Err(cause) if judge.problem.root.is_from_testcase_ac(path) => {
            remarks.push(Remark::PassedOver(cause));
        }
        Err(cause) => return Err(cause),
    }
    Ok(None)
}
