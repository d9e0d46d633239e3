//! Shrinks a counterexample by editing the generator's size and draws, never its text, so that
//! every candidate is an input that the generator could have made.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use xtask_constraints::MAX_SMALL_SIZE;
use xtask_model::text::digest::digest;
use xtask_runtime::{Draw, Generated, GeneratorRequest};

use crate::inputs::input::Seed;

const MAX_STEPS: usize = 40_000;
/// With more draws than this, editing them one by one would take too long.
const MAX_EDITED_DRAWS: usize = 20_000;
/// How many new inputs are tested together in looking for another failure.
const RESTART_BATCH: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub enum Shrinking {
    Finished,
    OutOfTime,
    /// A generator that takes a seed has no draws to edit. Other seeds were tried.
    OtherSeeds,
    /// The input came from a file, or from a program that makes only one input.
    NotTried,
}

/// A generator, and a test that some of its inputs fail.
pub trait Subject {
    fn generate(&mut self, request: &GeneratorRequest) -> Option<Generated>;
    fn fails(&mut self, input: &str) -> bool;
    /// Tests the inputs of many seeds at once, which is quick. False also means "not known".
    fn all_pass(&mut self, seeds: &[Seed]) -> bool;
}

/// How much work shrinking may do. Editing stops at a local minimum, so shrinking *restarts* from
/// other failing inputs.
#[derive(Clone, Copy)]
pub struct Effort {
    edits_draws: bool,
    /// How many new inputs are tried to find the failure for one restart.
    new_inputs: u64,
    /// How many restarts in a row may fail to give a shorter input.
    idle_restarts: u32,
    /// There is no restart after this many steps.
    steps: usize,
}

/// The choice among these must not depend on a clock, so that a seed always gives the same result.
impl Effort {
    pub const WITH_WORKERS: Self =
        Self { edits_draws: true, new_inputs: 8000, idle_restarts: 16, steps: 15_000 };
    pub const WITH_FORKS: Self =
        Self { edits_draws: true, new_inputs: 200, idle_restarts: 6, steps: 1200 };
    pub const WITH_PROCESSES: Self =
        Self { edits_draws: true, new_inputs: 60, idle_restarts: 1, steps: 200 };
    /// For a large input that exceeds a limit. Only its size matters.
    pub const SIZE_ONLY: Self =
        Self { edits_draws: false, new_inputs: 0, idle_restarts: 0, steps: 0 };
}

#[derive(Clone)]
pub struct Candidate {
    pub size: usize,
    pub draws: Vec<Draw>,
    pub input: String,
}

impl Candidate {
    /// A simpler candidate has a lower rank.
    fn rank(&self) -> (usize, usize, usize, &[Draw]) {
        let choices = self.draws.iter().filter(|&&draw| draw != 0).count();
        (self.size, self.draws.len(), choices, &self.draws)
    }
}

pub struct Shrinker<'a> {
    subject: &'a mut dyn Subject,
    /// Gets the number of steps and the size so far.
    notify: &'a mut dyn FnMut(usize, usize),
    best: Candidate,
    /// Each input that has been the best, in order.
    history: Vec<String>,
    /// Whether an input fails, by its hash. Many edits give the same text.
    known_to_fail: HashMap<u64, bool>,
    steps: usize,
    effort: Effort,
    deadline: Instant,
}

impl<'a> Shrinker<'a> {
    pub fn new(
        subject: &'a mut dyn Subject,
        best: Candidate,
        effort: Effort,
        time: Duration,
        notify: &'a mut dyn FnMut(usize, usize),
    ) -> Self {
        let (history, known_to_fail) = Default::default();
        let deadline = Instant::now() + time;
        Self { subject, notify, best, history, known_to_fail, steps: 0, effort, deadline }
    }

    fn is_out_of_time(&self) -> bool {
        Instant::now() > self.deadline
    }

    fn is_spent(&self) -> bool {
        self.steps >= MAX_STEPS || self.is_out_of_time()
    }

    /// Gives each input that was the best in its turn, the simplest last.
    pub fn run(mut self, mut seed: u64) -> (Vec<String>, Shrinking) {
        let effort = self.effort;
        self.bisect_large_size();
        self.edit_to_minimum();
        // Shrinking counts as finished even if the time runs out during the restarts.
        let ending = if self.is_out_of_time() { Shrinking::OutOfTime } else { Shrinking::Finished };
        let mut idle_restarts = 0;
        while idle_restarts < effort.idle_restarts && self.steps < effort.steps {
            let (earlier_best, known) = (self.best.clone(), self.history.len());
            let Some(failure) = self.new_failure(&mut seed, effort.new_inputs) else { break };
            self.adopt(failure);
            self.edit_to_minimum();
            idle_restarts += 1;
            if self.best.rank() >= earlier_best.rank() {
                self.best = earlier_best;
                self.history.truncate(known);
            } else if self.best.input.len() < earlier_best.input.len() {
                idle_restarts = 0;
            }
        }
        (self.history, ending)
    }

    /// Edits the best candidate until no edit helps.
    fn edit_to_minimum(&mut self) {
        while self.effort.edits_draws && self.best.draws.len() <= MAX_EDITED_DRAWS {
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

    fn generate(&mut self, size: usize, request: GeneratorRequest) -> Option<Candidate> {
        if self.is_spent() {
            return None;
        }
        self.steps += 1;
        (self.notify)(self.steps, self.best.input.len());
        let generated = self.subject.generate(&request)?;
        Some(Candidate { size, draws: generated.draws, input: generated.input })
    }

    fn adopt(&mut self, candidate: Candidate) {
        if candidate.input != self.best.input {
            self.history.push(candidate.input.clone());
        }
        self.best = candidate;
    }

    /// Takes what these draws generate as the best, if it is simpler and fails.
    fn consider(&mut self, size: usize, draws: Vec<Draw>) -> bool {
        let Some(candidate) = self.generate(size, GeneratorRequest::Replay { size, draws }) else {
            return false;
        };
        let is_better = candidate.rank() < self.best.rank() && self.fails(&candidate.input);
        if is_better {
            self.adopt(candidate);
        }
        is_better
    }

    fn fails(&mut self, input: &str) -> bool {
        if input == self.best.input {
            return true;
        }
        let verdict = self.known_to_fail.entry(digest(input.as_bytes()));
        *verdict.or_insert_with(|| self.subject.fails(input))
    }

    fn try_edit(&mut self, edit: impl FnOnce(&mut Vec<Draw>)) -> bool {
        let mut draws = self.best.draws.clone();
        edit(&mut draws);
        draws != self.best.draws && self.consider(self.best.size, draws)
    }

    /// Above the small sizes, an input keeps its shape and only its lengths change.
    fn bisect_large_size(&mut self) {
        let mut passing = MAX_SMALL_SIZE;
        while self.best.size > passing + 1 {
            let size = passing.midpoint(self.best.size);
            if !self.consider(size, self.best.draws.clone()) {
                passing = size;
            }
        }
    }

    fn lower_size(&mut self) {
        for size in 1..self.best.size {
            if self.consider(size, self.best.draws.clone()) {
                break;
            }
        }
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
            if index >= self.best.draws.len() || self.is_spent() {
                break;
            }
            let mut failing = self.best.draws[index];
            let mut passing = 0;
            while failing - passing > 1 {
                let middle = passing + (failing - passing) / 2;
                // An edit that worked may have left fewer draws.
                let lower = |draws: &mut Vec<Draw>| {
                    if let Some(draw) = draws.get_mut(index) {
                        *draw = middle;
                    }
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

    /// Looks for another failing input. The sizes go a little above the best candidate's, since
    /// other failures may need a slightly larger size.
    fn new_failure(&mut self, seed: &mut u64, cases: u64) -> Option<Candidate> {
        let sizes = MAX_SMALL_SIZE.min(self.best.size + 4) as u64;
        let mut seeds = Vec::new();
        for index in 0..cases {
            *seed = Seed::of_case(*seed, index).seed;
            seeds.push(Seed { size: (1 + index % sizes) as usize, seed: *seed });
        }
        for batch in seeds.chunks(RESTART_BATCH) {
            if self.is_spent() {
                break;
            }
            if self.subject.all_pass(batch) {
                self.steps += batch.len();
                continue;
            }
            for seed in batch {
                if let Some(candidate) = self.generate(seed.size, seed.request(true))
                    && self.fails(&candidate.input)
                {
                    return Some(candidate);
                }
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use xtask_runtime::Rng;

    use super::*;

    /// Lists of numbers from 10 to 1000, of which those that the function picks fail.
    struct Lists(fn(&[u32]) -> bool);

    impl Subject for Lists {
        fn generate(&mut self, request: &GeneratorRequest) -> Option<Generated> {
            let (mut rng, size) = match request {
                GeneratorRequest::Random { size, seed, .. } => (Rng::from_seed(*seed), *size),
                GeneratorRequest::Replay { size, draws } => (Rng::replay(draws.clone()), *size),
            };
            let list: Vec<u32> = (0..rng.int(1..=size)).map(|_| rng.int(10..=1000)).collect();
            Some(Generated { draws: rng.into_draws(), input: format!("{list:?}") })
        }

        fn fails(&mut self, input: &str) -> bool {
            self.0(&serde_json::from_str::<Vec<u32>>(input).unwrap())
        }

        fn all_pass(&mut self, _: &[Seed]) -> bool {
            false
        }
    }

    /// Every seed's first failure must shrink to `least`, through failures alone.
    #[track_caller]
    fn shrinks_to(fails: fn(&[u32]) -> bool, least: &str) {
        let lists = &mut Lists(fails);
        let mut starts = 0;
        for seed in 0..20 {
            let request = GeneratorRequest::Random { size: 40, seed, record: true };
            let Generated { draws, input } = lists.generate(&request).unwrap();
            if lists.fails(&input) {
                let found = Candidate { size: 40, draws, input };
                let (effort, time) = (Effort::WITH_PROCESSES, Duration::from_secs(600));
                let (history, _) =
                    Shrinker::new(lists, found, effort, time, &mut |_, _| {}).run(seed);
                assert_eq!(history.last().unwrap(), least, "seed {seed}");
                assert!(history.iter().all(|input| lists.fails(input)));
                starts += 1;
            }
        }
        assert!(starts >= 5);
    }

    #[test]
    fn a_value_is_lowered_to_its_threshold_and_the_rest_go() {
        shrinks_to(|list| list.iter().any(|&number| number >= 777), "[777]");
    }

    #[test]
    fn what_is_needed_stays_at_the_least_that_the_generator_allows() {
        shrinks_to(|list| list.len() >= 3, "[10, 10, 10]");
    }

    #[test]
    fn items_between_two_that_matter_are_deleted() {
        shrinks_to(|list| list[0] >= 300 && list[1..].iter().any(|&n| n >= 900), "[300, 900]");
    }
}
