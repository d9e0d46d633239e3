use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::value_parser;
use xtask_judge::Judge;
use xtask_model::cause::Cause;
use xtask_model::text::wording::shown;
use xtask_model::verdict::Status;
use xtask_stress::{self as stress, Budget, Counterexample, Event, Findings, Options};
use xtask_workspace::cases::{Case, CaseText, UNCHECKED};
use xtask_workspace::index::CaseIndex;
use xtask_workspace::{Helper, Problem, files};

use super::Context;
use super::flags::{Jobs, Judging, random_seed};
use crate::report::terminal::{self, Progress};
use crate::report::{self, json};

const DEFAULT_TIME: Duration = Duration::from_secs(5);

/// Look for an input that breaks a solution, and shrink it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo xtask stress 909
  cargo xtask stress 909 --seed 7 --save
  cargo xtask stress 1654 --reference blog.cpp
  cargo xtask stress 16928 --run 'python3 answer.py' --generator 'python3 gen.py'")]
pub struct Args {
    problem: String,
    /// Stop after this many cases
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    cases: Option<u64>,
    /// Stop after this long [default: 5, unless --cases is given]
    #[arg(long, value_name = "N", value_parser = seconds)]
    seconds: Option<Duration>,
    /// The same seed gives the same cases [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// A shell command that takes a seed as its last argument and prints an input
    #[arg(long, value_name = "CMD")]
    generator: Option<String>,
    /// A right solution, in any language, to compare answers with
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// Keep the counterexample as the case stress-N, or unchecked/stress-N if it has no answer
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    jobs: Jobs,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|number| Duration::try_from_secs_f64(number).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number above 0")
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let engine = self.jobs.engine(&context.root);
        let mut judge = Judge::open(&engine, &context.problem(&self.problem)?)?;
        judge.override_limits(self.judging.time_limit_ms, self.judging.memory_limit_mb);
        let seed = self.seed.unwrap_or_else(random_seed);
        let time =
            self.seconds.unwrap_or(if self.cases.is_some() { Duration::MAX } else { DEFAULT_TIME });
        let options = Options {
            submission: self
                .judging
                .submission(&context.root, std::slice::from_ref(&judge.problem))?,
            generator: self.generator.clone(),
            reference: self.reference.clone(),
            seed,
            budget: Budget { cases: self.cases.unwrap_or(u64::MAX), time },
            tries_every_shape: self.seconds.is_none(),
            patience: Duration::from_secs(3),
            shrink_time: Duration::from_secs(10),
        };

        report::cause::print_strays(&judge.strays);
        let findings = search(&judge, &options);
        let found = findings.counterexample.as_ref();
        let path = found.map(|found| self.keep(&judge, &found.case, seed)).transpose()?;
        if self.json {
            json::print(&json::stress(&judge.problem, seed, &findings, path.as_deref()));
            findings.cause.iter().map(report::cause::describe).for_each(terminal::error);
        } else {
            terminal::out(&report::stress::headline(&judge, seed, &findings));
            if let Some((found, path)) = found.zip(path) {
                let steps = self.next_steps(context, &judge, found, &path);
                terminal::out(&report::stress::counterexample(found, &findings, &path, &steps));
            }
        }
        report::stress::print_doubts(&findings);
        Ok(findings.verdict().status())
    }

    /// Writes the counterexample under `target/`, and with `--save` among the cases.
    fn keep(&self, judge: &Judge, case: &CaseText, seed: u64) -> Result<PathBuf> {
        let problem = &judge.problem;
        let path = set_down(problem, case, seed)?;
        if !self.save {
            return Ok(path);
        }
        let mut index = CaseIndex::of(problem)?;
        let is_as_good = |twin: &&Case| !twin.is_unchecked() || case.expected.is_none();
        if let Some(twin) = index.with_input(&case.input).filter(is_as_good) {
            terminal::note(format!("this input is already the case {}", twin.name));
            return Ok(twin.input_path()?.into());
        }
        let folder =
            if case.expected.is_some() || judge.config.interactive { "" } else { UNCHECKED };
        let name = index.free_name(&format!("{folder}stress"));
        index.save(&name, &case.input, case.expected.as_deref())
    }

    fn next_steps(
        &self,
        context: &Context,
        judge: &Judge,
        Counterexample { case, outcome, .. }: &Counterexample,
        path: &Path,
    ) -> Vec<(&str, String)> {
        let (name, input) = (judge.problem.name.as_str(), shown(path));
        let mut steps = Vec::new();
        if judge.problem.helper(Helper::Explain).is_some() {
            steps.push(("draw", context.command_line.with(&["explain", name, &input])));
        }
        let flags = self.judging.words();
        let address = judge.problem.address();
        let mut rerun: Vec<_> =
            ["run", &address, &input].into_iter().chain(flags.iter().map(String::as_str)).collect();
        // The judge's build would go on past it.
        if matches!(&outcome.cause, Some(Cause::Crash(crash)) if crash.is_silent_on_the_judge()) {
            rerun.push("--debug");
        }
        steps.push(("rerun", context.command_line.with(&rerun)));
        if !self.save {
            let expected = shown(&path.with_extension("out"));
            let answer: &[&str] = match (&case.expected, &self.reference) {
                (None, _) if judge.config.interactive => &[],
                (None, _) => &["--unchecked"],
                (Some(_), Some(_)) => &["--expected", &expected],
                (Some(_), None) => &[],
            };
            steps.push((
                "keep",
                context.command_line.with(&[&["add", name, "--input", &input], answer].concat()),
            ));
        }
        steps
    }
}

/// Runs a search, with its progress on a terminal.
pub(super) fn search(judge: &Judge, options: &Options) -> Findings {
    let mut progress = Progress::new();
    stress::stress(judge, options, |event| {
        progress.show(|| match event {
            Event::Building => "building".into(),
            Event::Searching { cases } => format!("seed {}: {cases} cases", options.seed),
            Event::TryingLargest => "trying the largest inputs".into(),
            Event::Shrinking { steps, bytes } => format!("shrinking: step {steps}, {bytes} bytes"),
        });
    })
}

/// Writes a counterexample under `target/`, and gives the path of its input.
pub(super) fn set_down(problem: &Problem, case: &CaseText, seed: u64) -> Result<PathBuf> {
    let path = problem.root.target("stress").join(format!("{}-{seed}.in", problem.name));
    files::replace(&path, &case.input)?;
    match &case.expected {
        Some(expected) => files::replace(&path.with_extension("out"), expected)?,
        // An earlier run of this seed may have left one.
        None => drop(std::fs::remove_file(path.with_extension("out"))),
    }
    Ok(path)
}
