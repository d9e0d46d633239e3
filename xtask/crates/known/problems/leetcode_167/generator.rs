// The numbers are sorted, and exactly one pair of them adds up to the target.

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
    let (mut numbers, target) = with_one_pair(rng, length, limit);
    numbers.sort();
    format!("{numbers:?}\n{target}")
}

include!("../common/one_pair.rs");
