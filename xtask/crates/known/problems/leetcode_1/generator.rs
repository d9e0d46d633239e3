// Exactly one pair of the numbers adds up to the target.

use std::collections::HashSet;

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
    let first = rng.int(-limit..=limit);
    let second = rng.int(-limit - first.min(0)..=limit - first.max(0));
    let target = first + second;
    let mut nums = vec![first, second];
    let mut taken = HashSet::from([first, second]);
    // A number that would make a second pair is skipped, so the loop has extra attempts.
    for _ in 0..10 * length {
        if nums.len() == length {
            break;
        }
        let number = rng.int(-limit..=limit);
        if !taken.contains(&(target - number)) {
            taken.insert(number);
            nums.push(number);
        }
    }
    // Unless it is shuffled, the pair comes last, where a scan takes longest to find it.
    nums.reverse();
    if rng.chance(0.6) {
        rng.shuffle(&mut nums);
    }
    format!("{nums:?}\n{target}")
}
