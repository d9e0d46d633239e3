// Numbers of which no two neighbours are equal.

use crate::Rng;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let ranges = [0..=3, -50..=50, i32::MIN..=i32::MIN + 2, i32::MAX - 2..=i32::MAX];
    let range = rng.pick(&ranges);
    let nums = (0..rng.int(1..=size)).map(|_| rng.int(range.clone())).collect();
    input(rng, nums)
}

pub fn largest(rng: &mut Rng) -> String {
    let nums = (0..1000).map(|_| rng.int(i32::MIN..=i32::MAX)).collect();
    input(rng, nums)
}

fn input(rng: &mut Rng, mut nums: Vec<i32>) -> String {
    // A slope has its only peak at one end.
    if rng.chance(0.3) {
        nums.sort();
    }
    if rng.chance(0.5) {
        nums.reverse();
    }
    nums.dedup();
    format!("{nums:?}")
}
