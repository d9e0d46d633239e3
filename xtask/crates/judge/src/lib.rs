//! Takes a program and a case, and gives a verdict with its cause.

mod answer;
mod assess;
mod constraints;
mod debug;
mod diagnose;
pub mod evidence;
mod helpers;
mod interaction;
mod results;
mod run;
pub mod submit;
pub mod suite;
mod verify;

use std::sync::OnceLock;

use anyhow::{Context, Result};
use xtask_language::{Builder, Interface, Program, Recipe, Role, Source};
use xtask_model::cause::Cause;
use xtask_model::check::Comparison;
use xtask_model::checker::Answer;
use xtask_model::limits::{Extra, Limits};
use xtask_model::signature::{Clues, Passing, Signature, Type};
use xtask_model::site::Style;
use xtask_model::text::wording::shown;
use xtask_model::value::{as_calls, parse_values};
use xtask_process::{Launcher, Pool};
use xtask_workspace::cases::{self, Case, CaseText};
use xtask_workspace::config::Config;
use xtask_workspace::strays::{self, Stray};
use xtask_workspace::{Helper, Problem, Root};

pub use helpers::as_expected;
pub use results::{CaseResult, DataCheck, DataFinding, Note, Outcome, ProblemResult};
pub use run::{Run, start_worker};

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

/// The judge of one problem.
pub struct Judge<'a> {
    pub engine: &'a Engine,
    pub problem: Problem,
    pub config: Config,
    pub cases: Vec<Case>,
    pub strays: Vec<Stray>,
    /// Built at first use. `None` if the problem has none.
    checker: OnceLock<Result<Option<Program>, Cause>>,
    validator: OnceLock<Result<Option<Program>, Cause>>,
    interactor: OnceLock<Result<Option<Program>, Cause>>,
    /// The command line's time and memory, which hold for any language.
    overrides: (Option<u64>, Option<u64>),
    /// What most expected outputs look like, which settles what a signature leaves open.
    expected_shape: OnceLock<answer::Shape>,
}

impl<'a> Judge<'a> {
    pub fn open(engine: &'a Engine, problem: &Problem) -> Result<Self> {
        let ((mut cases, others), mut config) = (cases::survey(problem)?, problem.config()?);
        config.interactive |= problem.helper(Helper::Interactor).is_some();
        cases.iter_mut().for_each(|case| case.is_interactive = config.interactive);
        Ok(Self {
            engine,
            problem: problem.clone(),
            config,
            cases,
            strays: strays::among(problem, others),
            checker: OnceLock::new(),
            validator: OnceLock::new(),
            interactor: OnceLock::new(),
            overrides: (None, None),
            expected_shape: OnceLock::new(),
        })
    }

    pub fn override_limits(&mut self, time_ms: Option<u64>, memory_mb: Option<u64>) {
        self.config.limits = self.config.limits.with(time_ms, memory_mb);
        self.overrides = (time_ms, memory_mb);
    }

    pub fn build(
        &self,
        launcher: &mut Launcher,
        submission: &Submission,
    ) -> Result<Program, Cause> {
        let mut program = self.build_alone(launcher, submission)?;
        if self.config.interactive {
            self.interactor(launcher)?;
            program.interface = Interface::Interactive;
        }
        Ok(program)
    }

    fn build_alone(
        &self,
        launcher: &mut Launcher,
        submission: &Submission,
    ) -> Result<Program, Cause> {
        let (input, output) = (self.config.input_file.clone(), self.config.output_file.clone());
        let uses_files =
            self.problem.site().style == Style::Stdin && (input.is_some() || output.is_some());
        let source = match (submission, self.problem.site().style) {
            (Submission::Solution, _) => Submission::solution_of(&self.problem)?,
            (Submission::Source(source), _) => source.clone(),
            (Submission::Command(_), _) if uses_files => {
                let why = "this problem reads or writes a named file, which --run would put in your folder; use --file";
                return Err(Cause::Setup(why.into()));
            }
            (Submission::Command(line), Style::Stdin) => {
                return Ok(Program::command(line, Interface::Stdio));
            }
            (Submission::Command(line), Style::Function) => {
                return Ok(Program::command(line, Interface::JsonLines));
            }
        };
        let recipe = self.recipe(launcher, source)?;
        let mut program = self.engine.builder.build(launcher, recipe)?;
        if uses_files {
            program.interface = Interface::Files { input, output };
        }
        if let Some(function) = program.interface.function() {
            answer::check_possible(self.answer_of(function), function).context(program.label())?;
        }
        Ok(program)
    }

    /// How to build a source as a solution to this problem.
    pub fn recipe(&self, launcher: &mut Launcher, source: Source) -> Result<Recipe, Cause> {
        let mut recipe =
            self.engine
                .builder
                .solution_recipe(launcher, source, self.problem.site(), || self.clues())?;
        // An argument that is not the answer may be left in any state, so it is not printed.
        if let Role::Function(Signature::Function(function)) = &mut recipe.role
            && matches!(self.answer_of(function), Answer::Return | Answer::NodeValue)
        {
            let open = function.parameters.iter_mut().filter(|it| it.passing == Passing::Open);
            open.for_each(|it| it.passing = Passing::Owned);
        }
        Ok(recipe)
    }

    fn clues(&self) -> Clues {
        let values = |case: &Case| parse_values(&case.read_input().ok()?).ok();
        let input = self.cases.iter().find_map(values);
        let class = input
            .as_deref()
            .and_then(as_calls)
            .and_then(|(names, _)| Some((*names.first()?).into()));
        Clues { entry: self.config.entry.clone(), class, arguments: input.map(|it| it.len()) }
    }

    /// The problem's limits, with what the site adds for the program's language.
    pub fn limits_of(&self, program: &Program) -> Limits {
        let (limits, (time_ms, memory_mb)) = (self.config.limits, self.overrides);
        let extra =
            program.recipe.as_ref().map_or(Extra::NONE, |it| it.source.language.extra(it.site));
        let time = if self.config.no_extra_time { Extra::NONE.time } else { extra.time };
        limits.with_extra(Extra { time, ..extra }).with(time_ms, memory_mb)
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
        let input_path = case.input_path()?;
        let request = program.interface.request(&text.input).with_context(|| shown(input_path))?;
        if let (Some(expected), None) = (&text.expected, self.checker(launcher)?)
            && !self.config.interactive
        {
            let wants_prefix = program.interface.replies().then(|| {
                program.interface.function().is_some_and(|it| self.answer_of(it) == Answer::Prefix)
            });
            let expected_path = case.expected_path()?;
            self.comparison(program)
                .vet(expected, wants_prefix)
                .with_context(|| shown(expected_path))?;
        }
        let run = self.run_text(launcher, program, limits, &text, &request)?;
        drop(request);
        Ok((text, run))
    }

    /// With no answer to check, an overflow that would have spoilt it counts as a crash.
    pub fn run_text(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        limits: Limits,
        case: &CaseText,
        request: &str,
    ) -> Result<Run, Cause> {
        let expected_size = case.expected.as_ref().map(String::len);
        let mut run = self.execute(launcher, program, limits, request.as_bytes(), expected_size)?;
        run.cause = run.cause.or_else(|| match case.expected {
            None if !self.config.interactive => {
                self.silent_fault(launcher, program, &case.input, false).map(Cause::Crash)
            }
            _ => self.check(launcher, program, case, &run.answer).err(),
        });
        Ok(run)
    }

    /// Accepts an answer, or gives `WA`, or `ERROR` if the checker program is broken.
    pub fn check(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        case: &CaseText,
        actual: &[u8],
    ) -> Result<(), Cause> {
        let (input, expected) = (&case.input, case.expected.as_deref());
        let Some(expected) = expected.or(self.config.interactive.then_some("")) else {
            return Ok(());
        };
        match self.checker(launcher)? {
            Some(checker) => {
                self.run_checker(launcher, checker, [input.as_bytes(), actual, expected.as_bytes()])
            }
            None if self.config.interactive || expected.as_bytes() == actual => Ok(()),
            None => {
                self.comparison(program).compare(input, expected, actual).map_err(Cause::Mismatch)
            }
        }
    }

    fn comparison(&self, program: &Program) -> Comparison {
        let function = program.interface.function();
        let is_float = |ty: &Type| matches!(ty.innermost(), Type::Float { .. });
        let answer = function.map(|function| answer::type_of(self.answer_of(function), function));
        let has_floats = match &program.interface {
            Interface::Driver(Signature::Design(design)) => design
                .methods
                .iter()
                .flat_map(|method| &method.function)
                .any(|it| is_float(&it.returns)),
            _ => answer.is_some_and(is_float),
        };
        Comparison {
            has_trees: answer.is_some_and(|ty| *ty.innermost() == Type::Tree),
            has_floats,
            ignore_case: self.config.ignore_case,
            ..Comparison::new(self.problem.site().style, self.config.checker, self.config.tolerance)
        }
    }
}
