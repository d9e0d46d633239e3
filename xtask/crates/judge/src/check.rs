//! Decides whether an answer is right.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use xtask_language::Program;
use xtask_model::cause::Cause;
use xtask_model::check::Comparison;
use xtask_model::failure::{Failure, Fault};
use xtask_model::site::Style;
use xtask_process::{End, Launcher};
use xtask_workspace::Helper;
use xtask_workspace::cases::CaseText;

use crate::free_order::{self, FreeOrder, order_freed_by};
use crate::helpers::{LazyHelper, output_of, reason_in};
use crate::run::{Run, execute_alone};
use crate::task::Task;
use crate::typed_checker::TypedChecker;

/// Checks one problem's answers, with its checker program or else with a built-in comparison.
pub struct AnswerChecker<'a> {
    task: Arc<Task<'a>>,
    program: LazyHelper,
    typed: TypedChecker,
    /// Looked for only when a verdict depends on it.
    free_order: OnceLock<Option<FreeOrder>>,
}

impl<'a> AnswerChecker<'a> {
    pub(crate) fn new(task: Arc<Task<'a>>) -> Self {
        let (program, typed, free_order) = Default::default();
        Self { task, program, typed, free_order }
    }

    /// `None` if the problem has no checker program.
    pub fn program(&self, launcher: &mut Launcher) -> Result<Option<&Program>, Fault> {
        self.program.get(&self.task, launcher, Helper::Checker)
    }

    /// The order that has been found to be free so far.
    pub(crate) fn free_order(&self) -> Option<&FreeOrder> {
        self.free_order.get()?.as_ref()
    }

    /// Whether an answer that differs from the expected one may be right, with no checker to tell.
    pub fn doubts_differences(&self) -> bool {
        self.task.config.many_answers && !self.task.has_checker()
    }

    /// Whether this answer, which differs from the expected one, may be one of many right ones.
    /// An empty one is not, nor one of another shape, nor a quantity beyond the tolerance.
    pub fn may_be_right(&self, program: &Program, case: &CaseText, answer: &[u8]) -> bool {
        let Some(expected) = &case.expected else { return false };
        self.doubts_differences()
            && self.task.comparison(program).could_be_another_answer(&case.input, expected, answer)
    }

    /// Accepts an answer, or gives `WA`, or `ERROR` if the checker program is broken.
    pub fn check(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        case: &CaseText,
        actual: &[u8],
    ) -> Result<(), Failure> {
        if self.task.config.interactive {
            return self.check_interaction(launcher, program, case, actual);
        }
        let Some(expected) = &case.expected else { return Ok(()) };
        match self.program(launcher)? {
            Some(checker) => self.ask_checker(launcher, checker, &case.input, actual, expected),
            None => self.compare(program, &case.input, actual, expected),
        }
    }

    /// Checks what an interactor wrote, once it has accepted the conversation.
    fn check_interaction(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        case: &CaseText,
        written: &[u8],
    ) -> Result<(), Failure> {
        let expected = case.expected.as_deref();
        match (self.program(launcher)?, expected) {
            (Some(checker), _) => {
                self.run_checker(launcher, checker, &case.input, written, expected.unwrap_or(""))
            }
            (None, Some(expected)) if !written.trim_ascii().is_empty() => {
                self.compare(program, &case.input, written, expected)
            }
            (None, _) => Ok(()),
        }
    }

    /// Whether a case passed with nothing to compare with its expected output.
    pub(crate) fn leaves_expected_unused(&self, case: &CaseText, run: &Run) -> bool {
        self.task.config.interactive
            && case.expected.is_some()
            && run.failure.is_none()
            && run.answer.trim_ascii().is_empty()
            && !self.task.has_checker()
    }

    fn compare(
        &self,
        program: &Program,
        input: &str,
        actual: &[u8],
        expected: &str,
    ) -> Result<(), Failure> {
        if expected.as_bytes() == actual {
            return Ok(());
        }
        match self.task.comparison(program).compare(input, expected, actual) {
            Err(_) if self.is_in_a_free_order(program, input, expected, actual) => Ok(()),
            compared => Ok(compared.map_err(Cause::Mismatch)?),
        }
    }

    /// Whether an answer that the comparison refuses is in an order that the judge would accept.
    fn is_in_a_free_order(
        &self,
        program: &Program,
        input: &str,
        expected: &str,
        answer: &[u8],
    ) -> bool {
        let (config, comparison) = (&self.task.config, self.task.comparison(program));
        if config.names_checker
            || config.many_answers
            || comparison.style != Style::Function
            || order_freed_by(comparison, input, expected, answer).is_none()
        {
            return false;
        }
        let Some(free) = self.free_order.get_or_init(|| free_order::find(&self.task)) else {
            return false;
        };
        Comparison { checker: free.checker, ..comparison }.compare(input, expected, answer).is_ok()
    }

    /// A refusal is believed only of a checker that accepts the expected answer.
    fn ask_checker(
        &self,
        launcher: &mut Launcher,
        checker: &Program,
        input: &str,
        actual: &[u8],
        expected: &str,
    ) -> Result<(), Failure> {
        let mut ask = |answer: &[u8]| match checker.interface.function() {
            Some(_) => self.typed.call(&self.task, launcher, checker, input, answer, expected),
            None => self.run_checker(launcher, checker, input, answer, expected),
        };
        let refusal = match ask(actual) {
            Err(refusal @ Failure::Rejected(_)) => refusal,
            other => return other,
        };
        match ask(expected.as_bytes()) {
            Ok(()) => Err(refusal),
            Err(Failure::Rejected(cause)) => {
                Err(Fault::ExpectedRefused { checker: checker.label(), cause: Box::new(cause) }
                    .into())
            }
            Err(fault) => Err(fault),
        }
    }

    /// Runs a checker that reads three files.
    fn run_checker(
        &self,
        launcher: &mut Launcher,
        checker: &Program,
        input: &str,
        actual: &[u8],
        expected: &str,
    ) -> Result<(), Failure> {
        let source = checker.recipe.as_ref().map(|recipe| &recipe.source.path);
        let is_borrowed = source.is_some_and(|path| self.task.problem.root.is_borrowed(path));
        let [actual, expected] = [actual, expected.as_bytes()]
            .map(|answer| if is_borrowed { trimmed(answer).into() } else { Cow::Borrowed(answer) });
        let paths = [
            launcher.scratch_file("input", input.as_bytes())?,
            launcher.scratch_file("actual", &actual)?,
            launcher.scratch_file("expected", &expected)?,
        ];
        let run = execute_alone(
            launcher,
            &checker.with_args(paths),
            self.task.limits.for_helpers(),
            &[],
            None,
        )?;
        let is_rejection = match (run.end, &checker.recipe) {
            (End::Exited(code), Some(recipe)) => {
                recipe.source.language.facts().rejections.contains(&code)
            }
            _ => false,
        };
        // An uncaught exception exits with 1 too.
        if is_rejection && run.crash.is_none() {
            return Err(Cause::Refused { checker: checker.label(), reason: reason_in(&run) }.into());
        }
        Ok(output_of(checker, run).map(drop)?)
    }
}

/// An answer as a borrowed checker expects it: no blanks at a line's end, and no final newline.
fn trimmed(answer: &[u8]) -> Vec<u8> {
    let lines = answer.trim_ascii_end().split(|&byte| byte == b'\n');
    lines.map(<[u8]>::trim_ascii_end).collect::<Vec<_>>().join(&b'\n')
}
