//! What can be wrong with a file, or with an input that is checked against it.

use std::fmt;

use xtask_constraints_core::text::{Misfit, ReadError};
use xtask_model::failure::Fault;

#[derive(Clone, Debug)]
pub struct Error {
    /// The number of the file's line that causes the error, from 1.
    pub line: Option<usize>,
    pub kind: ErrorKind,
    message: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ErrorKind {
    /// The line is not in the language.
    Syntax,
    /// The line uses a name that the input does not have.
    UnknownName(String),
    /// The line says something that does not apply to its values, such as a number's length.
    Inapplicable,
    /// The line cannot be combined with `other_line`.
    Conflict { other_line: usize },
    /// The file can check inputs, but lacks bounds that generating needs.
    Unbounded(Vec<MissingBound>),
    /// No input was found that satisfies the line together with the others.
    Unsatisfiable,
    /// Even the smallest input is too large to make.
    TooLarge,
    /// An input cannot be read. `input_line` is known in stdin style.
    Misfit { input_line: Option<usize>, misfit: Misfit },
    /// An input, or an answer, breaks the line.
    Broken,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MissingBound {
    /// The path of the value, as a line would spell it.
    pub name: String,
    pub lack: Lack,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lack {
    Alphabet,
    BothBounds,
    LowerBound,
    UpperBound,
}

impl Error {
    /// A `line` of 0 means that no one line causes the error.
    pub(crate) fn new(line: usize, kind: ErrorKind, message: impl Into<String>) -> Self {
        let line = if line == 0 { None } else { Some(line) };
        Self { line, kind, message: message.into() }
    }

    /// The error for a line that is refused. If `why` is itself an [`Error`], its kind is kept.
    pub(crate) fn on_line(line: usize, kind: ErrorKind, why: anyhow::Error) -> Self {
        let kind = why.downcast_ref::<Self>().map_or(kind, |known| known.kind.clone());
        Self::new(line, kind, format!("line {line}: {why:#}"))
    }

    /// As [`Self::on_line`], and the message suggests `?`, since a file can do without a statement.
    pub(crate) fn in_statement(line: usize, kind: ErrorKind, why: anyhow::Error) -> Self {
        let mut error = Self::on_line(line, kind, why);
        error.message.push_str("; correct it, or put `?` before it");
        error
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<ReadError> for Error {
    fn from(ReadError { input_line, misfit, message }: ReadError) -> Self {
        Self::new(0, ErrorKind::Misfit { input_line, misfit }, message)
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        anyhow::Error::from(error).into()
    }
}
