//! Chooses a *parent*, which is an input to edit into a new one. A parent is one of the problem's
//! cases, or an earlier input. An input with a rare answer is chosen more often.

use std::collections::BTreeMap;
use std::sync::Arc;

use xtask_runtime::Rng;

/// A longer input is slow to edit, and one edit changes little in it.
pub const MAX_PARENT: usize = 1000;

/// How many different answers are remembered, and how many inputs for each.
const MAX_ANSWERS: usize = 256;
const INPUTS_PER_ANSWER: usize = 32;

/// The chance of starting from a case, where there are other inputs too.
const FROM_A_CASE: f64 = 0.4;

/// An answer's weight is this, divided by how often the answer has been seen.
const FULL_WEIGHT: u64 = 1 << 32;

/// An input that passed, with a hash of its answer.
pub struct Answered {
    pub input: Arc<str>,
    pub answer: u64,
}

#[derive(Default)]
pub struct Parents {
    by_answer: BTreeMap<u64, SameAnswer>,
}

#[derive(Default)]
struct SameAnswer {
    seen: usize,
    /// The latest `INPUTS_PER_ANSWER` inputs.
    inputs: Vec<Arc<str>>,
}

impl SameAnswer {
    fn weight(&self) -> u64 {
        FULL_WEIGHT / self.seen as u64
    }
}

impl Parents {
    pub fn learn(&mut self, Answered { input, answer }: Answered) {
        if self.by_answer.len() >= MAX_ANSWERS && !self.by_answer.contains_key(&answer) {
            return;
        }
        let group = self.by_answer.entry(answer).or_default();
        match group.inputs.get_mut(group.seen % INPUTS_PER_ANSWER) {
            Some(oldest) => *oldest = input,
            None => group.inputs.push(input),
        }
        group.seen += 1;
    }

    pub fn pick<'a>(&'a self, cases: &'a [Arc<str>], rng: &mut Rng) -> Option<&'a Arc<str>> {
        if !cases.is_empty() && (self.by_answer.is_empty() || rng.chance(FROM_A_CASE)) {
            return Some(rng.pick(cases));
        }
        let total: u64 = self.by_answer.values().map(SameAnswer::weight).sum();
        let mut point = rng.int(0..=total.checked_sub(1)?);
        for group in self.by_answer.values() {
            if point < group.weight() {
                return Some(rng.pick(&group.inputs));
            }
            point -= group.weight();
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_input_with_the_rare_answer_is_picked_most() {
        let mut parents = Parents::default();
        assert_eq!(parents.pick(&[], &mut Rng::from_seed(0)), None);
        for _ in 0..99 {
            parents.learn(Answered { input: "no".into(), answer: 0 });
        }
        parents.learn(Answered { input: "yes".into(), answer: 1 });
        let rng = &mut Rng::from_seed(0);
        let picks = (0..100).filter(|_| &**parents.pick(&[], rng).unwrap() == "yes").count();
        assert!(picks >= 95, "{picks}");
    }
}
