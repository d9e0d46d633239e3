//! The program that gives the expected answers.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use xtask_judge::{Judge, as_expected};
use xtask_language::{Profile, Program};
use xtask_model::cause::Cause;
use xtask_model::limits::Limits;
use xtask_model::verdict::Verdict;
use xtask_process::Launcher;
use xtask_workspace::cases::Case;

use super::served::Served;

const LEAST_PATIENCE: Duration = Duration::from_millis(60);

/// Which of its failures only mean that it has no answer for an input.
#[derive(Clone, Copy, PartialEq)]
pub enum Excuse {
    /// The problem's own generator made the input, with the reference in mind.
    None,
    /// A brute force cannot keep up with the bounds.
    Slowness,
    /// The input is one of the largest, or may break a promise that is not modelled.
    Anything,
}

#[derive(Clone)]
pub struct Reference<'a> {
    judge: &'a Judge<'a>,
    pub served: Served<'a>,
    patience: Duration,
    /// How often any clone has been too slow. Each time, it is given less.
    timeouts: Arc<AtomicU32>,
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
        let limits = Limits { time: patience, ..judge.helper_limits() };
        let has_been_slow = std::sync::atomic::AtomicBool::new(false);
        let failures = judge.engine.pool.map(&judge.cases, |launcher, case| {
            let time = if has_been_slow.load(Relaxed) { patience / 10 } else { patience };
            let time = time + program.start_up().time;
            let cause = failure(judge, launcher, &program, Limits { time, ..limits }, case)?;
            has_been_slow.fetch_or(cause.is_exhaustion(), Relaxed);
            (!cause.is_exhaustion()).then(|| (case.name.clone(), cause))
        });
        if let Some((case, cause)) = failures.into_iter().flatten().next() {
            return Err(Cause::WrongReference {
                program: program.label(),
                case,
                cause: cause.into(),
            });
        }
        let served = Served::new(judge, launcher, program, Profile::Judge, judge.helper_limits());
        Ok(Self { judge, served, patience, timeouts: Arc::default() })
    }

    pub fn set_limits(&mut self, excuse: Excuse) {
        let shrunk = self.patience / (1 + self.timeouts.load(Relaxed).min(99)).pow(2);
        self.served.limits = match excuse {
            Excuse::None => self.judge.helper_limits(),
            _ => Limits {
                time: shrunk.max(LEAST_PATIENCE) + self.served.program.start_up().time,
                ..self.judge.helper_limits()
            },
        };
    }

    /// From its worker if it can be, and else from a fresh process.
    pub fn answer(
        &mut self,
        launcher: &mut Launcher,
        (input, request): (&str, &str),
        excuse: Excuse,
    ) -> Result<Option<String>, Cause> {
        self.set_limits(excuse);
        match self.served.ask_audited(launcher, &[input], &[request]) {
            Some(mut answers) => as_expected(answers.remove(0)).map(Some),
            None => self.fresh_answer(launcher, request, excuse).inspect(|answer| {
                if answer.is_some() {
                    self.served.blame_worker();
                }
            }),
        }
    }

    pub fn fresh_answer(
        &mut self,
        launcher: &mut Launcher,
        request: &str,
        excuse: Excuse,
    ) -> Result<Option<String>, Cause> {
        self.set_limits(excuse);
        let Served { program, limits, .. } = &self.served;
        match self.judge.consult_within(launcher, program, *limits, request.as_bytes()) {
            Ok(answer) => as_expected(answer).map(Some),
            Err(Cause::Helper { cause, .. }) if excuse != Excuse::None && cause.is_exhaustion() => {
                self.timeouts.fetch_add(u32::from(cause.verdict() == Verdict::Tle), Relaxed);
                Ok(None)
            }
            Err(Cause::Helper { .. }) if excuse == Excuse::Anything => Ok(None),
            Err(cause) => Err(cause),
        }
    }
}

/// A case that is itself at fault is `test`'s to report.
fn failure(
    judge: &Judge,
    launcher: &mut Launcher,
    program: &Program,
    limits: Limits,
    case: &Case,
) -> Option<Cause> {
    let (_, run) =
        (!case.is_unchecked()).then(|| judge.run_case(launcher, program, limits, case))?.ok()?;
    run.cause.filter(|cause| cause.verdict() != Verdict::Error)
}
