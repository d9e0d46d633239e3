// Grids with at most 2 * 10^9 paths from the start to any cell, and from any cell to the goal.
// So a solution's table fits in 32 bits, whichever end it starts from.

use crate::Rng;

const MAX_PATHS: u64 = 2_000_000_000;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let side = 1 + size / 5;
    let (rows, columns) = (rng.int(1..=side), rng.int(1..=side));
    let density = *rng.pick(&[0.1, 0.0, 0.3]);
    input(rng, rows, columns, density)
}

pub fn largest(rng: &mut Rng) -> String {
    let density = *rng.pick(&[0.0, 0.02, 0.2]);
    input(rng, 100, 100, density)
}

fn input(rng: &mut Rng, rows: usize, columns: usize, density: f64) -> String {
    let mut cells: Vec<u8> = (0..rows * columns).map(|_| u8::from(rng.chance(density))).collect();
    for _end in ["start", "goal"] {
        block_crowded_cells(&mut cells, columns);
        cells.reverse();
    }
    format!("{:?}", cells.chunks(columns).collect::<Vec<_>>())
}

fn block_crowded_cells(cells: &mut [u8], columns: usize) {
    // The extra first entry gives the first column a left neighbour.
    let mut paths = vec![0; columns + 1];
    paths[1] = 1;
    for row in cells.chunks_mut(columns) {
        for (column, cell) in (1..).zip(row) {
            paths[column] += paths[column - 1];
            if *cell == 1 || paths[column] > MAX_PATHS {
                *cell = 1;
                paths[column] = 0;
            }
        }
    }
}
