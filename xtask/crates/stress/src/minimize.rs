//! Makes a counterexample small: lets the shrinker try real programs, and confirms its result.

use std::time::{Duration, Instant};

use xtask_constraints::MAX_SMALL_SIZE;
use xtask_model::limits::{Limits, MIB};
use xtask_model::verdict::Verdict;
use xtask_runtime::{Generated, GeneratorRequest};

use crate::inputs::Author;
use crate::shrink::{Candidate, Effort, Shrinker, Subject};
use crate::tester::{Failed, Tester, Trial, Tried};
use crate::{Counterexample, Doubt, Event, Options, Plan, Seed, Shrinking, Sketch};

/// For a solution that runs away, so that a failing candidate is cheap. It is on top of what the
/// language takes to start.
const TIGHT: Limits = Limits { time: Duration::from_millis(50), memory: 32 * MIB };

/// How many more inputs are tried where there are no draws to edit. Few, if each takes a limit.
const FURTHER_INPUTS: u64 = 200;
const FURTHER_SLOW_INPUTS: u64 = 4;

/// A failure as the search found it.
pub struct Found {
    pub number: u64,
    pub plan: Plan,
    pub sketch: Option<Sketch>,
    pub failed: Failed,
}

/// The smallest failure that an ordinary run confirms.
pub fn minimize(
    tester: &mut Tester,
    found: Found,
    options: &Options,
    notify: &mut dyn FnMut(Event),
) -> Counterexample {
    let Found { number, plan, mut sketch, failed } = found;
    let (found_bytes, is_far_over) = (failed.case.input.len(), failed.is_far_over);
    let (author, origin) = (tester.inputs.author(&plan), tester.inputs.origin(&plan));
    let limit_doubts: Vec<_> =
        failed.doubts.iter().filter(|doubt| doubt.is_about_limit()).cloned().collect();
    let time = options.budget.schedule().shrink_time;
    if let Some(reference) = &mut tester.reference {
        reference.renew_patience();
    }

    let is_large = matches!(plan, Plan::Large(_));
    let waits_for_no_limit = tester.longest_run.is_some() && failed.run.verdict().is_over_limit();
    let mut subject = SameFailure::new(tester, author, is_large, &failed);
    let (failed, shrinking) = match plan {
        // A smaller one would be only just too slow.
        Plan::Large(_) if is_far_over => (failed, Shrinking::NotTried),
        _ if waits_for_no_limit => (failed, Shrinking::NotTried),
        Plan::Small(seed) | Plan::Large(seed) => subject.shrink(seed, failed, time, notify),
        // Shrinking leads away from the cases, to the degenerate inputs that promises rule out.
        Plan::Near { .. } if failed.may_break_a_promise() => (failed, Shrinking::NotTried),
        Plan::Near { seed, .. } => subject.walk_to_shorter(seed.seed, failed, time),
        Plan::LargestByProgram(_) | Plan::Given { .. } => (failed, Shrinking::NotTried),
    };

    let Failed { case, run, mut doubts, .. } = failed;
    doubts.retain(|doubt| !doubt.is_about_limit());
    doubts.extend(limit_doubts);
    if let (Author::Constraints, Some(generator)) = (author, tester.inputs.constraints)
        && (sketch.is_none() || case.input.len() != found_bytes)
    {
        sketch = Some(Sketch { sizes: generator.sizes_in(&case.input), ..Sketch::default() });
    }
    let outcome =
        tester.judge.investigate(&mut tester.launcher, &tester.solution.program, &case, &run);
    Counterexample {
        case,
        answer: run.answer,
        outcome,
        doubts,
        is_far_over,
        number,
        origin,
        found_bytes,
        shrinking,
        sketch,
    }
}

/// Looks for other inputs that fail as one did.
struct SameFailure<'a, 'b> {
    tester: &'a mut Tester<'b>,
    trial: Trial,
    /// A candidate must fail in the same way, or it may show another bug.
    verdict: Verdict,
    /// Nor may it be less sure.
    doubts: Vec<Doubt>,
}

impl<'a, 'b> SameFailure<'a, 'b> {
    fn new(tester: &'a mut Tester<'b>, author: Author, is_large: bool, failed: &Failed) -> Self {
        let (verdict, real) = (failed.run.verdict(), tester.solution.limits);
        let mut trial = Trial { author, is_large, limits: None };
        if verdict.is_over_limit() {
            let tight = TIGHT.plus(tester.solution.program.start_up());
            let (time, memory) = (real.time.min(tight.time), real.memory.min(tight.memory));
            trial.limits = Some(Limits { time, memory });
        }
        Self { tester, trial, verdict, doubts: failed.doubts.clone() }
    }

    // A candidate that trips a helper is no counterexample, and no reason to lose this one.
    fn failure(&mut self, input: &str, trial: Trial) -> Option<Failed> {
        let Ok(Tried::Failed(failed)) = self.tester.attempt(input, trial) else { return None };
        let verdict = failed.run.verdict();
        let is_alike =
            verdict == self.verdict || verdict.is_over_limit() && self.verdict.is_over_limit();
        let is_as_sure = failed.doubts.iter().all(|doubt| self.doubts.contains(doubt));
        if is_alike && is_as_sure { Some(*failed) } else { None }
    }

    fn under_real_limits(&self) -> Trial {
        Trial { limits: None, ..self.trial }
    }

    fn shrink(
        &mut self,
        seed: Seed,
        found: Failed,
        time: Duration,
        notify: &mut dyn FnMut(Event),
    ) -> (Failed, Shrinking) {
        let Some(Generated { draws, input }) = self.generate(&seed.request(true)) else {
            return self.try_other_seeds(seed.seed, found, time);
        };
        let starts_anew =
            self.tester.answerers().any(|served| !served.program.start_up().time.is_zero());
        let effort = match (self.verdict.is_over_limit(), self.tester.solution.has_worker()) {
            (true, _) if seed.size > MAX_SMALL_SIZE => Effort::SIZE_ONLY,
            (false, true) if starts_anew => Effort::WITH_FORKS,
            (false, true) => Effort::WITH_WORKERS,
            _ => Effort::WITH_PROCESSES,
        };
        let start = Candidate { size: seed.size, draws, input };
        let (history, ending) = Shrinker::new(self, start, effort, time, notify).run(seed.seed);
        (self.confirm(&history).unwrap_or(found), ending)
    }

    /// The last input in the history that fails under the real limits. One that fails only the
    /// tight ones is merely slow, and so as a rule are all after it.
    fn confirm(&mut self, history: &[String]) -> Option<Failed> {
        let trial = Trial { limits: Some(self.tester.solution.limits), ..self.trial };
        let mut confirmed = None;
        let mut open = 0..history.len();
        let mut probe = open.end.checked_sub(1)?;
        while !open.is_empty() {
            match self.failure(&history[probe], trial) {
                Some(failed) => (confirmed, open.start) = (Some(failed), probe + 1),
                None => open.end = probe,
            }
            probe = open.start.midpoint(open.end);
        }
        confirmed
    }

    /// For a generator that takes a seed, and so has no draws.
    fn try_other_seeds(&mut self, seed: u64, found: Failed, time: Duration) -> (Failed, Shrinking) {
        let next = |tester: &mut Tester, _: &str, index| {
            let plan = Plan::Small(Seed::of_case(seed, index));
            tester.inputs.make(&mut tester.launcher, &plan).ok().map(|input| input.text)
        };
        (self.shortest(found, time, next), Shrinking::OtherSeeds)
    }

    /// For an input that was found near another: takes each step that makes it shorter.
    fn walk_to_shorter(&mut self, seed: u64, found: Failed, time: Duration) -> (Failed, Shrinking) {
        let next = |tester: &mut Tester, best: &str, index| {
            let seeds = (0..FURTHER_INPUTS).map(|attempt| Seed::of_case(seed ^ index, attempt));
            let mut neighbours = seeds.filter_map(|seed| tester.inputs.neighbour(best, seed.seed));
            neighbours.find(|neighbour| neighbour.len() < best.len())
        };
        (self.shortest(found, time, next), Shrinking::Finished)
    }

    /// The shortest failure among a fixed number of inputs, so that a seed gives one result.
    fn shortest(
        &mut self,
        mut best: Failed,
        time: Duration,
        next: impl Fn(&mut Tester, &str, u64) -> Option<String>,
    ) -> Failed {
        let count = if self.verdict.is_over_limit() { FURTHER_SLOW_INPUTS } else { FURTHER_INPUTS };
        let started = Instant::now();
        for index in 0..count {
            if started.elapsed() > time {
                break;
            }
            if let Some(input) = next(self.tester, &best.case.input, index)
                && input.len() < best.case.input.len()
                && let Some(shorter) = self.failure(&input, self.under_real_limits())
            {
                best = shorter;
            }
        }
        best
    }
}

impl Subject for SameFailure<'_, '_> {
    fn generate(&mut self, request: &GeneratorRequest) -> Option<Generated> {
        self.tester.inputs.draw(&mut self.tester.launcher, self.trial.author, request).ok()
    }

    fn fails(&mut self, input: &str) -> bool {
        self.failure(input, self.trial).is_some()
    }

    fn all_pass(&mut self, seeds: &[Seed]) -> bool {
        // Workers know nothing of the tight limits.
        if self.trial.limits.is_some() || self.trial.is_large {
            return false;
        }
        let plans: Vec<_> = seeds.iter().map(|&seed| Plan::Small(seed)).collect();
        let inputs = self.tester.inputs.make_all(&mut self.tester.launcher, &plans);
        let texts: Vec<_> = inputs.iter().flatten().map(|input| input.text.as_str()).collect();
        self.tester.screen(&texts, self.trial.author).iter().all(Option::is_some)
    }
}
