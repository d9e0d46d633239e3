//! `run --debug`: a build for a debugger, and the files that let it repeat a run.

use anyhow::{Context, Result};
use xtask_language::{BuildError, Interface, Profile, Program};
use xtask_model::limits::Limits;
use xtask_model::text::wording::path_text;
use xtask_process::{Launcher, Side, os};
use xtask_workspace::files;

use crate::run::Run;
use crate::task::Task;

/// The debug build of a program, and its limits.
pub fn build(
    task: &Task,
    launcher: &mut Launcher,
    program: &Program,
) -> Result<(Program, Limits), BuildError> {
    let built = task.engine.builder.try_variant(launcher, program, Profile::Debug.fresh())?;
    let built = built.with_context(|| {
        format!("--debug is for Rust and C++; run {} without it", program.label())
    })?;
    Ok((built, task.limits.for_debugging()))
}

/// Saves what the program read, and gives the words of the command that runs it again.
pub fn debugger_command(
    task: &Task,
    program: &Program,
    request: &[u8],
    run: &Run,
) -> Result<Vec<String>> {
    let folder = task.problem.root.target("debug").join(task.problem.name.as_str());
    let heard = run.transcript.iter().filter(|(side, _)| *side == Side::Interactor);
    let (name, read) = match &program.interface {
        Interface::Interactive => ("stdin", heard.flat_map(|(_, bytes)| bytes).copied().collect()),
        Interface::Files { input: Some(name), .. } => (&**name, request.to_owned()),
        _ => ("stdin", request.to_owned()),
    };
    files::replace(&folder.join(name), &String::from_utf8_lossy(&read))?;
    let mut arguments = Vec::new();
    if program.interface.replies() {
        arguments.push(path_text(&folder.join("reply")));
    }
    Ok(os::debugger_command(
        &path_text(program.invocation.program()),
        &arguments,
        &path_text(&folder.join(name)),
        &path_text(&folder),
    ))
}
