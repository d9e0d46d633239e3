//! Turns limits into the caps that stop a program, and a measurement into a failure.

use std::time::Duration;

use xtask_language::Program;
use xtask_model::cause::{Cause, Crash, CrashKind};
use xtask_model::failure::{Failure, Fault};
use xtask_model::limits::{Limits, MIB, Usage};
use xtask_process::{Cap, Caps, End, os};

/// The largest known answer on Baekjoon needs this much.
const MIN_OUTPUT_LIMIT: u64 = 80 * MIB;

/// A driver may take this long after its language starts, and more for each byte that it handles.
const DRIVER_TIME: Duration = Duration::from_millis(20);
const DRIVER_NANOS_PER_BYTE: u64 = 100;

/// A program that printed this shortly before it was stopped was still printing.
const RECENTLY: Duration = Duration::from_millis(100);
/// Output counts as endless only if it is this much longer than twice the expected output.
const SURPLUS_BYTES: u64 = 64 * 1024;

/// What one run may use.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub limits: Limits,
    /// `None` where there is no expected output.
    pub expected_size: Option<u64>,
    /// How long a driver may take, outside the solution's time, to start, read and print.
    pub driver_time: Duration,
    /// Whether the size of files is capped. A command may run a compiler, which writes large ones.
    pub caps_files: bool,
    /// Whether addresses are capped. Java, Node and the sanitizers reserve far more than they use.
    pub caps_addresses: bool,
}

/// What one run did.
pub struct Observed {
    pub end: End,
    pub usage: Usage,
    pub printed: u64,
    /// How long before its end the program last wrote to stdout.
    pub silence: Duration,
    pub crash: Option<Crash>,
}

impl Allowance {
    pub fn of(
        program: &Program,
        limits: Limits,
        request_size: usize,
        expected_size: Option<usize>,
    ) -> Self {
        let bytes = (request_size + expected_size.unwrap_or(0)) as u64;
        let driver_time = program.start_up().time
            + DRIVER_TIME
            + Duration::from_nanos(DRIVER_NANOS_PER_BYTE * bytes);
        Self {
            limits,
            expected_size: expected_size.map(|size| size as u64),
            driver_time: if program.interface.replies() { driver_time } else { Duration::ZERO },
            caps_files: program.recipe.is_some(),
            caps_addresses: program.recipe.is_some() && !program.invocation.reserves_addresses,
        }
    }

    fn output_limit(&self) -> u64 {
        MIN_OUTPUT_LIMIT.max(2 * self.expected_size.unwrap_or(0))
    }

    pub fn caps(&self) -> Caps {
        let Limits { time, memory } = self.limits;
        Caps {
            cpu: time + self.driver_time,
            wall: self.limits.wall_time() + self.driver_time,
            // The stack is as large as the limit, so it overflows a little past it.
            memory: memory + (memory / 4).max(32 * MIB),
            output: self.output_limit(),
            file_size: if self.caps_files { Some(self.output_limit() + 1) } else { None },
            stack: Some(memory),
            // This stops allocations that are never touched, which the memory cap does not see.
            address_space: if self.caps_addresses { Some(4 * memory + (16 << 30)) } else { None },
        }
    }

    /// What went wrong in a run, if anything did, in the order of the verdicts' precedence.
    pub fn assess(&self, observed: Observed) -> Option<Failure> {
        let Observed { end, usage, printed, silence, crash } = observed;
        let limits = self.limits;
        // A loop that prints short lines runs out of time long before it reaches the output limit.
        let prints_without_end = matches!(end, End::Stopped(Cap::Cpu | Cap::Wall))
            && silence < RECENTLY
            && self.expected_size.is_some_and(|expected| printed > 2 * expected + SURPLUS_BYTES);

        Some(Failure::Rejected(match (crash, end) {
            _ if printed > self.output_limit() => Cause::OutputLimit { limit: self.output_limit() },
            _ if prints_without_end => Cause::EndlessOutput { printed },
            (Some(Crash { kind: CrashKind::StackOverflow, place: None, .. }), _) => {
                Cause::StackOverflow
            }
            (Some(crash @ Crash { kind: CrashKind::StackOverflow, .. }), _) => Cause::Crash(crash),
            // The stack is as large as the limit, and C++ does not say when it is full.
            (None, End::Signalled(signal))
                if os::is_bad_access_signal(signal) && usage.memory > limits.memory =>
            {
                Cause::StackOverflow
            }
            (Some(Crash { kind: CrashKind::OutOfMemory, message, .. }), _) => {
                Cause::OutOfMemory { message, limit: limits.memory }
            }
            _ if usage.memory > limits.memory => {
                Cause::MemoryLimit { used: usage.memory, limit: limits.memory }
            }
            _ if usage.time > limits.time || end == End::Stopped(Cap::Cpu) => {
                Cause::TimeLimit { limit: limits.time }
            }
            (_, End::Exited(0)) => return None,
            (_, End::Stopped(_)) => Cause::Waiting { wall: limits.wall_time(), cpu: usage.time },
            (_, End::Signalled(signal)) if os::is_file_size_signal(signal) => {
                let why = "a file could not be written whole; check the disk and `ulimit -f`";
                return Some(Fault::Setup(why.into()).into());
            }
            (Some(crash), _) => Cause::Crash(crash),
            (None, End::Exited(code)) => Cause::ExitCode(code),
            (None, End::Signalled(signal)) => Cause::Signal(os::describe_signal(signal)),
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use xtask_model::verdict::Verdict::{self, *};

    const LIMITS: Limits = Limits { time: Duration::from_secs(1), memory: 64 * MIB };
    const AT_THE_LIMITS: Usage = Usage { time: LIMITS.time, memory: LIMITS.memory };

    /// The verdict on a run that is clean except for `change`.
    fn verdict(change: impl FnOnce(&mut Observed)) -> Verdict {
        let (end, silence) = (End::Exited(0), Duration::from_secs(1));
        let mut run = Observed { end, usage: AT_THE_LIMITS, printed: 10, silence, crash: None };
        change(&mut run);
        let allowance = Allowance {
            limits: LIMITS,
            expected_size: Some(10),
            driver_time: Duration::ZERO,
            caps_files: true,
            caps_addresses: true,
        };
        allowance.assess(run).map_or(Ac, |failure| failure.verdict())
    }

    fn crash(run: &mut Observed, kind: CrashKind) {
        (run.end, run.crash) =
            (End::Exited(1), Some(Crash { kind, place: None, message: "".into() }));
    }

    #[test]
    fn a_limit_may_be_reached_but_not_passed() {
        assert_eq!(verdict(|_| {}), Ac);
        assert_eq!(verdict(|run| run.printed = MIN_OUTPUT_LIMIT), Ac);
        assert_eq!(verdict(|run| run.printed = MIN_OUTPUT_LIMIT + 1), Ole);
        assert_eq!(verdict(|run| run.usage.time += Duration::from_nanos(1)), Tle);
        assert_eq!(verdict(|run| run.usage.memory += 1), Mle);
    }

    #[test]
    fn every_unclean_end_is_a_failure() {
        assert_eq!(verdict(|run| run.end = End::Exited(3)), Re);
        assert_eq!(verdict(|run| run.end = End::Signalled(11)), Re);
        assert_eq!(verdict(|run| run.end = End::Stopped(Cap::Cpu)), Tle);
        assert_eq!(verdict(|run| run.end = End::Stopped(Cap::Wall)), Tle);
        assert_eq!(verdict(|run| crash(run, CrashKind::OutOfMemory)), Mle);
    }

    #[test]
    fn a_stack_overflow_outranks_memory_which_outranks_time_which_outranks_a_panic() {
        let over = |kind, memory| {
            verdict(|run| {
                run.usage = Usage { time: 2 * LIMITS.time, memory };
                crash(run, kind);
            })
        };
        assert_eq!(over(CrashKind::StackOverflow, 65 * MIB), Re);
        assert_eq!(over(CrashKind::Panic, 65 * MIB), Mle);
        assert_eq!(over(CrashKind::Panic, MIB), Tle);
    }

    #[test]
    fn output_is_endless_only_if_it_was_still_coming_at_the_end() {
        let stopped = |printed, silence_ms| {
            let (end, silence) = (End::Stopped(Cap::Cpu), Duration::from_millis(silence_ms));
            verdict(|run| (run.end, run.printed, run.silence) = (end, printed, silence))
        };
        assert_eq!([stopped(MIB, 0), stopped(MIB, 500), stopped(100, 0)], [Ole, Tle, Tle]);
    }
}
