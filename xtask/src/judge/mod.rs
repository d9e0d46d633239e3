//! Runs programs on a problem's cases and gives verdicts.

mod assess;
pub mod check;
mod convention;
mod diagnose;
pub mod evidence;
mod helpers;
mod program;
mod results;
pub mod suite;
mod verify;

use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow};
pub use helpers::as_expected;
pub use program::{Execution, Program};
pub use results::{CaseResult, DataCheck, Outcome, ProblemResult};

use self::check::Comparison;
use self::evidence::Evidence;
use crate::compile::{Compiler, Source};
use crate::model::verdict::{Failure, Verdict};
use crate::model::wording::{shown, tool};
use crate::problem::cases::{self, Case};
use crate::problem::config::Config;
use crate::problem::{Helper, Problem, Root};
use crate::process::{Launcher, Pool};

/// What all of a command's judging shares.
pub struct Engine {
    pub pool: Pool,
    compiler: Compiler,
}

impl Engine {
    /// With a job for each core, unless told otherwise.
    pub fn new(root: &Root, jobs: Option<usize>) -> Self {
        let jobs = jobs.unwrap_or(std::thread::available_parallelism().map_or(1, usize::from));
        Self { pool: Pool { jobs, scratch: root.target("scratch") }, compiler: Compiler::new(root) }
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
    pub fn solution_of(problem: &Problem) -> Result<Source> {
        let path = problem.solution();
        if !path.exists() {
            let (path, name) = (shown(&path), &problem.name);
            anyhow::bail!("there is no solution {path}; `{} new {name}` starts one", tool());
        }
        Source::solution(&path)
    }
}

/// The judge of one problem.
pub struct Judge<'a> {
    pub engine: &'a Engine,
    pub problem: Problem,
    pub config: Config,
    pub cases: Vec<Case>,
    /// Built at first use. `None` if the problem has none.
    checker: OnceLock<Result<Option<Program>, Failure>>,
    validator: OnceLock<Result<Option<Program>, Failure>>,
}

impl<'a> Judge<'a> {
    pub fn open(engine: &'a Engine, problem: &Problem) -> Result<Self> {
        Ok(Self {
            engine,
            problem: problem.clone(),
            config: problem.config()?,
            cases: cases::find(problem)?,
            checker: OnceLock::new(),
            validator: OnceLock::new(),
        })
    }

    pub fn override_limits(&mut self, time_ms: Option<u64>, memory_mb: Option<u64>) {
        self.config.limits = self.config.limits.with(time_ms, memory_mb);
    }

    pub fn build(
        &self,
        launcher: &mut Launcher,
        submission: &Submission,
    ) -> Result<Program, Failure> {
        match submission {
            Submission::Solution => {
                Program::solution(self, launcher, Submission::solution_of(&self.problem)?)
            }
            Submission::Source(source) => Program::solution(self, launcher, source.clone()),
            Submission::Command(command) => Ok(Program::command(command, self)),
        }
    }

    fn comparison(&self, program: &Program) -> Comparison {
        Comparison {
            checker: self.config.checker,
            tolerance: self.config.tolerance,
            style: self.problem.site().style,
            has_trees: program.convention.answers_with_trees(),
        }
    }

    /// Accepts an answer, or gives `WA`, or `ERROR` if `checker.rs` is broken.
    pub fn check(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        [input, expected]: [&str; 2],
        actual: &[u8],
    ) -> Result<(), Failure> {
        match self.checker(launcher)? {
            Some(checker) => helpers::run_checker(
                checker,
                launcher,
                [input.as_bytes(), actual, expected.as_bytes()],
            ),
            None if expected.as_bytes() == actual => Ok(()),
            None => (self.comparison(program).compare(input, expected, actual))
                .map_err(|mismatch| Verdict::Wa.because(mismatch)),
        }
    }

    /// Reads and runs a case, and says no more than the verdict needs.
    pub fn run_case(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        case: &Case,
    ) -> Result<Trial, Failure> {
        let (input, expected) = (case.read_input()?, case.read_expected()?);
        let [input_path, expected_path] = [case.input_path()?, case.expected_path()?];
        let request = program.convention.request(&input).with_context(|| shown(input_path))?;
        if self.checker(launcher)?.is_none() {
            let vetted = self.comparison(program).vet(&expected, program.convention.wants_prefix());
            vetted.with_context(|| shown(expected_path))?;
        }
        let execution = program.execute(launcher, request.as_bytes(), expected.len())?;
        drop(request);
        Ok(self.conclude(launcher, program, input, expected, execution))
    }

    /// Gives the verdict on an execution.
    pub fn conclude(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        input: String,
        expected: String,
        execution: Execution,
    ) -> Trial {
        let failure = execution.failure.clone().or_else(|| {
            self.check(launcher, program, [&input, &expected], &execution.answer).err()
        });
        Trial { input, expected, execution, failure }
    }

    /// Adds to a failure all that helps to act on it, which may take more builds and runs.
    pub fn investigate(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        trial: &Trial,
    ) -> Outcome {
        let Trial { input, expected, execution, .. } = trial;
        let usage = Some(execution.usage);
        let Some(mut failure) = trial.failure.clone() else {
            return Outcome { usage, ..Outcome::default() };
        };
        let comparison = self.comparison(program);
        let mut notes = Vec::new();
        if failure.verdict != Verdict::Error {
            match self.validate(launcher, input) {
                Ok(()) => {
                    notes.extend(program.diagnose(self.engine, launcher, input, &mut failure))
                }
                Err(illegal) => failure = illegal,
            }
        }
        let is_wrong = failure.verdict == Verdict::Wa;
        if is_wrong
            && self.problem.helper(Helper::Checker).is_none()
            && let Some(checker) = comparison.looser_match(input, expected, &execution.answer)
        {
            let (line, path) =
                (format!("checker = \"{checker}\""), shown(&self.problem.config_path()));
            notes.push(format!(
                "it would pass with `{line}` in {path}, if the statement allows that"
            ));
        }
        let evidence = Evidence::gather(trial, is_wrong.then_some(comparison));
        Outcome { failure: Some(failure), usage, notes, evidence: Some(evidence) }
    }

    fn no_cases(&self) -> Failure {
        let folder = shown(&self.problem.folder());
        let add = format!("{} add {} --input FILE --expected FILE", tool(), self.problem.name);
        anyhow!("no cases in {folder}; save NAME.in and NAME.out there, or run `{add}`").into()
    }
}

/// One run of a program on an input, and its verdict.
pub struct Trial {
    pub input: String,
    pub expected: String,
    pub execution: Execution,
    pub failure: Option<Failure>,
}

impl Trial {
    pub fn verdict(&self) -> Verdict {
        self.failure.as_ref().map_or(Verdict::Ac, |failure| failure.verdict)
    }
}
