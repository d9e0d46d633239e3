// The numbers are sorted, and exactly one pair of them adds up to the target.

use std::collections::HashSet;

use crate::Rng;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let length = rng.int(2..=size + 1);
    let limit = *rng.pick(&[4, 30, 1000]);
    input(rng, length, limit)
}

pub fn largest(rng: &mut Rng) -> String {
    input(rng, 30_000, 1000)
}

fn input(rng: &mut Rng, length: usize, limit: i32) -> String {
    let first = rng.int(-limit..=limit);
    let second = rng.int(-limit - first.min(0)..=limit - first.max(0));
    let target = first + second;
    let mut numbers = vec![first, second];
    let mut taken = HashSet::from([first, second]);
    // A number that would make a second pair is skipped, so the loop has extra attempts.
    for _ in 0..10 * length {
        if numbers.len() == length {
            break;
        }
        let number = rng.int(-limit..=limit);
        if !taken.contains(&(target - number)) {
            taken.insert(number);
            numbers.push(number);
        }
    }
    numbers.sort();
    format!("{numbers:?}\n{target}")
}
