// One number occurs once, and each of the others twice.

use crate::Rng;

const LIMIT: i32 = 30_000;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let kinds = rng.int(1..=1 + size as i32 / 2);
    input(rng, kinds)
}

pub fn largest(rng: &mut Rng) -> String {
    input(rng, 15_000)
}

fn input(rng: &mut Rng, kinds: i32) -> String {
    let mut value = *rng.pick(&[0, -kinds, -LIMIT, LIMIT - 2 * (kinds - 1)]);
    let mut nums = Vec::new();
    for _ in 0..kinds {
        nums.extend([value; 2]);
        value += rng.int(1..=2);
    }
    nums.remove(rng.int(0..=nums.len() - 1));
    rng.shuffle(&mut nums);
    format!("{nums:?}")
}
