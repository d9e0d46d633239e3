//! A problem's helper programs. Whatever goes wrong in one is `ERROR`, never the solution's fault.

use std::path::Path;
use std::sync::OnceLock;

use anyhow::Context;
use xtask_language::{Program, Recipe, Role, Source};
use xtask_model::cause::{Cause, CrashKind};
use xtask_model::limits::Limits;
use xtask_model::text;
use xtask_model::text::wording::{clip, shown, tool};
use xtask_process::{End, Launcher};
use xtask_workspace::Helper;

use super::{Judge, Run, Submission};

impl Judge<'_> {
    pub fn helper_limits(&self) -> Limits {
        self.config.limits.for_helpers()
    }

    /// Fails, naming the way to write one, if the problem has none.
    pub fn helper(&self, launcher: &mut Launcher, helper: Helper) -> Result<Program, Cause> {
        let path = self.problem.required_helper(helper)?;
        match helper {
            Helper::Reference => self.reference(launcher, &path),
            _ => self.build_helper(launcher, &path, Role::Main),
        }
    }

    fn build_helper(
        &self,
        launcher: &mut Launcher,
        path: &Path,
        role: Role,
    ) -> Result<Program, Cause> {
        let recipe = Recipe {
            source: Source::helper(&self.problem.root, path)?,
            site: self.problem.site(),
            role,
        };
        self.engine.builder.build(launcher, recipe).map_err(|cause| cause.in_helper(shown(path)))
    }

    pub fn reference(&self, launcher: &mut Launcher, path: &Path) -> Result<Program, Cause> {
        let built =
            self.build(launcher, &Submission::Source(Source::helper(&self.problem.root, path)?));
        built.map_err(|cause| cause.in_helper(shown(path)))
    }

    pub fn can_generate(&self) -> bool {
        [Helper::Constraints, Helper::Generator].iter().any(|&it| self.problem.helper(it).is_some())
    }

    pub fn generators(&self) -> Result<Vec<Program>, Cause> {
        let paths = self.problem.chosen_helpers(Helper::Generator)?;
        let built = self.engine.pool.map(&paths, |launcher, path| {
            let draws = *path == self.problem.helper_path(Helper::Generator);
            self.build_helper(launcher, path, if draws { Role::Generator } else { Role::Seeded })
        });
        built.into_iter().collect()
    }

    pub fn interactor(&self, launcher: &mut Launcher) -> Result<&Program, Cause> {
        let built = self.optional(&self.interactor, launcher, Helper::Interactor)?;
        built.ok_or_else(|| {
            let new = format!("{} new {} --helper interactor", tool(), self.problem.name);
            Cause::Setup(format!(
                "the problem is interactive, and has no interactor; `{new}` writes one"
            ))
        })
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
        let run =
            self.execute(launcher, validator, self.helper_limits(), input.as_bytes(), None)?;
        let reason = match (&run.crash, run.end) {
            (Some(crash), _) if crash.kind == CrashKind::Assertion => Some(format!(
                "{}, at {}",
                crash.message,
                crash.place.clone().unwrap_or(validator.label())
            )),
            (None, End::Exited(1 | 3)) => reason_in(&run),
            _ => return answer_of(validator, run).map(drop),
        };
        Err(Cause::IllegalInput { validator: validator.label(), reason })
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
        let run =
            self.execute(launcher, &checker.with_args(paths), self.helper_limits(), &[], None)?;
        let rejections =
            checker.recipe.as_ref().map_or(&[][..], |it| it.source.language.facts().rejections);
        // An uncaught exception exits with 1 too.
        if matches!(run.end, End::Exited(code) if rejections.contains(&code)) && run.crash.is_none()
        {
            return Err(Cause::Refused { checker: checker.label(), reason: reason_in(&run) });
        }
        answer_of(checker, run).map(drop)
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
}

/// Why a helper rejected what it was given.
pub(super) fn reason_in(run: &Run) -> Option<String> {
    let reason = run.stderr.trim();
    (!reason.is_empty()).then(|| clip(reason, 1000).into())
}

pub(super) fn answer_of(helper: &Program, run: Run) -> Result<Vec<u8>, Cause> {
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
