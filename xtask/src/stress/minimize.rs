//! Makes a counterexample small: lets the shrinker try real programs, and confirms its result.

use xtask_runtime::{Generated, GeneratorRequest};

use super::shrink::{Candidate, Effort, Shrinker, Subject};
use super::tester::{Failed, Tester, plan};
use super::{Event, Shrinking};
use crate::model::limits::{Limits, MIB};
use crate::model::verdict::Verdict;

/// For a solution that runs away, so that a failing candidate is cheap.
const TIGHT: Limits = Limits { time: std::time::Duration::from_millis(50), memory: 32 * MIB };

struct SameFailure<'a, 'b> {
    tester: &'a mut Tester<'b>,
    /// A candidate must fail in the same way, or it may show another bug.
    verdict: Verdict,
    tight: Option<Limits>,
}

impl Subject for SameFailure<'_, '_> {
    fn generate(&mut self, request: &GeneratorRequest) -> Option<Generated> {
        self.tester.generate(request).ok()
    }

    // A candidate that trips a helper is no counterexample, and no reason to lose this one.
    fn fails(&mut self, input: &str) -> bool {
        let Ok(Some(failed)) = self.tester.attempt(input, self.tight) else { return false };
        let verdict = failed.run.verdict();
        verdict == self.verdict || verdict.is_over_limit() && self.verdict.is_over_limit()
    }

    // Workers know nothing of the tight limits.
    fn all_pass(&mut self, plans: &[(usize, u64)]) -> bool {
        self.tight.is_none() && self.tester.pass_batch(plans).is_some()
    }
}

/// The smallest failure that an ordinary run confirms.
pub fn minimize(
    tester: &mut Tester,
    seed: u64,
    index: u64,
    found: Failed,
    notify: &mut dyn FnMut(Event),
) -> (Failed, Shrinking) {
    let (size, seed) = plan(seed, index);
    let Ok(Generated { draws, input }) =
        tester.generate(&GeneratorRequest::Random { size, seed, record: true })
    else {
        return (found, Shrinking::Impossible);
    };
    let (verdict, real) = (found.run.verdict(), tester.solution.limits);
    let tight = Limits { time: real.time.min(TIGHT.time), memory: real.memory.min(TIGHT.memory) };
    let is_quick = tester.solution.has_worker() && !verdict.is_over_limit();
    let subject =
        &mut SameFailure { tester, verdict, tight: verdict.is_over_limit().then_some(tight) };
    let effort = if is_quick { Effort::WITH_WORKERS } else { Effort::WITH_PROCESSES };
    let (history, ending) =
        Shrinker::new(subject, Candidate { size, draws, input }, notify).run(seed, effort);
    (confirm(tester, &history).unwrap_or(found), ending)
}

/// The last input in the history that fails under the real limits. One that fails only the
/// tight ones is merely slow, and so as a rule are all after it.
fn confirm(tester: &mut Tester, history: &[String]) -> Option<Failed> {
    let real = Some(tester.solution.limits);
    let mut confirmed = None;
    let mut open = 0..history.len();
    let mut probe = open.end.checked_sub(1)?;
    while !open.is_empty() {
        match tester.attempt(&history[probe], real) {
            Ok(Some(failed)) => (confirmed, open.start) = (Some(failed), probe + 1),
            _ => open.end = probe,
        }
        probe = open.start.midpoint(open.end);
    }
    confirmed
}
