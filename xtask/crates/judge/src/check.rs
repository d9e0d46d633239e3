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
use crate::helpers::{self, LazyHelper, output_of, reason_in};
use crate::run::Run;
use crate::task::Task;
use crate::typed_checker::TypedChecker;

/// Checks one problem's answers, with its checker program or else with a built-in comparison.
pub struct AnswerChecker<'a> {
    task: Arc<Task<'a>>,
    program: LazyHelper,
    typed: TypedChecker,
    /// A free order is looked for only when a verdict depends on one.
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
    /// An empty answer, one of another shape and a quantity beyond the tolerance are all wrong.
    pub fn may_be_right(&self, program: &Program, case: &CaseText, answer: &[u8]) -> bool {
        let Some(expected) = &case.expected else { return false };
        self.doubts_differences()
            && self.task.comparison(program).could_be_another_answer(&case.input, expected, answer)
    }

    /// Accepts an answer, or gives `WA`, or `ERROR` if the checker program is broken. The answer
    /// to an interactive problem is the file that the interactor wrote.
    pub fn check(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        case: &CaseText,
        actual: &[u8],
    ) -> Result<(), Failure> {
        let (input, expected) = (&case.input, case.expected.as_deref());
        let is_interactive = self.task.config.interactive;
        if expected.is_none() && !is_interactive {
            return Ok(());
        }
        match (self.program(launcher)?, expected) {
            (Some(checker), _) if is_interactive => {
                self.run_checker(launcher, checker, input, actual, expected.unwrap_or(""))
            }
            (Some(checker), Some(expected)) => {
                self.ask_checker(launcher, checker, input, actual, expected)
            }
            // The interactor has accepted the conversation, and wrote nothing more to compare.
            _ if is_interactive && actual.trim_ascii().is_empty() => Ok(()),
            (None, Some(expected)) => self.compare(program, input, actual, expected),
            (_, None) => Ok(()),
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
        let comparison = self.task.comparison(program);
        let Err(mismatch) = comparison.compare(input, expected, actual) else { return Ok(()) };
        if !self.task.config.names_checker
            && !self.task.config.many_answers
            && comparison.style == Style::Function
            && order_freed_by(comparison, input, expected, actual).is_some()
            && let Some(free) = self.free_order.get_or_init(|| free_order::find(&self.task))
            && (Comparison { checker: free.checker, ..comparison })
                .compare(input, expected, actual)
                .is_ok()
        {
            return Ok(());
        }
        Err(Cause::Mismatch(mismatch).into())
    }

    /// A refusal counts only if the checker accepts the expected answer.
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
                Err(Fault::ExpectedRefused { checker: checker.label(), cause: cause.into() }.into())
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
        let run = helpers::run(&self.task, launcher, &checker.with_args(paths), &[])?;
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
