//! A file that has been read, and the checks that it makes.

use xtask_constraints_core::check::{self, answer};
use xtask_constraints_core::range::Range;
use xtask_constraints_core::text;
use xtask_model::signature::Signature;

use crate::compile::compile;
use crate::compile::file::{File, Guesses};
use crate::compile::parameters::infer_parameters;
use crate::error::{Error, ErrorKind};
use crate::messages::broken;
use crate::model::{Model, Ranges, Role, text_of};
use crate::syntax::{self, Line};

/// A `constraints.txt` that has been read.
pub struct Constraints {
    pub(crate) model: Model,
    /// The model without the `~` lines. `None` if the file has no such line.
    stated: Option<Model>,
    /// A guess decides how an input is read, so a case that cannot be read is not an error.
    is_reading_guessed: bool,
    guesses: Vec<String>,
}

impl Constraints {
    /// Reads a file. `signature` is `None` in stdin style. Bounds may be missing, since only
    /// generating needs them.
    pub fn parse(text: &str, signature: Option<&Signature>) -> Result<Self, Error> {
        let mut file = File::new(syntax::parse(text)?, text.lines().map(Into::into).collect());
        let inferred = signature.map(|signature| infer_parameters(&mut file, signature));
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

    /// The input as the generator would write it. `None` if it breaks any line, even a `~` one.
    pub fn respell(&self, input: &str) -> Option<String> {
        let columns = text::read(&self.model, input).ok()?;
        check::check(&self.model, &columns).ok()?;
        Some(text::write(&self.model, &columns))
    }

    /// Tests an answer against the lines about it. A line that compares it with the input is
    /// left out if the input is illegal.
    pub fn check_answer(&self, input: &str, answer: &str) -> Result<(), Error> {
        let model = &self.model;
        if model.answer_relations.is_empty() {
            return Ok(());
        }
        let mut ranges = model.variables.filled(Range::ALL);
        let mut variables = model.answer_relations.iter().flat_map(|relation| &relation.variables);
        if variables.any(|&var| !matches!(model.role_of(var), Role::Answer | Role::AnswerLength)) {
            ranges = validate(model, input).unwrap_or(ranges);
        }
        answer::check(model, ranges, answer).map_err(|breach| broken(model, breach))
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
        let mut lines: Vec<_> =
            self.model.answer_relations.iter().map(|relation| relation.line).collect();
        lines.dedup();
        lines.into_iter().map(|line| text_of(&self.model, line).into()).collect()
    }

    /// An input's values of the variable that a [`crate::MissingBound`] names. Characters are code
    /// points, and floats are billionths. An input that cannot be read has no values.
    pub fn values_in(&self, input: &str, name: &str) -> Vec<i128> {
        let columns = text::read(&self.model, input).unwrap_or_default();
        let named = columns.iter().filter(|&(var, _)| self.model.variables[var].name == name);
        named.flat_map(|(_, column)| (0..column.len()).map(|at| column.get(at))).collect()
    }
}

fn validate(model: &Model, input: &str) -> Result<Ranges, Error> {
    check::check(model, &text::read(model, input)?).map_err(|breach| broken(model, breach))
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
