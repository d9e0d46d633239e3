//! Something that can be run on an input: a built source or a user's command.

use std::fs;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use xtask_runtime::Reply;

use super::assess::{Allowance, assess};
use super::convention::Convention;
use super::{Engine, Judge};
use crate::compile::signature::{self, Clues};
use crate::compile::{Profile, Recipe, Shape, Source, syntax};
use crate::model::limits::{Limits, Usage};
use crate::model::site::Style;
use crate::model::value::{as_calls, parse_values};
use crate::model::verdict::{Failure, Verdict};
use crate::process::{End, Invocation, Launcher, Worker};

#[derive(Clone)]
pub struct Program {
    pub convention: Convention,
    pub limits: Limits,
    pub(super) invocation: Invocation,
    /// `None` for a command.
    pub(super) recipe: Option<Recipe>,
    /// The builds that explain a failure, made at the first one.
    pub(super) traced: OnceLock<Option<PathBuf>>,
    pub(super) checked: OnceLock<Option<PathBuf>>,
}

/// One run of a program, before its answer is checked.
pub struct Execution {
    pub end: End,
    pub usage: Usage,
    pub failure: Option<Failure>,
    pub answer: Vec<u8>,
    /// The stdout that is no part of the answer.
    pub prints: Vec<u8>,
    pub stderr: String,
}

impl Execution {
    /// The failure's cause tells of the panic that ended a run, and says it better.
    pub fn stderr_before_panic(&self) -> &str {
        let before = self.stderr.split_once("\nthread '").filter(|_| self.failure.is_some());
        before.map_or(&self.stderr, |(before, _)| before)
    }
}

impl Program {
    fn new(
        invocation: Invocation,
        recipe: Option<Recipe>,
        convention: Convention,
        limits: Limits,
    ) -> Self {
        Self {
            convention,
            limits,
            invocation,
            recipe,
            traced: OnceLock::new(),
            checked: OnceLock::new(),
        }
    }

    pub(super) fn command(command: &str, judge: &Judge) -> Self {
        let convention = match judge.problem.site().style {
            Style::Function => Convention::JsonLines,
            Style::Stdin => Convention::Stdio,
        };
        Self::new(Invocation::shell(command), None, convention, judge.config.limits)
    }

    /// A command that stands in for a helper program.
    pub fn helper_command(command: &str, judge: &Judge) -> Self {
        Self::new(
            Invocation::shell(command),
            None,
            Convention::Stdio,
            judge.config.limits.for_helpers(),
        )
    }

    pub(super) fn build(
        judge: &Judge,
        launcher: &mut Launcher,
        source: Source,
        shape: Shape,
        convention: Convention,
    ) -> Result<Self, Failure> {
        let recipe = Recipe { source, site: judge.problem.site(), shape };
        let binary = judge.engine.compiler.build(launcher, &recipe, Profile::Judge)?;
        let invocation = Invocation::new(binary).env("RUST_BACKTRACE", "0");
        Ok(Self::new(invocation, Some(recipe), convention, judge.config.limits))
    }

    /// A source in the shape of a solution.
    pub(super) fn solution(
        judge: &Judge,
        launcher: &mut Launcher,
        source: Source,
    ) -> Result<Self, Failure> {
        let site = judge.problem.site();
        if site.style == Style::Stdin {
            return Self::build(judge, launcher, source, Shape::Plain, Convention::Stdio);
        }
        let label = source.label();
        let items = match syntax::active_items(&source.text, site) {
            Ok(items) => items,
            Err(error) => {
                Self::build(judge, launcher, source, Shape::Unparsed, Convention::Raw)?;
                let line = error.span().start().line;
                return Err(
                    anyhow!("{label}: line {line}: cannot read this syntax: {error}").into()
                );
            }
        };

        let first = judge.cases.iter().find(|case| case.check_whole().is_ok());
        let values = |text: Option<Result<String>>| {
            text.and_then(|text| parse_values(&text.ok()?).ok()).unwrap_or_default()
        };
        let input = values(first.map(|case| case.read_input()));
        let class = as_calls(&input).and_then(|(names, _)| names.first().copied());
        let clues = Clues { entry: judge.config.entry.as_deref(), class };
        let signature = signature::find(&items, &clues).context(label.clone())?;
        let sample = values(first.map(|case| case.read_expected()));
        let convention = Convention::driver(signature.clone(), judge.config.answer, &sample);
        Self::build(judge, launcher, source, Shape::Function(signature), convention.context(label)?)
    }

    pub fn recipe(&self) -> Option<&Recipe> {
        self.recipe.as_ref()
    }

    /// The same program with more arguments.
    pub fn with_args(
        &self,
        arguments: impl IntoIterator<Item = impl AsRef<std::ffi::OsStr>>,
    ) -> Self {
        Self { invocation: self.invocation.clone().args(arguments), ..self.clone() }
    }

    pub fn with_limits(&self, limits: Limits) -> Self {
        Self { limits, ..self.clone() }
    }

    fn allowance(&self, request_size: usize, expected_size: usize) -> Allowance {
        Allowance {
            limits: self.limits,
            expected_size: expected_size as u64,
            unmetered_bytes: self.convention.replies().then_some(request_size + expected_size),
            is_command: self.recipe.is_none(),
        }
    }

    /// Runs it in a process of its own. `expected_size` sets how much it may print.
    pub fn execute(
        &self,
        launcher: &mut Launcher,
        request: &[u8],
        expected_size: usize,
    ) -> Result<Execution> {
        let allowance = self.allowance(request.len(), expected_size);
        let reply_path =
            self.convention.replies().then(|| launcher.scratch_path("reply")).transpose()?;
        let run =
            launcher.run(self.invocation.clone().args(&reply_path), request, allowance.caps())?;

        let stderr = String::from_utf8_lossy(&run.stderr);
        let stderr = self
            .recipe
            .as_ref()
            .map_or(stderr.to_string(), |recipe| recipe.source.relabel(&stderr));
        let reply = reply_path.and_then(|path| Reply::from_bytes(fs::read(path).ok()?));
        let measurement = run.measurement;
        let time = reply.as_ref().map_or(measurement.cpu, |reply| reply.cpu);
        let usage = Usage { time, memory: measurement.peak_memory };
        let printed = run.stdout.len();
        let returned = reply.is_some() || !self.convention.replies();
        let (answer, prints) = match &self.convention {
            Convention::Stdio => (run.stdout, Vec::new()),
            Convention::JsonLines => split_last_line(run.stdout),
            _ => (
                reply.map(|reply| self.convention.select(reply.answer)).unwrap_or_default(),
                run.stdout,
            ),
        };
        let failure = assess(&allowance, &measurement, usage, printed.max(answer.len()), &stderr)
            .or((!returned)
                .then(|| Verdict::Re.because("it exited instead of returning an answer")));
        Ok(Execution { end: measurement.end, usage, failure, answer, prints, stderr })
    }

    /// A form of it that answers in a loop, if it has one that cannot carry state between cases.
    pub fn looping(&self, engine: &Engine, launcher: &mut Launcher) -> Option<Self> {
        let recipe = self.recipe.as_ref().filter(|recipe| !recipe.source.may_keep_state())?;
        if !matches!(recipe.shape, Shape::Plain) {
            return Some(self.clone());
        }
        let served = Recipe { shape: Shape::Served, ..recipe.clone() };
        let binary = engine.compiler.build(launcher, &served, Profile::Judge).ok()?;
        Some(Self { invocation: Invocation::new(binary), ..self.clone() })
    }

    pub fn start_worker(&self, beside: &Launcher, patience: Duration) -> Result<Worker> {
        Worker::start(beside, self.invocation.clone(), self.allowance(0, 0).caps(), patience)
    }
}

/// The last line that is not blank, and what came before it.
fn split_last_line(mut stdout: Vec<u8>) -> (Vec<u8>, Vec<u8>) {
    let newline = stdout.trim_ascii_end().iter().rposition(|&byte| byte == b'\n');
    (stdout.split_off(newline.map_or(0, |index| index + 1)), stdout)
}
