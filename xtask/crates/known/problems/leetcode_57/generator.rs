// Intervals in order that share no point, and one more that may fall anywhere among them.

use crate::Rng;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let count = rng.int(0..=size);
    input(rng, count)
}

pub fn largest(rng: &mut Rng) -> String {
    input(rng, 10_000)
}

fn input(rng: &mut Rng, count: usize) -> String {
    let spread = rng.int(1..=4);
    let mut intervals = Vec::new();
    let mut first_free = 0;
    for _ in 0..count {
        let start = first_free + rng.int(0..=spread);
        let end = start + rng.int(0..=spread);
        intervals.push([start, end]);
        first_free = end + 1;
    }
    let start = rng.int(0..=first_free + 1);
    let longest = *rng.pick(&[spread, first_free + 2 - start, 100_000 - start]);
    format!("{intervals:?}\n{:?}", [start, start + rng.int(0..=longest)])
}
