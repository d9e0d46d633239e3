//! Looks for an input that breaks a solution, says how sure it is, and makes the input small.
//!
//! [`stress`] takes [`Options`] and gives [`Findings`]. A [`Counterexample`] among them is certain
//! unless it has a [`Doubt`], and [`Checked`] says how much it means to have found none.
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
//! | `inputs` | the sources of inputs, behind one trait; an input carries its origin and its doubts |
//! | `answers` | asking the programs, behind one trait, with a fake for tests |
//! | `decide` | from the evidence on an input to a pass, a skip or a finding; it is pure |
//! | `tester`, `audit` | gathering that evidence, from workers where they can be believed |
//! | `round`, `search` | many inputs on all cores, stage by stage |
//! | `shrink`, `minimize` | making the input that failed small |
//! | `checked` | the three rows that say what was checked |
//! | `setup`, `session` | from a problem's files to all of the above |

mod answers;
mod audit;
mod checked;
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
mod setting;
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
