//! Chooses the inputs, stage by stage: testcase.ac's fixed ones; every input, if they are few;
//! and else small inputs, the largest, and small ones again for the time that is left.

use std::time::{Duration, Instant};

use xtask_constraints::Generator;
use xtask_runtime::Rng;

use crate::budget::{LEAST_CASES, Schedule};
use crate::parents::{Answered, Parents};
use crate::round::{Hit, Pass, Round, better};
use crate::tally::Tally;
use crate::tester::Tester;
use crate::{Event, Largest, Options, Origin, Plan, Seed};

/// A domain of at most this many inputs is tried whole.
const SMALL_DOMAIN: usize = 2048;

/// How many small inputs come before the largest. A small failure is the easier to read.
const SMALL_FIRST: u64 = 2000;

/// With fewer small inputs than this, a default search goes on for longer.
const ENOUGH_CASES: u64 = 5000;

/// Each round learns from those before it. They grow, since each ends with idle cores.
const LONGEST_ROUND: u64 = 16_384;

/// After the first round, one input in so many is near another, and one is of middle size. Both
/// are slow, so they thin out in a long run. The periods share no factor with the cycle of sizes.
const NEAR_PERIOD: u64 = 3;
const MIDDLE_PERIOD: u64 = 13;
const LONG_RUN: u64 = 6000;
const THINNING: u64 = 7;

/// These shapes of the largest inputs are tried however late it is: random, and all highest.
const FIRST_SHAPES: u64 = 2;

pub fn search(
    tester: &Tester,
    options: &Options,
    fixed: &[Plan],
    notify: &mut dyn FnMut(Event),
) -> Done {
    let mut search = Search::new(tester, options, notify);
    search.try_fixed(fixed);
    if !search.try_whole_domain() {
        search.try_at_random();
    }
    Done { time: search.started.elapsed(), ..search.done }
}

/// Which way `constraints.txt` makes the small input with this number.
fn vary(seed: Seed, number: u64, parents: &Parents, has_promises: bool) -> Plan {
    let thinning = if number < LONG_RUN { 1 } else { THINNING };
    // The first round is plain, since a plain input shrinks further. But one that is near a case
    // is likelier to keep a promise.
    if number < LEAST_CASES && !has_promises {
        return Plan::Small(seed);
    }
    if number.is_multiple_of(MIDDLE_PERIOD * thinning * thinning) {
        let (seed, size) = Generator::middle(seed.seed);
        return Plan::Small(Seed { size, seed });
    }
    if number.is_multiple_of(NEAR_PERIOD * thinning)
        && let Some(parent) = parents.pick(&mut Rng::from_seed(!seed.seed))
    {
        return Plan::Near { parent: parent.clone(), seed };
    }
    Plan::Small(seed)
}

/// What the stages of a search have done.
#[derive(Default)]
pub struct Done {
    pub cases: u64,
    pub time: Duration,
    pub hit: Option<Hit>,
    pub tally: Tally,
    /// How many small inputs were tried and not skipped.
    pub small_cases: u64,
    /// Whether every input that `constraints.txt` can make was tried.
    pub is_exhaustive: bool,
    pub fixed_tried: u64,
    pub fixed_planned: u64,
    pub largest: Option<Largest>,
}

struct Search<'a, 'b> {
    /// What the others are cloned from. It starts no worker itself.
    prototype: &'b Tester<'a>,
    testers: Vec<Tester<'a>>,
    seed: u64,
    schedule: Schedule,
    notify: &'b mut dyn FnMut(Event),
    started: Instant,
    parents: Parents,
    /// The number of the next small input, and the time that all before it took.
    next_small: u64,
    small_time: Duration,
    done: Done,
}

impl<'a, 'b> Search<'a, 'b> {
    fn new(prototype: &'b Tester<'a>, options: &Options, notify: &'b mut dyn FnMut(Event)) -> Self {
        Self {
            prototype,
            testers: vec![prototype.clone(); prototype.judge.engine.pool.jobs],
            seed: options.seed,
            schedule: options.budget.schedule(),
            notify,
            started: Instant::now(),
            parents: Parents::new(prototype.inputs.hints.cases.clone()),
            next_small: 0,
            small_time: Duration::ZERO,
            done: Done::default(),
        }
    }

    fn is_over(&self) -> bool {
        self.done.hit.as_ref().is_some_and(|hit| hit.is_decisive)
            || self.prototype.answerers().any(|served| served.has_misled())
            || self.cases_left() == 0
    }

    fn cases_left(&self) -> u64 {
        self.schedule.cases - self.done.cases
    }

    fn time_until(&self, deadline: Duration) -> Duration {
        deadline.saturating_sub(self.started.elapsed())
    }

    fn try_fixed(&mut self, plans: &[Plan]) {
        self.done.fixed_planned = plans.len() as u64;
        if plans.is_empty() {
            return;
        }
        self.play(Round {
            plan_of: &|index| plans[index as usize].clone(),
            cases: self.cases_left().min(plans.len() as u64),
            time: self.time_until(self.schedule.given),
            always_tried: 1,
            is_large: true,
        });
        self.done.fixed_tried = self.done.cases;
    }

    /// Says whether the domain is small enough for that.
    fn try_whole_domain(&mut self) -> bool {
        let Some(constraints) = self.prototype.inputs.small_constraints() else { return false };
        let most = SMALL_DOMAIN.min(self.cases_left().try_into().unwrap_or(usize::MAX));
        let Some(inputs) = constraints.all_inputs(most) else { return false };
        if self.is_over() {
            return true;
        }
        let before = self.done.cases;
        self.play(Round {
            plan_of: &|index| Plan::Given {
                text: inputs[index as usize].as_str().into(),
                origin: Origin::Constraints,
            },
            cases: inputs.len() as u64,
            time: self.time_until(self.schedule.exhaustive),
            always_tried: 1,
            is_large: false,
        });
        self.done.is_exhaustive = self.done.cases - before == inputs.len() as u64;
        // The time ran out before the longest inputs, which come last.
        if !self.done.is_exhaustive && !self.is_over() {
            self.try_largest(self.prototype.inputs.largest_count().min(self.cases_left()));
        }
        true
    }

    fn try_at_random(&mut self) {
        let shapes = self.prototype.inputs.largest_count().min(self.cases_left() / 2);
        let Schedule { least, before_largest, end, small_time, small_time_if_few, .. } =
            self.schedule;
        while self.done.small_cases < LEAST_CASES && self.try_small(shapes, self.time_until(least))
        {
        }
        while self.next_small < SMALL_FIRST
            && self.try_small(shapes, self.time_until(before_largest))
        {}
        if shapes > 0 && !self.is_over() {
            self.try_largest(shapes);
        }
        loop {
            let is_few = self.done.small_cases < ENOUGH_CASES;
            let allowed = if is_few { small_time_if_few } else { small_time };
            let time = self.time_until(end).min(allowed.saturating_sub(self.small_time));
            if !self.try_small(0, time) {
                break;
            }
        }
    }

    /// One round of small inputs, leaving `reserved` of the cases. Says whether there was one.
    fn try_small(&mut self, reserved: u64, time: Duration) -> bool {
        let (seed, first) = (self.seed, self.next_small);
        let cases = (first / 2).clamp(LEAST_CASES, LONGEST_ROUND);
        let cases = cases.min(self.cases_left().saturating_sub(reserved));
        let has_time = first == 0 || !time.is_zero();
        if self.prototype.inputs.is_empty() || self.is_over() || cases == 0 || !has_time {
            return false;
        }
        let file = self.prototype.inputs.small_constraints().map(Generator::constraints);
        let has_promises = file.is_some_and(|file| !file.unmodelled().is_empty());
        let mut parents = std::mem::take(&mut self.parents);
        let plan_of = |index| {
            let seed = Seed::of_case(seed, first + index);
            match file {
                Some(_) => vary(seed, first + index, &parents, has_promises),
                None => Plan::Small(seed),
            }
        };
        let started = Instant::now();
        let passes =
            self.play(Round { plan_of: &plan_of, cases, time, always_tried: 1, is_large: false });
        for Pass { input, answer, .. } in passes {
            if let Some(input) = input {
                parents.learn(Answered { input: input.into(), answer });
            }
        }
        self.parents = parents;
        self.next_small += cases;
        self.small_time += started.elapsed();
        true
    }

    fn try_largest(&mut self, shapes: u64) {
        (self.notify)(Event::TryingLargest);
        let inputs = &self.prototype.inputs;
        let first = (self.seed % (1 << 56)) * inputs.largest_count();
        let passes = self.play(Round {
            plan_of: &|index| inputs.largest(first + index),
            cases: shapes,
            time: self.time_until(self.schedule.largest),
            always_tried: FIRST_SHAPES,
            is_large: true,
        });
        let mut largest = Largest { planned: inputs.largest_count(), ..Largest::default() };
        for pass in passes {
            largest.record(pass);
        }
        self.done.largest = Some(largest);
    }

    /// Runs a round, and adds it to what is done.
    fn play(&mut self, round: Round) -> Vec<Pass> {
        let earlier = self.done.cases;
        // That the reference was too slow for one size of input says nothing of another.
        let mut for_large = Vec::new();
        if round.is_large {
            let mut tester = self.prototype.clone();
            if let Some(reference) = &mut tester.reference {
                reference.renew_patience();
            }
            for_large = vec![tester; self.testers.len()];
        }
        let testers = if round.is_large { &mut for_large } else { &mut self.testers };
        let mut searched = round.run(testers, |cases| {
            if !round.is_large {
                (self.notify)(Event::Searching { cases: earlier + cases });
            }
        });

        let skipped_before = self.done.tally.skipped;
        for tester in testers {
            self.done.tally.merge(std::mem::take(&mut tester.tally));
        }
        if !round.is_large {
            let skipped = self.done.tally.skipped - skipped_before;
            self.done.small_cases += searched.cases.saturating_sub(skipped);
        }
        self.done.cases += searched.cases;
        if let Some(hit) = &mut searched.hit {
            hit.number += earlier;
        }
        self.done.hit = better(self.done.hit.take(), searched.hit);
        searched.passes
    }
}
