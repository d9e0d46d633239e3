use std::process::ExitCode;

/// Accept every valid answer here. As it stands, only the expected one is.
fn check(_input: &str, actual: &str, expected: &str) -> Result<(), String> {
    let words =
        |text: &str| text.replace(',', " , ").split_whitespace().collect::<Vec<_>>().join(" ");
    if words(actual) != words(expected) {
        return Err(format!("expected {}, got {}", expected.trim(), actual.trim()));
    }
    Ok(())
}

fn main() -> ExitCode {
    let read = |path| String::from_utf8_lossy(&std::fs::read(path).expect("a file")).into_owned();
    let texts: Vec<_> = std::env::args_os().skip(1).map(read).collect();
    match check(&texts[0], &texts[1], &texts[2]) {
        Ok(()) => ExitCode::SUCCESS,
        Err(reason) => {
            eprintln!("{reason}");
            ExitCode::FAILURE
        }
    }
}
