//! One run of a program in a process of its own.

use std::fs;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use xtask_language::{Interface, Program};
use xtask_model::cause::{Cause, Crash};
use xtask_model::limits::{Limits, Usage};
use xtask_model::text::wording::clip;
use xtask_model::verdict::Verdict;
use xtask_process::{End, Launcher, Measurement, Side, Worker};
use xtask_runtime::Reply;

use super::Judge;
use super::assess::{Allowance, Conduct};

pub struct Run {
    pub end: End,
    pub usage: Usage,
    /// `None` while nothing is known to be wrong.
    pub cause: Option<Cause>,
    /// What the runtime reported, even if a limit outranks it as the cause.
    pub crash: Option<Crash>,
    pub answer: Vec<u8>,
    /// The stdout that is no part of the answer.
    pub prints: Vec<u8>,
    /// Without the report of a crash.
    pub stderr: String,
    /// What an interactive solution and its interactor printed.
    pub transcript: Vec<(Side, Vec<u8>)>,
}

impl Run {
    /// All but the answer. `printed` counts any output that is not in the measurement.
    pub(super) fn assessed(
        program: &Program,
        allowance: &Allowance,
        measurement: Measurement,
        printed: usize,
    ) -> Self {
        let Measurement { end, cpu, peak_memory, silence, stdout, stderr } = measurement;
        let (usage, printed) =
            (Usage { time: cpu, memory: peak_memory }, printed.max(stdout.len()) as u64);
        let mut stderr = String::from_utf8_lossy(&stderr).into_owned();
        if let Some(recipe) = &program.recipe {
            stderr = recipe.source.relabel(&stderr);
        }
        let (crash, before_crash) = program.crash(end, &stderr).unzip();
        let stderr = before_crash.unwrap_or(&stderr).to_owned();
        let cause = match allowance.assess(Conduct {
            end,
            usage,
            printed,
            silence,
            crash: crash.clone(),
        }) {
            Some(Cause::ExitCode(126 | 127)) if program.recipe.is_none() => {
                Some(Cause::CommandNotRun(clip(stderr.trim(), 200).into()))
            }
            cause => cause,
        };
        Self { end, cause, crash, stderr, ..Self::unfinished(usage) }
    }

    /// A run of which nothing more is known.
    pub(super) fn unfinished(usage: Usage) -> Self {
        let (answer, prints, stderr, transcript) = Default::default();
        Self {
            end: End::Exited(0),
            usage,
            cause: None,
            crash: None,
            answer,
            prints,
            stderr,
            transcript,
        }
    }

    pub fn verdict(&self) -> Verdict {
        self.cause.as_ref().map_or(Verdict::Ac, Cause::verdict)
    }
}

impl Judge<'_> {
    /// Runs a program without checking its answer. `expected_size` sets how much it may print.
    pub fn execute(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        limits: Limits,
        request: &[u8],
        expected_size: Option<usize>,
    ) -> Result<Run, Cause> {
        if let Interface::Interactive = program.interface {
            return self.interact(launcher, program, limits, request);
        }
        Ok(self.execute_alone(launcher, program, limits, request, expected_size)?)
    }

    fn execute_alone(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        limits: Limits,
        request: &[u8],
        expected_size: Option<usize>,
    ) -> Result<Run> {
        let allowance = Allowance::of(program, limits, request.len(), expected_size);
        let replies = program.interface.replies();
        let reply_path = replies.then(|| launcher.scratch_path("reply")).transpose()?;
        let mut invocation = program.invocation.clone().args(&reply_path);
        let folder = launcher.empty_work_folder()?;
        let mut stdin = request;
        if let Interface::Files { input: Some(name), .. } = &program.interface {
            fs::write(folder.join(name), std::mem::take(&mut stdin))
                .context("cannot write the input file")?;
        }
        if let Interface::Seeded = program.interface {
            invocation = invocation.args([&*String::from_utf8_lossy(std::mem::take(&mut stdin))]);
        }
        let mut measurement = launcher.run(invocation, stdin, allowance.caps())?;
        let (end, stdout) = (measurement.end, std::mem::take(&mut measurement.stdout));

        let reply = reply_path.and_then(|path| fs::read(path).ok());
        let printed = stdout.len().max(reply.as_ref().map_or(0, Vec::len));
        let reply = reply.map(Reply::from_bytes);
        let was_stopped =
            matches!(end, End::Stopped(_)) || printed as u64 > allowance.caps().output;
        ensure!(
            was_stopped || !matches!(reply, Some(None)),
            "the answer could not be written whole; check the disk and `ulimit -f`"
        );
        let reply = reply.flatten();
        // Starting the language and reading the arguments are not the solution's time.
        let start_up = if replies { program.start_up().time } else { Duration::ZERO };
        let without_start_up =
            measurement.cpu.min(limits.time).max(measurement.cpu.saturating_sub(start_up));
        measurement.cpu = reply.as_ref().map_or(without_start_up, |reply| reply.cpu);
        let lacks_reply = replies && reply.is_none();
        let (answer, prints) = match (&program.interface, reply) {
            (Interface::Files { output: Some(name), .. }, _) => {
                (fs::read(folder.join(name)).unwrap_or_default(), stdout)
            }
            (
                Interface::Stdio
                | Interface::Interactive
                | Interface::Seeded
                | Interface::Files { .. },
                _,
            ) => (stdout, Vec::new()),
            (Interface::JsonLines, _) => split_last_line(stdout),
            (_, Some(reply)) => (self.answer_in(program, reply.answer), stdout),
            (_, None) => (Vec::new(), stdout),
        };
        let run = Run::assessed(program, &allowance, measurement, printed.max(answer.len()));
        let cause = run.cause.or(lacks_reply.then_some(Cause::NoAnswer));
        Ok(Run { cause, answer, prints, ..run })
    }
}

/// Starts the served build of a program. `patience` is how long to wait for each reply.
pub fn start_worker(
    beside: &Launcher,
    served: &Program,
    limits: Limits,
    patience: Duration,
) -> Result<Worker> {
    let caps = Allowance::of(served, limits.plus(served.start_up()), 0, None).caps();
    Worker::start(beside, served.invocation.clone(), caps, patience)
}

/// The last line that is not blank, and what came before it.
fn split_last_line(mut stdout: Vec<u8>) -> (Vec<u8>, Vec<u8>) {
    let newline = stdout.trim_ascii_end().iter().rposition(|&byte| byte == b'\n');
    (stdout.split_off(newline.map_or(0, |index| index + 1)), stdout)
}
