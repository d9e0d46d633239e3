//! Makes a counterexample small: lets the shrinker try real programs, and confirms its result.

use std::time::{Duration, Instant};

use xtask_constraints::MAX_SMALL_SIZE;
use xtask_model::limits::{Limits, MIB};
use xtask_runtime::{Generated, GeneratorRequest};

use crate::decide::{Decision, Rules};
use crate::doubt::Doubt;
use crate::hit::FailedInput;
use crate::inputs::input::{HowMade, Input, Origin, Seed};
use crate::inputs::source::{InputSource, Stage, Ticket};
use crate::options::Event;
use crate::round::Lane;
use crate::schedule::Deadline;
use crate::search::{Resources, SearchResult};
use crate::shrink::{Candidate, Effort, Shrinker, Shrinking, Subject};
use crate::tester::Tester;

/// The limits while a TLE or an MLE is shrunk, so that each failing candidate is cheap. What the
/// language takes to start is added to them.
const TIGHT: Limits = Limits { time: Duration::from_millis(50), memory: 32 * MIB };

/// How many more inputs are tried where there are no draws to edit.
const FURTHER_INPUTS: u64 = 200;
/// The same for a TLE or an MLE, where each try may take the whole time limit.
const FURTHER_SLOW_INPUTS: u64 = 4;

/// How many small inputs of another source are tried, to replace a failure that does not shrink.
const REPLACEMENT_INPUTS: u64 = 400;

/// The smallest failure that an ordinary run confirms. `source` is the one that made `found`.
pub fn minimize(
    resources: &Resources,
    searched: &SearchResult,
    source: usize,
    found: FailedInput,
) -> (FailedInput, Shrinking) {
    for other in better_sources(resources, source, &found) {
        let Some(replacement) = replacement(resources, searched, other, &found) else { continue };
        let (smaller, shrinking) = shrink(resources, searched, other, replacement);
        if smaller.input.text().len() < found.input.text().len() {
            return (smaller, shrinking);
        }
    }
    shrink(resources, searched, source, found)
}

/// The other sources that may give a shorter failure than shrinking `found` would. A validator
/// comes first, since its small inputs have draws. The other sources of small inputs are tried only
/// for an input from a seeded generator.
fn better_sources(resources: &Resources, source: usize, found: &FailedInput) -> Vec<usize> {
    let is_small = |source: usize| resources.sources[source].stage() == Stage::Small;
    let is_known = matches!(found.input.provenance.origin, Origin::Case(_) | Origin::Finding(_));
    let shrinks_well = is_small(source) && matches!(found.input.how_made, HowMade::Drawn(_));
    if is_known || shrinks_well || found.run.verdict().is_over_limit() {
        return Vec::new();
    }
    let is_printed = matches!(found.input.how_made, HowMade::Printed(_));
    let mut others = resources.sources_of(Stage::Small);
    others.retain(|&other| {
        other != source && (is_printed || resources.sources[other].is_validator())
    });
    others.sort_by_key(|&other| !resources.sources[other].is_validator());
    others
}

/// A failure like `found` among the first small inputs of another source.
fn replacement(
    resources: &Resources,
    searched: &SearchResult,
    other: usize,
    found: &FailedInput,
) -> Option<FailedInput> {
    let deadline = Deadline::after(Instant::now(), resources.budget.schedule().shrink_time / 3);
    let Lane { mut sources, mut tester } = resources.lane(deadline);
    tester.uses_workers = searched.distrusted.is_none();
    tester.rules.checks_overflows = !tester.rules.oracle.is_reference();
    for number in (0..REPLACEMENT_INPUTS).take_while(|_| !deadline.has_passed()) {
        if let Ok(input) = sources[other].make(Ticket::plain(resources.seed, number))
            && let Some(Ok(failed)) = FailedInput::of(tester.try_one(input))
            && failed.can_replace(found)
        {
            return Some(failed);
        }
    }
    None
}

fn shrink(
    resources: &Resources,
    searched: &SearchResult,
    source: usize,
    found: FailedInput,
) -> (FailedInput, Shrinking) {
    let (schedule, is_over_limit) =
        (resources.budget.schedule(), found.run.verdict().is_over_limit());
    let mut deadline = Deadline::NEVER;
    if is_over_limit {
        deadline = Deadline::after(searched.started, schedule.shrinking_limits);
    }
    // The time for one more run is kept back, to confirm the result.
    let time = deadline.time_left().saturating_sub(resources.conditions.limits.time);
    let time = time.min(schedule.shrink_time);
    let is_large = resources.sources[source].stage().may_be_large();
    // A large input that is far over the limit is better evidence than one that is only just over.
    if time.is_zero() || is_large && found.is_far_over {
        return (found, Shrinking::NotTried);
    }

    let Lane { mut sources, mut tester } = resources.lane(deadline);
    tester.uses_workers = !is_large && !is_over_limit && searched.distrusted.is_none();
    tester.rules = Rules {
        may_be_large: is_large,
        checks_overflows: !tester.rules.oracle.is_reference()
            || found.doubts.contains(&Doubt::SharedOverflow),
        // No candidate is run with higher limits. The result takes that evidence from `found`.
        has_default_time: false,
        has_default_memory: false,
        ..tester.rules
    };
    let source = &mut *sources[source];
    let mut subject = SameFailure { resources, source, tester, found: &found, is_over_limit, time };
    let (smaller, shrinking) = match found.input.how_made {
        HowMade::Once => (None, Shrinking::NotTried),
        HowMade::Drawn(seed) => subject.shrink(seed),
        HowMade::Printed(seed) => (subject.try_other_seeds(seed), Shrinking::OtherSeeds),
        // A smaller input would be less like the cases, and so more likely to break the promise.
        HowMade::Edited(_) if found.may_break_a_promise() => (None, Shrinking::NotTried),
        HowMade::Edited(seed) => (subject.try_shorter_neighbours(seed), Shrinking::Finished),
    };
    let Some(mut smaller) = smaller else { return (found, shrinking) };
    smaller.doubts.extend(found.doubts.into_iter().filter(Doubt::is_about_limit));
    (FailedInput { is_far_over: found.is_far_over, ..smaller }, shrinking)
}

/// Looks for other inputs that fail in the same way as `found`.
struct SameFailure<'a, 'b> {
    resources: &'a Resources<'b>,
    source: &'a mut (dyn InputSource + 'b),
    tester: Tester<'b>,
    found: &'a FailedInput,
    /// Whether `found` is a TLE or an MLE.
    is_over_limit: bool,
    /// How long to look.
    time: Duration,
}

impl SameFailure<'_, '_> {
    /// A candidate on which a helper fails is ignored. That fault must not hide `found`.
    fn failure(&mut self, text: &str, is_shrink_step: bool) -> Option<FailedInput> {
        let (conditions, tester) = (self.resources.conditions, &mut self.tester);
        (tester.rules.is_shrink_step, tester.limits) = (is_shrink_step, conditions.limits);
        if is_shrink_step && self.is_over_limit {
            let tight = TIGHT.plus(conditions.solution.start_up);
            tester.limits.time = tight.time.min(tester.limits.time);
            tester.limits.memory = tight.memory.min(tester.limits.memory);
        }
        let input =
            Input::new(text.into(), &self.found.input.provenance, self.found.input.how_made);
        FailedInput::of(tester.try_one(input))?.ok().filter(|failed| failed.can_replace(self.found))
    }

    fn shrink(&mut self, seed: Seed) -> (Option<FailedInput>, Shrinking) {
        let Some(Generated { draws, input }) = self.generate(&seed.request(true)) else {
            return (None, Shrinking::NotTried);
        };
        let Self { resources: Resources { conditions, notify, .. }, time, .. } = *self;
        let mut programs = conditions.reference.iter().chain([&conditions.solution]);
        let starts_anew = programs.any(|program| !program.start_up.time.is_zero());
        let effort = match (self.is_over_limit, conditions.has_worker && self.tester.uses_workers) {
            (true, _) if seed.size > MAX_SMALL_SIZE => Effort::SIZE_ONLY,
            (false, true) if starts_anew => Effort::WITH_FORKS,
            (false, true) => Effort::WITH_WORKERS,
            _ => Effort::WITH_PROCESSES,
        };
        let start = Candidate { size: seed.size, draws, input };
        let notify = &mut |steps, bytes| notify(Event::Shrinking { steps, bytes });
        let (history, ending) = Shrinker::new(self, start, effort, time, notify).run(seed.seed);
        (self.confirm(&history), ending)
    }

    /// The last input in the history that fails an ordinary run, found by bisection. If an input
    /// fails only under the tight limits, then usually so do all the smaller ones after it.
    fn confirm(&mut self, history: &[String]) -> Option<FailedInput> {
        let mut confirmed = None;
        let mut unknown = 0..history.len();
        let mut index = unknown.end.checked_sub(1)?;
        while !unknown.is_empty() {
            match self.failure(&history[index], false) {
                Some(failed) => (confirmed, unknown.start) = (Some(failed), index + 1),
                None => unknown.end = index,
            }
            index = unknown.start.midpoint(unknown.end);
        }
        confirmed
    }

    /// For a generator that takes a seed, and so has no draws.
    fn try_other_seeds(&mut self, seed: u64) -> Option<FailedInput> {
        self.shortest(|source, _, number| {
            Some(source.make(Ticket::plain(seed, number)).ok()?.case.input)
        })
    }

    /// For an input that was made by editing another. Takes each edit that shortens the failure.
    fn try_shorter_neighbours(&mut self, seed: u64) -> Option<FailedInput> {
        self.shortest(|source, best, index| {
            let seeds = (0..FURTHER_INPUTS).map(|attempt| Seed::of_case(seed ^ index, attempt));
            let mut neighbours = seeds.filter_map(|seed| source.neighbour(best, seed.seed));
            neighbours.find(|neighbour| neighbour.len() < best.len())
        })
    }

    /// The shortest failure among a fixed number of inputs, so that a seed gives one result. `next`
    /// makes an input from the source, the shortest failure so far and an index.
    fn shortest(
        &mut self,
        next: impl Fn(&mut dyn InputSource, &str, u64) -> Option<String>,
    ) -> Option<FailedInput> {
        let count = if self.is_over_limit { FURTHER_SLOW_INPUTS } else { FURTHER_INPUTS };
        let (started, mut shortest) = (Instant::now(), None);
        for index in 0..count {
            if started.elapsed() > self.time {
                break;
            }
            let best = shortest.as_ref().unwrap_or(self.found).input.text();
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
        if !self.tester.uses_workers || !self.resources.conditions.has_worker {
            return false;
        }
        let ticket = |&seed| Ticket { number: 0, seed, parents: None };
        let inputs = self.source.make_all(&seeds.iter().map(ticket).collect::<Vec<_>>());
        let inquiries = self.tester.begin(inputs.into_iter().flatten().collect());
        let mut decisions =
            inquiries.into_iter().map(|inquiry| self.tester.conclude(inquiry).decision);
        !decisions.any(|decision| matches!(decision, Decision::Finding(_)))
    }
}
