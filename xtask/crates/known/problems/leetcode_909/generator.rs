// A board on which no snake or ladder starts at the first square or the last.

use crate::Rng;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let side = rng.int(2..=2 + size / 10);
    board(rng, side)
}

pub fn largest(rng: &mut Rng) -> String {
    board(rng, 20)
}

fn board(rng: &mut Rng, side: usize) -> String {
    let goal = (side * side) as i32;
    let density = *rng.pick(&[0.3, 0.05, 0.6, 0.95]);
    // With no ladders, a crowded board often cannot be finished.
    let only_snakes = rng.chance(0.3);
    let mut squares = vec![-1; side * side];
    for square in 2..goal {
        if rng.chance(density) {
            squares[square as usize - 1] = rng.int(1..=if only_snakes { square } else { goal });
        }
    }
    let mut rows: Vec<_> = squares.chunks_mut(side).collect();
    for row in rows.iter_mut().skip(1).step_by(2) {
        row.reverse();
    }
    rows.reverse();
    format!("{rows:?}")
}
