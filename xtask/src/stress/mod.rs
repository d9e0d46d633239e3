//! Looks for an input on which a solution and the reference disagree, and makes it small.

mod lane;
mod runner;
mod search;
mod shrink;

use std::time::Duration;

use anyhow::anyhow;
pub use search::Budget;

use self::lane::{Cast, Lane};
use self::runner::Actor;
use crate::judge::{Judge, Outcome, Submission, Trial};
use crate::model::verdict::{Failure, Verdict};
use crate::problem::Helper;
use crate::process::Launcher;

pub struct Options {
    pub submission: Submission,
    /// A shell command to use in place of `generator.rs`.
    pub generator: Option<String>,
    pub seed: u64,
    pub budget: Budget,
}

pub enum Event {
    Building,
    Searching { cases: u64 },
    Shrinking { steps: usize, bytes: usize },
}

#[derive(Clone, Copy, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shrinking {
    Finished,
    OutOfTime,
    /// A `--generator` command has no draws to edit.
    Impossible,
}

pub struct Counterexample {
    pub trial: Trial,
    pub outcome: Outcome,
    /// The size of the input as it was found.
    pub found_bytes: usize,
    pub shrinking: Shrinking,
}

#[derive(Default)]
pub struct Findings {
    /// Up to and including the first that failed.
    pub cases: u64,
    pub search_time: Duration,
    pub counterexample: Option<Counterexample>,
    /// What cut the run short: a `CE`, or an `ERROR` of a helper.
    pub failure: Option<Failure>,
}

impl Findings {
    pub fn verdict(&self) -> Verdict {
        let own = self.failure.iter().map(|failure| failure.verdict);
        Verdict::overall(own.chain(self.counterexample.iter().map(|found| found.outcome.verdict())))
    }
}

pub fn stress(judge: &Judge, options: &Options, mut notify: impl FnMut(Event)) -> Findings {
    notify(Event::Building);
    let cast = match assemble(judge, options) {
        Ok(cast) => cast,
        Err(failure) => return Findings { failure: Some(failure), ..Findings::default() },
    };
    let seed = options.seed;
    let search =
        search::search(&cast, seed, options.budget, |cases| notify(Event::Searching { cases }));
    let mut findings =
        Findings { cases: search.cases, search_time: search.time, ..Findings::default() };
    let Some((index, first)) = search.first_failure else { return findings };

    let found = first.map(|trial| {
        let found_bytes = trial.input.len();
        let mut lane = Lane::new(&cast);
        let (trial, shrinking) = shrink::shrink(&mut lane, seed, index, trial, &mut notify);
        let outcome = judge.investigate(&mut lane.launcher, &cast.solution.program, &trial);
        Counterexample { trial, outcome, found_bytes, shrinking }
    });
    match found {
        Ok(counterexample) => findings.counterexample = Some(counterexample),
        Err(Failure { message, .. }) => {
            findings.failure = Some(anyhow!("case {} of seed {seed}: {message}", index + 1).into());
        }
    }
    findings
}

/// Builds the programs.
fn assemble<'a>(judge: &'a Judge<'a>, options: &Options) -> Result<Cast<'a>, Failure> {
    let generator_file = options.generator.is_none().then_some(Helper::Generator);
    let needed = generator_file.into_iter().chain([Helper::Reference]);
    let missing: Vec<_> =
        needed.filter_map(|helper| judge.problem.required_helper(helper).err()).collect();
    if !missing.is_empty() {
        let lines: Vec<_> = missing.iter().map(ToString::to_string).collect();
        return Err(anyhow!(lines.join("\n")).into());
    }

    let actor = |launcher: &mut Launcher, program| Actor::new(program, judge.engine, launcher);
    let helper = |launcher: &mut Launcher, helper| {
        judge.helper(launcher, helper).map(|program| actor(launcher, program))
    };
    let (inputs, answers) = judge.engine.pool.join(
        |launcher| {
            let generator = generator_file.map(|file| helper(launcher, file)).transpose()?;
            let validator = judge.validator(launcher)?.cloned();
            Ok::<_, Failure>((generator, validator.map(|program| actor(launcher, program))))
        },
        |launcher| {
            judge.checker(launcher)?;
            let reference = helper(launcher, Helper::Reference)?;
            let solution = judge.build(launcher, &options.submission)?;
            Ok::<_, Failure>((reference, actor(launcher, solution)))
        },
    );
    let ((generator, validator), (reference, solution)) = (inputs?, answers?);
    let generator_command = options.generator.clone();
    Ok(Cast { judge, generator, generator_command, validator, reference, solution })
}
