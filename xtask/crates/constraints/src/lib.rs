//! `constraints.txt`: what a legal input is. One file gives a validator and a generator.
//!
//! `syntax` reads the lines and `compile` turns them into the `model`. An input is held as
//! columns of numbers, which `read` and `generate` make, `check` tests and `write` prints.

mod check;
mod compile;
mod error;
mod generate;
mod graph;
mod model;
mod narrow;
mod range;
mod read;
mod seen;
pub mod syntax;
mod tree;
mod write;

use xtask_model::signature::Signature;

use self::check::Contents;
use self::syntax::Line;

pub use error::{Error, ErrorKind, Lack, Misfit, MissingBound, Unbounded};
pub use generate::shape::{Shape, Values};
pub use generate::{Generator, Input, LARGEST_SIZE, MAX_SMALL_SIZE};

type Result<T, E = Error> = std::result::Result<T, E>;

pub struct Constraints {
    lines: Vec<(usize, Line)>,
    signature: Option<Signature>,
    model: model::Model,
    contents: Vec<Contents>,
}

impl Constraints {
    /// `signature` is `None` in stdin style. Bounds may still be missing.
    pub fn parse(text: &str, signature: Option<&Signature>) -> Result<Self> {
        Self::compile(syntax::parse(text)?, text.lines().map(Into::into).collect(), signature)
    }

    /// As [`Self::parse`], but an error's line is a position in `lines`, from 1.
    pub fn from_lines(lines: &[Line], signature: Option<&Signature>) -> Result<Self> {
        let text = lines.iter().map(Line::to_string).collect();
        Self::compile((1..).zip(lines.iter().cloned()).collect(), text, signature)
    }

    fn compile(
        lines: Vec<(usize, Line)>,
        text: Vec<String>,
        signature: Option<&Signature>,
    ) -> Result<Self> {
        let model = compile::compile(&lines, &text, signature)?;
        Ok(Self { lines, signature: signature.cloned(), contents: Contents::of(&model), model })
    }

    /// The error names the line that the input breaks.
    pub fn check(&self, input: &str) -> Result<()> {
        self.check_with_guesses(input)
    }

    /// As [`Self::check`], but the `~` lines must hold too.
    pub fn check_with_guesses(&self, input: &str) -> Result<()> {
        let columns = read::read(&self.model, input)?;
        check::check(&self.model, &self.contents, &columns)
            .map_err(|breach| breach.into_error(&self.model))
    }

    /// The input as the generator would write it, if it keeps every line, the `~` ones too.
    pub fn respell(&self, input: &str) -> Option<String> {
        let columns = read::read(&self.model, input).ok()?;
        check::check(&self.model, &self.contents, &columns).ok()?;
        Some(write::write(&self.model, &columns))
    }

    /// The `?` lines, without their sign.
    pub fn unmodelled(&self) -> Vec<String> {
        unmodelled(&self.model.lines.join("\n"))
    }

    /// The `~` lines, without their sign.
    pub fn guesses(&self) -> Vec<String> {
        let guess = |line: &String| Some(line.trim().strip_prefix('~')?.trim().to_owned());
        self.model.lines.iter().filter_map(guess).collect()
    }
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
