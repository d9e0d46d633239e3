//! Takes a program and a case, and gives a verdict with its cause.
//!
//! An [`Engine`] holds the threads and the build cache. A [`Task`] is one problem as it was read: its
//! settings, its [`LimitRules`] and its cases. A [`Judge`] joins the three parts that work on a task:
//!
//! - a [`Runner`] builds a [`Submission`] and runs it, which gives a [`Run`];
//! - an [`AnswerChecker`] decides whether an answer is right;
//! - a [`Validator`] decides whether an input is legal.
//!
//! [`suite::test`] judges whole problems, and keeps an [`Outcome`] for each case in a
//! [`ProblemResult`]. Nothing here prints: results are data, which a report puts into words.
//!
//! ```no_run
//! use xtask_judge::{Engine, Judge, Submission, Task};
//! use xtask_model::failure::Failure;
//! use xtask_workspace::Problem;
//!
//! fn print_verdicts(problem: &Problem) -> Result<(), Failure> {
//!     let engine = Engine::new(&problem.root, None);
//!     let judge = Judge::new(Task::open(&engine, problem)?);
//!     let launcher = &mut engine.pool.launcher();
//!     let program = judge.runner.build(launcher, &Submission::Solution)?;
//!     let limits = judge.task.limits.of(&program);
//!     for case in &judge.task.cases {
//!         let (_, run) = judge.run_case(launcher, &program, limits, case)?;
//!         println!("{}: {}", case.name, run.verdict());
//!     }
//!     Ok(())
//! }
//! ```

mod answer;
mod assess;
mod build;
mod check;
pub mod constraints;
pub mod debug;
mod diagnose;
pub mod evidence;
mod free_order;
pub mod helpers;
mod judge;
mod limits;
mod one_process;
mod overflow;
mod references;
mod results;
mod run;
mod runner;
mod signature;
pub mod stand_ins;
pub mod submit;
pub mod suite;
mod task;
mod typed_checker;
mod validator;
mod verify;

pub use build::Submission;
pub use check::AnswerChecker;
pub use diagnose::{diagnose, investigate};
pub use free_order::FreeOrder;
pub use helpers::{as_expected, gives_largest};
pub use judge::Judge;
pub use limits::LimitRules;
pub use one_process::{KeptState, find_kept_state};
pub use overflow::{Overflow, look_for_overflow};
pub use references::{Reference, References};
pub use results::{CaseResult, DataCheck, DataFinding, Note, Outcome, ProblemResult, TestRemark};
pub use run::{Run, start_worker};
pub use runner::Runner;
pub use signature::{checker_template, signature_of};
pub use task::{AcceptedAttempt, Engine, Task};
pub use validator::Validator;
