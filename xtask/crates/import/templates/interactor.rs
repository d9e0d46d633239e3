// The interactor talks to the solution on stdin and stdout. As it stands, it plays "guess the
// number": a case holds a limit and a secret, such as `100 42`. Put the problem's own rules here.

use std::io;
use std::process::ExitCode;

const MAX_QUERIES: usize = 30;

/// `println!` sends a line to the solution, and flushes it.
fn interact(case: &str) -> Result<(), String> {
    let mut numbers = case.split_whitespace().map(|word| word.parse::<i64>().expect("a number"));
    let (limit, secret) = (numbers.next().expect("a limit"), numbers.next().expect("a secret"));
    println!("{limit}");

    for (asked, line) in io::stdin().lines().map_while(Result::ok).enumerate() {
        let (kind, guess) = line.trim().split_once(' ').unwrap_or_default();
        match (kind, guess.parse::<i64>()) {
            ("?", _) if asked >= MAX_QUERIES => return Err("too many queries".into()),
            ("?", Ok(guess)) => println!("{}", if secret < guess { "<" } else { ">=" }),
            ("!", Ok(guess)) if guess == secret => return Ok(()),
            ("!", Ok(guess)) => return Err(format!("it answered {guess}, not {secret}")),
            _ => return Err(format!("cannot read `{line}`")),
        }
    }
    Err("the solution ended without an answer".into())
}

fn main() -> ExitCode {
    let path = std::env::args_os().nth(1).expect("the case's path");
    match interact(&std::fs::read_to_string(path).expect("the case")) {
        Ok(()) => ExitCode::SUCCESS,
        Err(reason) => {
            eprintln!("{reason}");
            ExitCode::FAILURE
        }
    }
}
