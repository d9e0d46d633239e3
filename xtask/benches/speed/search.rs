//! LeetCode 909's solution against the two usual approaches.

use std::collections::VecDeque;
use std::hint::black_box;
use std::time::Instant;

use xtask_runtime::Rng;

use crate::support::median;

mod solution {
    pub struct Solution;
    include!("../../../solutions/leetcode_909.rs");
}

mod index_table {
    pub struct Solution;
    include!("../../../testdata/leetcode_909/reference.rs");
}

type Board = Vec<Vec<i32>>;

fn flat_queue(board: Board) -> i32 {
    let goal = board.len() * board.len() - 1;
    let mut cells: Vec<i32> = Vec::with_capacity(goal + 1);
    for (rank, row) in board.iter().rev().enumerate() {
        if rank % 2 == 0 { cells.extend(row) } else { cells.extend(row.iter().rev()) }
    }
    let mut visited = vec![false; goal + 1];
    visited[0] = true;
    let mut queue = VecDeque::from([(0, 0)]);
    while let Some((square, rolls)) = queue.pop_front() {
        for (landing, &cell) in (square + 1..).zip(&cells[square + 1..=goal.min(square + 6)]) {
            let end = if cell == -1 { landing } else { cell as usize - 1 };
            if end == goal {
                return rolls + 1;
            }
            if !std::mem::replace(&mut visited[end], true) {
                queue.push_back((end, rolls + 1));
            }
        }
    }
    -1
}

fn board(side: usize, mut cell_of: impl FnMut(i32) -> i32) -> Board {
    let goal = (side * side) as i32;
    let cells: Vec<_> = (1..=goal)
        .map(|square| if square == 1 || square == goal { -1 } else { cell_of(square) })
        .collect();
    let mut rows: Board = cells.chunks(side).map(<[_]>::to_vec).collect();
    rows.iter_mut().skip(1).step_by(2).for_each(|row| row.reverse());
    rows.reverse();
    rows
}

/// Prints a row, and gives the solution's speed-up over the two others.
fn compare(label: &str, boards: &[Board]) -> [f64; 2] {
    let searches: [fn(Board) -> i32; 3] = [
        solution::Solution::snakes_and_ladders,
        flat_queue,
        index_table::Solution::snakes_and_ladders,
    ];
    let answers = searches.map(|search| boards.iter().cloned().map(search).collect::<Vec<_>>());
    assert!(answers.iter().all(|each| *each == answers[0]), "the searches disagree");
    // Small batches, so that the boards are in the cache, as one just parsed is.
    let [ours, flat, table] = searches.map(|search| {
        median(|| {
            let batch_seconds = boards.chunks(50).map(|batch| {
                let batch = batch.to_vec();
                let started = Instant::now();
                batch.into_iter().for_each(|board| _ = black_box(search(black_box(board))));
                started.elapsed().as_secs_f64()
            });
            batch_seconds.sum::<f64>() * 1e9 / boards.len() as f64
        })
    });
    println!(
        "{label:12}{ours:>10.0}{flat:>12.0}{table:>13.0}{:>9.2}x{:>9.1}x",
        flat / ours,
        table / ours
    );
    [flat / ours, table / ours]
}

pub fn run() {
    const BOARDS: usize = 2000;
    println!("ns a board    solution  flat queue  index table   vs flat  vs table");
    let mut rng = Rng::from_seed(909);
    let ratios = [0, 2, 10, 30, 80].map(|percent| {
        let mut cell =
            |_| if rng.chance(f64::from(percent) / 100.0) { rng.int(1..=400) } else { -1 };
        let boards: Vec<_> = (0..BOARDS).map(|_| board(20, &mut cell)).collect();
        compare(&format!("{percent}% jumps"), &boards)
    });
    let [flat, table] =
        [0, 1].map(|side| ratios.iter().map(|pair| pair[side]).product::<f64>().powf(0.2));
    println!("{:47}{flat:>9.2}x{table:>9.1}x", "geometric mean");
    compare("394 rolls", &vec![board(20, |square| (square - 5).max(1)); BOARDS]);
    compare("2 x 2", &vec![board(2, |_| -1); BOARDS]);
}
