// A complete tree, which in level order is any list with no null.

use crate::Rng;

const LIMIT: usize = 50_000;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let count = rng.int(0..=size);
    tree(rng, count)
}

/// 32,767 nodes fill the last level, and 32,768 put one node on the next.
pub fn largest(rng: &mut Rng) -> String {
    let count = *rng.pick(&[LIMIT, LIMIT, 32_767, 32_768]);
    tree(rng, count)
}

fn tree(rng: &mut Rng, count: usize) -> String {
    let values: Vec<usize> = (0..count).map(|_| rng.int(0..=LIMIT)).collect();
    format!("{values:?}")
}
