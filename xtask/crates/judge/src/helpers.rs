//! A problem's helper programs. Whatever goes wrong in one is `ERROR`, never the solution's fault.

use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Context, Result};
use xtask_language::{Program, Recipe, Role, Source, has_largest, typed_checker_recipe};
use xtask_model::cause::Cause;
use xtask_model::failure::Fault;
use xtask_model::limits::Limits;
use xtask_model::text;
use xtask_model::text::wording::clip;
use xtask_process::Launcher;
use xtask_workspace::Helper;

use crate::run::{Run, execute_alone};
use crate::task::Task;

/// How much is kept of a helper's reason to reject something.
pub(crate) const MAX_REASON_CHARS: usize = 1000;
/// How much is kept of the last line that a failed helper wrote to stderr.
const MAX_LAST_LINE_CHARS: usize = 300;

/// A helper program that is built at its first use.
#[derive(Default)]
pub(crate) struct LazyHelper(OnceLock<Result<Option<Program>, Fault>>);

impl LazyHelper {
    /// `None` if the problem has no such helper.
    pub fn get(
        &self,
        task: &Task,
        launcher: &mut Launcher,
        helper: Helper,
    ) -> Result<Option<&Program>, Fault> {
        let built = self.0.get_or_init(|| match task.problem.helper(helper) {
            Some(_) => build(task, launcher, helper).map(Some),
            None => Ok(None),
        });
        built.as_ref().map(Option::as_ref).map_err(Fault::clone)
    }
}

/// Builds a checker, a validator, an interactor or an `explain`. If the problem has none, the
/// fault says how to write one.
pub fn build(task: &Task, launcher: &mut Launcher, helper: Helper) -> Result<Program, Fault> {
    let path = task.problem.required_helper(helper)?;
    if helper == Helper::Checker {
        let source = Source::helper(&task.problem.root, &path)?;
        if let Some(typed) = typed_checker_recipe(&source, task.problem.site())? {
            return build_recipe(task, launcher, typed);
        }
    }
    build_file(task, launcher, &path, Role::Main)
}

pub fn build_file(
    task: &Task,
    launcher: &mut Launcher,
    path: &Path,
    role: Role,
) -> Result<Program, Fault> {
    let source = Source::helper(&task.problem.root, path)?;
    build_recipe(task, launcher, Recipe { source, site: task.problem.site(), role })
}

fn build_recipe(task: &Task, launcher: &mut Launcher, recipe: Recipe) -> Result<Program, Fault> {
    let label = recipe.source.label();
    task.engine.builder.build(launcher, recipe).map_err(|error| Fault::in_helper(label, error))
}

/// What `explain.rs` draws.
pub fn explain(task: &Task, input: &str, as_svg: bool) -> Result<Vec<u8>, Fault> {
    let launcher = &mut task.engine.pool.launcher();
    let mut program = build(task, launcher, Helper::Explain)?;
    if as_svg {
        program = program.with_args(["--svg"]);
    }
    consult(task, launcher, &program, input.as_bytes())
}

/// What a helper answers to a request.
pub fn consult(
    task: &Task,
    launcher: &mut Launcher,
    helper: &Program,
    request: &[u8],
) -> Result<Vec<u8>, Fault> {
    consult_within(task, launcher, helper, task.limits.for_helpers(), request)
}

pub fn consult_within(
    task: &Task,
    launcher: &mut Launcher,
    helper: &Program,
    limits: Limits,
    request: &[u8],
) -> Result<Vec<u8>, Fault> {
    let reply = output_of(helper, execute_alone(launcher, helper, limits, request, None)?)?;
    Ok(task.answer_in(helper, reply))
}

/// Runs a helper whose failure may be its way to reject something.
pub(crate) fn run(
    task: &Task,
    launcher: &mut Launcher,
    helper: &Program,
    request: &[u8],
) -> Result<Run> {
    execute_alone(launcher, helper, task.limits.for_helpers(), request, None)
}

/// Whether a generator has a `largest`, which a `LargestRequest` calls.
pub fn gives_largest(generator: &Program) -> bool {
    generator.recipe.as_ref().is_some_and(|recipe| {
        matches!(recipe.role, Role::Generator) && has_largest(&recipe.source, recipe.site)
    })
}

/// Why a helper rejected what it was given.
pub(crate) fn reason_in(run: &Run) -> Option<String> {
    match run.stderr.trim() {
        "" => None,
        reason => Some(clip(reason, MAX_REASON_CHARS).into()),
    }
}

/// What a helper printed, unless it failed.
pub(crate) fn output_of(helper: &Program, run: Run) -> Result<Vec<u8>, Fault> {
    let Some(failure) = run.failure else { return Ok(run.answer) };
    let said = match (failure.cause(), run.stderr.lines().last()) {
        (Some(Cause::ExitCode(_)), Some(line)) => Some(clip(line, MAX_LAST_LINE_CHARS).into()),
        _ => None,
    };
    Err(Fault::Helper { program: helper.label(), failure: failure.into(), said })
}

/// The reference's answer, as an `.out` file would hold it.
pub fn as_expected(answer: Vec<u8>) -> Result<String, Fault> {
    let answer = String::from_utf8(answer).context("the reference printed what is not UTF-8")?;
    Ok(text::normalize(answer))
}
