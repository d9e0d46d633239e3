//! The fast way to ask a program: a worker that stays alive between cases.
//!
//! A worker is only ever trusted to say that a case is fine, and a sample of its answers is
//! checked against fresh processes. A worker that is caught differing is not used again.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use xtask_judge::{Judge, as_expected, start_worker};
use xtask_language::{Profile, Program};
use xtask_model::cause::Cause;
use xtask_model::limits::Limits;
use xtask_model::verdict::Verdict;
use xtask_process::{Launcher, Worker};
use xtask_workspace::cases::CaseText;

/// A case that takes longer gains nothing from a worker.
const PATIENCE: Duration = Duration::from_secs(1);

/// Audits come at every doubling of the answers, less often where a process is slow to start, and
/// at most this far apart.
const MAX_AUDIT_GAP: usize = 1000;

/// A program and its limits, with a worker if it can have one. A clone starts its own worker.
pub struct Served<'a> {
    judge: &'a Judge<'a>,
    pub program: Program,
    pub limits: Limits,
    served_build: Option<Program>,
    worker: Option<Worker>,
    /// Whether the last request failed only for taking long.
    was_slow: bool,
    /// Whether its answers matter, and not only that it gave them.
    compares: bool,
    answered: usize,
    next_audit: usize,
    /// Set once any clone's worker fails an audit, after which no earlier pass can be believed.
    misled: Arc<AtomicBool>,
}

impl Clone for Served<'_> {
    fn clone(&self) -> Self {
        let (program, served_build) = (self.program.clone(), self.served_build.clone());
        Self { program, served_build, worker: None, misled: self.misled.clone(), ..*self }
    }
}

impl<'a> Served<'a> {
    pub fn new(
        judge: &'a Judge,
        launcher: &mut Launcher,
        program: Program,
        profile: Profile,
        limits: Limits,
    ) -> Self {
        let mut variant = |variant| judge.engine.builder.variant(launcher, &program, variant);
        // A language with no checked build has nothing more to find than its usual one does.
        let served_build = variant(profile.served()).or_else(|| {
            variant(profile.fresh()).is_none().then(|| variant(Profile::Judge.served()))?
        });
        Self {
            judge,
            program,
            limits,
            served_build,
            worker: None,
            was_slow: false,
            compares: profile == Profile::Judge,
            answered: 0,
            next_audit: 2,
            misled: Arc::default(),
        }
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
        let patience = PATIENCE.min(2 * limits.time);
        self.was_slow = false;
        let start = || start_worker(launcher, build, limits, patience).ok();
        let mut worker = self.worker.take().or_else(start)?;
        let started = Instant::now();
        let replies = worker.ask(requests);
        self.was_slow = started.elapsed() >= patience.min(limits.time);
        let replies = replies?;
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

    /// Like [`Self::ask_all`], and now and then compares the last answer with a fresh process's.
    pub fn ask_audited(
        &mut self,
        launcher: &mut Launcher,
        inputs: &[impl AsRef<str>],
        requests: &[impl AsRef<[u8]>],
    ) -> Option<Vec<Vec<u8>>> {
        let answers = self.ask_all(launcher, requests)?;
        self.answered += answers.len();
        if self.answered < self.next_audit {
            return Some(answers);
        }
        let is_slow_to_start = self.program.start_up().time > Duration::from_millis(100);
        let gap = if is_slow_to_start { 15 * self.answered } else { self.answered };
        self.next_audit = self.answered + gap.min(MAX_AUDIT_GAP);
        let (input, request, served) =
            (inputs.last()?.as_ref(), requests.last()?.as_ref(), answers.last()?);
        let fresh = self.judge.execute(launcher, &self.program, self.limits, request, None).ok()?;
        // A process's start counts against its time, and a worker's does not.
        if fresh.verdict() == Verdict::Tle {
            self.was_slow = true;
            return None;
        }
        // Two right answers may differ, as when they come out of a hash map.
        let agrees = fresh.cause.is_none()
            && (!self.compares
                || fresh.answer == *served
                || as_expected(served.clone()).is_ok_and(|expected| {
                    let case = CaseText { input: input.into(), expected: Some(expected) };
                    self.judge.check(launcher, &self.program, &case, &fresh.answer).is_ok()
                }));
        if !agrees {
            self.misled.store(true, Relaxed);
            self.distrust();
        }
        agrees.then_some(answers)
    }

    pub fn has_misled(&self) -> bool {
        self.misled.load(Relaxed)
    }

    /// Gives up the worker if it has misled, and says whether it had.
    pub fn recover(&mut self) -> bool {
        let had_misled = self.misled.swap(false, Relaxed);
        if had_misled {
            self.distrust();
        }
        had_misled
    }

    /// For when a fresh process has done what the worker could not.
    pub fn blame_worker(&mut self) {
        if !self.was_slow {
            self.distrust();
        }
    }

    fn distrust(&mut self) {
        (self.served_build, self.worker) = (None, None);
    }

    /// A helper's answer: from its worker, or else from a fresh process.
    pub fn consult(&mut self, launcher: &mut Launcher, request: &[u8]) -> Result<Vec<u8>, Cause> {
        match self.ask(launcher, request) {
            Some(answer) => Ok(answer),
            None => self
                .judge
                .consult(launcher, &self.program, request)
                .inspect(|_| self.blame_worker()),
        }
    }
}
