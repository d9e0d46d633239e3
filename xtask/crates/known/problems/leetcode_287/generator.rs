// n + 1 numbers from 1 to n, of which only one is repeated, though perhaps many times.

use crate::Rng;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let n = rng.int(1..=size);
    input(rng, n)
}

pub fn largest(rng: &mut Rng) -> String {
    input(rng, 100_000)
}

fn input(rng: &mut Rng, n: usize) -> String {
    let mut nums: Vec<usize> = (1..=n).collect();
    rng.shuffle(&mut nums);
    if rng.chance(0.5) {
        nums.truncate(rng.int(1..=n));
    }
    // Unless it is shuffled, the repeats come last, where a scan takes longest to find them.
    nums.resize(n + 1, nums[nums.len() - 1]);
    if rng.chance(0.6) {
        rng.shuffle(&mut nums);
    }
    format!("{nums:?}")
}
