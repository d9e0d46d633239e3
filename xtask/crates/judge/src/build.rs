//! Turns a submission into a program that takes this problem's inputs.

use anyhow::{Context, Result, anyhow};
use xtask_language::{BuildError, Interface, Program, Recipe, Role, Source};
use xtask_model::checker::Answer;
use xtask_model::signature::{Passing, Signature};
use xtask_model::site::Style;
use xtask_process::Launcher;
use xtask_workspace::Problem;

use crate::task::Task;
use crate::{answer, signature};

/// What is to be judged.
#[derive(Clone, Default)]
pub enum Submission {
    /// The problem's own solution.
    #[default]
    Solution,
    Source(Source),
    /// A shell command.
    Command(String),
}

impl Submission {
    /// `None` for a command, and for a solution that is missing.
    pub fn language(&self, problem: &Problem) -> Option<&'static str> {
        match self {
            Self::Solution => problem.root.languages.of(&problem.existing_solution()?),
            Self::Source(source) => Some(source.language_name()),
            Self::Command(_) => None,
        }
    }

    pub fn solution_of(problem: &Problem) -> Result<Source> {
        Source::solution(&problem.root, &problem.required_solution()?)
    }
}

pub fn source(task: &Task, launcher: &mut Launcher, source: Source) -> Result<Program, BuildError> {
    let recipe = recipe(task, launcher, source)?;
    let mut program = task.engine.builder.build(launcher, recipe)?;
    if let Some(files) = named_files(task) {
        program.interface = files;
    }
    if let Some(function) = program.interface.function() {
        answer::check_possible(task.answer_of(function), function).context(program.label())?;
    }
    Ok(program)
}

pub fn command(task: &Task, line: &str) -> Result<Program> {
    if named_files(task).is_some() {
        return Err(anyhow!(
            "this problem reads or writes a named file, which --run would put in your \
                 folder; use --file"
        ));
    }
    let interface = match task.problem.site().style {
        Style::Stdin => Interface::Stdio,
        Style::Function => Interface::JsonLines,
    };
    Ok(Program::command(line, interface))
}

/// `None` for a problem that uses stdin and stdout, or calls a function.
fn named_files(task: &Task) -> Option<Interface> {
    let (input, output) = (task.config.input_file.clone(), task.config.output_file.clone());
    if task.problem.site().style == Style::Function || (input.is_none() && output.is_none()) {
        return None;
    }
    Some(Interface::Files { input, output })
}

/// How to build a source as a solution to this problem.
fn recipe(task: &Task, launcher: &mut Launcher, source: Source) -> Result<Recipe, BuildError> {
    let source = signature::with_adapter(&task.problem, &task.cases, source)?;
    let clues = || signature::clues(&task.config, &task.cases);
    let builder = &task.engine.builder;
    let mut recipe = builder.solution_recipe(launcher, source, task.problem.site(), clues)?;
    // An argument that is not the answer may be left in any state, so it is not printed.
    if let Role::Function(Signature::Function(function)) = &mut recipe.role
        && matches!(task.answer_of(function), Answer::Return | Answer::NodeValue)
    {
        for parameter in &mut function.parameters {
            if parameter.passing == Passing::Open {
                parameter.passing = Passing::Owned;
            }
        }
    }
    Ok(recipe)
}
