// Trees of at most 10 levels whose numbers add up to something that fits in 32 bits.

use std::collections::VecDeque;

use crate::Rng;

const MAX_DEPTH: usize = 10;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let (count, density) = (rng.int(1..=size), *rng.pick(&[0.6, 0.9]));
    tree(rng, count, density, 0)
}

/// Leading zeros keep the sum of so many numbers in range.
pub fn largest(rng: &mut Rng) -> String {
    tree(rng, 1000, 1.0, 4)
}

fn tree(rng: &mut Rng, mut count: usize, density: f64, zero_levels: usize) -> String {
    let mut cells = Vec::new();
    // Each node's number is taken from this budget, so the sum of the leaves' numbers fits too.
    let mut budget = i64::from(i32::MAX);
    // Each place where a node could be, as its depth and its parent's number.
    let mut places = VecDeque::from([(1, 0)]);
    while let Some((depth, parent)) = places.pop_front() {
        let digit = if depth <= zero_levels { 0 } else { rng.int(0..=9) };
        let number = 10 * parent + digit;
        let is_wanted = depth == 1 || rng.chance(density);
        if is_wanted && count > 0 && depth <= MAX_DEPTH && number <= budget {
            count -= 1;
            budget -= number;
            cells.push(digit.to_string());
            places.extend([(depth + 1, number); 2]);
        } else {
            cells.push("null".to_owned());
        }
    }
    format!("[{}]", cells.join(",").trim_end_matches(",null"))
}
