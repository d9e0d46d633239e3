use anyhow::Result;
use clap::value_parser;
use xtask_constraints::MAX_SMALL_SIZE;
use xtask_judge::{Engine, Judge, Task};
use xtask_model::failure::Fault;
use xtask_model::verdict::Status;
use xtask_stress::{Gap, Summary};

use super::context::Context;
use super::flags::random_seed;
use crate::report::stress::wording::{describe_doubt, describe_gap, describe_sketch};
use crate::report::{self, cause, terminal};

/// Print one legal input
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo xtask generate 909 --size 20
  cargo xtask generate 53 --max | cargo xtask run 53        a timing check")]
pub struct Args {
    problem: String,
    /// The same seed gives the same input [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// From 1, the smallest, to 100
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = value_parser!(u8).range(1..=MAX_SMALL_SIZE as i64))]
    size: u8,
    /// A largest input; the seed chooses its shape
    #[arg(long, conflicts_with = "size")]
    max: bool,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let engine = Engine::new(&context.root, None);
        let judge = Judge::new(Task::open(&engine, &context.problem(&self.problem)?)?);
        let seed = self.seed.unwrap_or_else(random_seed);
        terminal::out_exact(self.input(&judge, seed).map_err(cause::error)?);
        if self.seed.is_none() {
            terminal::note(format!("seed {seed}"));
        }
        Ok(Status::Fine)
    }

    fn input(&self, judge: &Judge, seed: u64) -> Result<String, Fault> {
        let size = if self.max { None } else { Some(self.size.into()) };
        let mut remarks = Vec::new();
        let input = xtask_stress::generate(judge, seed, size, &mut remarks);
        report::stress::print_remarks(&remarks, &Summary::default());
        let input = input?;
        for doubt in &input.provenance.doubts {
            terminal::note(describe_doubt(doubt));
        }
        if let Some(sketch) = &input.sketch {
            terminal::note(describe_sketch(sketch));
            for gap in Gap::of_sketch(sketch) {
                terminal::note(describe_gap(&gap));
            }
        }
        Ok(input.case.input)
    }
}
