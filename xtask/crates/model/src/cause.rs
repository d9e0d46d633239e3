//! Why a program was not accepted, as data. xtask's `report` module puts it into words.

use std::time::Duration;

use super::verdict::Verdict;

/// The verdict of a cause is never `AC` or `ERROR`.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// The compiler's own message.
    Compile(String),

    OutputLimit {
        limit: u64,
    },
    /// The program was still printing when its time ran out.
    EndlessOutput {
        printed: u64,
    },
    MemoryLimit {
        used: u64,
        limit: u64,
    },
    /// The language's runtime gave up on an allocation, with this message.
    OutOfMemory {
        message: String,
        limit: u64,
    },
    TimeLimit {
        limit: Duration,
    },
    /// The program used little CPU time, and did not end.
    Waiting {
        wall: Duration,
        cpu: Duration,
    },
    /// A solution and its interactor each waited for the other.
    Stalled {
        wall: Duration,
    },

    StackOverflow,
    Crash(Crash),
    ExitCode(i32),
    Signal(String),
    /// A function-style solution ended the process.
    NoAnswer,

    Mismatch(Mismatch),
    /// A checker program, an interactor or an adapter refused the answer.
    Refused {
        checker: String,
        reason: Option<String>,
    },
    /// The case passes alone, and fails in a process that has run others.
    KeptState {
        after: Earlier,
        /// `None` if the case gave no answer in that process.
        cause: Option<Box<Cause>>,
    },
}

/// What a process ran before the case that failed in it.
#[derive(Clone, Debug, PartialEq)]
pub enum Earlier {
    /// The names of cases.
    Cases(Vec<String>),
    /// The texts of generated inputs.
    Inputs(Vec<String>),
}

impl Cause {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Compile(_) => Verdict::Ce,
            Self::OutputLimit { .. } | Self::EndlessOutput { .. } => Verdict::Ole,
            Self::MemoryLimit { .. } | Self::OutOfMemory { .. } => Verdict::Mle,
            Self::TimeLimit { .. } | Self::Waiting { .. } | Self::Stalled { .. } => Verdict::Tle,
            Self::StackOverflow
            | Self::Crash(_)
            | Self::ExitCode(_)
            | Self::Signal(_)
            | Self::NoAnswer => Verdict::Re,
            Self::Mismatch(_) | Self::Refused { .. } | Self::KeptState { .. } => Verdict::Wa,
        }
    }

    /// Whether the input was too much for the program, which may still be right.
    pub fn is_exhaustion(&self) -> bool {
        self.verdict().is_over_limit()
            || matches!(
                self,
                Self::StackOverflow | Self::Crash(Crash { kind: CrashKind::StackOverflow, .. })
            )
    }
}

/// What a language's runtime said when it stopped a program.
#[derive(Clone, Debug, PartialEq)]
pub struct Crash {
    pub kind: CrashKind,
    /// `file:line`, perhaps with a column.
    pub place: Option<String>,
    pub message: String,
}

impl Crash {
    /// Whether a build without checks would have gone on, with a wrong value.
    pub fn is_silent_on_the_judge(&self) -> bool {
        matches!(
            self.kind,
            CrashKind::IntegerOverflow | CrashKind::UnsignedWrap | CrashKind::Undefined
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CrashKind {
    Panic,
    Exception,
    Assertion,
    /// What a sanitizer caught, such as an index out of bounds.
    Undefined,
    IntegerOverflow,
    /// Rust's subtraction went below zero in an unsigned type, or in an unknown type.
    /// Right programs do that, as when they step to `i - 1` and then test `i < len`.
    UnsignedWrap,
    StackOverflow,
    OutOfMemory,
}

/// The first difference between an answer and the expected one.
#[derive(Clone, Debug, PartialEq)]
pub struct Mismatch {
    /// Where the difference is, from the outermost place to the innermost.
    pub places: Vec<Place>,
    pub difference: Difference,
}

impl Mismatch {
    pub fn at(mut self, place: Place) -> Self {
        self.places.insert(0, place);
        self
    }
}

impl From<Difference> for Mismatch {
    fn from(difference: Difference) -> Self {
        Self { places: Vec::new(), difference }
    }
}

/// Lines, tokens and calls count from 1, and an index from 0.
#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    Line(usize),
    Token { line: usize, token: usize },
    Call { number: usize, name: String, arguments: String },
    Index(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Difference {
    Unequal {
        expected: Piece,
        actual: Piece,
    },
    /// One list ends where the other goes on. The lengths are the expected and the actual.
    ListLength {
        expected: Piece,
        actual: Piece,
        lengths: [usize; 2],
    },
    /// What is left when order does not count and equal items cancel.
    Leftovers {
        missing: Option<Piece>,
        unexpected: Option<Piece>,
    },
    PrefixLength {
        expected: i128,
        actual: i128,
    },
    NotAPrefix,
    /// The answer has this many values, not one.
    ValueCount(usize),
    NotUtf8,
    /// The parser's error.
    NotAValue(String),
}

/// A short excerpt of an answer that is safe to print.
#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Text(String),
    Value(String),
    EndOfOutput,
    EndOfList,
}
