use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};

use super::Context;
use super::flags::Judging;
use crate::judge::{Engine, Judge};
use crate::model::verdict::{Failure, Status};
use crate::model::visible::safe;
use crate::problem::text;
use crate::report::terminal;

/// Run a solution once and print its answer
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo xtask run 16928 testdata/baekjoon_16928/sample-1.in
  echo '[[-1,-1],[-1,3]]' | cargo xtask run 909")]
pub struct Args {
    problem: String,
    /// The input [default: stdin]
    #[arg(value_name = "FILE")]
    input: Option<PathBuf>,
    #[command(flatten)]
    judging: Judging,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let engine = Engine::new(&context.root, None);
        let mut judge = Judge::open(&engine, &context.problem(&self.problem)?)?;
        judge.override_limits(self.judging.time_limit_ms, self.judging.memory_limit_mb);
        let Err(failure) = self.answer(&judge) else { return Ok(Status::Fine) };
        terminal::aside(&format!(
            "{}  {}\n",
            terminal::badge(failure.verdict),
            safe(&failure.message)
        ));
        Ok(failure.verdict.status())
    }

    fn answer(&self, judge: &Judge) -> Result<(), Failure> {
        let launcher = &mut judge.engine.pool.launcher();
        let program = judge.build(launcher, &self.judging.submission(&judge.problem.root)?)?;
        if self.input.is_none() && std::io::stdin().is_terminal() {
            terminal::note("type the input, then Ctrl-D");
        }
        let path = self.input.as_deref().unwrap_or(Path::new("-"));
        let input = text::read_argument(path, text::MAX_FILE)?;
        let request = program.convention.request(&input).with_context(|| text::origin(path))?;

        let execution = program.execute(launcher, request.as_bytes(), 0)?;
        terminal::aside(&(safe(&execution.prints) + &safe(execution.stderr_before_panic())));
        terminal::out_exact(&execution.answer);
        let Some(mut failure) = execution.failure else { return Ok(()) };
        if let Some(note) = program.diagnose(judge.engine, launcher, &input, &mut failure) {
            failure.message += &format!("\n{note}");
        }
        Err(failure)
    }
}
