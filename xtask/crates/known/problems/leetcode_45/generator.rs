// Jumps with which the last index can be reached.

use crate::Rng;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let length = rng.int(1..=size);
    let longest = *rng.pick(&[2, 3, 6, 1000]);
    input(rng, length, longest)
}

pub fn largest(rng: &mut Rng) -> String {
    let longest = *rng.pick(&[1000, 1000, 30, 1]);
    input(rng, 10_000, longest)
}

fn input(rng: &mut Rng, length: usize, longest: usize) -> String {
    let mut nums = Vec::new();
    let mut furthest = 0;
    for index in 0..length {
        let must_move = index == furthest && index + 1 < length;
        let jump = rng.int(usize::from(must_move)..=longest);
        furthest = furthest.max(index + jump);
        nums.push(jump);
    }
    format!("{nums:?}")
}
