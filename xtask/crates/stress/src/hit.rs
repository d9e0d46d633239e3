//! A failure that a search came upon, and which of two is the one to report.

use std::cmp::Reverse;

use xtask_judge::Run;
use xtask_model::failure::Fault;
use xtask_model::text::wording::clip;

use crate::decide::{Finding, Outcome};
use crate::doubt::Doubt;
use crate::inputs::input::{Input, Origin};
use crate::inquiry::Tried;

/// An input on which the solution failed.
pub struct Failed {
    pub input: Input,
    /// Its cause is the failure's.
    pub run: Run,
    pub doubts: Vec<Doubt>,
    pub is_far_over: bool,
}

impl Failed {
    /// `None` for a pass or a skip, and `Err` for a helper's fault.
    pub fn of(Tried { inquiry, outcome }: Tried) -> Option<Result<Self, Fault>> {
        match outcome {
            Outcome::Pass { .. } | Outcome::Skip(_) => None,
            Outcome::Fault(fault) => Some(Err(on_input(inquiry.input.text(), *fault))),
            Outcome::Finding(finding) => {
                let Finding { cause, doubts, is_far_over } = *finding;
                let run = Run { failure: Some(cause.into()), ..inquiry.evidence.run? };
                Some(Ok(Self { input: inquiry.input, run, doubts, is_far_over }))
            }
        }
    }

    pub fn may_break_a_promise(&self) -> bool {
        self.doubts.iter().any(Doubt::is_about_promise)
    }

    /// Whether this failure may be reported in place of `other`. A different verdict could be a
    /// different bug, and a further doubt would make the finding less sure.
    pub fn can_replace(&self, other: &Self) -> bool {
        let (own, wanted) = (self.run.verdict(), other.run.verdict());
        let is_alike = own == wanted || own.is_over_limit() && wanted.is_over_limit();
        is_alike && self.doubts.iter().all(|doubt| other.doubts.contains(doubt))
    }
}

pub fn on_input(input: &str, fault: Fault) -> Fault {
    Fault::OnInput { input: clip(input.trim_end(), 400).into(), fault: fault.into() }
}

pub struct Hit {
    /// Its place among the inputs, from 1.
    pub number: u64,
    /// The position of its source among the sources. `None` if it took several inputs to fail.
    pub source: Option<usize>,
    /// A counterexample, or a helper's fault.
    pub failure: Result<Failed, Fault>,
    /// How unlike the cases its input is, where that is the only clue to whether it is legal.
    pub strangeness: usize,
}

/// The order in which findings are worth reporting, from the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Possible,
    PossiblyOverLimit,
    Certain,
}

impl Hit {
    fn rank(&self) -> Rank {
        match &self.failure {
            Ok(failed) if failed.doubts.is_empty() => Rank::Certain,
            Ok(failed) if failed.run.verdict().is_over_limit() => Rank::PossiblyOverLimit,
            Ok(_) => Rank::Possible,
            Err(_) => Rank::Certain,
        }
    }

    /// A failed case of the user's is reported only if the search finds nothing of its rank, since
    /// a generated input can be shrunk.
    pub fn is_own_case(&self) -> bool {
        let origin = self.failure.as_ref().map(|failed| &failed.input.provenance.origin);
        matches!(origin, Ok(Origin::Case(_)))
    }

    /// Whether it ends the search, since no other input could outrank it.
    pub fn is_decisive(&self, all_inputs_are_doubtful: bool) -> bool {
        let doubts_input = |failed: &Failed| failed.doubts.iter().any(Doubt::is_about_input);
        match self.rank() {
            _ if self.is_own_case() => false,
            Rank::Certain => true,
            Rank::PossiblyOverLimit => {
                all_inputs_are_doubtful && self.failure.as_ref().is_ok_and(doubts_input)
            }
            Rank::Possible => false,
        }
    }

    fn priority(&self) -> (Rank, bool, Reverse<(usize, u64)>) {
        (self.rank(), !self.is_own_case(), Reverse((self.strangeness, self.number)))
    }
}

/// The one of the two that is to be reported.
pub fn better(one: Option<Hit>, other: Option<Hit>) -> Option<Hit> {
    one.into_iter().chain(other).max_by_key(Hit::priority)
}
