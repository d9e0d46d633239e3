//! Makes a counterexample small: lets the shrinker try real programs, and confirms its result.

use std::time::{Duration, Instant};

use xtask_constraints::MAX_SMALL_SIZE;
use xtask_model::limits::{Limits, MIB};
use xtask_model::verdict::Verdict;
use xtask_runtime::{Generated, GeneratorRequest};

use crate::decide::{Outcome, Rules};
use crate::doubt::Doubt;
use crate::hit::Failed;
use crate::inputs::input::{Input, Making, Origin, Seed};
use crate::inputs::source::{Source, Stage, Ticket};
use crate::round::Lane;
use crate::schedule::Deadline;
use crate::search::{Means, Searched};
use crate::shrink::{Candidate, Effort, Shrinker, Shrinking, Subject};
use crate::tester::Tester;

/// For a solution that runs away, so that a failing candidate is cheap. It is on top of what the
/// language takes to start.
const TIGHT: Limits = Limits { time: Duration::from_millis(50), memory: 32 * MIB };

/// How many more inputs are tried where there are no draws to edit. Few, if each takes a limit.
const FURTHER_INPUTS: u64 = 200;
const FURTHER_SLOW_INPUTS: u64 = 4;

/// How many of another source's small inputs are tried in place of a failure that does not shrink.
const STAND_INS: u64 = 400;

/// The smallest failure that an ordinary run confirms. `notify` gets the number of steps and the
/// size so far.
pub fn minimize(
    means: &Means,
    source: usize,
    found: Failed,
    searched: &Searched,
    notify: &mut dyn FnMut(usize, usize),
) -> (Failed, Shrinking) {
    for other in better_sources(means, source, &found) {
        let Some(stand_in) = stand_in(means, other, &found, searched) else { continue };
        let (smaller, shrinking) = shrink(means, other, stand_in, searched, notify);
        if smaller.input.text().len() < found.input.text().len() {
            return (smaller, shrinking);
        }
    }
    shrink(means, source, found, searched, notify)
}

/// The other sources that may give a shorter failure than shrinking this one would. A validator's
/// small inputs have draws, so it comes first. One seeded generator may give way to another.
fn better_sources(means: &Means, source: usize, found: &Failed) -> Vec<usize> {
    let is_small = |source: usize| means.sources[source].stage() == Stage::Small;
    let is_known = matches!(found.input.provenance.origin, Origin::Case(_) | Origin::Finding(_));
    let shrinks_well = is_small(source) && matches!(found.input.making, Making::Drawn(_));
    if is_known || shrinks_well || found.run.verdict().is_over_limit() {
        return Vec::new();
    }
    let is_printed = matches!(found.input.making, Making::Printed(_));
    let mut others: Vec<_> = (0..means.sources.len()).collect();
    others.retain(|&other| {
        other != source && is_small(other) && (is_printed || means.sources[other].is_validator())
    });
    others.sort_by_key(|&other| !means.sources[other].is_validator());
    others
}

/// A failure like `found` among the first small inputs of another source.
fn stand_in(means: &Means, small: usize, found: &Failed, searched: &Searched) -> Option<Failed> {
    let deadline = Deadline::after(Instant::now(), means.budget.schedule().shrink_time / 3);
    let Lane { mut sources, mut tester } = means.lane(deadline);
    tester.uses_workers = searched.distrusted.is_none();
    tester.rules.checks_overflows = !tester.rules.oracle.is_reference();
    for number in (0..STAND_INS).take_while(|_| !deadline.has_passed()) {
        let ticket = Ticket { number, seed: Seed::of_case(means.seed, number), parents: None };
        if let Ok(input) = sources[small].make(ticket)
            && let Some(Ok(failed)) = Failed::of(tester.try_one(input))
            && failed.run.verdict() == found.run.verdict()
            && failed.doubts.iter().all(|doubt| found.doubts.contains(doubt))
        {
            return Some(failed);
        }
    }
    None
}

fn shrink(
    means: &Means,
    source: usize,
    found: Failed,
    searched: &Searched,
    notify: &mut dyn FnMut(usize, usize),
) -> (Failed, Shrinking) {
    let (schedule, verdict) = (means.budget.schedule(), found.run.verdict());
    let mut deadline = Deadline::NEVER;
    if verdict.is_over_limit() {
        deadline = Deadline::after(searched.started, schedule.shrinking_limits);
    }
    // The last limit's worth of time is for confirming the result.
    let time = deadline.time_left().saturating_sub(means.setting.limits.time);
    let time = time.min(schedule.shrink_time);
    let is_large = means.sources[source].stage().may_be_large();
    // An input that is smaller than one far over the limit would be only just too slow.
    if time.is_zero() || is_large && found.is_far_over {
        return (found, Shrinking::NotTried);
    }

    let Lane { mut sources, mut tester } = means.lane(deadline);
    tester.uses_workers = !is_large && !verdict.is_over_limit() && searched.distrusted.is_none();
    tester.rules = Rules {
        may_be_large: is_large,
        checks_overflows: !tester.rules.oracle.is_reference()
            || found.doubts.contains(&Doubt::SharedOverflow),
        // What was learnt of the limits on the input as it was found holds for the smaller ones.
        has_default_time: false,
        has_default_memory: false,
        ..tester.rules
    };
    let mut subject = SameFailure {
        means,
        source: &mut *sources[source],
        tester,
        pattern: Input::new(String::new(), &found.input.provenance, found.input.making),
        verdict,
        doubts: found.doubts.clone(),
    };
    let (smaller, shrinking) = match found.input.making {
        Making::Fixed => (None, Shrinking::NotTried),
        Making::Drawn(seed) => subject.shrink(seed, time, notify),
        Making::Printed(seed) => {
            (subject.try_other_seeds(seed, &found, time), Shrinking::OtherSeeds)
        }
        // Shrinking leads away from the cases, to the degenerate inputs that promises rule out.
        Making::Edited(_) if found.may_break_a_promise() => (None, Shrinking::NotTried),
        Making::Edited(seed) => (subject.walk_to_shorter(seed, &found, time), Shrinking::Finished),
    };
    let Some(mut smaller) = smaller else { return (found, shrinking) };
    smaller.doubts.extend(found.doubts.into_iter().filter(Doubt::is_about_limit));
    (Failed { is_far_over: found.is_far_over, ..smaller }, shrinking)
}

/// Looks for other inputs that fail as one did.
struct SameFailure<'a, 'b> {
    means: &'a Means<'b>,
    source: &'a mut (dyn Source + 'b),
    tester: Tester<'b>,
    /// What a candidate is, apart from its text.
    pattern: Input,
    /// A candidate must fail in the same way, or it may show another bug.
    verdict: Verdict,
    /// Nor may it be less sure.
    doubts: Vec<Doubt>,
}

impl SameFailure<'_, '_> {
    fn input(&self, text: String) -> Input {
        Input::new(text, &self.pattern.provenance, self.pattern.making)
    }

    /// A candidate that trips a helper is no counterexample, and no reason to lose this one.
    fn failure(&mut self, text: &str, is_probe: bool) -> Option<Failed> {
        let (setting, tester) = (self.means.setting, &mut self.tester);
        (tester.rules.is_probe, tester.limits) = (is_probe, setting.limits);
        if is_probe && self.verdict.is_over_limit() {
            let tight = TIGHT.plus(setting.solution.start_up);
            tester.limits.time = tight.time.min(tester.limits.time);
            tester.limits.memory = tight.memory.min(tester.limits.memory);
        }
        let input = self.input(text.into());
        let failed = Failed::of(self.tester.try_one(input))?.ok()?;
        let verdict = failed.run.verdict();
        let is_alike =
            verdict == self.verdict || verdict.is_over_limit() && self.verdict.is_over_limit();
        let is_as_sure = failed.doubts.iter().all(|doubt| self.doubts.contains(doubt));
        if is_alike && is_as_sure { Some(failed) } else { None }
    }

    fn shrink(
        &mut self,
        seed: Seed,
        time: Duration,
        notify: &mut dyn FnMut(usize, usize),
    ) -> (Option<Failed>, Shrinking) {
        let Some(Generated { draws, input }) = self.generate(&seed.request(true)) else {
            return (None, Shrinking::NotTried);
        };
        let setting = self.means.setting;
        let mut programs = setting.reference.iter().chain([&setting.solution]);
        let starts_anew = programs.any(|program| !program.start_up.time.is_zero());
        let effort =
            match (self.verdict.is_over_limit(), setting.has_worker && self.tester.uses_workers) {
                (true, _) if seed.size > MAX_SMALL_SIZE => Effort::SIZE_ONLY,
                (false, true) if starts_anew => Effort::WITH_FORKS,
                (false, true) => Effort::WITH_WORKERS,
                _ => Effort::WITH_PROCESSES,
            };
        let start = Candidate { size: seed.size, draws, input };
        let (history, ending) = Shrinker::new(self, start, effort, time, notify).run(seed.seed);
        (self.confirm(&history), ending)
    }

    /// The last input in the history that fails an ordinary run. One that fails only the tight
    /// limits is merely slow, and so as a rule are all after it.
    fn confirm(&mut self, history: &[String]) -> Option<Failed> {
        let mut confirmed = None;
        let mut open = 0..history.len();
        let mut probe = open.end.checked_sub(1)?;
        while !open.is_empty() {
            match self.failure(&history[probe], false) {
                Some(failed) => (confirmed, open.start) = (Some(failed), probe + 1),
                None => open.end = probe,
            }
            probe = open.start.midpoint(open.end);
        }
        confirmed
    }

    /// For a generator that takes a seed, and so has no draws.
    fn try_other_seeds(&mut self, seed: u64, found: &Failed, time: Duration) -> Option<Failed> {
        self.shortest(found, time, |source, _, number| {
            let ticket = Ticket { number, seed: Seed::of_case(seed, number), parents: None };
            Some(source.make(ticket).ok()?.case.input)
        })
    }

    /// For an input that was found near another: takes each step that makes it shorter.
    fn walk_to_shorter(&mut self, seed: u64, found: &Failed, time: Duration) -> Option<Failed> {
        self.shortest(found, time, |source, best, index| {
            let seeds = (0..FURTHER_INPUTS).map(|attempt| Seed::of_case(seed ^ index, attempt));
            let mut neighbours = seeds.filter_map(|seed| source.neighbour(best, seed.seed));
            neighbours.find(|neighbour| neighbour.len() < best.len())
        })
    }

    /// The shortest failure among a fixed number of inputs, so that a seed gives one result.
    fn shortest(
        &mut self,
        found: &Failed,
        time: Duration,
        next: impl Fn(&mut dyn Source, &str, u64) -> Option<String>,
    ) -> Option<Failed> {
        let count = if self.verdict.is_over_limit() { FURTHER_SLOW_INPUTS } else { FURTHER_INPUTS };
        let (started, mut shortest) = (Instant::now(), None);
        for index in 0..count {
            if started.elapsed() > time {
                break;
            }
            let best = shortest.as_ref().unwrap_or(found).input.text();
            if let Some(input) = next(self.source, best, index)
                && input.len() < best.len()
                && let Some(shorter) = self.failure(&input, false)
            {
                shortest = Some(shorter);
            }
        }
        shortest
    }
}

impl Subject for SameFailure<'_, '_> {
    fn generate(&mut self, request: &GeneratorRequest) -> Option<Generated> {
        self.source.draw(request)
    }

    fn fails(&mut self, input: &str) -> bool {
        self.failure(input, true).is_some()
    }

    fn all_pass(&mut self, seeds: &[Seed]) -> bool {
        if !self.tester.uses_workers || !self.means.setting.has_worker {
            return false;
        }
        let ticket = |&seed| Ticket { number: 0, seed, parents: None };
        let inputs = self.source.make_all(&seeds.iter().map(ticket).collect::<Vec<_>>());
        let inquiries = self.tester.begin(inputs.into_iter().flatten().collect());
        let mut outcomes =
            inquiries.into_iter().map(|inquiry| self.tester.conclude(inquiry).outcome);
        !outcomes.any(|outcome| matches!(outcome, Outcome::Finding(_)))
    }
}
