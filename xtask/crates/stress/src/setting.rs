//! What a search knows of its problem and programs before it starts. It never changes.

use std::time::Duration;

use xtask_model::limits::{Limits, Usage};

use crate::decide::Rules;

#[derive(Default)]
pub struct Setting {
    /// The rules of every round start from these.
    pub rules: Rules,
    pub solution: Contender,
    pub reference: Option<Contender>,
    /// The solution's limits, and those that it must blow too where ours are only a default.
    pub limits: Limits,
    pub far_limits: Limits,
    /// How long the reference gets on an input, until it has been too slow.
    pub reference_time: Duration,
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
pub struct Contender {
    pub label: String,
    /// What its language takes to start.
    pub start_up: Usage,
}

impl Contender {
    pub fn is_slow_to_start(&self) -> bool {
        self.start_up.time > Duration::from_millis(100)
    }
}

/// Whether an answer says nothing, as when a loop that should return falls through.
pub fn is_empty_answer(answer: &str) -> bool {
    matches!(answer.trim(), "" | "null")
}
