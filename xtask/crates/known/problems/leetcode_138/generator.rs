// Each node is its value, and the index that its random pointer leads to or null.

use crate::Rng;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let length = rng.int(0..=size);
    input(rng, length)
}

pub fn largest(rng: &mut Rng) -> String {
    input(rng, 1000)
}

fn input(rng: &mut Rng, length: usize) -> String {
    // Equal values catch a solution that tells the nodes apart by them.
    let limit = *rng.pick(&[1, 10_000]);
    let mut nodes = Vec::new();
    for _ in 0..length {
        let value = rng.int(-limit..=limit);
        if rng.chance(0.8) {
            nodes.push(format!("[{value},{}]", rng.int(0..=length - 1)));
        } else {
            nodes.push(format!("[{value},null]"));
        }
    }
    format!("[{}]", nodes.join(","))
}
