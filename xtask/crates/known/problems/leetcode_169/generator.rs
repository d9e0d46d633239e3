// One number fills more than half of the array, and often only just.

use crate::Rng;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let length = rng.int(1..=size);
    input(rng, length)
}

pub fn largest(rng: &mut Rng) -> String {
    input(rng, 50_000)
}

fn input(rng: &mut Rng, length: usize) -> String {
    let limit = *rng.pick(&[2, 1_000_000_000]);
    let majority = rng.int(-limit..=limit);
    let most_others = (length - 1) / 2;
    let others = if rng.chance(0.3) { rng.int(0..=most_others) } else { most_others };
    let mut nums: Vec<i32> = (0..others).map(|_| rng.int(-limit..=limit)).collect();
    nums.resize(length, majority);
    if rng.chance(0.6) {
        rng.shuffle(&mut nums);
    }
    format!("{nums:?}")
}
