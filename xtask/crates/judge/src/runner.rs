//! Builds and runs a solution to one problem, with its interactor if it has one.

use std::sync::Arc;

use xtask_language::{BuildError, Interface, Program};
use xtask_model::cause::Cause;
use xtask_model::failure::{Failure, Fault};
use xtask_model::limits::{Limits, Usage};
use xtask_model::text::wording::tool;
use xtask_process::{Conversation, End, Launcher, converse};
use xtask_workspace::Helper;

use crate::assess::Allowance;
use crate::build::{self, Submission};
use crate::helpers::{LazyHelper, output_of, reason_in};
use crate::run::{Run, execute_alone};
use crate::task::Task;

pub struct Runner<'a> {
    pub(crate) task: Arc<Task<'a>>,
    interactor: LazyHelper,
}

impl<'a> Runner<'a> {
    pub(crate) fn new(task: Arc<Task<'a>>) -> Self {
        Self { task, interactor: LazyHelper::default() }
    }

    pub fn build(
        &self,
        launcher: &mut Launcher,
        submission: &Submission,
    ) -> Result<Program, BuildError> {
        let task = &self.task;
        let mut program = match submission {
            Submission::Solution => {
                build::source(task, launcher, Submission::solution_of(&task.problem)?)?
            }
            Submission::Source(source) => build::source(task, launcher, source.clone())?,
            Submission::Command(line) => build::command(task, line)?,
        };
        if task.config.interactive {
            self.interactor(launcher)?;
            program.interface = Interface::Interactive;
        }
        Ok(program)
    }

    /// Runs a program, and does not check its answer. The expected output goes to the interactor,
    /// or else sets how much the program may print.
    pub fn execute(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        limits: Limits,
        request: &[u8],
        expected: Option<&str>,
    ) -> Result<Run, Fault> {
        if let Interface::Interactive = program.interface {
            return self.interact(launcher, program, limits, request, expected);
        }
        let mut run = execute_alone(launcher, program, limits, request, expected.map(str::len))?;
        if !run.answer.is_empty() {
            run.answer = self.task.answer_in(program, run.answer);
        }
        Ok(run)
    }

    pub(crate) fn interactor(&self, launcher: &mut Launcher) -> Result<&Program, Fault> {
        self.interactor.get(&self.task, launcher, Helper::Interactor)?.ok_or_else(|| {
            let new = format!("{} new {} --helper interactor", tool(), self.task.problem.name);
            Fault::Setup(format!(
                "the problem is interactive, and has no interactor; `{new}` writes one"
            ))
        })
    }

    /// The run's answer is the file that the interactor wrote, which a checker may read.
    fn interact(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        limits: Limits,
        input: &[u8],
        expected: Option<&str>,
    ) -> Result<Run, Fault> {
        let interactor = self.interactor(launcher)?;
        let written = launcher.scratch_file("written", b"")?;
        let mut files = vec![launcher.scratch_file("input", input)?, written.clone()];
        if let Some(expected) = expected {
            files.push(launcher.scratch_file("expected", expected.as_bytes())?);
        }
        let own = Allowance::of(program, limits, 0, None);
        let mut others = Allowance::of(interactor, self.task.limits.for_helpers(), 0, None);
        others.limits.time += limits.time;
        let programs = [
            (program.invocation.clone(), own.caps()),
            (interactor.invocation.clone().args(&files), others.caps()),
        ];
        let Conversation { solution, interactor: judging, solution_left_first, transcript } =
            converse(launcher, programs)?;

        let judging = Run::assessed(interactor, &others, judging, 0);
        let mut run = match solution {
            Some(solution) => Run::assessed(program, &own, solution, 0),
            None => Run::unfinished(Usage::default()),
        };
        if let Some(&Cause::Waiting { wall, .. }) = run.cause() {
            run.failure = Some(Cause::Stalled { wall }.into());
        }
        // An interactor that is cut off may reject or crash, but it may not run on.
        let is_only_cut_off =
            solution_left_first && run.failure.is_some() && !matches!(judging.end, End::Stopped(_));
        if !is_only_cut_off {
            let failure = if matches!(judging.end, End::Exited(1 | 2)) && judging.crash.is_none() {
                Some(
                    Cause::Refused { checker: interactor.label(), reason: reason_in(&judging) }
                        .into(),
                )
            } else {
                output_of(interactor, judging).err().map(Failure::Fault)
            };
            run.failure = failure.or(run.failure);
        }
        Ok(Run { answer: std::fs::read(written).unwrap_or_default(), transcript, ..run })
    }
}
