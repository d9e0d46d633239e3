//! Runs cases one after another in one process, as LeetCode does.
//!
//! A global, a static or a class attribute then carries over from case to case. Only a wrong
//! answer counts, so a cache that does no harm is not noticed.

use std::borrow::Borrow;
use std::time::Duration;

use xtask_language::{BuildError, Profile, Program};
use xtask_model::cause::{Cause, Earlier};
use xtask_model::failure::{Failure, Fault};
use xtask_model::limits::{MIB, Usage};
use xtask_process::Launcher;
use xtask_workspace::cases::{Case, CaseText};

use crate::assess::Allowance;
use crate::judge::Judge;
use crate::run::{Run, start_worker};

/// How many earlier cases are each tried alone, to find one that is enough to spoil a later one.
const SUSPECTS: usize = 6;

/// The memory that earlier cases may leave in use. A case's own memory is judged in a fresh process.
const LEFT_BEHIND: u64 = 512 * MIB;

/// A case that passes alone, and fails after others.
pub struct KeptState {
    /// The index of the case that fails.
    pub case: usize,
    /// The indices of the cases that must run first.
    pub after: Vec<usize>,
    /// The run has no failure if the case gave no answer.
    run: Run,
}

impl KeptState {
    /// The failed run. `after` is how a report is to name the cases in [`Self::after`].
    pub fn into_run(self, after: Earlier) -> Run {
        let cause = Cause::KeptState { after, cause: self.run.cause().cloned().map(Box::new) };
        Run { failure: Some(cause.into()), ..self.run }
    }
}

/// A quick test that does not wait for a slow case, so `false` proves nothing.
pub(crate) fn passes_in_one_process(
    judge: &Judge,
    launcher: &mut Launcher,
    program: &Program,
    cases: &[&Case],
) -> bool {
    let timeout = judge.task.limits.of(program).time;
    let texts = cases.iter().flat_map(|case| case.read());
    matches!(first_failure(judge, launcher, program, texts, timeout), Ok(None))
}

/// The first of the cases that fails only because others ran before it. The caller knows that
/// each passes in a fresh process. `Err` if the cases cannot be run in one process.
pub fn find_kept_state(
    judge: &Judge,
    launcher: &mut Launcher,
    program: &Program,
    cases: &[CaseText],
) -> Result<Option<KeptState>, BuildError> {
    let timeout = judge.task.limits.of(program).wall_time();
    let mut run = |indices: &[usize]| {
        let chosen = indices.iter().map(|&index| &cases[index]);
        first_failure(judge, launcher, program, chosen, timeout)
    };
    let all: Vec<_> = (0..cases.len()).collect();
    let Some((case, _)) = run(&all)? else { return Ok(None) };
    if case == 0 || run(&[case])?.is_some() {
        let why = "a case that passed in a process of its own failed as the first in a shared one";
        return Err(Fault::Setup(why.into()).into());
    }
    // A failure that does not come again is blamed on the machine, which may be too busy.
    let suspects = (0..case).rev().take(SUSPECTS).map(|earlier| vec![earlier]);
    for after in suspects.chain([all[..case].to_vec()]) {
        if let Some((position, run)) = run(&[&after[..], &[case]].concat())?
            && position == after.len()
        {
            return Ok(Some(KeptState { case, after, run }));
        }
    }
    Ok(None)
}

/// Runs the cases in one process, and gives the position and the run of the first that fails.
/// Each case gets `timeout`, and the time that its driver needs.
fn first_failure(
    judge: &Judge,
    launcher: &mut Launcher,
    program: &Program,
    cases: impl Iterator<Item = impl Borrow<CaseText>>,
    timeout: Duration,
) -> Result<Option<(usize, Run)>, BuildError> {
    let served =
        judge.task.engine.builder.try_variant(launcher, program, Profile::Judge.served())?;
    let served = served.ok_or(Fault::Setup("it cannot be called more than once".into()))?;
    let mut limits = judge.task.limits.of(program);
    limits.memory += LEFT_BEHIND;
    let mut worker = start_worker(launcher, &served, limits, timeout)?;

    for (position, case) in cases.enumerate() {
        let case = case.borrow();
        let request = program.interface.request(&case.input)?;
        let expected_size = case.expected.as_ref().map(String::len);
        let allowance = Allowance::of(program, limits, request.len(), expected_size);
        worker.set_reply_timeout(timeout + allowance.driver_time)?;
        let reply = worker.ask(&[request.as_bytes()]).and_then(|mut replies| replies.pop());
        let Some(reply) = reply else {
            return Ok(Some((position, Run::unfinished(Usage::default()))));
        };
        let mut run = Run::unfinished(Usage { time: reply.cpu, memory: reply.peak_memory });
        run.answer = judge.task.answer_in(program, reply.answer);
        match judge.checker.check(launcher, program, case, &run.answer) {
            Ok(()) => {}
            Err(Failure::Fault(fault)) => return Err(fault.into()),
            Err(rejection) => {
                run.failure = Some(rejection);
                return Ok(Some((position, run)));
            }
        }
    }
    Ok(None)
}
