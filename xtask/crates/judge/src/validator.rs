//! Asks a problem's validator whether an input is legal.

use std::sync::Arc;

use xtask_language::Program;
use xtask_model::cause::CrashKind;
use xtask_model::failure::Fault;
use xtask_process::{End, Launcher};
use xtask_workspace::Helper;

use crate::helpers::{self, LazyHelper, output_of, reason_in};
use crate::task::Task;

pub struct Validator<'a> {
    task: Arc<Task<'a>>,
    program: LazyHelper,
}

impl<'a> Validator<'a> {
    pub(crate) fn new(task: Arc<Task<'a>>) -> Self {
        Self { task, program: LazyHelper::default() }
    }

    /// `None` if the problem has no validator.
    pub fn program(&self, launcher: &mut Launcher) -> Result<Option<&Program>, Fault> {
        let problem = &self.task.problem;
        let path = || problem.helper(Helper::Validator).unwrap_or_default();
        match self.program.get(&self.task, launcher, Helper::Validator) {
            // The user cannot mend a clone's validator, and the clone's inputs are legal without it.
            Err(_) if problem.root.is_borrowed(&path()) => Ok(None),
            built => built,
        }
    }

    /// Every input is legal for a problem with no validator.
    pub fn validate(&self, launcher: &mut Launcher, input: &str) -> Result<(), Fault> {
        let Some(validator) = self.program(launcher)? else { return Ok(()) };
        let run = helpers::run(&self.task, launcher, validator, input.as_bytes())?;
        let reason = match (&run.crash, run.end) {
            (Some(crash), _) if crash.kind == CrashKind::Assertion => {
                let place = crash.place.clone().unwrap_or(validator.label());
                Some(format!("{}, at {place}", crash.message))
            }
            (None, End::Exited(1 | 3)) => reason_in(&run),
            _ => return output_of(validator, run).map(drop),
        };
        Err(Fault::IllegalInput { validator: validator.label(), reason })
    }
}
