//! Explains a failure, if need be by running it again in a build that says more.

use std::time::Duration;

use xtask_language::{Profile, Program, classify_subtraction};
use xtask_model::cause::{Cause, Crash};
use xtask_model::checker::{Answer, Checker};
use xtask_model::failure::{Failure, Fault};
use xtask_model::limits::{Limits, MIB};
use xtask_model::signature::Type;
use xtask_model::value::{Value, parse_values};
use xtask_process::Launcher;
use xtask_workspace::Helper;
use xtask_workspace::cases::CaseText;

use crate::evidence::Evidence;
use crate::run::blame;
use crate::{Judge, Note, Outcome, Run};

/// An overflow that sends a program into an endless loop comes early in the run.
const GLANCE: Duration = Duration::from_millis(400);

/// What checks and backtraces may take, besides a quarter more than the limit.
const CHECKS_MEMORY: u64 = 128 * MIB;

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
        let Some(mut failure) = run.failure.clone() else {
            return Outcome { usage, evidence: Evidence::of_pass(run), ..Outcome::default() };
        };
        let mut notes = Vec::new();
        if let Failure::Rejected(_) = failure {
            match self.validate_with_own(launcher, &case.input) {
                Ok(()) => notes.extend(self.diagnose(launcher, program, case, &mut failure)),
                Err(illegal) => failure = illegal.into(),
            }
        }
        if matches!(failure.cause(), Some(Cause::Mismatch(_))) {
            notes.extend(self.note_on_mismatch(program, case, &run.answer));
        }
        let evidence = Evidence::gather(case, run, failure.cause(), self.comparison(program));
        Outcome { failure: Some(failure), usage, notes, evidence: Some(evidence) }
    }

    /// The clone's validator is slow to build, and knows no more of a case than its author did.
    fn validate_with_own(&self, launcher: &mut Launcher, input: &str) -> Result<(), Fault> {
        if self.problem.own_candidates(Helper::Validator).is_empty() {
            return Ok(());
        }
        self.validate(launcher, input)
    }

    fn note_on_mismatch(&self, program: &Program, case: &CaseText, answer: &[u8]) -> Option<Note> {
        if self.config.interactive {
            return Some(Note::ComparedWhatInteractorWrote);
        }
        if self.has_checker() {
            return None;
        }
        let expected = case.expected.as_ref()?;
        let could_suit = |checker| self.could_suit(checker, program);
        let comparison = self.comparison(program);
        let setting = comparison.looser_match(&case.input, expected, answer, could_suit)?;
        Some(Note::WouldPass { setting, file: self.problem.config_path() })
    }

    /// Whether a checker could be this problem's. Advice to set any other would pass wrong answers.
    fn could_suit(&self, checker: Checker, program: &Program) -> bool {
        let config = &self.config;
        let is_exact = self.problem.site().compares_exactly && !config.checker.frees_order();
        if !checker.frees_order() {
            return checker != Checker::Tokens || !is_exact || config.many_answers;
        }
        // With many answers, some orders are right and others are not.
        if is_exact || config.order_matters || config.many_answers {
            return false;
        }
        if let Some(function) = program.interface.function() {
            let answer = self.answer_of(function);
            if answer == Answer::Argument
                || matches!(answer.type_in(function), Type::List | Type::Tree)
            {
                return false;
            }
        }
        let frees_outer = checker.frees_outer_order() && !config.checker.frees_outer_order();
        !frees_outer || !self.answers_are_tuples_of_lists()
    }

    /// Whether every case expects the same number of lists, so that each place has its own meaning.
    fn answers_are_tuples_of_lists(&self) -> bool {
        let mut lengths = Vec::new();
        for expected in self.cases.iter().filter_map(|case| case.read_expected().ok()) {
            match parse_values(&expected).as_deref() {
                Ok([Value::List(items)]) if items.iter().all(|item| item.as_list().is_some()) => {
                    lengths.push(items.len());
                }
                _ => return false,
            }
        }
        lengths.len() > 1 && lengths.iter().all(|length| *length == lengths[0])
    }

    /// Moves a crash inside a library to the user's line, and looks for an overflow behind any
    /// failure. The verdict stays as it is.
    pub fn diagnose(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        case: &CaseText,
        failure: &mut Failure,
    ) -> Option<Note> {
        let is_own = |place: &String| place.starts_with(&program.label());
        let lacks_place = match failure.cause() {
            // It passes alone, so running it alone again shows nothing.
            Some(Cause::KeptState { .. }) => return None,
            Some(Cause::Crash(crash)) => !crash.place.as_ref().is_some_and(is_own),
            other => matches!(other, Some(Cause::Signal(_) | Cause::StackOverflow)),
        };
        let in_full = self.limits_of(program).wall_time();
        if lacks_place
            && let Some(crash) = self.crash_in(Profile::Traced, launcher, program, case, in_full)
            && crash.place.is_some()
        {
            *failure = blame(program, crash);
        }
        if matches!(failure.cause(), Some(Cause::Crash(crash)) if crash.is_silent_on_the_judge()) {
            return None;
        }
        let time = if failure.verdict().is_over_limit() { GLANCE } else { in_full };
        self.find_overflow(launcher, program, case, time).map(Note::Overflow)
    }

    /// Where a case makes an integer overflow within `time`, or does what is undefined, which the
    /// judge's build lets pass.
    pub(crate) fn find_overflow(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        case: &CaseText,
        time: Duration,
    ) -> Option<Crash> {
        let found = self.crash_in(Profile::Checked, launcher, program, case, time)?;
        if !found.is_silent_on_the_judge() {
            return None;
        }
        if found.place.is_none()
            && let Some(traced) = self.crash_in(Profile::Traced, launcher, program, case, time)
            && traced.is_silent_on_the_judge()
        {
            return Some(traced);
        }
        Some(found)
    }

    /// The same for a run that passed. The crash may lack its place, which can be slow to find.
    pub(crate) fn look_for_silent_fault(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        case: &CaseText,
        run: &mut Run,
    ) {
        let time = self.limits_of(program).wall_time();
        let Some(checked) = self.run_in(Profile::Checked, launcher, program, case, time) else {
            return;
        };
        run.is_partly_checked = checked.verdict().is_over_limit();
        run.failure = checked
            .crash
            .filter(Crash::is_silent_on_the_judge)
            .map(|crash| Cause::Crash(crash).into());
    }

    fn crash_in(
        &self,
        profile: Profile,
        launcher: &mut Launcher,
        program: &Program,
        case: &CaseText,
        time: Duration,
    ) -> Option<Crash> {
        self.run_in(profile, launcher, program, case, time)?.crash
    }

    /// `None` if the program has no such build.
    fn run_in(
        &self,
        profile: Profile,
        launcher: &mut Launcher,
        program: &Program,
        case: &CaseText,
        time: Duration,
    ) -> Option<Run> {
        let builder = &self.engine.builder;
        let program = builder.variant(launcher, program, profile.fresh())?;
        let request = program.interface.request(&case.input).ok()?;
        let memory = self.limits_of(&program).memory;
        let limits = Limits { time, memory: memory + memory / 4 + CHECKS_MEMORY };
        let expected = case.expected.as_deref();
        let mut run =
            self.execute_case(launcher, &program, limits, request.as_bytes(), expected).ok()?;
        if let Some(crash) = &mut run.crash {
            classify_subtraction(builder, launcher, program.recipe.as_ref()?, crash);
        }
        Some(run)
    }
}
