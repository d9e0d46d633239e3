//! What a search found, for reports to show.

use std::time::Duration;

use xtask_judge::Outcome;
use xtask_model::cause::Cause;
use xtask_model::limits::Limits;
use xtask_model::verdict::Verdict;
use xtask_workspace::cases::CaseText;

use super::largest::{Largest, Sketch};

#[derive(Clone, Copy, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shrinking {
    Finished,
    OutOfTime,
    /// A generator that takes a seed has no draws to edit. Other seeds were tried.
    Impossible,
}

pub struct Counterexample {
    pub case: CaseText,
    pub answer: Vec<u8>,
    pub outcome: Outcome,
    /// The size of the input as it was found.
    pub found_bytes: usize,
    pub shrinking: Shrinking,
    /// If `constraints.txt` made it.
    pub sketch: Option<Sketch>,
}

/// Why a search proves less than it seems to. A string is a program's path.
pub enum Doubt {
    ReferenceIsTheSolution(String),
    /// Its worker failed an audit, so the search began again with fresh processes.
    KeptState(String),
    EmptyInputs(u64),
    FewInputs,
    /// The problem has a generator too, so the search went on without the largest inputs.
    UnusableConstraints(Cause),
    Skipped(u64),
    Uncompared(u64),
    ManyAnswers,
    /// With no reference, nothing would show one in this program.
    OverflowUnseen(String),
}

#[derive(Default)]
pub struct Findings {
    /// Up to and including the first that failed.
    pub cases: u64,
    pub distinct_inputs: u64,
    /// Whether a reference gave any answers to compare with.
    pub compared: bool,
    pub is_interactive: bool,
    pub language: Option<&'static str>,
    /// The `?` lines of `constraints.txt`.
    pub unmodelled: Vec<String>,
    pub largest: Option<Largest>,
    /// The solution's.
    pub limits: Limits,
    pub doubts: Vec<Doubt>,
    pub search_time: Duration,
    pub counterexample: Option<Counterexample>,
    /// What cut the run short: a `CE`, or an `ERROR` of a helper.
    pub cause: Option<Cause>,
}

impl Findings {
    pub fn verdict(&self) -> Verdict {
        let own = self.cause.iter().map(Cause::verdict);
        Verdict::overall(own.chain(self.counterexample.iter().map(|found| found.outcome.verdict())))
    }
}
