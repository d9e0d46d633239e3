//! One run of a program in a process of its own.

use std::fs;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use xtask_runtime::Reply;

use super::Judge;
use super::assess::{Allowance, Conduct};
use crate::language::{Interface, Program};
use crate::model::cause::{Cause, Crash};
use crate::model::limits::{Limits, Usage};
use crate::model::verdict::Verdict;
use crate::process::{End, Launcher, Measurement, Worker};
use crate::text::wording::clip;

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
}

impl Run {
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
    ) -> Result<Run> {
        let allowance = allowance(program, limits, request.len(), expected_size);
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
        let Measurement { end, cpu, peak_memory, silence, stdout, stderr } =
            launcher.run(invocation, stdin, allowance.caps())?;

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
        let usage =
            Usage { time: reply.as_ref().map_or(cpu, |reply| reply.cpu), memory: peak_memory };
        let lacks_reply = replies && reply.is_none();
        let (answer, prints) = match (&program.interface, reply) {
            (Interface::Files { output: Some(name), .. }, _) => {
                (fs::read(folder.join(name)).unwrap_or_default(), stdout)
            }
            (Interface::Stdio | Interface::Seeded | Interface::Files { .. }, _) => {
                (stdout, Vec::new())
            }
            (Interface::JsonLines, _) => split_last_line(stdout),
            (_, Some(reply)) => (self.answer_in(program, reply.answer), stdout),
            (_, None) => (Vec::new(), stdout),
        };
        let printed = printed.max(answer.len()) as u64;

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
            None if lacks_reply => Some(Cause::NoAnswer),
            cause => cause,
        };
        Ok(Run { end, usage, cause, crash, answer, prints, stderr })
    }
}

/// Starts the served build of a program. `patience` is how long to wait for each reply.
pub fn start_worker(
    beside: &Launcher,
    served: &Program,
    limits: Limits,
    patience: Duration,
) -> Result<Worker> {
    let caps = allowance(served, limits, 0, None).caps();
    Worker::start(beside, served.invocation.clone(), caps, patience)
}

fn allowance(
    program: &Program,
    limits: Limits,
    request_size: usize,
    expected_size: Option<usize>,
) -> Allowance {
    Allowance {
        limits,
        expected_size: expected_size.map(|size| size as u64),
        unmetered_bytes: program
            .interface
            .replies()
            .then_some(request_size + expected_size.unwrap_or(0)),
        caps_addresses: program.recipe.is_some(),
    }
}

/// The last line that is not blank, and what came before it.
fn split_last_line(mut stdout: Vec<u8>) -> (Vec<u8>, Vec<u8>) {
    let newline = stdout.trim_ascii_end().iter().rposition(|&byte| byte == b'\n');
    (stdout.split_off(newline.map_or(0, |index| index + 1)), stdout)
}
