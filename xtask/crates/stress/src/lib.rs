//! Looks for an input that breaks a solution, says how sure it is, and makes the input small.
//!
//! [`stress`] takes [`Options`] and gives [`Findings`]. A [`Counterexample`] among them is certain
//! unless it has a [`Doubt`], and [`Checked`] says what the search was able to check.
//! [`generate`] makes one input, for a caller that wants no search.
//!
//! ```no_run
//! # fn example(judge: &xtask_judge::Judge) {
//! use xtask_stress::{Budget, Options, stress};
//!
//! let findings = stress(judge, &Options::new(7, Budget::Default), &|_progress| {});
//! if let Some(found) = findings.counterexample {
//!     println!("{} on {}", found.outcome.verdict(), found.case.input);
//! }
//! # }
//! ```
//!
//! Each module uses only those above it:
//!
//! | module | its job |
//! |---|---|
//! | `schedule` | the one deadline, and each stage's share of the time |
//! | `inputs` | the sources of inputs, behind one trait; an input knows its origin and doubts |
//! | `answers` | asking the programs, behind one trait, with a fake for tests |
//! | `decide` | from the evidence on an input to a pass, a skip or a finding; it is pure |
//! | `tester`, `audit` | gathering that evidence, and checking that workers can be trusted |
//! | `hit`, `tally` | which failure to report, and the counts of all other results |
//! | `checked` | the three rows that say what was checked |
//! | `round`, `search` | many inputs on all cores, stage by stage |
//! | `shrink`, `minimize` | making the input that failed small |
//! | `setup`, `session` | from a problem's files to all of the above |
//!
//! | word | meaning |
//! |---|---|
//! | promise | a `?` line of `constraints.txt`: a condition that generated inputs may break |
//! | checked build | a build of a program that stops at an integer overflow |
//! | fresh process | a process that is started for one input, as the judge would start it |
//! | domain | the set of all legal inputs |
//! | hit | a failure of the solution, or a fault of a helper, before shrinking |

mod answers;
mod audit;
mod checked;
mod conditions;
mod decide;
mod doubt;
mod findings;
mod hit;
mod inputs;
mod inquiry;
mod kept_state;
mod memory;
mod minimize;
mod options;
mod round;
mod schedule;
mod search;
mod session;
mod setup;
mod shrink;
mod single;
mod tally;
mod tester;
mod worker;

pub use checked::{Checked, Gap, Level, Row};
pub use doubt::{Doubt, FAR_OVER};
pub use findings::{Counterexample, Findings, Remark, Summary};
pub use inputs::input::{Input, Origin, Sketch};
pub use inputs::source::Stage;
pub use options::{Event, Options};
pub use schedule::{Budget, LEAST_CASES};
pub use session::stress;
pub use setup::sources::has_inputs;
pub use shrink::Shrinking;
pub use single::generate;
pub use tally::Largest;

#[cfg(test)]
mod tests;
