//! What can be wrong with a file, or with an input that is checked against it.

use std::fmt;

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
    /// The file can check inputs, but it lacks bounds that generating needs.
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

/// How an input differs from the layout or the signature.
#[derive(Clone, Debug, PartialEq)]
pub enum Misfit {
    /// The value with this name has another type, as when a word stands where a number should.
    WrongType {
        name: String,
        found: String,
    },
    /// A literal is missing, or no line of a `one of` starts with `found`.
    WrongLiteral {
        found: String,
    },
    TooFewValues,
    LeftOver {
        rest: String,
    },
    EndsEarly,
    GoesOn,
    Other,
}

impl Error {
    /// A `line` of 0 means that no line is to blame.
    pub fn new(line: usize, kind: ErrorKind, message: impl Into<String>) -> Self {
        let line = if line == 0 { None } else { Some(line) };
        Self { line, kind, message: message.into() }
    }

    /// The error for a line that is refused. If `why` is itself an [`Error`], its kind is kept.
    pub fn on_line(line: usize, kind: ErrorKind, why: anyhow::Error) -> Self {
        let kind = why.downcast_ref::<Self>().map_or(kind, |known| known.kind.clone());
        Self::new(line, kind, format!("line {line}: {why:#}"))
    }

    /// As [`Self::on_line`], and it suggests `?`, since a file can do without a statement.
    pub fn in_statement(line: usize, kind: ErrorKind, why: anyhow::Error) -> Self {
        let mut error = Self::on_line(line, kind, why);
        error.message.push_str("; correct it, or put `?` before it");
        error
    }

    pub fn misfit(misfit: Misfit, message: impl Into<String>) -> Self {
        Self::new(0, ErrorKind::Misfit { input_line: None, misfit }, message)
    }

    /// Puts the place in front of the message.
    pub fn within(self, place: String) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    pub fn at_input_line(mut self, number: usize) -> Self {
        if let ErrorKind::Misfit { input_line, .. } = &mut self.kind {
            *input_line = Some(number);
        }
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        anyhow::Error::from(error).into()
    }
}

impl MissingBound {
    /// An example of a line that would supply the bound.
    pub fn example(&self) -> String {
        let name = &self.name;
        match self.lack {
            Lack::Alphabet => format!("{name} in \"a-z\""),
            Lack::BothBounds => format!("1 <= {name} <= 100"),
            Lack::LowerBound => format!("1 <= {name}"),
            Lack::UpperBound => format!("{name} <= 100"),
        }
    }
}

impl fmt::Display for Lack {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Alphabet => "no characters",
            Self::BothBounds => "no bounds",
            Self::LowerBound => "no lower bound",
            Self::UpperBound => "no upper bound",
        })
    }
}
