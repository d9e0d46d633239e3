//! Makes a counterexample small: lets the shrinker try real programs, and confirms its result.

use std::time::{Duration, Instant};

use xtask_constraints::{Generator, MAX_SMALL_SIZE};
use xtask_model::limits::{Limits, MIB};
use xtask_model::verdict::Verdict;
use xtask_runtime::{Generated, GeneratorRequest};

use super::inputs::{Inputs, Plan};
use super::shrink::{Candidate, Effort, Shrinker, Subject};
use super::tester::{Failed, Tester, Tried};
use super::{Counterexample, Event, Options, Shrinking, Sketch};

/// For a solution that runs away, so that a failing candidate is cheap. It is on top of what the
/// language takes to start.
const TIGHT: Limits = Limits { time: Duration::from_millis(50), memory: 32 * MIB };

/// How many more seeds a generator without draws is given. Few, if each failure takes a limit.
const FURTHER_SEEDS: u64 = 200;
const FURTHER_SLOW_SEEDS: u64 = 4;

struct SameFailure<'a, 'b> {
    tester: &'a mut Tester<'b>,
    /// A candidate must fail in the same way, or it may show another bug.
    verdict: Verdict,
    tight: Option<Limits>,
}

impl SameFailure<'_, '_> {
    // A candidate that trips a helper is no counterexample, and no reason to lose this one.
    fn failure(&mut self, input: &str, limits: Option<Limits>) -> Option<Failed> {
        let Ok(Tried::Failed(failed)) = self.tester.attempt(input, limits) else { return None };
        let verdict = failed.run.verdict();
        (verdict == self.verdict || verdict.is_over_limit() && self.verdict.is_over_limit())
            .then_some(*failed)
    }

    /// The last input in the history that fails under the real limits. One that fails only the
    /// tight ones is merely slow, and so as a rule are all after it.
    fn confirm(&mut self, history: &[String]) -> Option<Failed> {
        let real = Some(self.tester.solution.limits);
        let mut confirmed = None;
        let mut open = 0..history.len();
        let mut probe = open.end.checked_sub(1)?;
        while !open.is_empty() {
            match self.failure(&history[probe], real) {
                Some(failed) => (confirmed, open.start) = (Some(failed), probe + 1),
                None => open.end = probe,
            }
            probe = open.start.midpoint(open.end);
        }
        confirmed
    }

    /// The shortest failure among a fixed number of seeds, so that a seed gives one result.
    fn shortest(&mut self, seed: u64, mut best: Failed, time: Duration) -> (Failed, Shrinking) {
        let seeds = if self.verdict.is_over_limit() { FURTHER_SLOW_SEEDS } else { FURTHER_SEEDS };
        let started = Instant::now();
        for plan in (0..seeds).map(|index| Plan::of_case(seed, index)) {
            if started.elapsed() > time {
                return (best, Shrinking::OutOfTime);
            }
            let input = self.tester.inputs.input(&mut self.tester.launcher, plan).ok();
            let shorter = input.filter(|input| input.len() < best.case.input.len());
            best = shorter.and_then(|input| self.failure(&input, None)).unwrap_or(best);
        }
        (best, Shrinking::Impossible)
    }
}

impl Subject for SameFailure<'_, '_> {
    fn generate(&mut self, request: &GeneratorRequest) -> Option<Generated> {
        self.tester.inputs.draw(&mut self.tester.launcher, request).ok()
    }

    fn fails(&mut self, input: &str) -> bool {
        self.failure(input, self.tight).is_some()
    }

    // Workers know nothing of the tight limits.
    fn all_pass(&mut self, plans: &[Plan]) -> bool {
        self.tight.is_none() && self.tester.pass_batch(plans).is_some()
    }
}

/// The smallest failure that an ordinary run confirms.
pub fn minimize(
    tester: &mut Tester,
    plan: Plan,
    found: Failed,
    options: &Options,
    notify: &mut dyn FnMut(Event),
) -> Counterexample {
    let (verdict, real, found_bytes) =
        (found.run.verdict(), tester.solution.limits, found.case.input.len());
    let is_large = plan.size > MAX_SMALL_SIZE;
    let starts_anew = tester.answerers().any(|it| !it.program.start_up().time.is_zero());
    let effort = match (verdict.is_over_limit(), tester.solution.has_worker()) {
        (true, _) if is_large => Effort::SIZE_ONLY,
        (false, true) if starts_anew => Effort::WITH_FORKS,
        (false, true) => Effort::WITH_WORKERS,
        _ => Effort::WITH_PROCESSES,
    };
    let tight = TIGHT.plus(tester.solution.program.start_up());
    let tight = Limits { time: real.time.min(tight.time), memory: real.memory.min(tight.memory) };
    let mut subject =
        SameFailure { tester, verdict, tight: verdict.is_over_limit().then_some(tight) };
    let (Failed { case, run }, shrinking) = match subject.generate(&plan.request(true)) {
        Some(Generated { draws, input }) => {
            let start = Candidate { size: plan.size, draws, input };
            let shrinker = Shrinker::new(&mut subject, start, effort, options.shrink_time, notify);
            let (history, ending) = shrinker.run(plan.seed);
            (subject.confirm(&history).unwrap_or(found), ending)
        }
        None => subject.shortest(plan.seed, found, options.shrink_time),
    };
    let outcome =
        tester.judge.investigate(&mut tester.launcher, &tester.solution.program, &case, &run);
    let shape =
        (is_large && case.input.len() == found_bytes).then(|| Generator::shape_of(plan.seed));
    let sketch = match tester.inputs {
        Inputs::Constraints(generator) => {
            Some(Sketch { sizes: generator.sizes_in(&case.input), shape })
        }
        _ => None,
    };
    Counterexample { case, answer: run.answer, outcome, found_bytes, shrinking, sketch }
}
