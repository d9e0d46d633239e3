//! Why judging could not be done, as data. xtask's `report` module puts it into words.

use std::time::Duration;

use crate::cause::Cause;
use crate::verdict::Verdict;

/// Judging could not be done, and the solution is not to blame. The verdict is `ERROR`.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// The command line, a file or the machine is at fault. The message says what to do.
    Setup(String),
    /// The shell could not start a `--run` command, and said this.
    CommandNotRun(String),
    /// A helper program did not do its job. `said` is the last line of its stderr.
    Helper { program: String, failure: Box<Failure>, said: Option<String> },
    /// The reference fails one of the problem's cases.
    WrongReference { program: String, case: String, cause: Box<Cause> },
    /// The reference answered no input of a search. This was its first fault.
    NoReferenceAnswer(Box<Fault>),
    /// Every input of a search was illegal. This is the reason for the first one.
    AllSkipped(Option<Box<Fault>>),
    /// A checker refuses the expected answer, so one of the two is wrong.
    ExpectedRefused { checker: String, cause: Box<Cause> },
    /// The compiler was stopped at these limits, so the source may still be right.
    CompileLimit { time: Duration, memory: u64 },
    /// The validator rejects an input.
    IllegalInput { validator: String, reason: Option<String> },
    /// A fault that came up on this generated input.
    OnInput { input: String, fault: Box<Fault> },
    /// A fault that came up at this point of a search.
    InSearch { case: u64, seed: u64, fault: Box<Fault> },
}

/// Why a verdict is not `AC`.
#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    Rejected(Cause),
    Fault(Fault),
}

impl Failure {
    pub fn verdict(&self) -> Verdict {
        self.cause().map_or(Verdict::Error, Cause::verdict)
    }

    pub fn cause(&self) -> Option<&Cause> {
        match self {
            Self::Rejected(cause) => Some(cause),
            Self::Fault(_) => None,
        }
    }

    /// Whether the input was too much for the program, which may still be right.
    pub fn is_exhaustion(&self) -> bool {
        self.cause().is_some_and(Cause::is_exhaustion)
    }
}

impl Fault {
    /// Blames a helper program for a failure. A fault that names its own subject stays as it is.
    pub fn in_helper(program: String, failure: impl Into<Failure>) -> Self {
        match failure.into() {
            Failure::Fault(fault) if !matches!(fault, Self::CompileLimit { .. }) => fault,
            failure => Self::Helper { program, failure: failure.into(), said: None },
        }
    }
}

impl From<anyhow::Error> for Fault {
    fn from(error: anyhow::Error) -> Self {
        Self::Setup(format!("{error:#}"))
    }
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self::Fault(error.into())
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<Cause> for Failure {
    fn from(cause: Cause) -> Self {
        Self::Rejected(cause)
    }
}
