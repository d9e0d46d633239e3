//! The fast way to ask a program: a process that stays alive between inputs.

use std::time::{Duration, Instant};

use xtask_judge::{Judge, helpers, start_worker};
use xtask_language::{Profile, Program};
use xtask_model::failure::Fault;
use xtask_model::limits::Limits;
use xtask_process::{Launcher, Worker};

/// Inputs that take longer than this gain nothing from a worker.
pub const WORKER_TIME: Duration = Duration::from_secs(1);

/// A longer request goes straight to a fresh process, since a worker might run out of time on it.
const LONGEST_REQUEST: usize = 1 << 20;

/// A worker's reply to one input.
#[derive(Clone, Debug, PartialEq)]
pub enum WorkerReply {
    Answer {
        answer: Vec<u8>,
        time: Duration,
    },
    /// The program raised an exception, and the worker lives on.
    Raised,
    /// The worker took too much time or memory on this input, or on another of its batch.
    OverLimit,
    /// The worker died on this input, or on another of its batch.
    Died,
}

/// A program that can run as a worker. The process starts at first use, and a clone has its own.
pub struct WorkerProgram<'a> {
    judge: &'a Judge<'a>,
    build: Program,
    worker: Option<Worker>,
}

impl Clone for WorkerProgram<'_> {
    fn clone(&self) -> Self {
        Self { judge: self.judge, build: self.build.clone(), worker: None }
    }
}

impl<'a> WorkerProgram<'a> {
    /// `None` if the program has no such build.
    pub fn of(
        judge: &'a Judge,
        launcher: &mut Launcher,
        program: &Program,
        profile: Profile,
    ) -> Option<Self> {
        let build = judge.task.engine.builder.variant(launcher, program, profile.served())?;
        Some(Self { judge, build, worker: None })
    }

    /// `timeout` is for all the requests together. Each request must also stay within `limits`.
    pub fn ask(
        &mut self,
        launcher: &Launcher,
        requests: &[impl AsRef<[u8]>],
        limits: Limits,
        timeout: Duration,
    ) -> Vec<WorkerReply> {
        let all = |served| vec![served; requests.len()];
        let started_worker = match self.worker.take() {
            Some(worker) => worker.set_reply_timeout(timeout).map(|()| worker),
            None => start_worker(launcher, &self.build, limits, timeout),
        };
        let Ok(mut worker) = started_worker else { return all(WorkerReply::Died) };
        let asked_at = Instant::now();
        let Some(replies) = worker.ask_each(requests) else {
            let was_slow = asked_at.elapsed() >= timeout.min(limits.time);
            return all(if was_slow { WorkerReply::OverLimit } else { WorkerReply::Died });
        };

        let mut served = Vec::with_capacity(replies.len());
        for reply in replies {
            served.push(match reply {
                None => WorkerReply::Raised,
                Some(reply) if reply.cpu > limits.time || reply.peak_memory > limits.memory => {
                    return all(WorkerReply::OverLimit);
                }
                Some(reply) => WorkerReply::Answer {
                    answer: self.judge.task.answer_in(&self.build, reply.answer),
                    time: reply.cpu,
                },
            });
        }
        self.worker = Some(worker);
        served
    }
}

/// A generator or a validator, with a worker if it can have one.
#[derive(Clone)]
pub struct HelperProgram<'a> {
    judge: &'a Judge<'a>,
    pub program: Program,
    kept_alive: Option<WorkerProgram<'a>>,
}

impl<'a> HelperProgram<'a> {
    pub fn new(judge: &'a Judge, launcher: &mut Launcher, program: Program) -> Self {
        let kept_alive = WorkerProgram::of(judge, launcher, &program, Profile::Judge);
        Self { judge, program, kept_alive }
    }

    /// What the program prints for each request.
    pub fn consult(
        &mut self,
        launcher: &mut Launcher,
        requests: &[impl AsRef<[u8]>],
    ) -> Vec<Result<Vec<u8>, Fault>> {
        let (judge, program) = (self.judge, self.program.clone());
        self.ask(launcher, requests, |launcher, request| {
            helpers::consult(&judge.task, launcher, &program, request.as_ref())
        })
    }

    /// What the program prints for one request. `None` if the program fails. A request that is not
    /// quick may take longer than a worker is given, so it goes straight to a fresh process.
    pub fn consult_within(
        &mut self,
        launcher: &mut Launcher,
        request: &[u8],
        time: Duration,
        is_quick: bool,
    ) -> Option<Vec<u8>> {
        if is_quick {
            match self.serve(launcher, &[request]).remove(0) {
                WorkerReply::Answer { answer, .. } => return Some(answer),
                WorkerReply::OverLimit => return None,
                WorkerReply::Raised | WorkerReply::Died => {}
            }
        }
        let limits = Limits { time, ..self.judge.task.limits.for_helpers() };
        helpers::consult_within(&self.judge.task, launcher, &self.program, limits, request).ok()
    }

    /// The worker's answers. A request that the worker does not answer goes to `ask_fresh`.
    pub fn ask<R: AsRef<[u8]>>(
        &mut self,
        launcher: &mut Launcher,
        requests: &[R],
        ask_fresh: impl Fn(&mut Launcher, &R) -> Result<Vec<u8>, Fault>,
    ) -> Vec<Result<Vec<u8>, Fault>> {
        let mut answers = Vec::with_capacity(requests.len());
        for (request, mut served) in requests.iter().zip(self.serve(launcher, requests)) {
            if served == WorkerReply::Died && requests.len() > 1 {
                served = self.serve(launcher, std::slice::from_ref(request)).remove(0);
            }
            if let WorkerReply::Answer { answer, .. } = served {
                answers.push(Ok(answer));
                continue;
            }
            let fresh = ask_fresh(launcher, request);
            // A worker that fails where a fresh process does not is of no use.
            if fresh.is_ok() && served != WorkerReply::OverLimit {
                self.kept_alive = None;
            }
            answers.push(fresh);
        }
        answers
    }

    fn serve(&mut self, launcher: &Launcher, requests: &[impl AsRef<[u8]>]) -> Vec<WorkerReply> {
        let is_long = requests.iter().any(|request| request.as_ref().len() > LONGEST_REQUEST);
        match &mut self.kept_alive {
            _ if is_long => vec![WorkerReply::OverLimit; requests.len()],
            Some(kept) if !launcher.is_past_deadline() => {
                kept.ask(launcher, requests, self.judge.task.limits.for_helpers(), WORKER_TIME)
            }
            _ => vec![WorkerReply::Died; requests.len()],
        }
    }
}
