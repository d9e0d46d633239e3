//! A problem's helper programs. Whatever goes wrong in one is `ERROR`, never the solution's fault.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::Context;

use super::{Judge, Run, Submission};
use crate::language::{Program, Recipe, Role, Source};
use crate::model::cause::Cause;
use crate::model::limits::Limits;
use crate::process::{End, Launcher};
use crate::text;
use crate::text::wording::{clip, shown};
use crate::workspace::Helper;

impl Judge<'_> {
    pub fn helper_limits(&self) -> Limits {
        self.config.limits.for_helpers()
    }

    /// Fails, naming the way to write one, if the problem has none.
    pub fn helper(&self, launcher: &mut Launcher, helper: Helper) -> Result<Program, Cause> {
        let path = self.problem.required_helper(helper)?;
        let (source, site) = (Source::helper(&path)?, self.problem.site());
        let role = if helper == Helper::Generator { Role::Generator } else { Role::Main };
        let built = match helper {
            Helper::Reference => self.build(launcher, &Submission::Source(source)),
            _ => self.engine.builder.build(launcher, Recipe { source, site, role }),
        };
        built.map_err(|cause| cause.in_helper(shown(&path)))
    }

    pub fn helper_source(&self, helper: Helper) -> Result<Option<PathBuf>, Cause> {
        Ok(self.problem.helper(helper))
    }

    pub fn reference(&self, launcher: &mut Launcher, path: &Path) -> Result<Program, Cause> {
        let built = self.build(launcher, &Submission::Source(Source::helper(path)?));
        built.map_err(|cause| cause.in_helper(shown(path)))
    }

    pub fn can_generate(&self) -> bool {
        [Helper::Constraints, Helper::Generator].iter().any(|&it| self.problem.helper(it).is_some())
    }

    pub fn generators(&self, launcher: &mut Launcher) -> Result<Vec<Program>, Cause> {
        let path = self.problem.helper(Helper::Generator);
        path.iter().map(|_| self.helper(launcher, Helper::Generator)).collect()
    }

    fn optional<'a>(
        &self,
        built: &'a OnceLock<Result<Option<Program>, Cause>>,
        launcher: &mut Launcher,
        helper: Helper,
    ) -> Result<Option<&'a Program>, Cause> {
        let build =
            || self.problem.helper(helper).map(|_| self.helper(launcher, helper)).transpose();
        built.get_or_init(build).as_ref().map(Option::as_ref).map_err(Cause::clone)
    }

    pub fn checker(&self, launcher: &mut Launcher) -> Result<Option<&Program>, Cause> {
        self.optional(&self.checker, launcher, Helper::Checker)
    }

    pub fn validator(&self, launcher: &mut Launcher) -> Result<Option<&Program>, Cause> {
        self.optional(&self.validator, launcher, Helper::Validator)
    }

    /// What `explain.rs` draws.
    pub fn explain(&self, input: &str, as_svg: bool) -> Result<Vec<u8>, Cause> {
        let launcher = &mut self.engine.pool.launcher();
        let program = self.helper(launcher, Helper::Explain)?.with_args(as_svg.then_some("--svg"));
        self.consult(launcher, &program, input.as_bytes())
    }

    /// The reference's answer, which is not to be trusted on an illegal input.
    pub fn reference_answer(&self, input: &str) -> Result<String, Cause> {
        let launcher = &mut self.engine.pool.launcher();
        self.validate(launcher, input)?;
        let reference = self.helper(launcher, Helper::Reference)?;
        let request = reference.interface.request(input);
        let request =
            request.with_context(|| format!("the input does not fit {}", reference.label()))?;
        as_expected(self.consult(launcher, &reference, request.as_bytes())?)
    }

    /// Every input is legal for a problem with no validator.
    pub fn validate(&self, launcher: &mut Launcher, input: &str) -> Result<(), Cause> {
        let Some(validator) = self.validator(launcher)? else { return Ok(()) };
        let illegal = |reason| Cause::IllegalInput { validator: validator.label(), reason };
        self.ask_approval(launcher, validator, input.as_bytes(), illegal)
    }

    pub(super) fn run_checker(
        &self,
        launcher: &mut Launcher,
        checker: &Program,
        [input, actual, expected]: [&[u8]; 3],
    ) -> Result<(), Cause> {
        let paths = [
            launcher.scratch_file("input", input)?,
            launcher.scratch_file("actual", actual)?,
            launcher.scratch_file("expected", expected)?,
        ];
        let refused = |reason| Cause::Refused { checker: checker.label(), reason };
        self.ask_approval(launcher, &checker.with_args(paths), &[], refused)
    }

    /// What a helper prints for a request.
    pub fn consult(
        &self,
        launcher: &mut Launcher,
        helper: &Program,
        request: &[u8],
    ) -> Result<Vec<u8>, Cause> {
        self.consult_within(launcher, helper, self.helper_limits(), request)
    }

    pub fn consult_within(
        &self,
        launcher: &mut Launcher,
        helper: &Program,
        limits: Limits,
        request: &[u8],
    ) -> Result<Vec<u8>, Cause> {
        answer_of(helper, self.execute(launcher, helper, limits, request, None)?)
    }

    /// Runs a helper that exits 0 to accept, or 1 with its reason, which goes to `refusal`.
    fn ask_approval(
        &self,
        launcher: &mut Launcher,
        helper: &Program,
        request: &[u8],
        refusal: impl FnOnce(Option<String>) -> Cause,
    ) -> Result<(), Cause> {
        let run = self.execute(launcher, helper, self.helper_limits(), request, None)?;
        if run.end != End::Exited(1) {
            return answer_of(helper, run).map(drop);
        }
        let reason = run.stderr.trim();
        Err(refusal((!reason.is_empty()).then(|| clip(reason, 1000).into())))
    }
}

fn answer_of(helper: &Program, run: Run) -> Result<Vec<u8>, Cause> {
    let Some(cause) = run.cause else { return Ok(run.answer) };
    let said = run.stderr.lines().last().filter(|_| matches!(cause, Cause::ExitCode(_)));
    let said = said.map(|line| clip(line, 300).into());
    Err(Cause::Helper { program: helper.label(), cause: cause.into(), said })
}

/// The reference's answer, as an `.out` file would hold it.
pub fn as_expected(answer: Vec<u8>) -> Result<String, Cause> {
    let answer = String::from_utf8(answer).context("the reference printed what is not UTF-8")?;
    Ok(text::normalize(answer))
}
