// Increasing times, many of which are at or next to the edge of an earlier one's window.

use crate::Rng;

const GAPS: [i32; 6] = [1, 1000, 1500, 2999, 3000, 3001];

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let calls = rng.int(1..=size);
    input(rng, calls, &GAPS)
}

pub fn largest(rng: &mut Rng) -> String {
    let kinds = *rng.pick(&[1, GAPS.len()]);
    input(rng, 10_000, &GAPS[..kinds])
}

fn input(rng: &mut Rng, calls: usize, gaps: &[i32]) -> String {
    let mut time = *rng.pick(&[0, 1_000_000_000 - 3001 * calls as i32]);
    let (mut methods, mut arguments) = (vec!["RecentCounter"], vec![vec![]]);
    for _ in 0..calls {
        time += rng.pick(gaps);
        methods.push("ping");
        arguments.push(vec![time]);
    }
    format!("{methods:?}\n{arguments:?}")
}
