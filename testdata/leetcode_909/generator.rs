#[path = "../common/snakes/mod.rs"]
mod snakes;

use crate::Rng;
use snakes::Board;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let largest = (2 + size / 5).min(20);
    let mut board = Board::empty(if rng.chance(0.2) { rng.int(2..=largest) } else { largest });
    // A crawl is for long routes, which a small board has no room for.
    if board.side >= 8 && rng.chance(0.15) {
        crawl(rng, &mut board);
    } else {
        scatter(rng, &mut board);
        if board.side >= 4 && rng.chance(0.2) {
            wall(rng, &mut board);
        }
    }
    notation(&board)
}

/// Jumps on anything from no square to nearly all. Each has its own chance, so it can shrink away.
fn scatter(rng: &mut Rng, board: &mut Board) {
    let density = *rng.pick(&[0.3, 0.15, 0.5, 0.05, 0.8, 0.01]);
    // Short jumps often end on one another's starts.
    let (back, forth) = *rng.pick(&[(board.goal(), board.goal()), (3, 1)]);
    for square in 2..board.goal() {
        let ends = square.saturating_sub(back).max(1)..=board.goal().min(square + forth);
        // Drawn even when unused, so that dropping one jump leaves the others in place.
        let (jumps, end) = (rng.chance(density), rng.int(ends));
        board.jumps[square] = jumps.then_some(end);
    }
}

/// Six snakes in a row, which only a jump can pass.
fn wall(rng: &mut Rng, board: &mut Board) {
    let first = rng.int(2..=board.goal() - 6);
    for square in first..first + 6 {
        board.jumps[square] = Some(rng.int(1..=first - 1));
    }
}

/// Most squares slip back by one small offset. Nothing else gives routes of hundreds of rolls.
fn crawl(rng: &mut Rng, board: &mut Board) {
    let (offset, density) = (rng.int(3..=5), *rng.pick(&[0.999, 0.98, 0.9]));
    for square in 2..board.goal() {
        board.jumps[square] = rng.chance(density).then(|| square.saturating_sub(offset).max(1));
    }
}

fn notation(board: &Board) -> String {
    let cell = |row, column| board.jumps[board.square_at(row, column)].map_or(-1, |end| end as i32);
    let rows = (0..board.side).map(|row| (0..board.side).map(|column| cell(row, column)).collect());
    let mut text = format!("{:?}\n", rows.collect::<Vec<Vec<_>>>());
    text.retain(|character| character != ' ');
    text
}
