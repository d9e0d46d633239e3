//! Snakes and Ladders, as both problems' helper programs see it.
#![allow(dead_code)] // each program uses a part

mod board;
pub mod read;
mod svg;
mod text;

use std::process::ExitCode;

pub use board::{Board, Game};

/// Runs `task` on stdin. An error is its reason on stderr and exit code 1.
pub fn on_stdin(task: impl FnOnce(&str) -> Result<(), String>) -> ExitCode {
    let input = std::io::read_to_string(std::io::stdin()).map_err(|error| error.to_string());
    match input.and_then(|input| task(&input)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(reason) => {
            eprintln!("{reason}");
            ExitCode::FAILURE
        }
    }
}

/// The `main` of an `explain.rs`.
pub fn explain(read: fn(&str) -> Result<Board, String>) -> ExitCode {
    on_stdin(|input| {
        let board = read(input)?;
        let as_svg = std::env::args().any(|argument| argument == "--svg");
        let draw = if as_svg { svg::draw } else { text::draw };
        print!("{}", draw(&board, &board.play()));
        Ok(())
    })
}
