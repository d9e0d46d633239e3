//! What a search can ask of the solution, the references, the validator and the checker.

use std::time::Duration;

pub use xtask_judge::Overflow;
use xtask_judge::Run;
use xtask_model::failure::{Failure, Fault};
use xtask_model::limits::Limits;
use xtask_workspace::cases::CaseText;

use crate::schedule::Deadline;
use crate::worker::WorkerReply;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Who {
    Solution,
    /// The solution's build that stops at an overflow.
    CheckedSolution,
    Reference,
}

pub trait Ask: Send {
    /// The same programs for another thread, with workers of its own. Whatever runs at the
    /// deadline is stopped.
    fn fork(&self, deadline: Deadline) -> Box<dyn Ask + '_>;

    /// Whether the validator accepts each input. With no validator, every input is accepted.
    fn validate(&mut self, inputs: &[&str]) -> Vec<Result<(), Fault>>;

    /// A worker's reply to each input, within `timeout` for all. `None` if there is no worker.
    fn serve(&mut self, who: Who, inputs: &[&str], timeout: Duration) -> Option<Vec<WorkerReply>>;

    /// Runs the solution in a fresh process, as the judge would. The answer is not compared.
    fn run(&mut self, case: &CaseText, limits: Limits) -> Result<Run, Fault>;

    /// The reference's answer from a fresh process. If it fails, that is a [`Fault::Helper`].
    fn consult(&mut self, input: &str, time: Duration) -> Result<Vec<u8>, Fault>;

    /// The answer of a second reference, even after the deadline. `None` if there is no second.
    fn second_opinion(&mut self, input: &str) -> Option<Result<Vec<u8>, Fault>>;

    /// Runs the checked build of the solution, or of the reference, in a fresh process.
    fn look_for_overflow(&mut self, who: Who, case: &CaseText) -> Overflow;

    /// Compares an answer with the expected one, by the problem's checker.
    fn compare(&mut self, case: &CaseText, answer: &[u8]) -> Result<(), Failure>;

    /// Whether an answer that differs may be one of many right ones.
    fn may_be_right(&self, case: &CaseText, answer: &[u8]) -> bool;

    /// Whether an answer and the expected one cannot both be right.
    fn conflicts(&mut self, case: &CaseText, answer: &[u8]) -> bool {
        self.compare(case, answer).is_err() && !self.may_be_right(case, answer)
    }

    /// Whether the expected answer keeps the `answer` lines of `constraints.txt`.
    fn keeps_answer_lines(&self, input: &str, answer: &str) -> bool;

    /// Runs the cases in one process. Gives the first that fails only because of those before it.
    fn replay(&mut self, cases: &[CaseText]) -> Option<(usize, Run)>;
}
