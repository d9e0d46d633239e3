// Exactly one pair of the numbers adds up to the target.

use crate::Rng;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let length = rng.int(2..=size + 1);
    let limit = *rng.pick(&[4, 100, 1_000_000_000]);
    input(rng, length, limit)
}

pub fn largest(rng: &mut Rng) -> String {
    let limit = *rng.pick(&[1_000_000_000, 20_000]);
    input(rng, 10_000, limit)
}

fn input(rng: &mut Rng, length: usize, limit: i32) -> String {
    let (mut nums, target) = with_one_pair(rng, length, limit);
    // Unless it is shuffled, the pair comes last, where a scan takes longest to find it.
    nums.reverse();
    if rng.chance(0.6) {
        rng.shuffle(&mut nums);
    }
    format!("{nums:?}\n{target}")
}

include!("../common/one_pair.rs");
