//! The fast way to ask a program: a worker that stays alive between cases.
//!
//! A worker is only ever trusted to say that a case is fine. Anything else is tried again in a
//! fresh process, and a worker that is caught raising a false alarm is not used again.

use std::time::Duration;

use crate::judge::{Judge, start_worker};
use crate::language::{Profile, Program};
use crate::model::cause::Cause;
use crate::model::limits::Limits;
use crate::process::{Launcher, Worker};

/// A case that takes longer gains nothing from a worker.
const PATIENCE: Duration = Duration::from_secs(1);

/// A program and its limits, with a worker if it can have one. A clone starts its own worker.
pub struct Served<'a> {
    judge: &'a Judge<'a>,
    pub program: Program,
    pub limits: Limits,
    served_build: Option<Program>,
    worker: Option<Worker>,
}

impl Clone for Served<'_> {
    fn clone(&self) -> Self {
        let (program, served_build) = (self.program.clone(), self.served_build.clone());
        Self { program, served_build, worker: None, ..*self }
    }
}

impl<'a> Served<'a> {
    pub fn new(
        judge: &'a Judge,
        launcher: &mut Launcher,
        program: Program,
        limits: Limits,
    ) -> Self {
        let served_build =
            judge.engine.builder.variant(launcher, &program, Profile::Judge.served());
        Self { judge, program, limits, served_build, worker: None }
    }

    pub fn has_worker(&self) -> bool {
        self.served_build.is_some()
    }

    /// The worker's answers, or `None` if there is no worker or anything went amiss.
    pub fn ask_all(
        &mut self,
        launcher: &Launcher,
        requests: &[impl AsRef<[u8]>],
    ) -> Option<Vec<Vec<u8>>> {
        let (build, limits) = (self.served_build.as_ref()?, self.limits);
        let start = || start_worker(launcher, build, limits, PATIENCE).ok();
        let mut worker = self.worker.take().or_else(start)?;
        let replies = worker.ask(requests)?;
        if replies.iter().any(|reply| reply.cpu > limits.time || reply.peak_memory > limits.memory)
        {
            return None;
        }
        self.worker = Some(worker);
        Some(replies.into_iter().map(|reply| self.judge.answer_in(build, reply.answer)).collect())
    }

    pub fn ask(&mut self, launcher: &Launcher, request: &[u8]) -> Option<Vec<u8>> {
        self.ask_all(launcher, &[request])?.pop()
    }

    pub fn distrust(&mut self) {
        (self.served_build, self.worker) = (None, None);
    }

    /// A helper's answer: from its worker, or else from a fresh process.
    pub fn consult(&mut self, launcher: &mut Launcher, request: &[u8]) -> Result<Vec<u8>, Cause> {
        match self.ask(launcher, request) {
            Some(answer) => Ok(answer),
            None => {
                self.judge.consult(launcher, &self.program, request).inspect(|_| self.distrust())
            }
        }
    }
}
