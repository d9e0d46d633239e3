//! Explains a failure: where it crashed, whether it overflowed, and which setting would pass it.

use std::time::Duration;

use xtask_language::{Profile, Program};
use xtask_model::cause::Cause;
use xtask_model::checker::{Answer, Checker};
use xtask_model::failure::Failure;
use xtask_model::signature::Type;
use xtask_model::value::{Value, parse_values};
use xtask_process::Launcher;
use xtask_workspace::Helper;
use xtask_workspace::cases::CaseText;

use crate::evidence::Evidence;
use crate::judge::Judge;
use crate::overflow::{locate_overflow, run_in};
use crate::results::{Note, Outcome};
use crate::run::{Run, blame};
use crate::runner::Runner;
use crate::task::Task;

/// An overflow that sends a program into an endless loop comes early in the run.
const SHORT_RUN: Duration = Duration::from_millis(400);

/// A run as the reports show it, with all that helps to act on a failure.
pub fn investigate(
    judge: &Judge,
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
        // A clone's validator is slow to build, and knows no more of a case than its author did.
        let has_validator = !judge.task.problem.own_candidates(Helper::Validator).is_empty();
        if has_validator && let Err(illegal) = judge.validator.validate(launcher, &case.input) {
            failure = illegal.into();
        } else {
            notes.extend(diagnose(&judge.runner, launcher, program, case, &mut failure));
        }
    }
    if matches!(failure.cause(), Some(Cause::Mismatch(_))) {
        notes.extend(note_on_mismatch(&judge.task, program, case, &run.answer));
    }
    let evidence = Evidence::gather(case, run, failure.cause(), judge.task.comparison(program));
    Outcome { failure: Some(failure), usage, notes, evidence: Some(evidence) }
}

fn note_on_mismatch(
    task: &Task,
    program: &Program,
    case: &CaseText,
    answer: &[u8],
) -> Option<Note> {
    if task.config.interactive {
        return Some(Note::ComparedWhatInteractorWrote);
    }
    if task.has_checker() {
        return None;
    }
    let expected = case.expected.as_ref()?;
    let suits = |checker| could_suit(task, checker, program);
    let comparison = task.comparison(program);
    let setting = comparison.looser_match(&case.input, expected, answer, suits)?;
    Some(Note::WouldPass { setting, file: task.problem.config_path() })
}

/// Whether a checker could be this problem's. Advice to set any other would pass wrong answers.
fn could_suit(task: &Task, checker: Checker, program: &Program) -> bool {
    let config = &task.config;
    let is_exact = task.problem.site().compares_exactly && !config.checker.frees_order();
    if !checker.frees_order() {
        return checker != Checker::Tokens || !is_exact || config.many_answers;
    }
    // With many answers, some orders are right and others are not.
    if is_exact || config.order_matters || config.many_answers {
        return false;
    }
    if let Some(function) = program.interface.function() {
        let answer = task.answer_of(function);
        if answer == Answer::Argument || matches!(answer.type_in(function), Type::List | Type::Tree)
        {
            return false;
        }
    }
    let frees_outer = checker.frees_outer_order() && !config.checker.frees_outer_order();
    !frees_outer || !answers_are_tuples_of_lists(task)
}

/// Whether every case expects the same number of lists, so that each place has its own meaning.
fn answers_are_tuples_of_lists(task: &Task) -> bool {
    let mut lengths = Vec::new();
    for expected in task.cases.iter().filter_map(|case| case.read_expected().ok()) {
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
    runner: &Runner,
    launcher: &mut Launcher,
    program: &Program,
    case: &CaseText,
    failure: &mut Failure,
) -> Option<Note> {
    let is_own = |place: &String| place.starts_with(&program.label());
    let lacks_place = match failure.cause() {
        // The case passes alone, so running it alone again shows nothing.
        Some(Cause::KeptState { .. }) => return None,
        Some(Cause::Crash(crash)) => !crash.place.as_ref().is_some_and(is_own),
        other => matches!(other, Some(Cause::Signal(_) | Cause::StackOverflow)),
    };
    let full_time = runner.task.limits.of(program).wall_time();
    if lacks_place
        && let Some(traced) = run_in(Profile::Traced, runner, launcher, program, case, full_time)
        && let Some(crash) = traced.crash
        && crash.place.is_some()
    {
        *failure = blame(program, crash);
    }
    if matches!(failure.cause(), Some(Cause::Crash(crash)) if crash.is_silent_on_the_judge()) {
        return None;
    }
    let time = if failure.verdict().is_over_limit() { SHORT_RUN } else { full_time };
    locate_overflow(runner, launcher, program, case, time).map(Note::Overflow)
}
