use std::collections::HashMap;

use anyhow::Result;
use xtask_import::companion::{self, Delivery};
use xtask_import::scaffold::Scaffold;
use xtask_model::text::wording::clip;
use xtask_model::verdict::Status;

use super::context::Context;
use crate::report::{changes, terminal};

/// Receive problems from the Competitive Companion browser extension
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo xtask listen            then press the extension's button on a problem or a contest
  cargo xtask listen --once")]
pub struct Args {
    /// The port on loopback [default: the first free one that the extension sends to]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Stop after one problem, or one whole contest
    #[arg(long)]
    once: bool,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let (port, arrivals) = companion::listen(self.port)?;
        terminal::aside(&format!("listening on localhost:{port}; Ctrl-C stops\n"));
        let mut received: HashMap<String, usize> = HashMap::new();
        let mut status = Status::Fine;
        for arrival in arrivals {
            let delivery = match arrival {
                Ok(delivery) => delivery,
                Err(reason) => {
                    terminal::warn(format!("refused a request: {reason}"));
                    continue;
                }
            };
            let mut completes_batch = true;
            if let Some(batch) = &delivery.batch {
                let count = received.entry(batch.id.clone()).or_default();
                *count += 1;
                completes_batch = *count >= batch.size;
            }
            let title = clip(&delivery.name, 80).into_owned();
            if let Err(error) = save(context, delivery) {
                terminal::error(format!("{title}: {error:#}"));
                status = Status::Fault;
            }
            if self.once && completes_batch {
                break;
            }
        }
        Ok(status)
    }
}

fn save(context: &Context, delivery: Delivery) -> Result<()> {
    let (name, draft) = delivery.into_draft(&context.root)?;
    let problem = context.root.problem(name);
    let mut scaffold = Scaffold::new(&problem);
    let written = scaffold.start(&draft, None);
    changes::print(&problem, &scaffold.changes, &draft.warnings);
    changes::print_borrowing(&problem, &scaffold.changes);
    written.and(context.finish_writing())
}
