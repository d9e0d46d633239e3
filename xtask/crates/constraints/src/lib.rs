//! `constraints.txt`: what a legal input is. One file gives a validator and a generator.
//!
//! [`Constraints`] is a file that has been read, and checks inputs. A [`Generator`] makes them,
//! once every value has its bounds. [`syntax`] has the lines as values, for building a file. All
//! of them fail with an [`Error`], which has the line to blame and an [`ErrorKind`].
//!
//! ```
//! use xtask_constraints::{Constraints, Generator, LARGEST_SIZE};
//! use xtask_runtime::Rng;
//!
//! let file = "\
//! input:
//!   N
//!   A[N]
//! 1 <= N <= 1000
//! 1 <= A[i] <= 10^9
//! A is sorted
//! ";
//! let constraints = Constraints::parse(file, None)?;
//! assert!(constraints.check("3\n1 5 5\n").is_ok());
//! let error = constraints.check("3\n1 5 4\n").unwrap_err();
//! assert_eq!(error.to_string(), "line 6, `A is sorted`, does not hold at index 2");
//!
//! let generator = Generator::new(constraints)?;
//! let largest = generator.input(&mut Rng::from_seed(7), LARGEST_SIZE)?;
//! assert!(largest.text.starts_with("1000\n"));
//! # Ok::<(), xtask_constraints::Error>(())
//! ```
//!
//! Inside, `compile` turns the lines into the `model`, whose page explains its terms. An input is
//! held as `columns` of numbers, which `text` reads and writes, `check` tests and `generate`
//! makes. Each line such as `is sorted` has its check and its construction in `rules`.

mod answer;
mod check;
mod columns;
mod compile;
mod error;
mod generate;
mod model;
mod range;
mod rows;
mod rules;
pub mod syntax;
mod text;

use xtask_model::signature::Signature;

use self::compile::{File, Guesses, compile};
use self::model::{Model, Ranges};
use self::range::Range;
use self::syntax::Line;

pub use self::error::{Error, ErrorKind, Lack, Misfit, MissingBound};
pub use self::generate::{
    Generator, Input, LARGEST_SIZE, MAX_SMALL_SIZE, MIDDLE_SIZES, Shape, Shortfall, Values,
};

pub struct Constraints {
    model: Model,
    /// Without the `~` lines, if there are any.
    stated: Option<Model>,
    /// A case need not fit the layout at all.
    is_reading_guessed: bool,
    guesses: Vec<String>,
}

impl Constraints {
    /// `signature` is `None` in stdin style. Bounds may still be missing.
    pub fn parse(text: &str, signature: Option<&Signature>) -> Result<Self, Error> {
        let mut file = File::new(syntax::parse(text)?, text.lines().map(Into::into).collect());
        let inferred = signature.map(|signature| compile::infer_parameters(&mut file, signature));
        let mut constraints = Self::of(&file, signature)?;
        constraints.guesses.extend(inferred.iter().flatten().map(ToString::to_string));
        Ok(constraints)
    }

    /// As [`Self::parse`], but an error's line is a position in `lines`, from 1, and a name that
    /// the input lacks is never taken for a renamed parameter.
    pub fn from_lines(lines: &[Line], signature: Option<&Signature>) -> Result<Self, Error> {
        let text = lines.iter().map(Line::to_string).collect();
        Self::of(&File::new((1..).zip(lines.iter().cloned()).collect(), text), signature)
    }

    fn of(file: &File, signature: Option<&Signature>) -> Result<Self, Error> {
        let model = compile(file, signature, Guesses::Kept)?;
        let mut stated = None;
        if file.has_guessed_statements() {
            stated = Some(compile(file, signature, Guesses::Dropped)?);
        }
        let guesses = marked('~', &file.text.join("\n"));
        Ok(Self { model, stated, is_reading_guessed: file.is_reading_guessed(), guesses })
    }

    /// Tests a case, which may break a `~` line. The error names the line that it breaks.
    pub fn check(&self, input: &str) -> Result<(), Error> {
        match validate(self.stated.as_ref().unwrap_or(&self.model), input) {
            Err(Error { kind: ErrorKind::Misfit { .. }, .. }) if self.is_reading_guessed => Ok(()),
            result => result.map(drop),
        }
    }

    /// As [`Self::check`], but the `~` lines must hold too.
    pub fn check_with_guesses(&self, input: &str) -> Result<(), Error> {
        validate(&self.model, input).map(drop)
    }

    /// The input as the generator would write it, if it keeps every line, the `~` ones too.
    pub fn respell(&self, input: &str) -> Option<String> {
        let columns = text::read(&self.model, input).ok()?;
        check::check(&self.model, &columns).ok()?;
        Some(text::write(&self.model, &columns))
    }

    /// Tests an answer against the lines about it. A line that compares it with the input is
    /// left out if the input is illegal.
    pub fn check_answer(&self, input: &str, answer: &str) -> Result<(), Error> {
        let model = &self.model;
        if model.promises.is_empty() {
            return Ok(());
        }
        let mut ranges = model.variables.filled(Range::ALL);
        if answer::needs_input(model) {
            ranges = validate(model, input).unwrap_or(ranges);
        }
        answer::check(model, ranges, answer).map_err(|breach| breach.into_error(model))
    }

    /// The `?` lines, without their sign.
    pub fn unmodelled(&self) -> Vec<String> {
        unmodelled(&self.model.lines.join("\n"))
    }

    /// The `~` lines without their sign, and any guess at which parameter is which.
    pub fn guesses(&self) -> Vec<String> {
        self.guesses.clone()
    }

    /// The lines about the answer.
    pub fn answer_lines(&self) -> Vec<String> {
        let mut lines: Vec<_> = self.model.promises.iter().map(|promise| promise.line).collect();
        lines.dedup();
        lines.into_iter().map(|line| self.model.text_of(line).into()).collect()
    }

    /// The values that an input has under a [`MissingBound`]'s name: characters as their code
    /// points, and floats in billionths. There are none if it cannot be read.
    pub fn values_in(&self, input: &str, name: &str) -> Vec<i128> {
        let columns = text::read(&self.model, input).unwrap_or_default();
        let named = columns.iter().filter(|&(var, _)| self.model.variables[var].name == name);
        named.flat_map(|(_, column)| column.values(0..column.len())).collect()
    }
}

fn validate(model: &Model, input: &str) -> Result<Ranges, Error> {
    check::check(model, &text::read(model, input)?).map_err(|breach| breach.into_error(model))
}

/// The promises that a file does not model, without their `?`.
pub fn unmodelled(text: &str) -> Vec<String> {
    marked('?', text)
}

/// The methods of a design problem that a file's lines name. A file that cannot be read has none.
pub fn named_methods(text: &str) -> Vec<String> {
    File::new(syntax::parse(text).unwrap_or_default(), Vec::new()).named_methods()
}

fn marked(sign: char, text: &str) -> Vec<String> {
    text.lines().filter_map(|line| Some(line.trim().strip_prefix(sign)?.trim().into())).collect()
}

#[cfg(test)]
mod tests;
