// Calls in which getRandom never meets an empty set.

use std::collections::HashSet;

use crate::Rng;

/// Enough calls of getRandom in a row for the checker to expect every member of a set of four.
const LONG_RUN: usize = 200;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let values = [0, 1, -1, 2, i32::MAX, i32::MIN];
    let (count, kinds) = (rng.int(1..=size), rng.int(1..=values.len()));
    let run = if rng.chance(0.1) { LONG_RUN } else { 0 };
    calls(rng, &values[..kinds], count, run)
}

pub fn largest(rng: &mut Rng) -> String {
    let values: Vec<i32> = (0..100_000).map(|_| rng.int(i32::MIN..=i32::MAX)).collect();
    calls(rng, &values, 200_000, 0)
}

/// `count` calls of any kind, and then `run` calls of getRandom.
fn calls(rng: &mut Rng, values: &[i32], count: usize, run: usize) -> String {
    let (mut methods, mut arguments) = (vec!["RandomizedSet"], vec![vec![]]);
    let mut members = HashSet::new();
    for call in 0..count + run {
        if !members.is_empty() && (call >= count || rng.chance(0.25)) {
            methods.push("getRandom");
            arguments.push(vec![]);
            continue;
        }
        let value = *rng.pick(values);
        if rng.chance(0.4) {
            methods.push("remove");
            members.remove(&value);
        } else {
            methods.push("insert");
            members.insert(value);
        }
        arguments.push(vec![value]);
    }
    format!("{methods:?}\n{arguments:?}")
}
