// Numbers in which the product of every subarray fits in 32 bits.

use crate::Rng;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let length = rng.int(1..=size);
    let zeros = *rng.pick(&[0.2, 0.0]);
    input(rng, length, zeros)
}

pub fn largest(rng: &mut Rng) -> String {
    let zeros = *rng.pick(&[0.0, 0.0, 0.05]);
    input(rng, 20_000, zeros)
}

fn input(rng: &mut Rng, length: usize, zeros: f64) -> String {
    let limit = *rng.pick(&[3, 10]);
    let mut nums = Vec::new();
    // The size of the product since the last zero. No part of that stretch has a larger one.
    let mut product = 1;
    for _ in 0..length {
        if rng.chance(zeros) {
            nums.push(0);
            product = 1;
        } else {
            let factor = rng.int(1..=limit).min(i32::MAX / product);
            nums.push(factor * rng.pick(&[1, -1]));
            product *= factor;
        }
    }
    format!("{nums:?}")
}
