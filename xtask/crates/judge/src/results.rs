//! What judging found, for reports to show.

use std::path::PathBuf;

use xtask_model::cause::{Cause, Crash};
use xtask_model::check::Looser;
use xtask_model::failure::{Failure, Fault};
use xtask_model::limits::Usage;
use xtask_model::verdict::Verdict;
use xtask_workspace::Problem;
use xtask_workspace::strays::Stray;

use crate::evidence::Evidence;
use crate::free_order::FreeOrder;
use crate::stand_ins::StandIns;

/// What is kept of a run once its input and output are dropped.
#[derive(Default)]
pub struct Outcome {
    pub failure: Option<Failure>,
    /// `None` if nothing was run.
    pub usage: Option<Usage>,
    pub notes: Vec<Note>,
    pub evidence: Option<Evidence>,
}

impl Outcome {
    pub fn verdict(&self) -> Verdict {
        self.failure.as_ref().map_or(Verdict::Ac, Failure::verdict)
    }

    pub fn cause(&self) -> Option<&Cause> {
        self.failure.as_ref()?.cause()
    }

    pub fn may_be_right(&self) -> bool {
        self.notes.iter().any(|note| matches!(note, Note::MayBeRight { .. }))
    }
}

impl From<Failure> for Outcome {
    fn from(failure: Failure) -> Self {
        Self { failure: Some(failure), ..Self::default() }
    }
}

/// A hint that helps to act on a failure.
pub enum Note {
    Overflow(Crash),
    /// This setting in `file` would accept the answer.
    WouldPass {
        setting: Looser,
        file: PathBuf,
    },
    /// The problem has many answers, and no checker to tell whether this is one.
    MayBeRight {
        problem: String,
    },
    /// The answer that differs is the file that the interactor wrote.
    ComparedWhatInteractorWrote,
}

/// Something to know about a problem's test. A remark changes no verdict.
#[derive(Clone, PartialEq)]
pub enum TestRemark {
    /// How the build differs from the judge's, as a sentence from the `language` crate.
    OnBuild(String),
    /// An interactive case has an expected output, and nothing was compared with it.
    ExpectedNotCompared,
    /// Why the cases could not be run in one process.
    NotInOneProcess(Failure),
    StandIns(StandIns),
    FreeOrder(FreeOrder),
}

pub struct CaseResult {
    pub name: String,
    pub input: Option<PathBuf>,
    pub is_unchecked: bool,
    pub outcome: Outcome,
}

/// One finding of `--verify`.
pub struct DataCheck {
    /// A helper program, by its path in the problem's folder.
    pub subject: String,
    pub finding: DataFinding,
}

pub enum DataFinding {
    /// The validator or `constraints.txt` accepts this many cases.
    Accepts(usize),
    /// The reference passes this many cases.
    Passes(usize),
    /// A wrong solution is rejected, first by this case.
    Caught {
        verdict: Verdict,
        case: String,
    },
    NeverCaught,
    /// A draft of `constraints.txt` that cannot be used yet.
    Unfinished(Fault),
    /// Each case on which the helper fails.
    Fails(Vec<(String, Failure)>),
    Unusable(Failure),
}

impl DataCheck {
    pub fn passed(&self) -> bool {
        use DataFinding::{Accepts, Caught, Passes, Unfinished};
        matches!(self.finding, Accepts(_) | Passes(_) | Caught { .. } | Unfinished(_))
    }
}

pub struct ProblemResult {
    pub problem: Problem,
    pub language: Option<&'static str>,
    /// What kept the cases from being run.
    pub failure: Option<Failure>,
    pub cases: Vec<CaseResult>,
    pub checks: Vec<DataCheck>,
    pub strays: Vec<Stray>,
    pub remarks: Vec<TestRemark>,
}

impl ProblemResult {
    pub fn verdict(&self) -> Verdict {
        let own = self.failure.iter().map(Failure::verdict);
        let cases = self.cases.iter().map(|case| case.outcome.verdict());
        let checks = self.checks.iter().filter(|check| !check.passed()).map(|_| Verdict::Error);
        Verdict::overall(own.chain(cases).chain(checks))
    }

    /// Whether every failure is an answer that differs from the expected one but may be right.
    pub fn may_be_right(&self) -> bool {
        self.verdict() == Verdict::Wa && self.failed_cases().all(|case| case.outcome.may_be_right())
    }

    pub fn failed_cases(&self) -> impl Iterator<Item = &CaseResult> {
        self.cases.iter().filter(|case| case.outcome.failure.is_some())
    }

    /// The most time and the most memory that any case took.
    pub fn peak_usage(&self) -> Option<Usage> {
        self.cases.iter().filter_map(|case| case.outcome.usage).reduce(Usage::max)
    }
}
