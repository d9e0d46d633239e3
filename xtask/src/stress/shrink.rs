//! Shrinks a counterexample by editing the generator's size and draws, never its text, so that
//! every candidate is an input that the generator could have made.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use xtask_runtime::{Draw, Order};

use super::lane::{Lane, plan};
use super::{Event, Shrinking};
use crate::judge::Trial;
use crate::model::limits::{Limits, MIB};
use crate::model::verdict::Verdict;

const MAX_STEPS: usize = 40_000;
const TIME_LIMIT: Duration = Duration::from_secs(10);

/// How many fresh cases are tried at smaller sizes when editing gets no further.
const FRESH_CASES: u64 = 6000;

/// For a solution that runs away, so that a failing candidate is cheap.
const TIGHT: Limits = Limits { time: Duration::from_millis(50), memory: 32 * MIB };

#[derive(Clone)]
struct Candidate {
    size: usize,
    draws: Vec<Draw>,
    input: String,
}

impl Candidate {
    fn rank(&self) -> (usize, usize, &[Draw]) {
        (self.size, self.draws.len(), &self.draws)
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
    shrinker.run(case_seed);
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

    fn run(&mut self, mut seed: u64) {
        // A smaller start is cheaper to find than to reach by editing, so look for one first.
        self.restart_smaller(&mut seed, FRESH_CASES / 10);
        while !self.is_spent() {
            let before = self.best.clone();
            self.lower_size();
            self.edit_chunks(|draws, chunk| drop(draws.drain(chunk)));
            self.edit_chunks(|draws, chunk| draws[chunk].fill(0));
            self.lower_draws();
            if self.best.rank() == before.rank() {
                self.delete_counted();
            }
            if self.best.rank() == before.rank() && !self.restart_smaller(&mut seed, FRESH_CASES) {
                break;
            }
        }
    }

    /// Takes what `order` generates as the best, if it is simpler and fails.
    fn consider(&mut self, order: Order) -> bool {
        if self.is_spent() {
            return false;
        }
        self.steps += 1;
        (self.notify)(Event::Shrinking { steps: self.steps, bytes: self.best.input.len() });
        let (Order::Random { size, .. } | Order::Replay { size, .. }) = order;
        // A candidate that trips a helper is no counterexample, and no reason to lose this one.
        let Ok(generated) = self.lane.generate(&order) else { return false };
        let candidate = Candidate { size, draws: generated.draws, input: generated.input };
        let is_better = candidate.rank() < self.best.rank() && self.fails(&candidate.input);
        if is_better {
            if candidate.input != self.best.input {
                self.history.push(candidate.input.clone());
            }
            self.best = candidate;
        }
        is_better
    }

    fn fails(&mut self, input: &str) -> bool {
        input == self.best.input
            || *self.verdicts.entry(self.hasher.hash_one(input)).or_insert_with(|| {
                let trial = self.lane.attempt_under(input, self.limits).ok().flatten();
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

    /// Tries fresh cases at smaller sizes, the smallest first, to get out of a local minimum.
    fn restart_smaller(&mut self, seed: &mut u64, cases: u64) -> bool {
        let smaller = self.best.size as u64 - 1;
        smaller > 0
            && (0..cases).any(|index| {
                (_, *seed) = plan(*seed, index);
                let size = (1 + index * smaller / cases) as usize;
                self.consider(Order::Random { size, seed: *seed, record: true })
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
            match self.lane.attempt_under(&self.history[probe], real) {
                Ok(Some(trial)) => (confirmed, open.start) = (Some(trial), probe + 1),
                _ => open.end = probe,
            }
            probe = open.start.midpoint(open.end);
        }
        confirmed
    }
}
