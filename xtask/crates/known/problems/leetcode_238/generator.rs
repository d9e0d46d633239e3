// Numbers whose product fits in 32 bits whichever of them are left out.

use crate::Rng;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let length = rng.int(2..=2 + size / 4);
    input(rng, length)
}

pub fn largest(rng: &mut Rng) -> String {
    input(rng, 100_000)
}

fn input(rng: &mut Rng, length: usize) -> String {
    let limit = *rng.pick(&[3, 30]);
    let mut nums = vec![0; *rng.pick(&[0, 0, 1, 2])];
    let mut product = 1;
    while nums.len() < length {
        let factor = rng.int(1..=limit).min(i32::MAX / product);
        nums.push(factor * rng.pick(&[1, -1]));
        product *= factor;
    }
    rng.shuffle(&mut nums);
    format!("{nums:?}")
}
