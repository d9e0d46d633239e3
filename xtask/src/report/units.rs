//! Times and sizes as people read them.

use xtask_model::limits::{Limits, MIB, Usage};

pub fn milliseconds(usage: Usage) -> f64 {
    usage.time.as_micros() as f64 / 1000.0
}

/// The time is never 0, which would read as not measured.
fn time(usage: Usage) -> String {
    let time = milliseconds(usage).max(0.01);
    let decimals = usize::from(time < 10.0) + usize::from(time < 0.1);
    format!("{time:.decimals$} ms")
}

fn memory(usage: Usage) -> String {
    format!("{:.1} MB", usage.memory as f64 / MIB as f64)
}

/// `0.8 ms  2.1 MB`.
pub fn usage(usage: Usage) -> String {
    format!("{}  {}", time(usage), memory(usage))
}

/// `31 ms of 2000 ms, 9.5 MB of 512 MB`.
pub fn against(usage: Usage, limits: Limits) -> String {
    let (most_time, most_memory) = (limits.time.as_millis(), limits.memory / MIB);
    format!("{} of {most_time} ms, {} of {most_memory} MB", time(usage), memory(usage))
}

/// `100,000`.
pub fn grouped(number: i128) -> String {
    match number.abs() {
        ..1000 => number.to_string(),
        size => format!("{},{:03}", grouped(number / 1000), size % 1000),
    }
}

/// `1 input`, or `100,000 inputs`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number.into()), if number == 1 { "" } else { "s" })
}
