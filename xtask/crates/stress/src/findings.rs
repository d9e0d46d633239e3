//! What a search found, for reports to show.

use std::path::PathBuf;
use std::time::Duration;

use xtask_constraints::Shortfall;
use xtask_judge::Outcome;
use xtask_model::cause::Cause;
use xtask_model::limits::Limits;
use xtask_model::verdict::Verdict;
use xtask_workspace::cases::CaseText;

use crate::{Doubt, Largest, Sketch};

#[derive(Default)]
pub struct Findings {
    /// How many inputs were tried. A certain failure is the last.
    pub cases: u64,
    pub distinct_inputs: u64,
    /// Whether a reference gave any answers to compare with.
    pub compared: bool,
    /// Whether every legal input was tried.
    pub is_exhaustive: bool,
    /// Whether the default time ran out before [`crate::LEAST_CASES`] small inputs were tried.
    pub is_cut_short: bool,
    pub is_interactive: bool,
    pub language: Option<&'static str>,
    /// The `?` lines of `constraints.txt`.
    pub unmodelled: Vec<String>,
    pub largest: Option<Largest>,
    /// The solution's.
    pub limits: Limits,
    pub unchecked: Vec<Gap>,
    pub remarks: Vec<Remark>,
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

pub struct Counterexample {
    pub case: CaseText,
    pub answer: Vec<u8>,
    pub outcome: Outcome,
    /// Why the judge might accept the solution all the same.
    pub doubts: Vec<Doubt>,
    /// Whether it is over our default limit even at [`crate::FAR_OVER`] times that.
    pub is_far_over: bool,
    /// Its place among the inputs that were tried, from 1.
    pub number: u64,
    pub origin: Origin,
    /// The size of the input as it was found.
    pub found_bytes: usize,
    pub shrinking: Shrinking,
    /// If `constraints.txt` made it.
    pub sketch: Option<Sketch>,
}

impl Counterexample {
    pub fn is_certain(&self) -> bool {
        self.doubts.is_empty()
    }
}

/// Whose input it is. A string is a path, or a case's name.
#[derive(Clone, PartialEq)]
pub enum Origin {
    Constraints,
    Generator(String),
    TestcaseAc(String),
    Case(String),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shrinking {
    Finished,
    OutOfTime,
    /// A generator that takes a seed has no draws to edit. Other seeds were tried.
    OtherSeeds,
    /// The input came from a file, or from a program that makes just the one.
    NotTried,
}

/// What a run could not look for.
pub enum Gap {
    NoReference,
    /// The reference is still a copy of the solution, so the two cannot disagree.
    ReferenceIsTheSolution(String),
    /// The reference had no answer for this many inputs.
    Uncompared(u64),
    /// This many inputs were skipped, since the reference failed on them and they may be illegal.
    Unanswered(u64),
    /// This program has no build that stops at an overflow, for this reason.
    Overflows {
        program: String,
        reason: String,
    },
    /// On this many inputs that build blew a limit before its end.
    PartlyChecked(u64),
    NoLargest(Option<Cause>),
    SomeLargest {
        passed: u64,
        of: u64,
    },
    /// The largest inputs had to be cut to a size that can be handled.
    ScaledDown,
    BoundsNotReached(Vec<Shortfall>),
    /// Inputs were made under these `~` lines, which may leave legal ones out.
    Guesses(Vec<String>),
    /// No input calls these methods of a design problem.
    MethodsLeftOut(Vec<String>),
    FewCases(u64),
    SomeGiven {
        tried: u64,
        of: u64,
    },
}

/// Something to know about the programs of a search. A string is a program's path.
pub enum Remark {
    /// Its worker failed an audit, so the search began again with fresh processes.
    KeptState(String),
    EmptyInputs(u64),
    FewDistinctInputs,
    Skipped(u64),
    /// A reference that differs from a case may still be right.
    ManyAnswers,
    /// A program of testcase.ac's could not be used.
    PassedOver(Cause),
    UnknownLanguage(PathBuf),
}
