//! Looks for an input on which a solution and the reference disagree, and makes it small.

mod minimize;
mod search;
mod served;
mod shrink;
mod tester;

use std::time::Duration;

pub use search::Budget;

use self::served::Served;
use self::tester::{Failed, MAX_SIZE, Tally, Tester};
use crate::judge::{Judge, Outcome, Submission};
use crate::model::cause::Cause;
use crate::model::verdict::Verdict;
use crate::process::Launcher;
use crate::workspace::Helper;
use crate::workspace::cases::CaseText;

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
    pub case: CaseText,
    pub answer: Vec<u8>,
    pub outcome: Outcome,
    /// The size of the input as it was found.
    pub found_bytes: usize,
    pub shrinking: Shrinking,
}

/// Why a search proves less than it seems to. A string is a program's path.
pub enum Doubt {
    ReferenceIsTheSolution(String),
    /// Its worker failed an audit, so the search began again with fresh processes.
    KeptState(String),
    EmptyInputs(u64),
    FewInputs,
}

#[derive(Default)]
pub struct Findings {
    /// Up to and including the first that failed.
    pub cases: u64,
    pub distinct_inputs: u64,
    pub doubts: Vec<Doubt>,
    pub search_time: Duration,
    pub counterexample: Option<Counterexample>,
    /// What cut the run short: a `CE`, or an `ERROR` of a helper.
    pub cause: Option<Cause>,
}

impl Findings {
    pub fn verdict(&self) -> Verdict {
        let own = self.cause.iter().map(Cause::verdict);
        Verdict::overall(own.chain(self.counterexample.iter().map(|found| found.outcome.verdict())))
    }
}

pub fn stress(judge: &Judge, options: &Options, mut notify: impl FnMut(Event)) -> Findings {
    notify(Event::Building);
    let mut tester = match assemble(judge, options) {
        Ok(tester) => tester,
        Err(cause) => return Findings { cause: Some(cause), ..Findings::default() },
    };
    let seed = options.seed;
    let mut doubts = Vec::new();
    let [solution, reference] =
        [&tester.solution, &tester.reference].map(|it| it.program.recipe.as_ref());
    if solution.zip(reference).is_some_and(|(own, other)| own.source.is_same_code(&other.source)) {
        doubts.push(Doubt::ReferenceIsTheSolution(tester.reference.program.label()));
    }
    let searched = loop {
        let searched = search::search(&tester, seed, options.budget, |cases| {
            notify(Event::Searching { cases })
        });
        let known = doubts.len();
        for served in [&mut tester.solution, &mut tester.reference] {
            if served.recover() {
                doubts.push(Doubt::KeptState(served.program.label()));
            }
        }
        if doubts.len() == known {
            break searched;
        }
    };
    let (cases, distinct_inputs) =
        (searched.cases, searched.tally.distinct.count().min(searched.cases));
    if searched.first_failure.is_none() {
        if 2 * searched.tally.empty > cases {
            doubts.push(Doubt::EmptyInputs(searched.tally.empty));
        } else if distinct_inputs == 1 && cases > 1
            || distinct_inputs <= MAX_SIZE as u64 && cases >= 5 * distinct_inputs
        {
            doubts.push(Doubt::FewInputs);
        }
    }
    let mut findings = Findings {
        cases,
        distinct_inputs,
        search_time: searched.time,
        doubts,
        ..Findings::default()
    };
    match searched.first_failure {
        None => {}
        Some((index, Err(cause))) => {
            findings.cause = Some(Cause::InSearch { case: index + 1, seed, cause: cause.into() });
        }
        Some((index, Ok(found))) => {
            let found_bytes = found.case.input.len();
            let (Failed { case, run }, shrinking) =
                minimize::minimize(&mut tester, seed, index, found, &mut notify);
            let outcome =
                judge.investigate(&mut tester.launcher, &tester.solution.program, &case, &run);
            findings.counterexample =
                Some(Counterexample { case, answer: run.answer, outcome, found_bytes, shrinking });
        }
    }
    findings
}

/// Builds the programs.
fn assemble<'a>(judge: &'a Judge<'a>, options: &Options) -> Result<Tester<'a>, Cause> {
    let generator_file = options.generator.is_none().then_some(Helper::Generator);
    let needed = generator_file.into_iter().chain([Helper::Reference]);
    let missing: Vec<_> =
        needed.filter_map(|helper| judge.problem.required_helper(helper).err()).collect();
    if !missing.is_empty() {
        let lines: Vec<_> = missing.iter().map(ToString::to_string).collect();
        return Err(Cause::Setup(lines.join("\n")));
    }

    let serve = |launcher: &mut Launcher, program| {
        Served::new(judge, launcher, program, judge.helper_limits())
    };
    let helper = |launcher: &mut Launcher, helper| {
        judge.helper(launcher, helper).map(|program| serve(launcher, program))
    };
    let (inputs, answers) = judge.engine.pool.join(
        |launcher| {
            let generator = generator_file.map(|file| helper(launcher, file)).transpose()?;
            let validator = judge.validator(launcher)?.cloned();
            Ok::<_, Cause>((generator, validator.map(|program| serve(launcher, program))))
        },
        |launcher| {
            judge.checker(launcher)?;
            let reference = helper(launcher, Helper::Reference)?;
            let solution = judge.build(launcher, &options.submission)?;
            Ok::<_, Cause>((reference, Served::new(judge, launcher, solution, judge.config.limits)))
        },
    );
    let ((generator, validator), (reference, solution)) = (inputs?, answers?);
    let (launcher, generator_command) = (judge.engine.pool.launcher(), options.generator.clone());
    Ok(Tester {
        judge,
        launcher,
        generator,
        generator_command,
        validator,
        reference,
        solution,
        tally: Tally::default(),
    })
}
