use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::value_parser;

use super::Context;
use super::flags::{Jobs, Judging};
use crate::import::templates;
use crate::judge::Judge;
use crate::model::verdict::Status;
use crate::report::terminal::{self, Progress};
use crate::report::{self, json};
use crate::stress::{self, Budget, Event, Options};
use crate::text::wording::shown;
use crate::workspace::cases::CaseText;
use crate::workspace::index::CaseIndex;
use crate::workspace::{Helper, files};

const DEFAULT_TIME: Duration = Duration::from_secs(5);

/// Compare a solution with the reference on generated inputs, and shrink the first failure
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo xtask stress 909
  cargo xtask stress 909 --seed 7 --save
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
    /// Keep the counterexample as the case stress-N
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
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
        let time =
            self.seconds.unwrap_or(if self.cases.is_some() { Duration::MAX } else { DEFAULT_TIME });
        let options = Options {
            submission: self.judging.submission(&context.root)?,
            generator: self.generator.clone(),
            seed,
            budget: Budget { cases: self.cases.unwrap_or(u64::MAX), time },
        };

        report::cause::print_strays(&judge.strays);
        if self.generator.is_none() {
            templates::unfinished_generator(&judge.problem).into_iter().for_each(terminal::warn);
        }
        let mut progress = Progress::new();
        let findings = stress::stress(&judge, &options, |event| {
            progress.show(|| match event {
                Event::Building => "building".into(),
                Event::Searching { cases } => format!("seed {seed}: {cases} cases"),
                Event::Shrinking { steps, bytes } => {
                    format!("shrinking: step {steps}, {bytes} bytes")
                }
            });
        });
        let found = findings.counterexample.as_ref();
        let path = found.map(|found| self.keep(&judge, &found.case, seed)).transpose()?;
        if self.json {
            json::print(&json::stress(&judge.problem, seed, &findings, path.as_deref()));
            findings.cause.iter().map(report::cause::describe).for_each(terminal::error);
        } else {
            terminal::out(&report::stress::headline(&judge.problem, seed, &findings));
            if let Some((found, path)) = found.zip(path) {
                let steps = self.next_steps(context, &judge, &path);
                terminal::out(&report::stress::counterexample(found, &path, &steps));
            }
        }
        for doubt in &findings.doubts {
            terminal::warn(report::stress::describe_doubt(doubt, &findings));
        }
        Ok(findings.verdict().status())
    }

    /// Writes the counterexample under `target/`, and with `--save` among the cases.
    fn keep(&self, judge: &Judge, case: &CaseText, seed: u64) -> Result<PathBuf> {
        let problem = &judge.problem;
        let path = problem.root.target("stress").join(format!("{}-{seed}.in", problem.name));
        files::replace(&path, &case.input)?;
        files::replace(&path.with_extension("out"), &case.expected)?;
        if !self.save {
            return Ok(path);
        }
        let mut index = CaseIndex::of(problem)?;
        if let Some(twin) = index.with_input(&case.input) {
            terminal::note(format!("this input is already the case {}", twin.name));
            return Ok(twin.input_path()?.into());
        }
        let name = index.free_name("stress");
        index.save(&name, &case.input, &case.expected)
    }

    fn next_steps(&self, context: &Context, judge: &Judge, path: &Path) -> Vec<(&str, String)> {
        let (name, input) = (judge.problem.name.as_str(), shown(path));
        let mut steps = Vec::new();
        if judge.problem.helper(Helper::Explain).is_some() {
            steps.push(("draw", context.command_line.with(&["explain", name, &input])));
        }
        let flags = self.judging.words();
        let rerun: Vec<_> =
            ["run", name, &input].into_iter().chain(flags.iter().map(String::as_str)).collect();
        steps.push(("rerun", context.command_line.with(&rerun)));
        if !self.save {
            steps.push(("keep", context.command_line.with(&["add", name, "--input", &input])));
        }
        steps
    }
}
