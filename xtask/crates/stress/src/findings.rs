//! What a search found, for reports to show.

use std::path::PathBuf;
use std::time::Duration;

use xtask_judge::Outcome;
use xtask_model::failure::{Failure, Fault};
use xtask_model::limits::Limits;
use xtask_model::verdict::Verdict;
use xtask_workspace::cases::CaseText;

use crate::checked::Checked;
use crate::doubt::Doubt;
use crate::inputs::input::{Origin, Sketch};
use crate::shrink::Shrinking;
use crate::tally::Largest;

#[derive(Default)]
pub struct Findings {
    pub summary: Summary,
    pub language: Option<&'static str>,
    /// The `?` lines of `constraints.txt`.
    pub unmodelled: Vec<String>,
    pub remarks: Vec<Remark>,
    pub counterexample: Option<Counterexample>,
    /// What ended the search early: a `CE`, or an `ERROR` of a helper.
    pub failure: Option<Failure>,
}

impl Findings {
    pub fn verdict(&self) -> Verdict {
        let own = self.failure.iter().map(Failure::verdict);
        Verdict::overall(own.chain(self.counterexample.iter().map(|found| found.outcome.verdict())))
    }
}

/// How far a search has come.
#[derive(Clone, Default)]
pub struct Summary {
    /// How many inputs were tried. A certain failure counts as the last of them.
    pub cases: u64,
    pub distinct_inputs: u64,
    /// How many answers a reference or an interactor judged, and the reference's name.
    pub compared: u64,
    pub reference: Option<String>,
    pub checked: Checked,
    pub largest: Largest,
    /// The solution's limits.
    pub limits: Limits,
    pub time: Duration,
}

pub struct Counterexample {
    pub case: CaseText,
    pub answer: Vec<u8>,
    pub outcome: Outcome,
    /// Why the judge might accept the solution all the same.
    pub doubts: Vec<Doubt>,
    /// Whether the solution also exceeded five times our default limit.
    pub is_far_over: bool,
    /// The input's position among the inputs that were tried, from 1.
    pub number: u64,
    pub origin: Origin,
    /// The size of the input as it was found.
    pub found_bytes: usize,
    pub shrinking: Shrinking,
    /// Present for an input from `constraints.txt`, and for a large input from a validator.
    pub sketch: Option<Sketch>,
}

impl Counterexample {
    pub fn is_certain(&self) -> bool {
        self.doubts.is_empty()
    }
}

/// Something to know about the programs of a search. A string is a program's path.
pub enum Remark {
    /// The program's worker failed an audit, so fresh processes were used instead.
    KeptState(String),
    /// The user's generator made this many empty inputs.
    EmptyInputs(u64),
    FewDistinctInputs,
    /// This many inputs were not legal, or could not be made.
    Skipped(u64),
    /// A reference that differs from a case may still be right.
    ManyAnswers,
    /// The validator rejected nothing that it was shown, so its acceptance removes no doubt.
    LaxValidator(String),
    /// The validator gives no inputs, since it does not build against our header.
    NotBuiltBackwards {
        validator: String,
        fault: Box<Fault>,
    },
    /// The validator gives no inputs, since none was found that passes its checks.
    ChecksNotMet(String),
    /// A program that the user did not choose could not be used.
    PassedOver(Fault),
    UnknownLanguage(PathBuf),
}
