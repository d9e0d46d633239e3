//! Reads what Rust's runtime prints when a program dies.

use xtask_model::cause::{Crash, CrashKind};
use xtask_model::text::wording::clip;
use xtask_process::End;

pub fn read(end: End, stderr: &str, label: &str) -> Option<Crash> {
    abort(end, stderr).or_else(|| panic(stderr, label))
}

fn abort(end: End, stderr: &str) -> Option<Crash> {
    const REPORTS: [(&str, CrashKind); 2] = [
        ("has overflowed its stack", CrashKind::StackOverflow),
        ("memory allocation of ", CrashKind::OutOfMemory),
    ];
    if !end.is_by_signal() {
        return None;
    }
    REPORTS.iter().find_map(|&(words, kind)| {
        let line = stderr.lines().find(|line| line.contains(words))?;
        Some(Crash { kind, place: None, message: line.into() })
    })
}

/// Reads the first panic. A later one most likely comes from a thread that joined the first.
fn panic(stderr: &str, label: &str) -> Option<Crash> {
    let (_, report) = stderr.split_once(" panicked at ")?;
    let mut lines = report.lines();
    let mut place = lines.next()?.strip_suffix(':')?;
    let message = clip(lines.next().unwrap_or_default(), 300).into_owned();
    // Windows writes a backtrace's paths with `\`, and a label has `/`.
    let frames = report.split_once("stack backtrace:").unwrap_or_default().1.replace('\\', "/");
    if place.replace('\\', "/").contains("library/") && !place.starts_with(label) {
        let own_frame = frames.lines().find_map(|frame| Some(&frame[frame.find(label)?..]));
        place = own_frame.unwrap_or(place);
    }
    let overflowed = message.starts_with("attempt to") && message.ends_with("with overflow");
    let kind = if overflowed { CrashKind::IntegerOverflow } else { CrashKind::Panic };
    Some(Crash { kind, place: Some(place.into()), message })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_in_std_is_placed_in_the_solution_whatever_the_separator() {
        let stderr = "thread 'main' panicked at library/alloc/src/vec.rs:28:5:\ncapacity overflow\n\
                      stack backtrace:\n   0: solution::main\n      at ./solutions/a_1.rs:4\n";
        for stderr in [stderr.to_owned(), stderr.replace('/', "\\")] {
            let place = panic(&stderr, "solutions/a_1.rs").unwrap().place;
            assert_eq!(place.as_deref(), Some("solutions/a_1.rs:4"));
        }
    }
}
