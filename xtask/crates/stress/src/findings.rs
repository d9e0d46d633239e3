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
    /// What cut the run short: a `CE`, or an `ERROR` of a helper.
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
    /// How many inputs were tried. A certain failure is the last.
    pub cases: u64,
    pub distinct_inputs: u64,
    /// How many answers a reference or an interactor judged, and the reference's name.
    pub compared: u64,
    pub reference: Option<String>,
    pub checked: Checked,
    pub largest: Largest,
    /// The solution's.
    pub limits: Limits,
    pub time: Duration,
}

pub struct Counterexample {
    pub case: CaseText,
    pub answer: Vec<u8>,
    pub outcome: Outcome,
    /// Why the judge might accept the solution all the same.
    pub doubts: Vec<Doubt>,
    /// Whether it is over our default limit even at five times that.
    pub is_far_over: bool,
    /// Its place among the inputs that were tried, from 1.
    pub number: u64,
    pub origin: Origin,
    /// The size of the input as it was found.
    pub found_bytes: usize,
    pub shrinking: Shrinking,
    /// If `constraints.txt` made it, or it is a large one from a validator.
    pub sketch: Option<Sketch>,
}

impl Counterexample {
    pub fn is_certain(&self) -> bool {
        self.doubts.is_empty()
    }
}

/// Something to know about the programs of a search. A string is a program's path.
pub enum Remark {
    /// Its worker failed an audit, so fresh processes took its place.
    KeptState(String),
    /// The user's generator made this many empty inputs, or few that differ.
    EmptyInputs(u64),
    FewDistinctInputs,
    Skipped(u64),
    /// A reference that differs from a case may still be right.
    ManyAnswers,
    /// The validator rejected nothing that it was shown, so it settles no doubt.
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
