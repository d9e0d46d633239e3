//! One run of a program in a process of its own.

use std::fs;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use xtask_language::{Interface, Program};
use xtask_model::cause::{Cause, Crash};
use xtask_model::failure::{Failure, Fault};
use xtask_model::limits::{Limits, Usage};
use xtask_model::text::wording::clip;
use xtask_model::verdict::Verdict;
use xtask_process::{End, Launcher, Measurement, Side, Worker, os};
use xtask_runtime::Reply;

use crate::assess::{Allowance, Observed};

pub struct Run {
    pub end: End,
    pub usage: Usage,
    /// `None` while nothing is known to be wrong.
    pub failure: Option<Failure>,
    /// What the runtime reported, even if the cause of the failure is a limit.
    pub crash: Option<Crash>,
    pub answer: Vec<u8>,
    /// The stdout that is not part of the answer.
    pub prints: Vec<u8>,
    /// The program's stderr, without the report of a crash.
    pub stderr: String,
    /// What an interactive solution and its interactor printed.
    pub transcript: Vec<(Side, Vec<u8>)>,
}

impl Run {
    /// A run with its verdict so far, and without its answer. `printed` is the size of any output
    /// that is not in the measurement.
    pub(crate) fn assessed(
        program: &Program,
        allowance: &Allowance,
        measurement: Measurement,
        printed: usize,
    ) -> Self {
        let Measurement { end, cpu, peak_memory, silence, stdout, stderr } = measurement;
        let usage = Usage { time: cpu, memory: peak_memory };
        let printed = printed.max(stdout.len()) as u64;
        let mut stderr = String::from_utf8_lossy(&stderr).into_owned();
        if let Some(recipe) = &program.recipe {
            stderr = recipe.source.relabel(&stderr);
        }
        if let Some((reason, before)) = program.rejection(end, &stderr) {
            let checker = program.adapter_label().unwrap_or_default();
            let failure = Some(Cause::Refused { checker, reason: Some(reason) }.into());
            return Self { end, failure, stderr: before.into(), ..Self::unfinished(usage) };
        }
        let (crash, before_crash) = program.crash(end, &stderr).unzip();
        let stderr = before_crash.unwrap_or(&stderr).to_owned();
        let observed = Observed { end, usage, printed, silence, crash: crash.clone() };
        let failure = match allowance.assess(observed) {
            Some(Failure::Rejected(Cause::ExitCode(code)))
                if program.recipe.is_none() && os::is_unknown_command(code) =>
            {
                Some(Fault::CommandNotRun(clip(stderr.trim(), 200).into()).into())
            }
            Some(Failure::Rejected(Cause::Crash(crash))) => Some(blame(program, crash)),
            other => other,
        };
        Self { end, failure, crash, stderr, ..Self::unfinished(usage) }
    }

    /// A run with this usage, no output and no failure.
    pub fn unfinished(usage: Usage) -> Self {
        let (answer, prints, stderr, transcript) = Default::default();
        Self {
            end: End::Exited(0),
            usage,
            failure: None,
            crash: None,
            answer,
            prints,
            stderr,
            transcript,
        }
    }

    pub fn verdict(&self) -> Verdict {
        self.failure.as_ref().map_or(Verdict::Ac, Failure::verdict)
    }

    /// `None` for a run that passed, and for one that ended in `ERROR`.
    pub fn cause(&self) -> Option<&Cause> {
        self.failure.as_ref()?.cause()
    }
}

/// A crash is the adapter's fault if it is in the adapter's lines and in none of the solution's.
pub(crate) fn blame(program: &Program, crash: Crash) -> Failure {
    match program.faulty_adapter(&crash) {
        Some(adapter) => Fault::in_helper(adapter, Cause::Crash(crash)).into(),
        None => Cause::Crash(crash).into(),
    }
}

/// Runs a program that has no interactor. A driver's answer is its whole reply.
pub(crate) fn execute_alone(
    launcher: &mut Launcher,
    program: &Program,
    limits: Limits,
    request: &[u8],
    expected_size: Option<usize>,
) -> Result<Run> {
    let allowance = Allowance::of(program, limits, request.len(), expected_size);
    if program.interface.replies() {
        return call_driver(launcher, program, &allowance, request);
    }
    let folder = launcher.empty_work_folder()?;
    let mut invocation = program.invocation.clone();
    let stdin = match &program.interface {
        Interface::Files { input: Some(name), .. } => {
            fs::write(folder.join(name), request).context("cannot write the input file")?;
            &[]
        }
        Interface::Seeded => {
            invocation = invocation.args([&*String::from_utf8_lossy(request)]);
            &[]
        }
        _ => request,
    };
    let mut measurement = launcher.run(invocation, stdin, allowance.caps())?;
    let stdout = std::mem::take(&mut measurement.stdout);
    let printed = stdout.len();
    let (answer, prints) = match &program.interface {
        Interface::Files { output: Some(name), .. } => {
            (fs::read(folder.join(name)).unwrap_or_default(), stdout)
        }
        Interface::JsonLines => split_last_line(stdout),
        _ => (stdout, Vec::new()),
    };
    let run = Run::assessed(program, &allowance, measurement, printed.max(answer.len()));
    Ok(Run { answer, prints, ..run })
}

/// A driver writes its reply to a file, which leaves stdout to the solution's debug prints.
fn call_driver(
    launcher: &mut Launcher,
    program: &Program,
    allowance: &Allowance,
    request: &[u8],
) -> Result<Run> {
    launcher.empty_work_folder()?;
    let reply_path = launcher.scratch_path("reply")?;
    let invocation = program.invocation.clone().args([&reply_path]);
    let mut measurement = launcher.run(invocation, request, allowance.caps())?;
    let prints = std::mem::take(&mut measurement.stdout);

    let written = fs::read(reply_path).ok();
    let printed = prints.len().max(written.as_ref().map_or(0, Vec::len));
    let was_stopped =
        matches!(measurement.end, End::Stopped(_)) || printed as u64 > allowance.caps().output;
    let has_written = written.is_some();
    let reply = written.and_then(Reply::from_bytes);
    ensure!(
        reply.is_some() || !has_written || was_stopped,
        "the answer could not be written whole; check the disk and `ulimit -f`"
    );

    // Starting the language and reading the arguments are not the solution's time.
    let after_start_up = measurement.cpu.saturating_sub(program.start_up().time);
    measurement.cpu = match &reply {
        Some(reply) => reply.cpu,
        None => measurement.cpu.min(allowance.limits.time).max(after_start_up),
    };
    let mut run = Run { prints, ..Run::assessed(program, allowance, measurement, printed) };
    match reply {
        Some(reply) => run.answer = reply.answer,
        None => run.failure = run.failure.or(Some(Cause::NoAnswer.into())),
    }
    Ok(run)
}

/// Starts the served build of a program. `timeout` is how long to wait for each reply.
pub fn start_worker(
    launcher: &Launcher,
    served: &Program,
    limits: Limits,
    timeout: Duration,
) -> Result<Worker> {
    let caps = Allowance::of(served, limits.plus(served.start_up()), 0, None).caps();
    Worker::start(launcher, served.invocation.clone(), caps, timeout)
}

/// The last line that is not blank, and what came before it.
fn split_last_line(mut stdout: Vec<u8>) -> (Vec<u8>, Vec<u8>) {
    let newline = stdout.trim_ascii_end().iter().rposition(|&byte| byte == b'\n');
    (stdout.split_off(newline.map_or(0, |index| index + 1)), stdout)
}
