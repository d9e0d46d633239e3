//! Verdicts, and the exit codes they lead to.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// Only the user gives this verdict, in the practice log.
    GaveUp,
}

impl Verdict {
    pub const ALL: [Self; 9] = [
        Self::Ac,
        Self::Wa,
        Self::Tle,
        Self::Mle,
        Self::Re,
        Self::Ole,
        Self::Ce,
        Self::Error,
        Self::GaveUp,
    ];

    pub fn status(self) -> Status {
        match self {
            Self::Ac => Status::Fine,
            Self::Error => Status::Fault,
            _ => Status::Rejected,
        }
    }

    /// `ERROR` if any verdict is `ERROR`, or else the first that is not `AC`.
    pub fn overall(verdicts: impl IntoIterator<Item = Self>) -> Self {
        verdicts.into_iter().fold(Self::Ac, |so_far, verdict| {
            if verdict.status() > so_far.status() { verdict } else { so_far }
        })
    }

    /// Whether the program was stopped by a limit, which makes running it again slow.
    pub fn is_over_limit(self) -> bool {
        matches!(self, Self::Tle | Self::Mle | Self::Ole)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::GaveUp => f.pad("GAVE-UP"),
            other => f.pad(&format!("{other:?}").to_uppercase()),
        }
    }
}

/// The exit code. A command with several results exits with the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Fine = 0,
    Rejected = 1,
    Fault = 2,
}
