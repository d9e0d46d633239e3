//! Joins the parts that judge one problem.

use std::sync::Arc;

use anyhow::Context;
use xtask_language::Program;
use xtask_model::cause::Cause;
use xtask_model::failure::Fault;
use xtask_model::limits::Limits;
use xtask_model::text::wording::shown;
use xtask_process::Launcher;
use xtask_workspace::cases::{Case, CaseText};

use crate::check::AnswerChecker;
use crate::overflow::{Overflow, look_for_overflow};
use crate::run::Run;
use crate::runner::Runner;
use crate::task::Task;
use crate::validator::Validator;

/// The judge of one problem. Each part builds its helper program at the first use.
pub struct Judge<'a> {
    pub task: Arc<Task<'a>>,
    pub runner: Runner<'a>,
    pub checker: AnswerChecker<'a>,
    pub validator: Validator<'a>,
}

impl<'a> Judge<'a> {
    pub fn new(task: Task<'a>) -> Self {
        let task = Arc::new(task);
        Self {
            runner: Runner::new(task.clone()),
            checker: AnswerChecker::new(task.clone()),
            validator: Validator::new(task.clone()),
            task,
        }
    }

    /// Runs a program on a case and checks its answer. With no answer to check, an overflow counts
    /// as a crash. `Err` means that the program was not run.
    pub fn run_case(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        limits: Limits,
        case: &Case,
    ) -> Result<(CaseText, Run), Fault> {
        let text = self.task.read_case(program, case)?;
        let (input_path, expected) = (case.input_path()?, text.expected.as_deref());
        let request = program.interface.request(&text.input).with_context(|| shown(input_path))?;
        let mut run =
            self.runner.execute(launcher, program, limits, request.as_bytes(), expected)?;
        drop(request);
        if run.failure.is_some() {
            return Ok((text, run));
        }
        if expected.is_some() || self.task.config.interactive {
            run.failure = self.checker.check(launcher, program, &text, &run.answer).err();
        } else if let Overflow::Found(crash) =
            look_for_overflow(&self.runner, launcher, program, &text)
        {
            run.failure = Some(Cause::Crash(crash).into());
        }
        Ok((text, run))
    }
}
