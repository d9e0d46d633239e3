//! Verdicts, their causes, and the exit codes they lead to.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    Ac,
    Wa,
    Tle,
    Mle,
    Re,
    Ole,
    Ce,
    /// A fault that is not the solution's.
    Error,
}

impl Verdict {
    pub fn status(self) -> Status {
        match self {
            Self::Ac => Status::Fine,
            Self::Error => Status::Fault,
            _ => Status::Rejected,
        }
    }

    /// `ERROR` if any is, else the first that is not `AC`.
    pub fn overall(verdicts: impl IntoIterator<Item = Self>) -> Self {
        verdicts.into_iter().fold(Self::Ac, |so_far, verdict| {
            if verdict.status() > so_far.status() { verdict } else { so_far }
        })
    }

    /// Whether the program was stopped by a limit, which makes running it again slow.
    pub fn is_over_limit(self) -> bool {
        matches!(self, Self::Tle | Self::Mle | Self::Ole)
    }

    pub fn because(self, message: impl Into<String>) -> Failure {
        Failure { verdict: self, message: message.into() }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{self:?}").to_uppercase())
    }
}

/// A verdict other than `AC`, with its cause.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub verdict: Verdict,
    pub message: String,
}

impl From<Failure> for anyhow::Error {
    fn from(failure: Failure) -> Self {
        Self::msg(failure.message)
    }
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Verdict::Error.because(format!("{error:#}"))
    }
}

/// The exit code. The greater one wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Fine = 0,
    Rejected = 1,
    Fault = 2,
}
