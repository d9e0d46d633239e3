use anyhow::{Context as _, Result};
use clap::value_parser;
use xtask_constraints::{Generator, LARGEST_SIZE, MAX_SMALL_SIZE};
use xtask_judge::{Engine, Judge, Submission};
use xtask_model::cause::Cause;
use xtask_model::verdict::Status;
use xtask_runtime::Rng;
use xtask_stress::{Inputs, Plan, Sketch};
use xtask_workspace::Helper;

use super::Context;
use super::flags::random_seed;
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
    /// A largest input, from constraints.txt; the seed chooses its shape
    #[arg(long, conflicts_with = "size")]
    max: bool,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let engine = Engine::new(&context.root, None);
        let judge = Judge::open(&engine, &context.problem(&self.problem)?)?;
        let seed = self.seed.unwrap_or_else(random_seed);
        let input = if self.max { largest(&judge, seed) } else { self.small(&judge, seed) };
        terminal::out_exact(input.map_err(cause::error)?);
        if self.seed.is_none() {
            terminal::note(format!("seed {seed}"));
        }
        Ok(Status::Fine)
    }

    fn small(&self, judge: &Judge, seed: u64) -> Result<String, Cause> {
        let (launcher, plan) =
            (&mut judge.engine.pool.launcher(), Plan { size: self.size.into(), seed });
        if let Some(mut programs) = Inputs::of_programs(judge, launcher, None)? {
            return programs.input(launcher, plan);
        }
        let generator =
            judge.constraints(&Submission::Solution)?.ok_or_else(|| Inputs::lacking(judge))?;
        report::stress::print_unmodelled(&judge.unmodelled());
        Inputs::Constraints(&generator).input(launcher, plan)
    }
}

fn largest(judge: &Judge, seed: u64) -> Result<String, Cause> {
    judge.problem.required_helper(Helper::Constraints)?;
    let generator =
        judge.constraints(&Submission::Solution)?.ok_or_else(|| Inputs::lacking(judge))?;
    let (seed, shape) = Generator::seed_for_shape(seed);
    let input =
        generator.input(&mut Rng::from_seed(seed), LARGEST_SIZE).context("constraints.txt")?;
    report::stress::print_unmodelled(&judge.unmodelled());
    terminal::note(report::stress::sketch(&Sketch { sizes: input.sizes, shape: Some(shape) }));
    if input.is_scaled_down {
        terminal::note(report::stress::SCALED_DOWN);
    }
    Ok(input.text)
}
