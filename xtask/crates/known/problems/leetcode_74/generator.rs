// Sorted rows, each wholly above the one before, and a target at or next to one of the values.

use crate::Rng;

const LIMIT: i32 = 10_000;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let side = 1 + size as i32 / 10;
    let (rows, columns) = (rng.int(1..=side), rng.int(1..=side));
    input(rng, rows, columns)
}

pub fn largest(rng: &mut Rng) -> String {
    input(rng, 100, 100)
}

fn input(rng: &mut Rng, rows: i32, columns: i32) -> String {
    let count = rows * columns;
    let mut value = *rng.pick(&[-count, -LIMIT, LIMIT - 2 * (count - 1)]);
    let mut cells = Vec::new();
    for filled in 1..=count {
        cells.push(value);
        let ends_row = filled % columns == 0;
        value += rng.int(i32::from(ends_row)..=2);
    }
    let target = rng.pick(&cells) + rng.pick(&[0, 1, -1]);
    let matrix: Vec<_> = cells.chunks(columns as usize).collect();
    format!("{matrix:?}\n{}", target.clamp(-LIMIT, LIMIT))
}
