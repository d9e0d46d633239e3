//! Times and sizes as people read them.

use crate::model::limits::{MIB, Usage};

pub fn milliseconds(usage: Usage) -> f64 {
    usage.time.as_micros() as f64 / 1000.0
}

/// `0.8 ms  2.1 MB`. The time is never 0, which would read as not measured.
pub fn usage(usage: Usage) -> String {
    let time = milliseconds(usage).max(0.01);
    let decimals = usize::from(time < 10.0) + usize::from(time < 0.1);
    format!("{time:.decimals$} ms  {:.1} MB", usage.memory as f64 / MIB as f64)
}
