//! Takes a program and a case, and gives a verdict with its cause.

mod answer;
mod assess;
mod diagnose;
pub mod evidence;
mod helpers;
mod results;
mod run;
pub mod suite;
mod verify;

use std::sync::OnceLock;

use anyhow::{Context, Result};
pub use helpers::as_expected;
pub use results::{CaseResult, DataCheck, DataFinding, Note, Outcome, ProblemResult};
pub use run::{Run, start_worker};

use crate::check::Comparison;
use crate::language::{Builder, Interface, Program, Recipe, Source};
use crate::model::cause::Cause;
use crate::model::checker::Answer;
use crate::model::limits::Limits;
use crate::model::signature::Clues;
use crate::model::site::Style;
use crate::model::value::{Value, as_calls, parse_values};
use crate::process::{Launcher, Pool};
use crate::text::wording::shown;
use crate::workspace::cases::{self, Case, CaseText};
use crate::workspace::config::Config;
use crate::workspace::{Problem, Root};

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
    pub fn solution_of(problem: &Problem) -> Result<Source> {
        Source::solution(&problem.required_solution()?)
    }
}

/// The judge of one problem.
pub struct Judge<'a> {
    pub engine: &'a Engine,
    pub problem: Problem,
    pub config: Config,
    pub cases: Vec<Case>,
    /// Built at first use. `None` if the problem has none.
    checker: OnceLock<Result<Option<Program>, Cause>>,
    validator: OnceLock<Result<Option<Program>, Cause>>,
    /// The first case's expected output, which settles what a signature leaves open.
    sample_answer: OnceLock<Vec<Value>>,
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
            sample_answer: OnceLock::new(),
        })
    }

    pub fn override_limits(&mut self, time_ms: Option<u64>, memory_mb: Option<u64>) {
        self.config.limits = self.config.limits.with(time_ms, memory_mb);
    }

    pub fn build(
        &self,
        launcher: &mut Launcher,
        submission: &Submission,
    ) -> Result<Program, Cause> {
        let source = match (submission, self.problem.site().style) {
            (Submission::Solution, _) => Submission::solution_of(&self.problem)?,
            (Submission::Source(source), _) => source.clone(),
            (Submission::Command(line), Style::Stdin) => {
                return Ok(Program::command(line, Interface::Stdio));
            }
            (Submission::Command(line), Style::Function) => {
                return Ok(Program::command(line, Interface::JsonLines));
            }
        };
        let recipe = self.recipe(launcher, source)?;
        let program = self.engine.builder.build(launcher, recipe)?;
        if let Some(function) = program.interface.function() {
            answer::check_possible(self.answer_of(function), function).context(program.label())?;
        }
        Ok(program)
    }

    /// How to build a source as a solution to this problem.
    pub fn recipe(&self, launcher: &mut Launcher, source: Source) -> Result<Recipe, Cause> {
        let clues = || {
            let input = self.first_values(Case::read_input);
            let class = as_calls(&input).and_then(|(names, _)| Some((*names.first()?).into()));
            Clues { entry: self.config.entry.clone(), class }
        };
        self.engine.builder.solution_recipe(launcher, source, self.problem.site(), clues)
    }

    /// The values in one half of the first case, or none if it has none.
    fn first_values(&self, read: fn(&Case) -> Result<String>) -> Vec<Value> {
        let first = self.cases.iter().find(|case| case.check_whole().is_ok());
        first.and_then(|case| parse_values(&read(case).ok()?).ok()).unwrap_or_default()
    }

    /// Runs a program on a case and checks its answer. Only a fault of the case is `Err`.
    pub fn run_case(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        limits: Limits,
        case: &Case,
    ) -> Result<(CaseText, Run), Cause> {
        let text = case.read()?;
        let [input_path, expected_path] = [case.input_path()?, case.expected_path()?];
        let request = program.interface.request(&text.input).with_context(|| shown(input_path))?;
        if self.checker(launcher)?.is_none() {
            let wants_prefix = program.interface.replies().then(|| {
                program.interface.function().is_some_and(|it| self.answer_of(it) == Answer::Prefix)
            });
            let vetted = self.comparison(program).vet(&text.expected, wants_prefix);
            vetted.with_context(|| shown(expected_path))?;
        }
        let mut run =
            self.execute(launcher, program, limits, request.as_bytes(), text.expected.len())?;
        drop(request);
        if run.cause.is_none() {
            run.cause = self.check(launcher, program, &text, &run.answer).err();
        }
        Ok((text, run))
    }

    /// Accepts an answer, or gives `WA`, or `ERROR` if the checker program is broken.
    pub fn check(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        case: &CaseText,
        actual: &[u8],
    ) -> Result<(), Cause> {
        let CaseText { input, expected } = case;
        match self.checker(launcher)? {
            Some(checker) => self.run_checker(launcher, checker, case, actual),
            None if expected.as_bytes() == actual => Ok(()),
            None => {
                self.comparison(program).compare(input, expected, actual).map_err(Cause::Mismatch)
            }
        }
    }

    fn comparison(&self, program: &Program) -> Comparison {
        let function = program.interface.function();
        Comparison {
            checker: self.config.checker,
            tolerance: self.config.tolerance,
            style: self.problem.site().style,
            has_trees: function.is_some_and(|it| answer::has_trees(self.answer_of(it), it)),
        }
    }
}
