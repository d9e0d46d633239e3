//! `--verify`: checks the test data itself.

use std::path::PathBuf;

use anyhow::{Context, anyhow};

use super::{DataCheck, Judge, Program};
use crate::compile::Source;
use crate::model::verdict::{Failure, Verdict};
use crate::model::wording::count;
use crate::problem::Helper;
use crate::problem::cases::Case;
use crate::process::Launcher;

enum Subject {
    Validator,
    Reference,
    Wrong,
}

pub fn check_data(judge: &Judge) -> Vec<DataCheck> {
    let problem = &judge.problem;
    let mut subjects: Vec<(Subject, PathBuf)> = Vec::new();
    subjects.extend(problem.helper(Helper::Validator).map(|path| (Subject::Validator, path)));
    subjects.extend(problem.helper(Helper::Reference).map(|path| (Subject::Reference, path)));
    match problem.wrong_solutions() {
        Ok(paths) => subjects.extend(paths.into_iter().map(|path| (Subject::Wrong, path))),
        Err(error) => return vec![finding("wrong".into(), Err(error.into()))],
    }
    judge.engine.pool.map(&subjects, |launcher, (subject, path)| {
        let result = match subject {
            Subject::Validator => validate_all(judge, launcher),
            Subject::Reference => reference_passes(judge, launcher),
            Subject::Wrong => Source::helper(path)
                .map_err(Failure::from)
                .and_then(|source| catch(judge, launcher, source)),
        };
        finding(path.strip_prefix(problem.folder()).unwrap_or(path).display().to_string(), result)
    })
}

fn finding(subject: String, result: Result<String, Failure>) -> DataCheck {
    let passed = result.is_ok();
    DataCheck { subject, passed, message: result.unwrap_or_else(|failure| failure.message) }
}

/// Fails with a line for each case that does.
fn every_case(
    judge: &Judge,
    mut check: impl FnMut(&Case) -> Result<(), Failure>,
) -> Result<String, Failure> {
    let faults: Vec<_> = (judge.cases.iter())
        .filter_map(|case| {
            check(case).err().map(|failure| format!("{}: {}", case.name, failure.message))
        })
        .collect();
    if faults.is_empty() {
        Ok(count(judge.cases.len(), "case"))
    } else {
        Err(Verdict::Error.because(faults.join("\n")))
    }
}

fn validate_all(judge: &Judge, launcher: &mut Launcher) -> Result<String, Failure> {
    judge.validator(launcher)?;
    let all = every_case(judge, |case| judge.validate(launcher, &case.read_input()?))?;
    Ok(format!("accepts {all}"))
}

fn reference_passes(judge: &Judge, launcher: &mut Launcher) -> Result<String, Failure> {
    let reference = judge.helper(launcher, Helper::Reference)?;
    let all = every_case(judge, |case| {
        let failure = judge.run_case(launcher, &reference, case)?.failure;
        failure.map_or(Ok(()), |Failure { verdict, message }| {
            Err(anyhow!("{verdict}, {message}").into())
        })
    })?;
    Ok(format!("passes {all}"))
}

/// Names the first case that rejects a wrong solution.
fn catch(judge: &Judge, launcher: &mut Launcher, source: Source) -> Result<String, Failure> {
    let program =
        Program::solution(judge, launcher, source).map_err(|failure| match failure.verdict {
            Verdict::Ce => {
                anyhow!("does not compile, so it proves nothing:\n{}", failure.message).into()
            }
            _ => failure,
        })?;
    let mut verdicts = judge.cases.iter().filter_map(|case| {
        let verdict = judge.run_case(launcher, &program, case).ok()?.failure?.verdict;
        (verdict != Verdict::Error).then(|| format!("{verdict} on {}", case.name))
    });
    Ok(verdicts.next().context("no case rejects it; find one with `stress --file` and `--save`")?)
}
