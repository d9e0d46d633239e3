//! From limits to the caps that stop a program, and from its measurement to a verdict.

use std::time::Duration;

use crate::model::limits::{Limits, MIB, Usage};
use crate::model::verdict::{Failure, Verdict};
use crate::model::wording::clip;
use crate::process::{Cap, Caps, End, Measurement, os};

const MIN_OUTPUT_LIMIT: u64 = 64 * MIB;

pub struct Allowance {
    pub limits: Limits,
    pub expected_size: u64,
    /// What a driver reads and prints outside the solution's time.
    pub unmetered_bytes: Option<usize>,
    pub is_command: bool,
}

impl Allowance {
    fn output_limit(&self) -> u64 {
        MIN_OUTPUT_LIMIT.max(2 * self.expected_size)
    }

    pub fn caps(&self) -> Caps {
        let Limits { time, memory } = self.limits;
        let driver = self.unmetered_bytes.map_or(0, |bytes| 20_000_000 + 100 * bytes as u64);
        let driver = Duration::from_nanos(driver);
        Caps {
            cpu: time + driver,
            wall: self.limits.wall_time() + driver,
            // The stack is as large as the limit, so it overflows a little past it.
            memory: memory + (memory / 4).max(32 * MIB),
            output: self.output_limit(),
            stack: Some(memory),
            // A backstop for allocations that are never touched. Java and Node need far more.
            address_space: (!self.is_command).then_some(4 * memory + (16 << 30)),
        }
    }
}

/// What went wrong in a run, if anything did, in the order of the verdicts' precedence.
pub fn assess(
    allowance: &Allowance,
    measurement: &Measurement,
    usage: Usage,
    output_size: usize,
    stderr: &str,
) -> Option<Failure> {
    let (limits, end, output_size) = (allowance.limits, measurement.end, output_size as u64);
    let (limit_ms, limit_mb) = (limits.time.as_millis(), limits.memory / MIB);
    // Rust aborts for both of these. A shell reports its child's signal as 128 plus the number.
    let aborted_with = |words| {
        let aborted = matches!(end, End::Signalled(_) | End::Exited(129..));
        stderr.lines().find(|line| aborted && line.contains(words))
    };
    // A loop that prints short lines runs out of time long before it reaches the output limit.
    let prints_without_end = matches!(end, End::Stopped(Cap::Cpu | Cap::Wall))
        && measurement.silence < Duration::from_millis(100)
        && output_size > 2 * allowance.expected_size + 64 * 1024;

    let (verdict, cause) = if output_size > allowance.output_limit() {
        (
            Verdict::Ole,
            format!("it printed more than the limit of {} MiB", allowance.output_limit() / MIB),
        )
    } else if prints_without_end {
        (
            Verdict::Ole,
            format!(
                "it was still printing when its time ran out, after {} KiB",
                output_size / 1024
            ),
        )
    } else if aborted_with("has overflowed its stack").is_some() {
        (Verdict::Re, "stack overflow".into())
    } else if let Some(line) = aborted_with("memory allocation of ") {
        (Verdict::Mle, format!("{line}; the limit is {limit_mb} MB"))
    } else if usage.memory > limits.memory {
        (
            Verdict::Mle,
            format!("it reached {} MB; the limit is {limit_mb} MB", usage.memory.div_ceil(MIB)),
        )
    } else if usage.time > limits.time || end == End::Stopped(Cap::Cpu) {
        (Verdict::Tle, format!("it used more than the limit of {limit_ms} ms of CPU time"))
    } else {
        match end {
            End::Exited(0) => return None,
            End::Stopped(_) => {
                let (wall, cpu) = (limits.wall_time().as_millis(), usage.time.as_millis());
                (
                    Verdict::Tle,
                    format!("it was still waiting after {wall} ms, with {cpu} ms of CPU time used"),
                )
            }
            End::Exited(126 | 127) if allowance.is_command => (
                Verdict::Error,
                format!("the command could not be run: {}", clip(stderr.trim(), 200)),
            ),
            End::Exited(code) => match Panic::first_in(stderr) {
                Some(panic) => (Verdict::Re, panic.to_string()),
                None => (Verdict::Re, format!("exit code {code}")),
            },
            End::Signalled(signal) => {
                (Verdict::Re, format!("killed by {}", os::describe_signal(signal)))
            }
        }
    };
    Some(verdict.because(cause))
}

#[derive(Debug, PartialEq)]
pub struct Panic {
    /// `file:line:column`.
    pub place: String,
    pub message: String,
}

impl Panic {
    /// The first, since any later one is likely its echo in a thread that was joining.
    pub fn first_in(stderr: &str) -> Option<Self> {
        let mut lines = stderr.split_once(" panicked at ")?.1.lines();
        let place = lines.next()?.strip_suffix(':')?.to_owned();
        Some(Self { place, message: clip(lines.next().unwrap_or_default(), 300).into_owned() })
    }
}

impl std::fmt::Display for Panic {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "panicked at {}: {}", self.place, self.message)
    }
}
