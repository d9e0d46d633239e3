//! The fast way to ask a program: a worker that stays alive between cases.
//!
//! A worker is only ever trusted to say that a case is fine, and a sample of its answers is
//! checked against fresh processes. A worker that is caught differing is not used again.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};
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
const SLOW_START: Duration = Duration::from_millis(100);
const SLOW_START_AUDIT_FACTOR: usize = 15;

/// How many of a worker's latest inputs are remembered, to show what state it kept.
const HISTORY: usize = 2048;

/// A program and its limits, with a worker if it can have one. A clone starts its own worker.
pub struct Served<'a> {
    judge: &'a Judge<'a>,
    pub program: Program,
    pub limits: Limits,
    /// Whether the judge, too, runs one case after another, so that a difference is a finding.
    pub must_keep_no_state: bool,
    served_build: Option<Program>,
    worker: Option<Worker>,
    /// Whether the last request failed only for taking long, or for memory that had piled up.
    was_over_limit: bool,
    /// Whether its answers matter, and not only that it gave them.
    compares: bool,
    answered: usize,
    next_audit: usize,
    history: VecDeque<String>,
    /// The history of a worker that died in a batch, until that batch has been tried again.
    fatal_history: Option<Vec<String>>,
    /// Set once any clone's worker fails an audit, after which no earlier pass can be believed.
    /// It holds that worker's history.
    misled: Arc<OnceLock<Vec<String>>>,
}

impl Clone for Served<'_> {
    fn clone(&self) -> Self {
        Self {
            program: self.program.clone(),
            served_build: self.served_build.clone(),
            worker: None,
            history: VecDeque::new(),
            fatal_history: None,
            misled: self.misled.clone(),
            ..*self
        }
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
        let mut served_build = variant(profile.served());
        // A language with no checked build has nothing more to find than its usual one does.
        if served_build.is_none() && variant(profile.fresh()).is_none() {
            served_build = variant(Profile::Judge.served());
        }
        Self {
            judge,
            program,
            limits,
            must_keep_no_state: false,
            served_build,
            worker: None,
            was_over_limit: false,
            compares: profile == Profile::Judge,
            answered: 0,
            next_audit: 2,
            history: VecDeque::new(),
            fatal_history: None,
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
        self.was_over_limit = false;
        let mut worker = match self.worker.take() {
            Some(worker) => worker,
            None => start_worker(launcher, build, limits, patience).ok()?,
        };
        let started = Instant::now();
        let replies = worker.ask(requests);
        self.was_over_limit = started.elapsed() >= patience.min(limits.time);
        let replies = replies?;
        if replies.iter().any(|reply| reply.cpu > limits.time || reply.peak_memory > limits.memory)
        {
            self.was_over_limit = true;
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
        self.remember(inputs);
        let Some(answers) = self.ask_all(launcher, requests) else {
            if inputs.len() > 1 && self.must_keep_no_state && !self.was_over_limit {
                self.fatal_history = Some(std::mem::take(&mut self.history).into());
            }
            return None;
        };
        self.answered += answers.len();
        if self.answered < self.next_audit {
            return Some(answers);
        }
        let is_slow_to_start = self.program.start_up().time > SLOW_START;
        let factor = if is_slow_to_start { SLOW_START_AUDIT_FACTOR } else { 1 };
        self.next_audit = self.answered + factor * self.answered.min(MAX_AUDIT_GAP);

        let (input, request) = (inputs.last()?.as_ref(), requests.last()?.as_ref());
        let fresh = self.judge.execute(launcher, &self.program, self.limits, request, None).ok()?;
        // A process's start counts against its time, and a worker's does not.
        if fresh.verdict() == Verdict::Tle {
            self.was_over_limit = true;
            return None;
        }
        if fresh.cause.is_none() && self.agree(launcher, input, &fresh.answer, answers.last()?) {
            return Some(answers);
        }
        self.report_misleading();
        None
    }

    /// Two right answers may differ, as when they come out of a hash map.
    fn agree(&self, launcher: &mut Launcher, input: &str, fresh: &[u8], served: &[u8]) -> bool {
        if fresh == served || !(self.compares || self.must_keep_no_state) {
            return true;
        }
        let Ok(expected) = as_expected(fresh.to_vec()) else { return false };
        let case = CaseText { input: input.into(), expected: Some(expected) };
        self.judge.check(launcher, &self.program, &case, served).is_ok()
    }

    fn remember(&mut self, inputs: &[impl AsRef<str>]) {
        if !self.must_keep_no_state {
            return;
        }
        if self.worker.is_none() {
            self.history.clear();
        }
        self.history.extend(inputs.iter().map(|input| input.as_ref().to_owned()));
        self.history.drain(..self.history.len().saturating_sub(HISTORY));
    }

    pub fn report_misleading(&mut self) {
        self.misled.get_or_init(|| self.history.iter().cloned().collect());
        self.distrust();
    }

    /// If a worker died in a batch whose inputs all pass one by one, what it kept was the cause.
    pub fn finish_batch(&mut self, all_passed: bool) {
        if let Some(history) = self.fatal_history.take()
            && all_passed
        {
            self.history = history.into();
            self.report_misleading();
        }
    }

    pub fn has_misled(&self) -> bool {
        self.misled.get().is_some()
    }

    /// If a worker has misled, gives up workers and returns the latest inputs that it had.
    pub fn recover(&mut self) -> Option<Vec<String>> {
        let history = self.misled.get()?.clone();
        self.misled = Arc::default();
        self.distrust();
        Some(history)
    }

    /// For when a fresh process has done what the worker could not.
    pub fn blame_worker(&mut self) {
        if self.was_over_limit || !self.has_worker() {
            return;
        }
        if self.must_keep_no_state { self.report_misleading() } else { self.distrust() }
    }

    fn distrust(&mut self) {
        (self.served_build, self.worker) = (None, None);
    }

    /// A helper's answer: from its worker, or else from a fresh process.
    pub fn consult(&mut self, launcher: &mut Launcher, request: &[u8]) -> Result<Vec<u8>, Cause> {
        if let Some(answer) = self.ask(launcher, request) {
            return Ok(answer);
        }
        let answer = self.judge.consult(launcher, &self.program, request)?;
        self.blame_worker();
        Ok(answer)
    }
}
