//! One input, with all that a tester has learnt about it.

use std::time::Duration;

use crate::decide::{AnswerFrom, Decision, Evidence, Expected, Rules, Step, decide};
use crate::inputs::input::Input;
use crate::worker::WorkerReply;

pub struct Inquiry {
    pub input: Input,
    pub evidence: Evidence,
    /// What the workers replied. A fresh process that is asked later must agree.
    pub solution_reply: Option<WorkerReply>,
    pub reference_reply: Option<WorkerReply>,
    /// Whether the solution's worker raised an exception, or gave another answer than the expected.
    pub failed_in_worker: bool,
    /// How long the reference took. The search avoids inputs like those that took long.
    pub reference_time: Duration,
}

impl Inquiry {
    pub fn new(input: Input) -> Self {
        let mut evidence = Evidence::default();
        if input.case.expected.is_some() {
            let answer_from = AnswerFrom::File;
            evidence.expected =
                Some(Expected::Answer { answer_from, is_nothing: false, keeps_answer_lines: true });
        }
        Self {
            input,
            evidence,
            solution_reply: None,
            reference_reply: None,
            failed_in_worker: false,
            reference_time: Duration::ZERO,
        }
    }

    pub fn next_step(&self, rules: Rules) -> Step {
        decide(rules, &self.input.provenance, &self.evidence)
    }
}

pub struct Decided {
    pub inquiry: Inquiry,
    pub decision: Decision,
}
