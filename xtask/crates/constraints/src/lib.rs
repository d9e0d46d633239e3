//! `constraints.txt`: what a legal input is. One file gives a validator and a generator.
//!
//! `syntax` reads the lines and `compile` turns them into the `model`. An input is held as
//! columns of numbers, which `read` and `generate` make, `check` tests and `write` prints.

mod check;
mod compile;
mod generate;
mod graph;
mod model;
mod narrow;
mod range;
mod read;
mod seen;
mod syntax;
mod tree;
mod write;

use anyhow::Result;
use xtask_model::signature::Signature;

use self::check::Contents;

pub use generate::shape::{Shape, Values};
pub use generate::{Generator, Input, LARGEST_SIZE, MAX_SMALL_SIZE, Unbounded};

pub struct Constraints {
    model: model::Model,
    contents: Vec<Contents>,
}

impl Constraints {
    /// `signature` is `None` in stdin style. Bounds may still be missing.
    pub fn parse(text: &str, signature: Option<&Signature>) -> Result<Self> {
        let model = compile::compile(text, signature)?;
        Ok(Self { contents: Contents::of(&model), model })
    }

    /// The error names the line that the input breaks.
    pub fn check(&self, input: &str) -> Result<()> {
        hold(&self.model, &self.contents, input)
    }
}

fn hold(model: &model::Model, contents: &[Contents], input: &str) -> Result<()> {
    check::check(model, contents, &read::read(model, input)?).map_err(|it| it.into_error(model))
}

/// The promises that a file does not model, without their `?`.
pub fn unmodelled(text: &str) -> Vec<String> {
    text.lines().filter_map(|line| Some(line.trim().strip_prefix('?')?.trim().to_owned())).collect()
}

#[cfg(test)]
mod tests;

/// Settings that make a property test repeat itself and leave no file behind.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..<_>::default() }
}
