// Two lists that share their last nodes, or no node. They have few different values, so that nodes
// which are not shared look alike.

use crate::Rng;

const LONGEST: usize = 30_000;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let shared = if rng.chance(0.7) { rng.int(1..=size) } else { 0 };
    let least = usize::from(shared == 0);
    let skips = [rng.int(least..=size), rng.int(least..=size)];
    input(rng, skips, shared)
}

pub fn largest(rng: &mut Rng) -> String {
    let shared = *rng.pick(&[0, 1, LONGEST / 2]);
    let skips = [LONGEST - shared, LONGEST - shared - rng.int(0..=1)];
    input(rng, skips, shared)
}

fn input(rng: &mut Rng, [skip_a, skip_b]: [usize; 2], shared: usize) -> String {
    let greatest = *rng.pick(&[2, 9, 100_000]);
    let mut values = |count| -> Vec<i32> { (0..count).map(|_| rng.int(1..=greatest)).collect() };
    let tail = values(shared);
    let [a, b] = [skip_a, skip_b].map(|skip| [values(skip), tail.clone()].concat());
    format!("{}\n{a:?}\n{b:?}\n{skip_a}\n{skip_b}", tail.first().unwrap_or(&0))
}
