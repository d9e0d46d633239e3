// An increasing array that has been rotated, and a target that is in it or next to a value in it.

use crate::Rng;

const LIMIT: i32 = 10_000;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let length = rng.int(1..=size as i32);
    input(rng, length)
}

pub fn largest(rng: &mut Rng) -> String {
    input(rng, 5000)
}

fn input(rng: &mut Rng, length: i32) -> String {
    let mut value = *rng.pick(&[-length, -LIMIT, LIMIT - 2 * (length - 1)]);
    let mut nums = Vec::new();
    for _ in 0..length {
        nums.push(value);
        value += rng.int(1..=2);
    }
    nums.rotate_left(rng.int(0..=length as usize - 1));
    let target = rng.pick(&nums) + rng.pick(&[0, 0, 1, -1]);
    format!("{nums:?}\n{}", target.clamp(-LIMIT, LIMIT))
}
