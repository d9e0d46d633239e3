// A bed with no two flowers side by side, and a number that is about what the bed has room for.

use crate::Rng;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let length = rng.int(1..=1 + size / 3);
    input(rng, length)
}

pub fn largest(rng: &mut Rng) -> String {
    input(rng, 20_000)
}

fn input(rng: &mut Rng, length: usize) -> String {
    let flowers = *rng.pick(&[0.2, 0.5, 0.0]);
    let mut bed = Vec::new();
    for _ in 0..length {
        bed.push(usize::from(bed.last() != Some(&1) && rng.chance(flowers)));
    }
    let room = length.div_ceil(2) - bed.iter().sum::<usize>();
    format!("{bed:?}\n{}", (room + 1).saturating_sub(rng.int(0..=3)).min(length))
}
