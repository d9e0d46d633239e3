// A maze whose entrance is an empty cell. A border of mostly walls keeps the exits far away.

use crate::Rng;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let side = 2 + size / 8;
    let (rows, columns) = (rng.int(1..=side), rng.int(1..=side));
    input(rng, rows, columns)
}

pub fn largest(rng: &mut Rng) -> String {
    input(rng, 100, 100)
}

fn input(rng: &mut Rng, rows: usize, columns: usize) -> String {
    let inner_walls = *rng.pick(&[0.0, 0.2, 0.4]);
    let border_walls = *rng.pick(&[inner_walls, 0.9, 1.0]);
    let mut maze = vec![vec!["."; columns]; rows];
    for (row, cells) in maze.iter_mut().enumerate() {
        for (column, cell) in cells.iter_mut().enumerate() {
            let is_border = row == 0 || column == 0 || row == rows - 1 || column == columns - 1;
            if rng.chance(if is_border { border_walls } else { inner_walls }) {
                *cell = "+";
            }
        }
    }
    let entrance = [rng.int(0..=rows - 1), rng.int(0..=columns - 1)];
    maze[entrance[0]][entrance[1]] = ".";
    format!("{maze:?}\n{entrance:?}")
}
