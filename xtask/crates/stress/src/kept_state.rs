//! Turns a worker that answered differently from a fresh process into a finding.

use xtask_judge::as_expected;
use xtask_workspace::cases::CaseText;

use crate::answers::ask::Who;
use crate::audit::FailedAudit;
use crate::decide::Oracle;
use crate::hit::{FailedInput, Hit};
use crate::inputs::input::{HowMade, Input};
use crate::inquiry::Inquiry;
use crate::tester::Tester;

/// A solution that gives the same answer in this many fresh processes is taken not to be random.
const FRESH_RUNS: usize = 4;

/// `None` if the judge would keep no state, or if the difference does not come again.
pub fn reproduce(tester: &mut Tester, failed_audit: &FailedAudit, number: u64) -> Option<Hit> {
    if failed_audit.who == Who::Reference {
        return None;
    }
    let unanswered = |input: &String| CaseText { input: input.clone(), expected: None };
    let mut cases: Vec<_> = failed_audit.history.iter().map(unanswered).collect();
    let suspect = cases.last_mut()?;
    suspect.expected = Some(steady_answer(tester, suspect.clone())?);
    let (position, run) = tester.programs.replay(&cases)?;

    // The finding gets no expected answer, since the only one at hand is the solution's own.
    let text = cases[position].input.clone();
    let mut inquiry = Inquiry::new(Input::new(text, &failed_audit.provenance, HowMade::Once));
    inquiry.evidence.may_be_right = tester.programs.may_be_right(&cases[position], &run.answer);
    inquiry.evidence.run = Some(run);
    tester.rules.oracle = Oracle::None;
    let failure = FailedInput::of(tester.conclude(inquiry))?;
    Some(Hit { number, source: None, failure, strangeness: 0 })
}

/// What the solution answers in a fresh process, if that is always the same.
fn steady_answer(tester: &mut Tester, mut case: CaseText) -> Option<String> {
    for _ in 0..FRESH_RUNS {
        let run = tester.programs.run(&case, tester.limits).ok()?;
        if run.failure.is_some() || tester.programs.compare(&case, &run.answer).is_err() {
            return None;
        }
        if case.expected.is_none() {
            case.expected = Some(as_expected(run.answer).ok()?);
        }
    }
    case.expected
}
