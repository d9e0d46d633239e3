//! Shrinks a counterexample by editing the generator's size and draws, never its text, so that
//! every candidate is an input that the generator could have made.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use xtask_runtime::{Draw, Order};

use super::lane::{Lane, MAX_SIZE, plan};
use super::{Event, Shrinking};
use crate::judge::Trial;
use crate::model::limits::{Limits, MIB};
use crate::model::verdict::Verdict;

const MAX_STEPS: usize = 40_000;
const TIME_LIMIT: Duration = Duration::from_secs(10);
const FRESH_BATCH: usize = 32;

/// Editing stops at a local minimum, so shrinking starts again from fresh failures.
struct Effort {
    /// How many cases are tried in looking for one.
    fresh_cases: u64,
    /// How many starts in a row may fail to give a shorter input.
    idle_starts: u32,
    /// No new start is made after this many steps.
    steps: usize,
}

/// The choice between these must not rest on a clock, or a seed would not repeat.
const WITH_WORKERS: Effort = Effort { fresh_cases: 8000, idle_starts: 16, steps: 15_000 };
const WITH_PROCESSES: Effort = Effort { fresh_cases: 60, idle_starts: 1, steps: 200 };

/// For a solution that runs away, so that a failing candidate is cheap.
const TIGHT: Limits = Limits { time: Duration::from_millis(50), memory: 32 * MIB };

#[derive(Clone)]
struct Candidate {
    size: usize,
    draws: Vec<Draw>,
    input: String,
}

impl Candidate {
    /// The simpler has the lower rank.
    fn rank(&self) -> (usize, usize, usize, &[Draw]) {
        let choices = self.draws.iter().filter(|&&draw| draw != 0).count();
        (self.size, self.draws.len(), choices, &self.draws)
    }
}

/// Returns the smallest failure that an ordinary run confirms.
pub fn shrink(
    lane: &mut Lane,
    seed: u64,
    index: u64,
    found: Trial,
    notify: &mut dyn FnMut(Event),
) -> (Trial, Shrinking) {
    let (size, case_seed) = plan(seed, index);
    let Ok(generated) = lane.generate(&Order::Random { size, seed: case_seed, record: true })
    else {
        return (found, Shrinking::Impossible);
    };
    let verdict = found.verdict();
    let real = lane.cast.solution.program.limits;
    let tight = Limits { time: real.time.min(TIGHT.time), memory: real.memory.min(TIGHT.memory) };
    let is_quick = lane.cast.solution.can_loop() && !verdict.is_over_limit();
    let mut shrinker = Shrinker {
        lane,
        notify,
        verdict,
        limits: verdict.is_over_limit().then_some(tight),
        best: Candidate { size, draws: generated.draws, input: generated.input },
        history: Vec::new(),
        verdicts: HashMap::new(),
        hasher: RandomState::new(),
        steps: 0,
        started: Instant::now(),
    };
    shrinker.run(case_seed, if is_quick { &WITH_WORKERS } else { &WITH_PROCESSES });
    let ending = if shrinker.is_out_of_time() { Shrinking::OutOfTime } else { Shrinking::Finished };
    (shrinker.confirm().unwrap_or(found), ending)
}

struct Shrinker<'a, 'b> {
    lane: &'a mut Lane<'b>,
    notify: &'a mut dyn FnMut(Event),
    /// A candidate must fail in the same way, or it may show another bug.
    verdict: Verdict,
    limits: Option<Limits>,
    best: Candidate,
    /// Each input that has been the best, in order.
    history: Vec<String>,
    /// Whether an input fails, by its hash. Many edits give the same text.
    verdicts: HashMap<u64, bool>,
    hasher: RandomState,
    steps: usize,
    started: Instant,
}

impl Shrinker<'_, '_> {
    fn is_out_of_time(&self) -> bool {
        self.started.elapsed() > TIME_LIMIT
    }

    fn is_spent(&self) -> bool {
        self.steps >= MAX_STEPS || self.is_out_of_time()
    }

    fn run(&mut self, mut seed: u64, effort: &Effort) {
        self.descend();
        let mut idle_starts = 0;
        while idle_starts < effort.idle_starts && self.steps < effort.steps {
            let (champion, known) = (self.best.clone(), self.history.len());
            let Some(fresh) = self.fresh_failure(&mut seed, effort.fresh_cases) else { break };
            self.adopt(fresh);
            self.descend();
            idle_starts += 1;
            if self.best.rank() >= champion.rank() {
                self.best = champion;
                self.history.truncate(known);
            } else if self.best.input.len() < champion.input.len() {
                idle_starts = 0;
            }
        }
    }

    /// Edits the best until no edit helps.
    fn descend(&mut self) {
        loop {
            let before = self.best.clone();
            self.lower_size();
            self.edit_chunks(|draws, chunk| drop(draws.drain(chunk)));
            self.edit_chunks(|draws, chunk| draws[chunk].fill(0));
            self.lower_draws();
            self.delete_counted();
            if self.best.rank() == before.rank() {
                break;
            }
        }
    }

    fn generate(&mut self, order: Order) -> Option<Candidate> {
        if self.is_spent() {
            return None;
        }
        self.steps += 1;
        (self.notify)(Event::Shrinking { steps: self.steps, bytes: self.best.input.len() });
        let (Order::Random { size, .. } | Order::Replay { size, .. }) = order;
        // A candidate that trips a helper is no counterexample, and no reason to lose this one.
        let generated = self.lane.generate(&order).ok()?;
        Some(Candidate { size, draws: generated.draws, input: generated.input })
    }

    fn adopt(&mut self, candidate: Candidate) {
        if candidate.input != self.best.input {
            self.history.push(candidate.input.clone());
        }
        self.best = candidate;
    }

    /// Takes what `order` generates as the best, if it is simpler and fails.
    fn consider(&mut self, order: Order) -> bool {
        let candidate = self.generate(order);
        let better =
            candidate.filter(|new| new.rank() < self.best.rank() && self.fails(&new.input));
        better.map(|better| self.adopt(better)).is_some()
    }

    fn fails(&mut self, input: &str) -> bool {
        input == self.best.input
            || *self.verdicts.entry(self.hasher.hash_one(input)).or_insert_with(|| {
                let trial = self.lane.attempt(input, self.limits).ok().flatten();
                trial.map(|trial| trial.verdict()).is_some_and(|verdict| {
                    verdict == self.verdict
                        || verdict.is_over_limit() && self.verdict.is_over_limit()
                })
            })
    }

    fn try_edit(&mut self, edit: impl FnOnce(&mut Vec<Draw>)) -> bool {
        let mut draws = self.best.draws.clone();
        edit(&mut draws);
        draws != self.best.draws && self.consider(Order::Replay { size: self.best.size, draws })
    }

    fn lower_size(&mut self) {
        (1..self.best.size)
            .any(|size| self.consider(Order::Replay { size, draws: self.best.draws.clone() }));
    }

    /// Applies `edit` to runs of draws, from long runs down to single draws.
    fn edit_chunks(&mut self, edit: fn(&mut Vec<Draw>, std::ops::Range<usize>)) {
        let mut length = self.best.draws.len().next_power_of_two();
        while length > 0 {
            let mut start = 0;
            while start < self.best.draws.len() && !self.is_spent() {
                let chunk = start..self.best.draws.len().min(start + length);
                if !self.try_edit(|draws| edit(draws, chunk)) {
                    start += length;
                }
            }
            length = if length > 4 { length / 2 } else { length - 1 };
        }
    }

    /// Bisects each draw toward 0.
    fn lower_draws(&mut self) {
        for index in 0.. {
            let Some(&(mut failing)) = self.best.draws.get(index).filter(|_| !self.is_spent())
            else {
                break;
            };
            let mut passing = 0;
            while failing - passing > 1 {
                let middle = passing + (failing - passing) / 2;
                let lower = |draws: &mut Vec<Draw>| {
                    draws.iter_mut().skip(index).take(1).for_each(|draw| *draw = middle)
                };
                if self.try_edit(lower) { failing = middle } else { passing = middle }
            }
        }
    }

    /// Generators often draw a count and then that many items. Deleting an item shrinks such an
    /// input only if the count, which is among the first draws, goes down with it.
    fn delete_counted(&mut self) {
        for (count, length) in (0..4).flat_map(|count| (1..=3).map(move |length| (count, length))) {
            let mut start = count + 1;
            while start + length <= self.best.draws.len()
                && self.best.draws[count] > 0
                && !self.is_spent()
            {
                let deleted = self.try_edit(|draws| {
                    draws[count] -= 1;
                    draws.drain(start..start + length);
                });
                start += usize::from(!deleted);
            }
        }
    }

    /// Sweeps the sizes from 1 to a little past the best's, which may be just too small to fail
    /// in any other way.
    fn fresh_failure(&mut self, seed: &mut u64, cases: u64) -> Option<Candidate> {
        let sizes = MAX_SIZE.min(self.best.size + 4) as u64;
        let next_plan = |index| {
            (_, *seed) = plan(*seed, index);
            ((1 + index % sizes) as usize, *seed)
        };
        let plans: Vec<_> = (0..cases).map(next_plan).collect();
        plans.chunks(FRESH_BATCH).find_map(|batch| {
            // Workers know nothing of the tight limits.
            let can_batch = self.limits.is_none() && !self.is_spent();
            if can_batch && self.lane.clear_batch(batch.iter().copied()).is_some() {
                self.steps += batch.len();
                return None;
            }
            batch.iter().find_map(|&(size, seed)| {
                let candidate = self.generate(Order::Random { size, seed, record: true })?;
                self.fails(&candidate.input).then_some(candidate)
            })
        })
    }

    /// The last input in the history that fails under the real limits. One that fails only the
    /// tight ones is merely slow, and so as a rule are all after it.
    fn confirm(self) -> Option<Trial> {
        let real = Some(self.lane.cast.solution.program.limits);
        let mut confirmed = None;
        let mut open = 0..self.history.len();
        let mut probe = open.end.checked_sub(1)?;
        while !open.is_empty() {
            match self.lane.attempt(&self.history[probe], real) {
                Ok(Some(trial)) => (confirmed, open.start) = (Some(trial), probe + 1),
                _ => open.end = probe,
            }
            probe = open.start.midpoint(open.end);
        }
        confirmed
    }
}
