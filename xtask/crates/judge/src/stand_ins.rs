//! Borrowed cases, which stand in for a problem that has no cases of its own.
//!
//! The inputs are the archive's fixed ones and a few generated ones, the same each time. The answers
//! are the reference's. The files are written again under `target/` whenever they are needed.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use xtask_language::Role;
use xtask_model::failure::Fault;
use xtask_model::text;
use xtask_process::Launcher;
use xtask_workspace::cases::{self, Case, CaseText};
use xtask_workspace::{Helper, Problem, files};

use crate::helpers::{self, as_expected};
use crate::judge::Judge;
use crate::references::References;
use crate::task::Task;

/// How many seeds the generators are given.
const SEEDS: usize = 12;
/// How many generated inputs are kept, the shortest first.
const GENERATED: usize = 6;

const REFERENCE_TIME: Duration = Duration::from_secs(3);

/// Says that a problem's cases are borrowed.
#[derive(Clone, PartialEq)]
pub struct StandIns {
    /// The program that gave their answers, where none was stored.
    pub reference: Option<String>,
}

/// Whether [`borrow_cases`] would find inputs, and a reference to answer them. Nothing is built.
pub fn can_borrow_cases(problem: &Problem) -> Result<bool> {
    let config = problem.config()?;
    let has_inputs = config.has_no_input
        || !problem.fixed_inputs().is_empty()
        || !borrowed_generators(problem).is_empty();
    Ok(has_inputs && !config.interactive && problem.helper(Helper::Reference).is_some())
}

pub fn borrowed_generators(problem: &Problem) -> Vec<PathBuf> {
    let mut paths = problem.candidates(Helper::Generator);
    paths.retain(|path| problem.root.is_borrowed(path));
    paths
}

/// Gives the judge borrowed cases. `None` if the problem has its own, or borrows nothing.
pub fn borrow_cases(judge: &mut Judge, launcher: &mut Launcher) -> Result<Option<StandIns>, Fault> {
    let task = &judge.task;
    if !task.cases.is_empty() || !task.problem.borrows() || task.config.interactive {
        return Ok(None);
    }
    judge.checker.program(launcher)?;
    let (inputs, references) = task.engine.pool.join(
        |launcher| stand_in_inputs(judge, launcher),
        |launcher| References::open(judge, launcher, None, None, REFERENCE_TIME),
    );
    let (folder, references) = (folder_of(&task.problem), references?);
    fs::remove_dir_all(&folder).ok();
    for (name, CaseText { input, expected }) in inputs {
        let answer = || references.agreed_answer(launcher, &input).ok().flatten();
        if let Some(expected) = expected.or_else(answer) {
            files::replace(&folder.join(format!("{name}.in")), &input)?;
            files::replace(&folder.join(format!("{name}.out")), &expected)?;
        }
    }
    let reference = references.first().map(|first| first.label.clone());
    let mut task = Task::clone(task);
    task.cases = last_borrowed(&task.problem)?;
    *judge = Judge::new(task);
    Ok(Some(StandIns { reference }))
}

/// The cases that [`borrow_cases`] last wrote for a problem.
pub(crate) fn last_borrowed(problem: &Problem) -> Result<Vec<Case>> {
    Ok(cases::in_folder(problem, &folder_of(problem))?.0)
}

fn folder_of(problem: &Problem) -> PathBuf {
    problem.root.target("cases").join(problem.name.as_str())
}

fn stand_in_inputs(judge: &Judge, launcher: &mut Launcher) -> Vec<(String, CaseText)> {
    let task = &judge.task;
    let unanswered = |input| CaseText { input, expected: None };
    if task.config.has_no_input {
        return vec![("no-input".into(), unanswered(String::new()))];
    }
    let mut inputs = Vec::new();
    for (number, fixed) in (1..).zip(task.problem.fixed_inputs()) {
        let expected = fixed.expected.and_then(|path| text::read(&path).ok());
        if let Ok(input) = text::read(&fixed.input) {
            inputs.push((format!("fixed-{number}"), CaseText { input, expected }));
        }
    }
    for (number, input) in (1..).zip(generated_inputs(judge, launcher)) {
        inputs.push((format!("generated-{number}"), unanswered(input)));
    }
    inputs
}

fn generated_inputs(judge: &Judge, launcher: &mut Launcher) -> Vec<String> {
    let task = &judge.task;
    let build = |path: PathBuf| helpers::build_file(task, launcher, &path, Role::Seeded).ok();
    let generators: Vec<_> =
        borrowed_generators(&task.problem).into_iter().filter_map(build).collect();
    let mut inputs = Vec::new();
    for (seed, generator) in (1..=SEEDS).zip(generators.iter().cycle()) {
        let printed = helpers::consult(task, launcher, generator, seed.to_string().as_bytes());
        if let Ok(input) = printed.and_then(as_expected)
            && !inputs.contains(&input)
            && judge.validator.validate(launcher, &input).is_ok()
        {
            inputs.push(input);
        }
    }
    inputs.sort_by_key(String::len);
    inputs.truncate(GENERATED);
    inputs
}
