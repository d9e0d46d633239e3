//! Looks for an input that breaks a solution, says how sure it is, and makes the input small.
//!
//! [`stress`] takes [`Options`] and gives [`Findings`]. A [`Counterexample`] among them is certain
//! unless it has a [`Doubt`], and each [`Gap`] is something that the run could not look for.
//! [`Inputs`] makes one input, for a caller that wants no search.
//!
//! ```no_run
//! # fn example(judge: &xtask_judge::Judge) {
//! use xtask_stress::{Budget, Options, stress};
//!
//! let findings = stress(judge, &Options::new(7, Budget::Default), |_progress| {});
//! if let Some(found) = findings.counterexample {
//!     println!("{} on {}", found.outcome.verdict(), found.case.input);
//! }
//! # }
//! ```
//!
//! `programs` builds what a search needs, `session` runs it, and `search` chooses the inputs.
//! A `round` tries many on all cores, each with a `tester`. `minimize` shrinks the one that failed.

mod budget;
mod certainty;
mod findings;
mod given;
mod hints;
mod inputs;
mod kept_state;
mod largest;
mod minimize;
mod near;
mod parents;
mod programs;
mod reference;
mod round;
mod search;
mod served;
mod session;
mod shrink;
mod summary;
mod tally;
mod tester;

use std::path::PathBuf;

use xtask_judge::{Judge, Submission};
use xtask_model::cause::Cause;
use xtask_workspace::{Helper, Problem};

pub use budget::{Budget, LEAST_CASES};
pub use certainty::{Doubt, FAR_OVER};
pub use findings::{Counterexample, Findings, Gap, Origin, Remark, Shrinking};
pub use inputs::{Input, Inputs, Plan, Seed};
pub use largest::{Largest, Sketch};

pub struct Options {
    pub submission: Submission,
    /// A shell command to use in place of the problem's generator.
    pub generator: Option<String>,
    /// A source to use in place of the problem's reference.
    pub reference: Option<PathBuf>,
    pub seed: u64,
    pub budget: Budget,
}

impl Options {
    /// For the problem's own solution, generator and reference.
    pub fn new(seed: u64, budget: Budget) -> Self {
        Self { submission: Submission::Solution, generator: None, reference: None, seed, budget }
    }
}

pub enum Event<'a> {
    Building,
    /// The solution fails this case of the problem's own. The search goes on, for a smaller input.
    FailsOwnCase {
        name: &'a str,
        cause: &'a Cause,
    },
    Searching {
        cases: u64,
    },
    TryingLargest,
    Shrinking {
        steps: usize,
        bytes: usize,
    },
}

pub fn stress(judge: &Judge, options: &Options, mut notify: impl FnMut(Event)) -> Findings {
    notify(Event::Building);
    let mut findings = Findings {
        is_interactive: judge.config.interactive,
        language: options.submission.language(&judge.problem),
        ..Findings::default()
    };
    let mut constraints = judge.constraints(&options.submission);
    if let Ok(Some(generator)) = &mut constraints {
        generator.set_max_bytes(options.budget.schedule().most_bytes);
        findings.unmodelled = generator.constraints().unmodelled();
    }
    findings.cause = match programs::build(judge, options, &constraints, &mut findings.remarks) {
        Ok(tester) => session::run(tester, options, &mut findings, &mut notify).err(),
        Err(cause) => Some(cause),
    };
    if matches!(findings.cause, Some(Cause::WrongReference { .. })) && judge.doubts_differences() {
        findings.remarks.push(Remark::ManyAnswers);
    }
    findings
}

/// Whether a problem has anything to make or take inputs from.
pub fn has_inputs(problem: &Problem) -> bool {
    let makers = [Helper::Constraints, Helper::Generator];
    makers.into_iter().any(|helper| problem.helper(helper).is_some()) || given::exist(problem)
}
