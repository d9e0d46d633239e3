use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};

use super::Context;
use super::flags::Judging;
use crate::judge::{Engine, Judge, Outcome};
use crate::model::cause::Cause;
use crate::model::verdict::Status;
use crate::report::{cause, terminal, units};
use crate::text;
use crate::text::visible::safe;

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
        let outcome = self.answer(&judge).unwrap_or_else(Outcome::from);
        if let Some(message) = cause::of_outcome(&outcome) {
            terminal::aside(&format!(
                "{}  {}\n",
                terminal::badge(outcome.verdict()),
                safe(message)
            ));
        }
        if let Some(usage) = outcome.usage {
            let figures = units::against(usage, judge.solution_limits());
            terminal::aside(&(terminal::paint(terminal::DIM, figures) + "\n"));
        }
        Ok(outcome.verdict().status())
    }

    fn answer(&self, judge: &Judge) -> Result<Outcome, Cause> {
        let launcher = &mut judge.engine.pool.launcher();
        let program = judge.build(launcher, &self.judging.submission(&judge.problem.root)?)?;
        if self.input.is_none() && std::io::stdin().is_terminal() {
            terminal::note("type the input, then Ctrl-D");
        }
        let path = self.input.as_deref().unwrap_or(Path::new("-"));
        let input = text::read_argument(path, text::MAX_FILE)?;
        let request = program.interface.request(&input).with_context(|| text::origin(path))?;

        let mut run =
            judge.execute(launcher, &program, judge.config.limits, request.as_bytes(), None)?;
        terminal::aside(&(safe(&run.prints) + &safe(&run.stderr)));
        terminal::out_exact(&run.answer);
        let note =
            run.cause.as_mut().and_then(|cause| judge.diagnose(launcher, &program, &input, cause));
        Ok(Outcome {
            cause: run.cause,
            usage: Some(run.usage),
            notes: Vec::from_iter(note),
            evidence: None,
        })
    }
}
