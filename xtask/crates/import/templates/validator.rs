use std::process::ExitCode;

/// Check the statement's constraints here.
fn validate(input: &str) -> Result<(), String> {
    if input.trim().is_empty() {
        return Err("the input is empty".into());
    }
    Ok(())
}

fn main() -> ExitCode {
    let input = std::io::read_to_string(std::io::stdin()).expect("the input is text");
    match validate(&input) {
        Ok(()) => ExitCode::SUCCESS,
        Err(reason) => {
            eprintln!("{reason}");
            ExitCode::FAILURE
        }
    }
}
