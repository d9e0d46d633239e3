// Numbers, and a k for which no tie decides which are the k most frequent.

use std::collections::HashMap;

use crate::Rng;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let (length, limit) = (rng.int(1..=size), *rng.pick(&[2, 6, 10_000]));
    input(rng, length, limit)
}

pub fn largest(rng: &mut Rng) -> String {
    let limit = *rng.pick(&[10_000, 10_000, 2]);
    input(rng, 100_000, limit)
}

fn input(rng: &mut Rng, length: usize, limit: i32) -> String {
    let nums: Vec<i32> = (0..length).map(|_| rng.int(-limit..=limit)).collect();
    let mut counts = HashMap::new();
    for number in &nums {
        *counts.entry(number).or_insert(0) += 1;
    }
    let cutoff = counts[rng.pick(&nums)];
    let k = counts.values().filter(|&&count| count >= cutoff).count();
    format!("{nums:?}\n{k}")
}
