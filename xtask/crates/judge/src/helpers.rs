//! A problem's helper programs. Whatever goes wrong in one is `ERROR`, never the solution's fault.

use std::path::Path;

use anyhow::Context;
use xtask_language::{Program, Recipe, Role, Source, has_largest, typed_checker_recipe};
use xtask_model::cause::{Cause, CrashKind};
use xtask_model::failure::Fault;
use xtask_model::limits::Limits;
use xtask_model::text;
use xtask_model::text::wording::{clip, shown, tool};
use xtask_process::{End, Launcher};
use xtask_workspace::Helper;

use crate::{Judge, LazyHelper, Run, Submission};

/// How much is kept of a helper's reason to reject, and of the last line of one that failed.
pub(crate) const MAX_REASON_CHARS: usize = 1000;
const MAX_LAST_WORDS_CHARS: usize = 300;

impl Judge<'_> {
    /// Fails, naming the way to write one, if the problem has none.
    pub fn helper(&self, launcher: &mut Launcher, helper: Helper) -> Result<Program, Fault> {
        let path = self.problem.required_helper(helper)?;
        match helper {
            Helper::Reference => self.reference(launcher, &path),
            Helper::Checker => self.build_checker(launcher, &path),
            _ => self.build_helper(launcher, &path, Role::Main),
        }
    }

    fn build_checker(&self, launcher: &mut Launcher, path: &Path) -> Result<Program, Fault> {
        let source = Source::helper(&self.problem.root, path)?;
        match typed_checker_recipe(&source, self.problem.site())? {
            Some(typed) => self.build_recipe(launcher, typed),
            None => self.build_helper(launcher, path, Role::Main),
        }
    }

    pub fn build_helper(
        &self,
        launcher: &mut Launcher,
        path: &Path,
        role: Role,
    ) -> Result<Program, Fault> {
        let source = Source::helper(&self.problem.root, path)?;
        self.build_recipe(launcher, Recipe { source, site: self.problem.site(), role })
    }

    fn build_recipe(&self, launcher: &mut Launcher, recipe: Recipe) -> Result<Program, Fault> {
        let label = recipe.source.label();
        self.engine.builder.build(launcher, recipe).map_err(|error| Fault::in_helper(label, error))
    }

    pub fn reference(&self, launcher: &mut Launcher, path: &Path) -> Result<Program, Fault> {
        let built =
            self.build(launcher, &Submission::Source(Source::helper(&self.problem.root, path)?));
        built.map_err(|error| Fault::in_helper(shown(path), error))
    }

    pub fn interactor(&self, launcher: &mut Launcher) -> Result<&Program, Fault> {
        let built = self.optional(&self.interactor, launcher, Helper::Interactor)?;
        built.ok_or_else(|| {
            let new = format!("{} new {} --helper interactor", tool(), self.problem.name);
            Fault::Setup(format!(
                "the problem is interactive, and has no interactor; `{new}` writes one"
            ))
        })
    }

    fn optional<'a>(
        &self,
        built: &'a LazyHelper,
        launcher: &mut Launcher,
        helper: Helper,
    ) -> Result<Option<&'a Program>, Fault> {
        let build = || match self.problem.helper(helper) {
            Some(_) => self.helper(launcher, helper).map(Some),
            None => Ok(None),
        };
        match built.get_or_init(build) {
            Ok(program) => Ok(program.as_ref()),
            Err(fault) => Err(fault.clone()),
        }
    }

    pub fn checker(&self, launcher: &mut Launcher) -> Result<Option<&Program>, Fault> {
        self.optional(&self.checker, launcher, Helper::Checker)
    }

    pub fn validator(&self, launcher: &mut Launcher) -> Result<Option<&Program>, Fault> {
        let built = self.optional(&self.validator, launcher, Helper::Validator);
        // A borrowed one is not the user's to mend, and its own inputs are legal without it.
        let path = || self.problem.helper(Helper::Validator).unwrap_or_default();
        match built {
            Err(_) if self.problem.root.is_borrowed(&path()) => Ok(None),
            built => built,
        }
    }

    /// What `explain.rs` draws.
    pub fn explain(&self, input: &str, as_svg: bool) -> Result<Vec<u8>, Fault> {
        let launcher = &mut self.engine.pool.launcher();
        let mut program = self.helper(launcher, Helper::Explain)?;
        if as_svg {
            program = program.with_args(["--svg"]);
        }
        self.consult(launcher, &program, input.as_bytes())
    }

    /// Every input is legal for a problem with no validator.
    pub fn validate(&self, launcher: &mut Launcher, input: &str) -> Result<(), Fault> {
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
        Err(Fault::IllegalInput { validator: validator.label(), reason })
    }

    /// What a helper prints for a request.
    pub fn consult(
        &self,
        launcher: &mut Launcher,
        helper: &Program,
        request: &[u8],
    ) -> Result<Vec<u8>, Fault> {
        self.consult_within(launcher, helper, self.helper_limits(), request)
    }

    pub fn consult_within(
        &self,
        launcher: &mut Launcher,
        helper: &Program,
        limits: Limits,
        request: &[u8],
    ) -> Result<Vec<u8>, Fault> {
        answer_of(helper, self.execute(launcher, helper, limits, request, None)?)
    }
}

/// Whether a generator has a `largest`, which a `LargestRequest` calls.
pub fn gives_largest(generator: &Program) -> bool {
    generator.recipe.as_ref().is_some_and(|recipe| {
        matches!(recipe.role, Role::Generator) && has_largest(&recipe.source, recipe.site)
    })
}

/// Why a helper rejected what it was given.
pub(crate) fn reason_in(run: &Run) -> Option<String> {
    match run.stderr.trim() {
        "" => None,
        reason => Some(clip(reason, MAX_REASON_CHARS).into()),
    }
}

/// What a helper printed, unless it failed.
pub(crate) fn answer_of(helper: &Program, run: Run) -> Result<Vec<u8>, Fault> {
    let Some(failure) = run.failure else { return Ok(run.answer) };
    let said = match (failure.cause(), run.stderr.lines().last()) {
        (Some(Cause::ExitCode(_)), Some(line)) => Some(clip(line, MAX_LAST_WORDS_CHARS).into()),
        _ => None,
    };
    Err(Fault::Helper { program: helper.label(), failure: failure.into(), said })
}

/// The reference's answer, as an `.out` file would hold it.
pub fn as_expected(answer: Vec<u8>) -> Result<String, Fault> {
    let answer = String::from_utf8(answer).context("the reference printed what is not UTF-8")?;
    Ok(text::normalize(answer))
}
