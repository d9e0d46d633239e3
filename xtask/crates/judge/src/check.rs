//! Runs a case, and decides whether its answer is right.

use std::borrow::Cow;

use anyhow::Context;
use xtask_language::{Interface, Program};
use xtask_model::cause::Cause;
use xtask_model::check::Comparison;
use xtask_model::checker::{Answer, Checker};
use xtask_model::failure::{Failure, Fault};
use xtask_model::limits::Limits;
use xtask_model::signature::{Signature, Type};
use xtask_model::text::wording::shown;
use xtask_process::{End, Launcher};
use xtask_workspace::Helper;
use xtask_workspace::cases::{Case, CaseText};

use crate::helpers::{answer_of, reason_in};
use crate::{Judge, Run};

impl Judge<'_> {
    /// Runs a program on a case and checks its answer. Only a fault of the case is `Err`.
    pub fn run_case(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        limits: Limits,
        case: &Case,
    ) -> Result<(CaseText, Run), Fault> {
        let text = self.read_case(program, case)?;
        let input_path = case.input_path()?;
        let request = program.interface.request(&text.input).with_context(|| shown(input_path))?;
        let run = self.run_text(launcher, program, limits, &text, &request)?;
        drop(request);
        Ok((text, run))
    }

    /// A case's text. Fails if the program's answers could not be compared with its expected one.
    pub fn read_case(&self, program: &Program, case: &Case) -> Result<CaseText, Fault> {
        let text = case.read()?;
        if let Some(expected) = &text.expected
            && !self.has_checker()
            && !self.config.interactive
        {
            let expected_path = case.expected_path()?;
            let vetted = self.comparison(program).vet(expected, self.wants_prefix(program));
            vetted.with_context(|| shown(expected_path))?;
        }
        Ok(text)
    }

    /// With no answer to check, an overflow that would have spoilt it counts as a crash.
    pub fn run_text(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        limits: Limits,
        case: &CaseText,
        request: &str,
    ) -> Result<Run, Fault> {
        let expected = case.expected.as_deref();
        let mut run = self.execute_case(launcher, program, limits, request.as_bytes(), expected)?;
        if run.failure.is_some() {
            return Ok(run);
        }
        if expected.is_none() && !self.config.interactive {
            self.look_for_silent_fault(launcher, program, case, &mut run);
        } else {
            run.failure = self.check(launcher, program, case, &run.answer).err();
        }
        Ok(run)
    }

    pub(crate) fn has_checker(&self) -> bool {
        self.problem.helper(Helper::Checker).is_some()
    }

    /// Whether an answer that differs from the expected one may be right, with no checker to tell.
    pub fn doubts_differences(&self) -> bool {
        self.config.many_answers && !self.has_checker()
    }

    /// Whether this answer, which differs from the expected one, may be one of many right ones.
    /// An empty one is not, nor one of another shape, nor a quantity beyond the tolerance.
    pub fn may_be_right(&self, program: &Program, case: &CaseText, answer: &[u8]) -> bool {
        let Some(expected) = &case.expected else { return false };
        self.doubts_differences()
            && self.comparison(program).could_be_another_answer(&case.input, expected, answer)
    }

    /// Accepts an answer, or gives `WA`, or `ERROR` if the checker program is broken.
    pub fn check(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        case: &CaseText,
        actual: &[u8],
    ) -> Result<(), Failure> {
        if self.config.interactive {
            return self.check_interaction(launcher, program, case, actual);
        }
        let Some(expected) = &case.expected else { return Ok(()) };
        match self.checker(launcher)? {
            Some(checker) => self.ask_checker(launcher, checker, &case.input, actual, expected),
            None => self.compare(program, &case.input, actual, expected),
        }
    }

    pub(crate) fn compare(
        &self,
        program: &Program,
        input: &str,
        actual: &[u8],
        expected: &str,
    ) -> Result<(), Failure> {
        if expected.as_bytes() == actual {
            return Ok(());
        }
        match self.comparison(program).compare(input, expected, actual) {
            Err(_) if self.is_in_a_free_order(program, input, expected, actual) => Ok(()),
            compared => Ok(compared.map_err(Cause::Mismatch)?),
        }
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
            Some(check) => self.call_checker(launcher, checker, check, input, answer, expected),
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
    pub(crate) fn run_checker(
        &self,
        launcher: &mut Launcher,
        checker: &Program,
        input: &str,
        actual: &[u8],
        expected: &str,
    ) -> Result<(), Failure> {
        let source = checker.recipe.as_ref().map(|recipe| &recipe.source.path);
        let is_borrowed = source.is_some_and(|path| self.problem.root.is_borrowed(path));
        let [actual, expected] = [actual, expected.as_bytes()]
            .map(|answer| if is_borrowed { trimmed(answer).into() } else { Cow::Borrowed(answer) });
        let paths = [
            launcher.scratch_file("input", input.as_bytes())?,
            launcher.scratch_file("actual", &actual)?,
            launcher.scratch_file("expected", &expected)?,
        ];
        let run =
            self.execute(launcher, &checker.with_args(paths), self.helper_limits(), &[], None)?;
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
        Ok(answer_of(checker, run).map(drop)?)
    }

    /// `None` for a program whose answer may be of any kind.
    fn wants_prefix(&self, program: &Program) -> Option<bool> {
        match &program.interface {
            Interface::Driver(Signature::Function(function)) => {
                Some(self.answer_of(function) == Answer::Prefix)
            }
            Interface::Driver(Signature::Design(_)) => Some(false),
            _ => None,
        }
    }

    pub(crate) fn comparison(&self, program: &Program) -> Comparison {
        let is_float = |ty: &Type| matches!(ty.innermost(), Type::Float { .. });
        let site = self.problem.site();
        let mut comparison =
            Comparison::new(site.style, self.config.checker, self.config.tolerance);
        if site.joins_lines && !self.config.names_checker {
            comparison.checker = Checker::JoinedLines;
        }
        comparison.ignore_case = self.config.ignore_case;
        match &program.interface {
            Interface::Driver(Signature::Function(function)) => {
                let answer = self.answer_of(function).type_in(function);
                comparison.has_trees = *answer.innermost() == Type::Tree;
                comparison.has_floats = is_float(answer);
            }
            Interface::Driver(design) => {
                comparison.has_floats = design.functions().any(|method| is_float(&method.returns));
            }
            _ => {}
        }
        comparison
    }
}

/// An answer as a borrowed checker expects it: no blanks at a line's end, and no final newline.
fn trimmed(answer: &[u8]) -> Vec<u8> {
    let lines = answer.trim_ascii_end().split(|&byte| byte == b'\n');
    lines.map(<[u8]>::trim_ascii_end).collect::<Vec<_>>().join(&b'\n')
}
