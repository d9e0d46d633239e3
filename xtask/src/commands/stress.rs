use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::Result;
use clap::value_parser;
use xtask_judge::{Judge, Task};
use xtask_model::cause::Cause;
use xtask_model::text::wording::shown;
use xtask_model::verdict::Status;
use xtask_stress::{Budget, Counterexample, Event, Findings, Options, Stage, Summary};
use xtask_workspace::cases::{CaseText, UNCHECKED};
use xtask_workspace::index::CaseIndex;
use xtask_workspace::{Helper, Problem, files};

use super::context::Context;
use super::flags::{Jobs, Judging, random_seed};
use crate::report::ticker::{Ticker, TickerText};
use crate::report::units::counted;
use crate::report::{self, json, terminal};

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
    /// Stop after this long [default: 5, and up to about 30 for slow programs]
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
    /// Keep a certain counterexample as the case stress-N, or unchecked/stress-N if it has no answer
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
        let problem = context.problem(&self.problem)?;
        let judge = self.judging.judge(context.task_with_log(&engine, &problem)?);
        let seed = self.seed.unwrap_or_else(random_seed);
        let options = Options {
            submission: self.judging.submission(&context.root, std::slice::from_ref(&problem))?,
            generator: self.generator.clone(),
            reference: self.reference.clone(),
            seed,
            budget: self.budget(),
        };

        report::cause::print_strays(&judge.task.strays);
        let findings = search(context, &judge, &options);
        let found = findings.counterexample.as_ref();
        let path = found.map(|found| self.keep(&judge.task, found, seed)).transpose()?;
        if self.json {
            let document =
                report::stress::json::document(&problem, seed, &findings, path.as_deref());
            json::print(&document);
            if let Some(failure) = &findings.failure {
                terminal::error(report::cause::describe(failure));
            }
            if let Some((found, path)) = found.zip(path)
                && self.save
                && !found.is_certain()
            {
                terminal::note(self.keep_command(context, &judge.task, found, &path));
            }
        } else {
            let mut evidence = String::new();
            if let Some((found, path)) = found.zip(path) {
                let steps = self.next_steps(context, &judge.task, found, &path);
                evidence = report::stress::counterexample(found, &findings.summary, &path, &steps);
            }
            let command_line = &context.command_line;
            terminal::out(&report::stress::report(
                command_line,
                &problem,
                seed,
                &findings,
                &evidence,
            ));
        }
        Ok(findings.verdict().status())
    }

    fn budget(&self) -> Budget {
        if self.cases.is_none() && self.seconds.is_none() {
            return Budget::Default;
        }
        Budget::Fixed {
            cases: self.cases.unwrap_or(u64::MAX),
            time: self.seconds.unwrap_or(Duration::MAX),
        }
    }

    /// Writes the counterexample under `target/`, and with `--save` among the cases. A saved case
    /// counts as legal from then on, so a finding that is only possible is not saved.
    fn keep(&self, task: &Task, found: &Counterexample, seed: u64) -> Result<PathBuf> {
        let (problem, case) = (&task.problem, &found.case);
        let path = write_counterexample(problem, case, seed)?;
        if !self.save {
            return Ok(path);
        }
        if !found.is_certain() {
            terminal::note(
                "nothing was saved, since the finding is only possible; check the input, and then keep it with `add`",
            );
            return Ok(path);
        }
        let mut index = CaseIndex::of(problem)?;
        if let Some(twin) = index.with_input(&case.input)
            && (!twin.is_unchecked() || case.expected.is_none())
        {
            terminal::note(format!("this input is already the case {}", twin.name));
            return Ok(twin.input_path()?.into());
        }
        let folder =
            if case.expected.is_some() || task.config.interactive { "" } else { UNCHECKED };
        let name = index.free_name(&format!("{folder}stress"));
        index.save(&name, &case.input, case.expected.as_deref())
    }

    fn next_steps(
        &self,
        context: &Context,
        task: &Task,
        found: &Counterexample,
        path: &Path,
    ) -> Vec<(&str, String)> {
        let (name, input) = (task.problem.name.as_str(), shown(path));
        let mut steps = Vec::new();
        if task.problem.helper(Helper::Explain).is_some() {
            steps.push(("draw", context.command_line.with(&["explain", name, &input])));
        }
        let flags = self.judging.words();
        let address = task.problem.address();
        let mut rerun: Vec<_> =
            ["run", &address, &input].into_iter().chain(flags.iter().map(String::as_str)).collect();
        // Only a debug build stops at such a crash.
        if matches!(found.outcome.cause(), Some(Cause::Crash(crash)) if crash.is_silent_on_the_judge())
        {
            rerun.push("--debug");
        }
        steps.push(("rerun", context.command_line.with(&rerun)));
        if !self.save || !found.is_certain() {
            steps.push(("keep", self.keep_command(context, task, found, path)));
        }
        steps
    }

    fn keep_command(
        &self,
        context: &Context,
        task: &Task,
        found: &Counterexample,
        path: &Path,
    ) -> String {
        let (input, expected) = (shown(path), shown(&path.with_extension("out")));
        let answer: &[&str] = match &found.case.expected {
            None if task.config.interactive => &[],
            None => &["--unchecked"],
            Some(_) => &["--expected", &expected],
        };
        context
            .command_line
            .with(&[&["add", task.problem.name.as_str(), "--input", &input], answer].concat())
    }
}

/// Runs a search, with its progress on a terminal and its remarks on stderr.
pub(super) fn search(context: &Context, judge: &Judge, options: &Options) -> Findings {
    let (problem, seed, building) = (&judge.task.problem, options.seed, Mutex::new(Vec::new()));
    let interrupted = |so_far: &Summary| {
        report::stress::interrupted(&context.command_line, problem, seed, so_far)
    };
    let follow = |status: &mut TickerText, event: Event| {
        let mut building = building.lock().unwrap_or_else(PoisonError::into_inner);
        match event {
            Event::Building(program) => building.push(program.to_owned()),
            Event::Built(program) => building.retain(|other| other != program),
            Event::FailsOwnCase { name, cause } => terminal::warn(format!(
                "the solution already fails its own case {name} with {}; `test` shows how",
                cause.verdict()
            )),
            Event::Trying { stage, so_far } => {
                status.doing = format!(
                    "trying {}: {} so far",
                    inputs_of(stage),
                    counted(so_far.cases, "input")
                );
                status.on_interrupt = interrupted(&so_far);
            }
            Event::Shrinking { steps, bytes } => {
                status.doing = format!("shrinking a failure: step {steps}, {bytes} bytes");
                status.on_interrupt = format!(
                    "interrupted while shrinking a failure; --seed {seed} finds it again\n"
                );
            }
        }
        if !building.is_empty() {
            status.doing = format!("building {}", building.join(", "));
        }
    };
    let findings = Ticker::run("reading the problem", |ticker| {
        ticker.update(|status| status.on_interrupt = interrupted(&Summary::default()));
        xtask_stress::stress(judge, options, &|event| ticker.update(|status| follow(status, event)))
    });
    report::stress::print_remarks(&findings.remarks, &findings.summary);
    findings
}

fn inputs_of(stage: Stage) -> &'static str {
    match stage {
        Stage::Cases => "the problem's cases",
        Stage::Findings => "earlier findings",
        Stage::Fixed => "fixed inputs",
        Stage::Domain => "every legal input",
        Stage::Small => "small inputs",
        Stage::Largest => "the largest inputs",
    }
}

/// Writes a counterexample under `target/`, and gives the path of its input. The same input from
/// another seed is removed.
pub(super) fn write_counterexample(
    problem: &Problem,
    case: &CaseText,
    seed: u64,
) -> Result<PathBuf> {
    let (folder, prefix) = (problem.root.target("stress"), format!("{}-", problem.name));
    let path = folder.join(format!("{prefix}{seed}.in"));
    for earlier in files::list(&folder)? {
        let name = files::name(&earlier);
        let seed = name.strip_prefix(&prefix).and_then(|rest| rest.strip_suffix(".in"));
        let is_own = seed.is_some_and(|seed| seed.parse::<u64>().is_ok());
        if earlier == path || is_own && holds(&earlier, &case.input) {
            // The files may be missing, and a file that stays does no harm.
            fs::remove_file(earlier.with_extension("out")).ok();
            fs::remove_file(earlier).ok();
        }
    }
    files::replace(&path, &case.input)?;
    if let Some(expected) = &case.expected {
        files::replace(&path.with_extension("out"), expected)?;
    }
    Ok(path)
}

fn holds(path: &Path, text: &str) -> bool {
    let is_as_long = path.metadata().is_ok_and(|metadata| metadata.len() == text.len() as u64);
    is_as_long && fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
}
