// The sides of a grid that has at most 2 * 10^9 paths.

use crate::Rng;

const MAX_PATHS: u64 = 2_000_000_000;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let rows = rng.int(1..=size.min(100) as u64);
    let columns = rng.int(1..=most_columns(rows));
    either_way(rng, rows, columns)
}

pub fn largest(rng: &mut Rng) -> String {
    let rows = *rng.pick(&[17, 18, 10, 51, 100]);
    either_way(rng, rows, most_columns(rows))
}

fn either_way(rng: &mut Rng, rows: u64, columns: u64) -> String {
    if rng.chance(0.5) { format!("{columns}\n{rows}") } else { format!("{rows}\n{columns}") }
}

fn most_columns(rows: u64) -> u64 {
    let mut paths = 1;
    for columns in 1..100 {
        paths = paths * (rows + columns - 1) / columns;
        if paths > MAX_PATHS {
            return columns;
        }
    }
    100
}
