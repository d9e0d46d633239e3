//! Runs a case again in a build that says more: one with overflow checks, or with backtraces.

use std::time::Duration;

use xtask_language::{Profile, Program, classify_subtraction};
use xtask_model::cause::Crash;
use xtask_model::limits::{Limits, MIB};
use xtask_process::Launcher;
use xtask_workspace::cases::CaseText;

use crate::run::Run;
use crate::runner::Runner;

/// The memory that checks and backtraces may take, besides a quarter more than the limit.
const CHECKS_MEMORY: u64 = 128 * MIB;

/// What a build that stops at an overflow did on an input.
#[derive(Clone, Debug, PartialEq)]
pub enum Overflow {
    None,
    /// The build ran out of time or memory before its end.
    Unfinished,
    Found(Crash),
}

/// Looks for an overflow or undefined behaviour, which the judge's build lets pass. The crash may
/// lack its place, which can be slow to find.
pub fn look_for_overflow(
    runner: &Runner,
    launcher: &mut Launcher,
    program: &Program,
    case: &CaseText,
) -> Overflow {
    let time = runner.task.limits.of(program).wall_time();
    match run_in(Profile::Checked, runner, launcher, program, case, time) {
        Some(Run { crash: Some(crash), .. }) if crash.is_silent_on_the_judge() => {
            Overflow::Found(crash)
        }
        Some(run) if run.verdict().is_over_limit() => Overflow::Unfinished,
        _ => Overflow::None,
    }
}

/// Like [`look_for_overflow`], but each run gets only `time`, and the place is looked for too.
pub fn locate_overflow(
    runner: &Runner,
    launcher: &mut Launcher,
    program: &Program,
    case: &CaseText,
    time: Duration,
) -> Option<Crash> {
    let mut overflow_in = |profile| {
        let run = run_in(profile, runner, launcher, program, case, time)?;
        run.crash.filter(Crash::is_silent_on_the_judge)
    };
    let found = overflow_in(Profile::Checked)?;
    if found.place.is_some() { Some(found) } else { overflow_in(Profile::Traced).or(Some(found)) }
}

/// `None` if the program has no such build.
pub fn run_in(
    profile: Profile,
    runner: &Runner,
    launcher: &mut Launcher,
    program: &Program,
    case: &CaseText,
    time: Duration,
) -> Option<Run> {
    let builder = &runner.task.engine.builder;
    let program = builder.variant(launcher, program, profile.fresh())?;
    let request = program.interface.request(&case.input).ok()?;
    let memory = runner.task.limits.of(&program).memory;
    let limits = Limits { time, memory: memory + memory / 4 + CHECKS_MEMORY };
    let expected = case.expected.as_deref();
    let mut run = runner.execute(launcher, &program, limits, request.as_bytes(), expected).ok()?;
    if let Some(crash) = &mut run.crash {
        classify_subtraction(builder, launcher, program.recipe.as_ref()?, crash);
    }
    Some(run)
}
