//! Programs that are plain functions, so that a search can be tested with no process.
//!
//! An input is a list of numbers. Two answers agree if they have the same words, in any order.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use xtask_judge::Run;
use xtask_model::cause::{Cause, Crash, CrashKind};
use xtask_model::failure::{Failure, Fault};
use xtask_model::limits::{Limits, Usage};
use xtask_workspace::cases::CaseText;

use super::ask::{Ask, Overflow, Who};
use crate::schedule::Deadline;
use crate::worker::WorkerReply;

/// What a program is given.
pub struct Call {
    pub numbers: Vec<i64>,
    /// How many inputs its process has had before this one.
    pub earlier: usize,
    /// A number that differs from one call to the next, as the order of a hash set does.
    pub luck: usize,
}

pub type Function = fn(&Call) -> Result<String, Cause>;

#[derive(Clone)]
pub struct Fake {
    pub solution: Function,
    pub reference: Function,
    pub second_reference: Option<Function>,
    pub is_legal: fn(&[i64]) -> bool,
    pub overflows: fn(Who, &[i64]) -> bool,
    /// How many fresh processes all threads have started.
    pub processes: Arc<AtomicUsize>,
    pub calls: Arc<AtomicUsize>,
    /// How many inputs each worker has had.
    pub served: [usize; 3],
}

pub fn sum(call: &Call) -> Result<String, Cause> {
    Ok(call.numbers.iter().sum::<i64>().to_string())
}

impl Default for Fake {
    fn default() -> Self {
        Self {
            solution: sum,
            reference: sum,
            second_reference: None,
            is_legal: |_| true,
            overflows: |_, _| false,
            processes: Arc::default(),
            calls: Arc::default(),
            served: [0; 3],
        }
    }
}

fn numbers(input: &str) -> Vec<i64> {
    input.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

impl Fake {
    fn call(&self, function: Function, input: &str, earlier: usize) -> Result<Vec<u8>, Cause> {
        let luck = self.calls.fetch_add(1, Relaxed);
        function(&Call { numbers: numbers(input), earlier, luck }).map(String::into_bytes)
    }

    fn call_fresh(&self, function: Function, input: &str) -> Result<Vec<u8>, Cause> {
        self.processes.fetch_add(1, Relaxed);
        self.call(function, input, 0)
    }
}

impl Ask for Fake {
    fn fork(&self, _: Deadline) -> Box<dyn Ask + '_> {
        Box::new(self.clone())
    }

    fn validate(&mut self, inputs: &[&str]) -> Vec<Result<(), Fault>> {
        let rejection = Fault::IllegalInput { validator: "validator".into(), reason: None };
        let verdict =
            |input| if (self.is_legal)(&numbers(input)) { Ok(()) } else { Err(rejection.clone()) };
        inputs.iter().copied().map(verdict).collect()
    }

    fn serve(&mut self, who: Who, inputs: &[&str], _: Duration) -> Option<Vec<WorkerReply>> {
        let function = if who == Who::Reference { self.reference } else { self.solution };
        let mut replies = Vec::new();
        for input in inputs {
            let earlier = self.served[who as usize];
            self.served[who as usize] += 1;
            let overflows =
                who == Who::CheckedSolution && (self.overflows)(Who::Solution, &numbers(input));
            let ending = match self.call(function, input, earlier) {
                _ if overflows => WorkerReply::Died,
                Err(cause) if cause.verdict().is_over_limit() => WorkerReply::OverLimit,
                reply => {
                    let answered = |answer| WorkerReply::Answer { answer, time: Duration::ZERO };
                    replies.push(reply.map_or(WorkerReply::Raised, answered));
                    continue;
                }
            };
            self.served[who as usize] = 0;
            return Some(vec![ending; inputs.len()]);
        }
        Some(replies)
    }

    fn run(&mut self, case: &CaseText, _: Limits) -> Result<Run, Fault> {
        let run = Run::unfinished(Usage::default());
        Ok(match self.call_fresh(self.solution, &case.input) {
            Ok(answer) => Run { answer, ..run },
            Err(cause) => Run { failure: Some(cause.into()), ..run },
        })
    }

    fn consult(&mut self, input: &str, _: Duration) -> Result<Vec<u8>, Fault> {
        self.call_fresh(self.reference, input)
            .map_err(|cause| Fault::in_helper("reference".into(), cause))
    }

    fn second_opinion(&mut self, input: &str) -> Option<Result<Vec<u8>, Fault>> {
        let reply = self.call_fresh(self.second_reference?, input);
        Some(reply.map_err(|cause| Fault::in_helper("second reference".into(), cause)))
    }

    fn look_for_overflow(&mut self, who: Who, case: &CaseText) -> Overflow {
        if !(self.overflows)(who, &numbers(&case.input)) {
            return Overflow::None;
        }
        Overflow::Found(Crash {
            kind: CrashKind::IntegerOverflow,
            place: None,
            message: "add".into(),
        })
    }

    fn compare(&mut self, case: &CaseText, answer: &[u8]) -> Result<(), Failure> {
        let sorted = |text: &str| {
            let mut words = numbers(text);
            words.sort();
            words
        };
        match &case.expected {
            Some(expected) if sorted(expected) != sorted(str::from_utf8(answer).unwrap()) => {
                Err(Cause::Refused { checker: "checker".into(), reason: None }.into())
            }
            _ => Ok(()),
        }
    }

    fn may_be_right(&self, _: &CaseText, _: &[u8]) -> bool {
        false
    }

    fn keeps_answer_lines(&self, _: &str, _: &str) -> bool {
        true
    }

    fn replay(&mut self, _: &[CaseText]) -> Option<(usize, Run)> {
        None
    }
}
