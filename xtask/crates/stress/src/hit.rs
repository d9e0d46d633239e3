//! A failure that a search found, and the choice of which failure to report.

use std::cmp::Reverse;

use xtask_judge::Run;
use xtask_model::failure::Fault;
use xtask_model::text::wording::clip;

use crate::decide::{Decision, Finding};
use crate::doubt::Doubt;
use crate::inputs::input::{Input, Origin};
use crate::inquiry::Decided;

/// An input on which the solution failed.
pub struct FailedInput {
    pub input: Input,
    /// This always has a cause. An overflow's cause comes from the checked build.
    pub run: Run,
    pub doubts: Vec<Doubt>,
    pub is_far_over: bool,
}

impl FailedInput {
    /// `None` for a pass or a skip, and `Err` for a helper's fault.
    pub fn of(Decided { inquiry, decision }: Decided) -> Option<Result<Self, Fault>> {
        match decision {
            Decision::Pass { .. } | Decision::Skip(_) => None,
            Decision::Fault(fault) => Some(Err(on_input(inquiry.input.text(), *fault))),
            Decision::Finding(finding) => {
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
    /// The input's position in the search, from 1.
    pub number: u64,
    /// The index of the input's source. `None` for kept state, which takes several inputs to show.
    pub source: Option<usize>,
    /// A counterexample, or a helper's fault.
    pub failure: Result<FailedInput, Fault>,
    /// How unlike the problem's cases the input is, if it may break a promise. Otherwise 0.
    pub strangeness: usize,
}

/// A hit of a later rank is reported in preference to one of an earlier rank.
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

    /// Whether the hit ends the search, since no other input could give one of a higher rank.
    pub fn is_decisive(&self, all_inputs_are_doubtful: bool) -> bool {
        let doubts_input = |failed: &FailedInput| failed.doubts.iter().any(Doubt::is_about_input);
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
