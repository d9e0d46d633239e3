//! Reads what the sanitizers and the C++ library print when a program dies.

use xtask_model::cause::{Crash, CrashKind};
use xtask_model::text::wording::clip;

const LIBCPP_CHECK: &str = ": assertion ";

/// The words that come before the message, on the first line of each kind of report.
const REPORTS: [(&str, CrashKind); 8] = [
    ("runtime error: ", CrashKind::Undefined),
    ("ERROR: AddressSanitizer: ", CrashKind::Undefined),
    ("terminate called after throwing an instance of ", CrashKind::Exception),
    ("terminating due to uncaught exception of type ", CrashKind::Exception),
    ("Assertion '", CrashKind::Undefined),
    ("Assertion `", CrashKind::Assertion),
    // libc++'s own checks, and `assert` on macOS.
    (LIBCPP_CHECK, CrashKind::Undefined),
    ("Assertion failed: ", CrashKind::Assertion),
];

const DETAILS: [(&str, CrashKind); 7] = [
    ("signed integer overflow", CrashKind::IntegerOverflow),
    ("stack-overflow", CrashKind::StackOverflow),
    ("bad_alloc", CrashKind::OutOfMemory),
    ("allocation-size-too-big", CrashKind::OutOfMemory),
    ("requested allocation size", CrashKind::OutOfMemory),
    ("out of memory", CrashKind::OutOfMemory),
    ("out-of-memory", CrashKind::OutOfMemory),
];

pub fn read<'a>(stderr: &'a str, label: &str) -> Option<(Crash, &'a str)> {
    let found = REPORTS.iter().filter_map(|&(sign, kind)| Some((stderr.find(sign)?, sign, kind)));
    let (at, sign, kind) = found.min_by_key(|(at, ..)| *at)?;
    let (before, report) =
        stderr.split_at(stderr[..at].rfind('\n').map_or(0, |newline| newline + 1));
    let mut lines = stderr[at + sign.len()..].lines();
    let first = lines.next().unwrap_or_default();
    let mut message = match first.strip_suffix("' failed.") {
        Some(condition) if kind == CrashKind::Undefined => {
            format!("the library requires `{condition}`")
        }
        Some(condition) => condition.into(),
        None if sign == LIBCPP_CHECK => first.rsplit("failed: ").next()?.into(),
        None if kind == CrashKind::Exception => first.trim_matches('\'').into(),
        None => first.split(" on address").next()?.split(" on unknown").next()?.to_owned(),
    };
    if let Some(what) = lines.next().and_then(|line| line.trim().strip_prefix("what():")) {
        message += &format!(": {}", what.trim());
    }
    let kind =
        DETAILS.iter().find(|(detail, _)| message.contains(detail)).map_or(kind, |(_, kind)| *kind);
    let place = report.split(&format!("{label}:")).skip(1).find_map(|rest| {
        let line: usize = rest.split(|next: char| !next.is_ascii_digit()).next()?.parse().ok()?;
        Some(format!("{label}:{line}"))
    });
    let before = before
        .split("AddressSanitizer:DEADLYSIGNAL")
        .next()?
        .split("=========================")
        .next()?;
    Some((Crash { kind, place, message: clip(&message, 300).into() }, before))
}
