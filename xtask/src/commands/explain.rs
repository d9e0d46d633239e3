use anyhow::{Context as _, Result};
use xtask_judge::{Engine, Task, helpers};
use xtask_model::text::visible::safe;
use xtask_model::verdict::Status;
use xtask_workspace::cases;

use super::context::Context;
use super::flags::named_input;
use crate::report::{cause, terminal};

/// Draw a case and its answer, with the problem's explain.rs
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo xtask explain 909
  cargo xtask explain 16928 snake-helps --svg > board.svg")]
pub struct Args {
    problem: String,
    /// A case's name, a file, or - for stdin [default: the first sample]
    case: Option<String>,
    /// Print SVG
    #[arg(long)]
    svg: bool,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let engine = Engine::new(&context.root, None);
        let task = Task::open(&engine, &context.problem(&self.problem)?)?;
        let picture =
            helpers::explain(&task, &self.input(&task)?, self.svg).map_err(cause::error)?;
        terminal::out_exact(if self.svg { picture } else { safe(picture).into_bytes() });
        Ok(Status::Fine)
    }

    fn input(&self, task: &Task) -> Result<String> {
        let name = &task.problem.name;
        let Some(given) = &self.case else {
            let first = cases::first_sample(&task.cases);
            return first
                .with_context(|| format!("{name} has no cases; give a file to draw"))?
                .read_input();
        };
        named_input(task, given.as_ref())
    }
}
