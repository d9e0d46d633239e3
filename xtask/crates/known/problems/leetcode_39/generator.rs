// Distinct candidates that make the target in fewer than 150 ways.

use crate::Rng;

const MAX_WAYS: u32 = 149;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let highest = (size + 2).min(40);
    let (count, target) = (rng.int(1..=size.min(30)), rng.int(1..=highest));
    input(rng, count, highest, target)
}

pub fn largest(rng: &mut Rng) -> String {
    input(rng, 30, 40, 40)
}

fn input(rng: &mut Rng, count: usize, highest: usize, target: usize) -> String {
    let mut pool: Vec<usize> = (2..=highest).collect();
    rng.shuffle(&mut pool);
    let mut candidates = Vec::new();
    for candidate in pool {
        candidates.push(candidate);
        if candidates.len() > count || ways(&candidates, target) > MAX_WAYS {
            candidates.pop();
        }
    }
    format!("{candidates:?}\n{target}")
}

fn ways(candidates: &[usize], target: usize) -> u32 {
    let mut ways = vec![0; target + 1];
    ways[0] = 1;
    for &candidate in candidates {
        for sum in candidate..=target {
            ways[sum] += ways[sum - candidate];
        }
    }
    ways[target]
}
