//! A problem's helper programs. Whatever goes wrong in one is `ERROR`, never the solution's fault.

use std::sync::OnceLock;

use anyhow::{Context, anyhow};

use super::convention::Convention;
use super::{Execution, Judge, Program};
use crate::compile::{Shape, Source};
use crate::model::verdict::{Failure, Verdict};
use crate::model::wording::{clip, shown};
use crate::problem::{Helper, text};
use crate::process::{End, Launcher};

impl Judge<'_> {
    /// Fails, naming the way to write one, if the problem has none.
    pub fn helper(&self, launcher: &mut Launcher, helper: Helper) -> Result<Program, Failure> {
        let path = self.problem.required_helper(helper)?;
        let source = Source::helper(&path)?;
        let built = match helper {
            Helper::Reference => Program::solution(self, launcher, source),
            Helper::Generator => {
                Program::build(self, launcher, source, Shape::Generator, Convention::Raw)
            }
            _ => Program::build(self, launcher, source, Shape::Plain, Convention::Stdio),
        };
        let mut program = built.map_err(|failure| match failure.verdict {
            Verdict::Ce => {
                anyhow!("{} does not compile:\n{}", shown(&path), failure.message).into()
            }
            _ => failure,
        })?;
        program.limits = program.limits.for_helpers();
        Ok(program)
    }

    fn optional<'a>(
        &self,
        built: &'a OnceLock<Result<Option<Program>, Failure>>,
        launcher: &mut Launcher,
        helper: Helper,
    ) -> Result<Option<&'a Program>, Failure> {
        let build =
            || self.problem.helper(helper).map(|_| self.helper(launcher, helper)).transpose();
        built.get_or_init(build).as_ref().map(Option::as_ref).map_err(Failure::clone)
    }

    pub fn checker(&self, launcher: &mut Launcher) -> Result<Option<&Program>, Failure> {
        self.optional(&self.checker, launcher, Helper::Checker)
    }

    pub fn validator(&self, launcher: &mut Launcher) -> Result<Option<&Program>, Failure> {
        self.optional(&self.validator, launcher, Helper::Validator)
    }

    /// What `explain.rs` draws.
    pub fn explain(&self, input: &str, as_svg: bool) -> Result<Vec<u8>, Failure> {
        let launcher = &mut self.engine.pool.launcher();
        self.helper(launcher, Helper::Explain)?
            .with_args(as_svg.then_some("--svg"))
            .consult(launcher, input)
    }

    /// The answer of `reference.rs`, which is not to be trusted on an illegal input.
    pub fn reference_answer(&self, input: &str) -> Result<String, Failure> {
        let launcher = &mut self.engine.pool.launcher();
        self.validate(launcher, input)?;
        as_expected(self.helper(launcher, Helper::Reference)?.consult(launcher, input)?)
    }

    /// Every input is legal for a problem with no validator.
    pub fn validate(&self, launcher: &mut Launcher, input: &str) -> Result<(), Failure> {
        let Some(validator) = self.validator(launcher)? else { return Ok(()) };
        let objection = validator.objection(launcher, input.as_bytes())?;
        objection.map_or(Ok(()), |reason| {
            Err(anyhow!("{} rejects the input: {reason}", validator.label()).into())
        })
    }
}

/// The reference's answer, as an `.out` file would hold it.
pub fn as_expected(answer: Vec<u8>) -> Result<String, Failure> {
    Ok(text::normalize(
        String::from_utf8(answer).context("reference.rs printed what is not UTF-8")?,
    ))
}

pub fn run_checker(
    checker: &Program,
    launcher: &mut Launcher,
    texts: [&[u8]; 3],
) -> Result<(), Failure> {
    let files = ["input", "actual", "expected"].into_iter().zip(texts);
    let paths = files.map(|(name, text)| launcher.scratch_file(name, text));
    let checker = checker.with_args(paths.collect::<anyhow::Result<Vec<_>>>()?);
    checker.objection(launcher, &[])?.map_or(Ok(()), |reason| Err(Verdict::Wa.because(reason)))
}

impl Program {
    fn label(&self) -> String {
        self.recipe().map_or("the generator command".into(), |recipe| recipe.source.label())
    }

    /// What a helper prints for an input.
    pub fn consult(&self, launcher: &mut Launcher, input: &str) -> Result<Vec<u8>, Failure> {
        let request = self.convention.request(input);
        let request =
            request.with_context(|| format!("the input does not fit {}", self.label()))?;
        self.consult_raw(launcher, request.as_bytes())
    }

    pub fn consult_raw(&self, launcher: &mut Launcher, request: &[u8]) -> Result<Vec<u8>, Failure> {
        self.answer_of(self.execute(launcher, request, 0)?)
    }

    /// Runs a helper that exits 0 to accept, or 1 with its reason.
    fn objection(
        &self,
        launcher: &mut Launcher,
        request: &[u8],
    ) -> Result<Option<String>, Failure> {
        let execution = self.execute(launcher, request, 0)?;
        if execution.end != End::Exited(1) {
            return self.answer_of(execution).map(|_| None);
        }
        Ok(Some(match execution.stderr.trim() {
            "" => format!("{} gave no reason", self.label()),
            reason => clip(reason, 1000).into_owned(),
        }))
    }

    fn answer_of(&self, execution: Execution) -> Result<Vec<u8>, Failure> {
        let Some(Failure { message, .. }) = execution.failure else { return Ok(execution.answer) };
        let said = execution.stderr.lines().last().filter(|_| message.starts_with("exit code"));
        let said = said.map(|line| format!(": {}", clip(line, 300))).unwrap_or_default();
        Err(anyhow!("{} failed: {message}{said}", self.label()).into())
    }
}
