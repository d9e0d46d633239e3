//! The program that gives the expected answers.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use xtask_judge::{Judge, as_expected};
use xtask_language::{Profile, Program};
use xtask_model::cause::Cause;
use xtask_model::limits::Limits;
use xtask_model::verdict::Verdict;
use xtask_process::Launcher;
use xtask_workspace::cases::Case;

use crate::served::Served;

const LEAST_PATIENCE: Duration = Duration::from_millis(60);

pub enum Reply {
    Answer(String),
    /// It ran out of time, memory or stack, as a brute force may.
    Exhausted(Cause),
    Crashed(Cause),
}

#[derive(Clone)]
pub struct Reference<'a> {
    judge: &'a Judge<'a>,
    pub served: Served<'a>,
    patience: Duration,
    /// How often any clone has been too slow. Each time, it is given less.
    timeouts: Arc<AtomicU32>,
    /// Whether one of the problem's cases expects `null`, or no output.
    may_answer_nothing: bool,
}

impl<'a> Reference<'a> {
    /// Fails if it is wrong on a case, so that it never writes a wrong expected answer.
    pub fn open(
        judge: &'a Judge,
        launcher: &mut Launcher,
        path: &Path,
        patience: Duration,
    ) -> Result<Self, Cause> {
        let program = judge.reference(launcher, path)?;
        check_on_cases(judge, &program, patience)?;
        let expects_nothing = |case: &Case| {
            case.read().is_ok_and(|text| text.expected.as_deref().is_some_and(is_nothing))
        };
        Ok(Self {
            judge,
            served: Served::new(judge, launcher, program, Profile::Judge, judge.helper_limits()),
            patience,
            timeouts: Arc::default(),
            may_answer_nothing: judge.cases.iter().any(expects_nothing),
        })
    }

    /// Forgets how often it was too slow, for inputs of another size.
    pub fn renew_patience(&mut self) {
        self.timeouts = Arc::default();
    }

    /// Whether an answer is no answer at all, as when a loop that should return falls through.
    pub fn gave_nothing(&self, answer: &str) -> bool {
        !self.may_answer_nothing && is_nothing(answer)
    }

    pub fn update_limits(&mut self) {
        let shrunk = self.patience / (1 + self.timeouts.load(Relaxed).min(99)).pow(2);
        let time = shrunk.max(LEAST_PATIENCE) + self.served.program.start_up().time;
        self.served.limits = Limits { time, ..self.judge.helper_limits() };
    }

    /// From its worker if it can be, and else from a fresh process.
    pub fn reply(
        &mut self,
        launcher: &mut Launcher,
        input: &str,
        request: &str,
    ) -> Result<Reply, Cause> {
        self.update_limits();
        if let Some(mut answers) = self.served.ask_audited(launcher, &[input], &[request]) {
            return Ok(Reply::Answer(as_expected(answers.remove(0))?));
        }
        let reply = self.fresh_reply(launcher, request)?;
        if matches!(reply, Reply::Answer(_)) {
            self.served.blame_worker();
        }
        Ok(reply)
    }

    /// From a fresh process that gets all the time there is, to confirm what the worker said.
    pub fn patient_answer(&self, launcher: &mut Launcher, request: &str) -> Option<String> {
        let answer = self.judge.consult(launcher, &self.served.program, request.as_bytes());
        as_expected(answer.ok()?).ok()
    }

    pub fn fresh_reply(&mut self, launcher: &mut Launcher, request: &str) -> Result<Reply, Cause> {
        self.update_limits();
        let Served { program, limits, .. } = &self.served;
        let failure =
            match self.judge.consult_within(launcher, program, *limits, request.as_bytes()) {
                Ok(answer) => return Ok(Reply::Answer(as_expected(answer)?)),
                Err(failure) => failure,
            };
        let Cause::Helper { cause, .. } = &failure else { return Err(failure) };
        if cause.verdict() == Verdict::Tle {
            self.timeouts.fetch_add(1, Relaxed);
        }
        Ok(if cause.is_exhaustion() { Reply::Exhausted(failure) } else { Reply::Crashed(failure) })
    }
}

fn is_nothing(answer: &str) -> bool {
    matches!(answer.trim(), "" | "null")
}

/// Being too slow for a case is allowed. A case that is itself at fault is `test`'s to report.
fn check_on_cases(judge: &Judge, program: &Program, patience: Duration) -> Result<(), Cause> {
    let has_been_slow = AtomicBool::new(false);
    let failures = judge.engine.pool.map(&judge.cases, |launcher, case| {
        if case.is_unchecked() {
            return None;
        }
        let time = if has_been_slow.load(Relaxed) { patience / 10 } else { patience };
        let limits = Limits { time: time + program.start_up().time, ..judge.helper_limits() };
        let (_, run) = judge.run_case(launcher, program, limits, case).ok()?;
        let cause = run.cause?;
        if cause.is_exhaustion() {
            has_been_slow.store(true, Relaxed);
        }
        if cause.is_exhaustion() || cause.verdict() == Verdict::Error {
            return None;
        }
        let (program, case) = (program.label(), case.name.clone());
        Some(Cause::WrongReference { program, case, cause: cause.into() })
    });
    match failures.into_iter().flatten().next() {
        Some(wrong) => Err(wrong),
        None => Ok(()),
    }
}
