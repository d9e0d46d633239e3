// Each cell is at least the one above it and the one on its left.

use crate::Rng;

const LIMIT: i64 = 1_000_000_000;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let sides = [(); 2].map(|()| rng.int(1..=2 + size / 10));
    input(rng, sides)
}

pub fn largest(rng: &mut Rng) -> String {
    input(rng, [300, 300])
}

fn input(rng: &mut Rng, [rows, columns]: [usize; 2]) -> String {
    let (least, step) =
        *rng.pick(&[(0, 3), (-5, 1), (-9, 9), (-LIMIT, 3 * LIMIT / (rows + columns) as i64)]);
    let (mut matrix, mut row) = (Vec::new(), vec![least; columns]);
    for _ in 0..rows {
        let mut left = least;
        for cell in &mut row {
            left = (left.max(*cell) + rng.int(0..=step)).min(LIMIT);
            *cell = left;
        }
        matrix.push(row.clone());
    }
    let near = matrix[rng.int(0..=rows - 1)][rng.int(0..=columns - 1)];
    format!("{matrix:?}\n{}", (near + rng.pick(&[0, 1, -1])).clamp(-LIMIT, LIMIT))
}
