//! `run --debug`: a build for a debugger, and the files that let it repeat a run.

use anyhow::{Context, Result};
use xtask_language::{BuildError, Interface, Profile, Program};
use xtask_model::limits::Limits;
use xtask_model::text::wording::path_text;
use xtask_process::{Launcher, Side, os};
use xtask_workspace::files;

use super::{Judge, Run};

impl Judge<'_> {
    /// It is far slower than the judge's build, so it comes with a helper's limits.
    pub fn debug_build(
        &self,
        launcher: &mut Launcher,
        program: &Program,
    ) -> Result<(Program, Limits), BuildError> {
        let built = self.engine.builder.try_variant(launcher, program, Profile::Debug.fresh())?;
        let built = built.with_context(|| {
            format!("--debug is for Rust and C++; run {} without it", program.label())
        })?;
        Ok((built, self.overrides.apply(self.helper_limits())))
    }

    /// Saves what the program read, and gives the words of the command that runs it again.
    pub fn debugger_command(
        &self,
        program: &Program,
        request: &[u8],
        run: &Run,
    ) -> Result<Vec<String>> {
        let folder = self.problem.root.target("debug").join(self.problem.name.as_str());
        let heard = run.transcript.iter().filter(|(side, _)| *side == Side::Interactor);
        let (name, read) = match &program.interface {
            Interface::Interactive => {
                ("stdin", heard.flat_map(|(_, bytes)| bytes).copied().collect())
            }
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
}
