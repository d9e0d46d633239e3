#[path = "../common/snakes/mod.rs"]
mod snakes;

use crate::Rng;
use snakes::{Board, Game};

/// A start and an end.
type Jump = (usize, usize);

pub fn generate(rng: &mut Rng, size: usize) -> String {
    // No square is the end or start of two jumps, since the statement may rule that out.
    let mut free: Vec<usize> = (2..=99).collect();
    let most = (1 + size / 7).min(15);

    let mut snakes = if most >= 6 && rng.chance(0.25) { wall(rng, &mut free) } else { Vec::new() };
    let ladders = spans(rng, &mut free, most - 1);
    let downward = spans(rng, &mut free, (most - 1).saturating_sub(snakes.len()));
    snakes.extend(downward.into_iter().map(|(low, high)| (high, low)));
    // One snake alone never bars the way, so this ends.
    while !can_be_won(&ladders, &snakes) {
        snakes.remove(0);
    }

    let header = (ladders.len(), snakes.len());
    let lines = [header].into_iter().chain(ladders).chain(snakes);
    lines.fold(String::new(), |text, (a, b)| text + &format!("{a} {b}\n"))
}

/// One pair of free squares, lower first, and up to `extra` more that can each shrink away.
fn spans(rng: &mut Rng, free: &mut Vec<usize>, extra: usize) -> Vec<Jump> {
    let density = *rng.pick(&[0.5, 0.15, 0.98]);
    let mut spans = Vec::new();
    for index in 0..=extra {
        // Drawn even when unused, so that dropping one jump leaves the others in place.
        let (wanted, ends) = (rng.chance(density), [rng.int(2..=99), rng.int(2..=99)]);
        if wanted || index == 0 {
            let [a, b] = ends.map(|square| take_near(free, square));
            spans.push((a.min(b), a.max(b)));
        }
    }
    spans
}

/// The first free square from `square` on, or else the last.
fn take_near(free: &mut Vec<usize>, square: usize) -> usize {
    free.remove(free.partition_point(|&other| other < square).min(free.len() - 1))
}

/// Six snakes in a row, which only a ladder can pass.
fn wall(rng: &mut Rng, free: &mut Vec<usize>) -> Vec<Jump> {
    let first = rng.int(8..=93);
    free.retain(|square| !(first..first + 6).contains(square));
    let snake = |head| {
        let below = free.partition_point(|&square| square < first);
        (head, free.remove(rng.int(0..=below - 1)))
    };
    (first..first + 6).map(snake).collect()
}

fn can_be_won(ladders: &[Jump], snakes: &[Jump]) -> bool {
    let mut board = Board::empty(10);
    for &(start, end) in ladders.iter().chain(snakes) {
        board.jumps[start] = Some(end);
    }
    matches!(board.play(), Game::Won(_))
}
