// Baekjoon 16928, 뱀과 사다리 게임: https://www.acmicpc.net/problem/16928
//
// Squares are vertices and rolls are edges of equal weight, so a breadth-first search
// reaches every square in the fewest rolls the first time it gets there.
// Time and space O(squares).

use std::collections::VecDeque;
use std::io;
use std::ops::RangeInclusive;
use std::process::ExitCode;

const GOAL: usize = 100;

/// Where a roll that lands on each square ends: the square itself, unless a jump starts there.
type Board = [usize; GOAL + 1];

fn parse(input: &str) -> Result<Board, String> {
    let mut words = input.split_whitespace();
    let mut number = |what: &str, range: RangeInclusive<usize>| {
        let word = words.next().ok_or(format!("the input ends before {what}"))?;
        let value = word.parse().ok().filter(|value| range.contains(value));
        value.ok_or(format!("{what} must be a number in {range:?}, not {word:?}"))
    };

    let ladders = number("the count of ladders", 1..=15)?;
    let snakes = number("the count of snakes", 1..=15)?;
    let mut board: Board = std::array::from_fn(|square| square);
    for _ in 0..ladders + snakes {
        let start = number("the start of a jump", 2..=GOAL - 1)?;
        board[start] = number("the end of a jump", 2..=GOAL - 1)?;
    }
    Ok(board)
}

fn min_rolls(board: &Board) -> Option<u32> {
    let mut visited = [false; GOAL + 1];
    visited[1] = true;
    let mut queue = VecDeque::from([(1, 0)]);
    while let Some((square, rolls)) = queue.pop_front() {
        if square == GOAL {
            return Some(rolls);
        }
        for &end in board[square + 1..].iter().take(6) {
            if !visited[end] {
                visited[end] = true;
                queue.push_back((end, rolls + 1));
            }
        }
    }
    None
}

fn solve() -> Result<u32, String> {
    let input = io::read_to_string(io::stdin()).map_err(|error| error.to_string())?;
    min_rolls(&parse(&input)?).ok_or(format!("square {GOAL} cannot be reached"))
}

fn main() -> ExitCode {
    match solve() {
        Ok(rolls) => {
            println!("{rolls}");
            ExitCode::SUCCESS
        }
        Err(reason) => {
            eprintln!("bad input: {reason}");
            ExitCode::FAILURE
        }
    }
}
