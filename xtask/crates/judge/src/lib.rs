//! Takes a program and a case, and gives a verdict with its cause.
//!
//! An [`Engine`] holds what a command's judging shares: the threads and the build cache. A [`Judge`]
//! is one problem with its cases and helper programs. It builds a [`Submission`], and running that
//! gives a [`Run`]. [`suite::test`] does so for whole problems, and keeps an [`Outcome`] for each
//! case in a [`ProblemResult`]. Nothing here prints: results are data, for a report to put into words.
//!
//! ```no_run
//! use xtask_judge::{Engine, Judge, Submission};
//! use xtask_model::failure::Failure;
//! use xtask_workspace::Problem;
//!
//! fn print_verdicts(problem: &Problem) -> Result<(), Failure> {
//!     let engine = Engine::new(&problem.root, None);
//!     let judge = Judge::open(&engine, problem)?;
//!     let launcher = &mut engine.pool.launcher();
//!     let program = judge.build(launcher, &Submission::Solution)?;
//!     for case in &judge.cases {
//!         let (_, run) = judge.run_case(launcher, &program, judge.limits_of(&program), case)?;
//!         println!("{}: {}", case.name, run.verdict());
//!     }
//!     Ok(())
//! }
//! ```

mod answer;
mod assess;
mod build;
mod check;
mod constraints;
mod debug;
mod diagnose;
pub mod evidence;
mod free_order;
mod helpers;
mod interaction;
mod limits;
mod one_process;
mod references;
mod results;
mod run;
mod signature;
mod stand_ins;
pub mod submit;
pub mod suite;
mod typed_checker;
mod verify;

use std::sync::{Mutex, OnceLock};

use anyhow::Result;
use xtask_language::{Builder, Program, Source};
use xtask_model::failure::Fault;
use xtask_process::{Pool, Worker};
use xtask_workspace::cases::{self, Case};
use xtask_workspace::config::Config;
use xtask_workspace::strays::{self, Stray};
use xtask_workspace::{Helper, Problem, Root};

pub use free_order::FreeOrder;
pub use helpers::{as_expected, gives_largest};
pub use limits::DefaultLimits;
pub use one_process::KeptState;
pub use references::{AcceptedAttempt, Reference, References};
pub use results::{CaseResult, DataCheck, DataFinding, Note, Outcome, ProblemResult, Remark};
pub use run::{Run, start_worker};
pub use signature::{checker_template, signature_of};
pub use stand_ins::StandIns;

/// What all of a command's judging shares.
pub struct Engine {
    pub pool: Pool,
    pub builder: Builder,
}

impl Engine {
    /// With a job for each core, unless told otherwise.
    pub fn new(root: &Root, jobs: Option<usize>) -> Self {
        let jobs = jobs.unwrap_or(std::thread::available_parallelism().map_or(1, usize::from));
        Self { pool: Pool { jobs, scratch: root.target("scratch") }, builder: Builder::new(root) }
    }
}

/// What is to be judged.
#[derive(Clone, Default)]
pub enum Submission {
    /// The problem's own solution.
    #[default]
    Solution,
    Source(Source),
    /// A shell command.
    Command(String),
}

impl Submission {
    /// `None` for a command, and for a solution that is missing.
    pub fn language(&self, problem: &Problem) -> Option<&'static str> {
        match self {
            Self::Solution => problem.root.languages.of(&problem.existing_solution()?),
            Self::Source(source) => Some(source.language_name()),
            Self::Command(_) => None,
        }
    }

    pub fn solution_of(problem: &Problem) -> Result<Source> {
        Source::solution(&problem.root, &problem.required_solution()?)
    }
}

/// A helper program that is built at its first use. `None` if the problem has none.
type LazyHelper = OnceLock<Result<Option<Program>, Fault>>;

/// The judge of one problem.
pub struct Judge<'a> {
    pub engine: &'a Engine,
    pub problem: Problem,
    pub config: Config,
    pub cases: Vec<Case>,
    pub strays: Vec<Stray>,
    /// The user's latest accepted attempt, which the caller may take from the log.
    pub accepted_attempt: Option<AcceptedAttempt>,
    /// Set if the cases are borrowed ones, and not the problem's own.
    stand_ins: Option<StandIns>,
    free_order: OnceLock<Option<FreeOrder>>,
    checker: LazyHelper,
    validator: LazyHelper,
    interactor: LazyHelper,
    /// Typed checkers that are running, and that no thread is using now.
    idle_checkers: Mutex<Vec<Worker>>,
    overrides: limits::Overrides,
    methods_left_out: OnceLock<Vec<String>>,
    /// What most expected outputs look like, which settles what a signature leaves open.
    expected_shape: OnceLock<answer::Shape>,
}

impl<'a> Judge<'a> {
    pub fn open(engine: &'a Engine, problem: &Problem) -> Result<Self> {
        let (mut cases, other_files) = cases::survey(problem)?;
        let mut config = problem.config()?;
        config.interactive |= problem.helper(Helper::Interactor).is_some();
        for case in &mut cases {
            case.is_interactive = config.interactive;
        }
        Ok(Self {
            engine,
            problem: problem.clone(),
            config,
            cases,
            strays: strays::among(problem, other_files),
            accepted_attempt: None,
            stand_ins: None,
            free_order: OnceLock::new(),
            checker: OnceLock::new(),
            validator: OnceLock::new(),
            interactor: OnceLock::new(),
            idle_checkers: Mutex::default(),
            overrides: limits::Overrides::default(),
            methods_left_out: OnceLock::new(),
            expected_shape: OnceLock::new(),
        })
    }
}
