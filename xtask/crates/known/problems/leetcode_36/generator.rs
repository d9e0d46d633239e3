// Part of a solved board, in which one cell may have been given any digit.

use crate::Rng;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    board(rng, size as f64 / 150.0)
}

pub fn largest(rng: &mut Rng) -> String {
    board(rng, 1.0)
}

fn board(rng: &mut Rng, density: f64) -> String {
    let mut digits = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];
    rng.shuffle(&mut digits);
    let mut board = [["."; 9]; 9];
    for (row, cells) in board.iter_mut().enumerate() {
        for (column, cell) in cells.iter_mut().enumerate() {
            if rng.chance(density) {
                *cell = digits[(3 * row + row / 3 + column) % 9];
            }
        }
    }
    if rng.chance(0.8) {
        board[rng.int(0..=8_usize)][rng.int(0..=8_usize)] = *rng.pick(&digits);
    }
    format!("{board:?}")
}
