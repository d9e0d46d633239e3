//! The fast way to ask a program: a worker that stays alive between cases.
//!
//! A worker is only ever trusted to say that a case is fine. Anything else is tried again in a
//! fresh process, and a worker that is caught raising a false alarm is not used again.

use std::time::Duration;

use crate::judge::{Engine, Program};
use crate::process::{Launcher, Worker};

/// A case that takes longer gains nothing from a worker.
const PATIENCE: Duration = Duration::from_secs(1);

/// A program, and its form that can loop.
pub struct Actor {
    pub program: Program,
    looping: Option<Program>,
}

impl Actor {
    pub fn new(program: Program, engine: &Engine, launcher: &mut Launcher) -> Self {
        Self { looping: program.looping(engine, launcher), program }
    }

    pub fn can_loop(&self) -> bool {
        self.looping.is_some()
    }
}

pub struct Runner<'a> {
    pub program: &'a Program,
    looping: Option<&'a Program>,
    worker: Option<Worker>,
}

impl<'a> Runner<'a> {
    pub fn new(actor: &'a Actor) -> Self {
        Self { program: &actor.program, looping: actor.looping.as_ref(), worker: None }
    }

    pub fn can_loop(&self) -> bool {
        self.looping.is_some()
    }

    /// The worker's answers, or `None` if there is no worker or anything went amiss.
    pub fn ask_all(
        &mut self,
        launcher: &Launcher,
        requests: &[impl AsRef<[u8]>],
    ) -> Option<Vec<Vec<u8>>> {
        let (looping, limits) = (self.looping?, self.program.limits);
        let mut worker =
            self.worker.take().or_else(|| looping.start_worker(launcher, PATIENCE).ok())?;
        let replies = worker.ask(requests)?;
        if replies.iter().any(|reply| reply.cpu > limits.time || reply.peak_memory > limits.memory)
        {
            return None;
        }
        self.worker = Some(worker);
        Some(
            replies.into_iter().map(|reply| self.program.convention.select(reply.answer)).collect(),
        )
    }

    pub fn ask(&mut self, launcher: &Launcher, request: &[u8]) -> Option<Vec<u8>> {
        self.ask_all(launcher, &[request])?.pop()
    }

    pub fn distrust(&mut self) {
        (self.looping, self.worker) = (None, None);
    }

    /// The worker's answer, or else what `fresh` gives.
    pub fn ask_or<E>(
        &mut self,
        launcher: &mut Launcher,
        request: &[u8],
        fresh: impl FnOnce(&Program, &mut Launcher) -> Result<Vec<u8>, E>,
    ) -> Result<Vec<u8>, E> {
        match self.ask(launcher, request) {
            Some(answer) => Ok(answer),
            None => fresh(self.program, launcher).inspect(|_| self.distrust()),
        }
    }
}
