//! What judging found, for reports to show.

use std::path::PathBuf;

use super::evidence::Evidence;
use crate::model::limits::Usage;
use crate::model::verdict::{Failure, Verdict};
use crate::problem::Problem;

#[derive(Default)]
pub struct Outcome {
    pub failure: Option<Failure>,
    /// `None` if nothing was run.
    pub usage: Option<Usage>,
    /// Leads on the failure, such as an overflow.
    pub notes: Vec<String>,
    pub evidence: Option<Evidence>,
}

impl Outcome {
    pub fn verdict(&self) -> Verdict {
        self.failure.as_ref().map_or(Verdict::Ac, |failure| failure.verdict)
    }

    /// The cause and the notes, a line each.
    pub fn message(&self) -> Option<String> {
        let cause = self.failure.as_ref()?.message.clone();
        Some(self.notes.iter().fold(cause, |message, note| format!("{message}\n{note}")))
    }
}

impl From<Failure> for Outcome {
    fn from(failure: Failure) -> Self {
        Self { failure: Some(failure), ..Self::default() }
    }
}

pub struct CaseResult {
    pub name: String,
    pub input: Option<PathBuf>,
    pub outcome: Outcome,
}

/// One finding of `--verify`.
pub struct DataCheck {
    /// A helper program, by its path in the problem's folder.
    pub subject: String,
    pub passed: bool,
    pub message: String,
}

pub struct ProblemResult {
    pub problem: Problem,
    /// What kept the cases from being run.
    pub failure: Option<Failure>,
    pub cases: Vec<CaseResult>,
    pub checks: Vec<DataCheck>,
}

impl ProblemResult {
    pub fn verdict(&self) -> Verdict {
        let own = self.failure.iter().map(|failure| failure.verdict);
        let cases = self.cases.iter().map(|case| case.outcome.verdict());
        let checks = self.checks.iter().filter(|check| !check.passed).map(|_| Verdict::Error);
        Verdict::overall(own.chain(cases).chain(checks))
    }

    /// The causes that belong to no one case.
    pub fn message(&self) -> Option<String> {
        let failed = self.checks.iter().filter(|check| !check.passed);
        let checks = failed.map(|check| format!("{}: {}", check.subject, check.message));
        let own = self.failure.iter().map(|failure| failure.message.clone());
        own.chain(checks).reduce(|all, next| format!("{all}\n{next}"))
    }

    pub fn failed_cases(&self) -> impl Iterator<Item = &CaseResult> {
        self.cases.iter().filter(|case| case.outcome.failure.is_some())
    }

    /// The most time and the most memory that any case took.
    pub fn peak_usage(&self) -> Option<Usage> {
        self.cases.iter().filter_map(|case| case.outcome.usage).reduce(Usage::max)
    }
}
