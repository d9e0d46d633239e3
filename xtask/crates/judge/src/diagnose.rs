//! Explains a failure, if need be by running it again in a build that says more.

use std::time::Duration;

use xtask_language::{Profile, Program};
use xtask_model::cause::{Cause, Crash};
use xtask_model::limits::{Limits, MIB};
use xtask_model::verdict::Verdict;
use xtask_process::Launcher;
use xtask_workspace::Helper;
use xtask_workspace::cases::CaseText;

use super::evidence::Evidence;
use super::{Judge, Note, Outcome, Run};

/// An overflow that sends a program into an endless loop comes early in the run.
const GLANCE: Duration = Duration::from_millis(400);

impl Judge<'_> {
    /// A run as the reports show it, with all that helps to act on a failure.
    pub fn investigate(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        case: &CaseText,
        run: &Run,
    ) -> Outcome {
        let usage = Some(run.usage);
        let Some(mut cause) = run.cause.clone() else {
            return Outcome { usage, ..Outcome::default() };
        };
        let mut notes = Vec::new();
        if cause.verdict() != Verdict::Error {
            match self.validate(launcher, &case.input) {
                Ok(()) => notes.extend(self.diagnose(launcher, program, &case.input, &mut cause)),
                Err(illegal) => cause = illegal,
            }
        }
        let comparison = self.comparison(program);
        let is_wrong = cause.verdict() == Verdict::Wa && !self.config.interactive;
        if let Some(expected) = case.expected.as_ref().filter(|_| is_wrong)
            && self.problem.helper(Helper::Checker).is_none()
        {
            let looser = comparison.looser_match(&case.input, expected, &run.answer);
            let file = self.problem.config_path();
            notes.extend(looser.map(|setting| Note::WouldPass { setting, file }));
        }
        let evidence = Evidence::gather(case, run, is_wrong.then_some(comparison));
        Outcome { cause: Some(cause), usage, notes, evidence: Some(evidence) }
    }

    /// Moves a crash inside a library to the user's line, and looks for an overflow behind any
    /// failure. The verdict stays as it is.
    pub fn diagnose(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        input: &str,
        cause: &mut Cause,
    ) -> Option<Note> {
        let is_placed = |place: &String| place.starts_with(&program.label());
        let lacks_place = match &*cause {
            Cause::Crash(crash) => !crash.place.as_ref().is_some_and(is_placed),
            other => matches!(other, Cause::Signal(_) | Cause::StackOverflow),
        };
        let traced =
            lacks_place.then(|| self.crash_in(Profile::Traced, launcher, program, input, false));
        if let Some(crash) = traced.flatten().filter(|crash| crash.place.is_some()) {
            *cause = Cause::Crash(crash);
        }
        if matches!(cause, Cause::Crash(crash) if crash.is_silent_on_the_judge()) {
            return None;
        }
        let only_glance = cause.verdict().is_over_limit();
        self.find_overflow(launcher, program, input, only_glance).map(Note::Overflow)
    }

    /// Where `input` makes an integer overflow, or does what is undefined, which the judge's build
    /// lets pass.
    pub fn find_overflow(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        input: &str,
        only_glance: bool,
    ) -> Option<Crash> {
        let found = self.silent_fault(launcher, program, input, only_glance)?;
        let traced = found
            .place
            .is_none()
            .then(|| self.crash_in(Profile::Traced, launcher, program, input, only_glance));
        Some(traced.flatten().filter(Crash::is_silent_on_the_judge).unwrap_or(found))
    }

    /// The same, but it may lack the place, which can be slow to find.
    pub(super) fn silent_fault(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        input: &str,
        only_glance: bool,
    ) -> Option<Crash> {
        let crash = self.crash_in(Profile::Checked, launcher, program, input, only_glance);
        crash.filter(Crash::is_silent_on_the_judge)
    }

    fn crash_in(
        &self,
        profile: Profile,
        launcher: &mut Launcher,
        program: &Program,
        input: &str,
        only_glance: bool,
    ) -> Option<Crash> {
        let program = self.engine.builder.variant(launcher, program, profile.fresh())?;
        let request = program.interface.request(input).ok()?;
        // Checks and backtraces cost time and memory of their own.
        let real = self.limits_of(&program);
        let time = if only_glance { GLANCE } else { real.wall_time() };
        let limits = Limits { time, memory: real.memory + real.memory / 4 + 128 * MIB };
        self.execute(launcher, &program, limits, request.as_bytes(), None).ok()?.crash
    }
}
