//! The facts about a problem and its programs that stay the same during a search.

use std::time::Duration;

use xtask_model::limits::{Limits, Usage};

use crate::decide::Rules;

#[derive(Default)]
pub struct Conditions {
    /// The rules of every round start from these.
    pub rules: Rules,
    pub solution: ProgramFacts,
    pub reference: Option<ProgramFacts>,
    /// The solution's limits.
    pub limits: Limits,
    /// Where a limit is only our default, a finding is certain only if it exceeds these too.
    pub far_limits: Limits,
    /// How long the reference gets on an input, until it has been too slow once.
    pub reference_time: Duration,
    /// Whether the solution can run as a worker.
    pub has_worker: bool,
    /// Whether the solution has a build that stops at an overflow.
    pub has_checked_build: bool,
    /// Whether the judge runs one case after another in one process.
    pub shares_process: bool,
    /// Whether one of the problem's cases expects `null`, or no output.
    pub may_answer_nothing: bool,
}

/// The solution or the reference.
#[derive(Clone, Default)]
pub struct ProgramFacts {
    pub label: String,
    /// The time and memory that the program's language takes to start.
    pub start_up: Usage,
}

impl ProgramFacts {
    pub fn is_slow_to_start(&self) -> bool {
        self.start_up.time > Duration::from_millis(100)
    }
}

/// Whether an answer is empty or `null`, as when a function ends without returning a value.
pub fn is_empty_answer(answer: &str) -> bool {
    matches!(answer.trim(), "" | "null")
}
