//! One problem as it was read, and what follows from its settings and cases. Nothing here runs.

use std::sync::OnceLock;

use anyhow::{Context, Result};
use xtask_language::{Builder, Interface, Program, Source};
use xtask_model::check::Comparison;
use xtask_model::checker::{Answer, Checker};
use xtask_model::signature::{Function, Signature, Type};
use xtask_model::text::wording::shown;
use xtask_process::Pool;
use xtask_workspace::cases::{self, Case, CaseText};
use xtask_workspace::config::Config;
use xtask_workspace::strays::{self, Stray};
use xtask_workspace::{Helper, Problem, Root};

use crate::answer::{self, Shape};
use crate::limits::LimitRules;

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

/// A solution of the user's that the judge accepted.
#[derive(Clone)]
pub struct AcceptedAttempt {
    pub number: usize,
    pub source: Source,
}

/// A problem with its settings and its cases.
#[derive(Clone)]
pub struct Task<'a> {
    pub engine: &'a Engine,
    pub problem: Problem,
    pub config: Config,
    pub limits: LimitRules,
    pub cases: Vec<Case>,
    pub strays: Vec<Stray>,
    /// The user's latest accepted attempt, which the caller may take from the log.
    pub accepted_attempt: Option<AcceptedAttempt>,
    /// What most expected outputs look like, which settles what a signature leaves open.
    expected_shape: OnceLock<Shape>,
}

impl<'a> Task<'a> {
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
            limits: LimitRules::new(problem.site(), &config),
            config,
            cases,
            strays: strays::among(problem, other_files),
            accepted_attempt: None,
            expected_shape: OnceLock::new(),
        })
    }

    /// Whether the only legal input is the empty one.
    pub fn takes_no_input(&self) -> bool {
        let is_blank = |case: &Case| case.read_input().is_ok_and(|text| text.trim().is_empty());
        self.config.has_no_input || !self.cases.is_empty() && self.cases.iter().all(is_blank)
    }

    /// Whether the judge would run this program's cases in one process.
    pub fn shares_process(&self, program: &Program) -> bool {
        self.problem.site().shares_process && program.interface.replies()
    }

    pub(crate) fn has_checker(&self) -> bool {
        self.problem.helper(Helper::Checker).is_some()
    }

    /// A case's text. Fails if the program's answers could not be compared with its expected one.
    pub fn read_case(&self, program: &Program, case: &Case) -> Result<CaseText> {
        let text = case.read()?;
        if let Some(expected) = &text.expected
            && !self.has_checker()
            && !self.config.interactive
        {
            let expected_path = case.expected_path()?;
            let vetted = self.comparison(program).vet(expected, self.wants_prefix(program));
            vetted.with_context(|| shown(expected_path))?;
        }
        Ok(text)
    }

    /// `None` for a program whose answer may be of any kind.
    fn wants_prefix(&self, program: &Program) -> Option<bool> {
        match &program.interface {
            Interface::Driver(Signature::Function(function)) => {
                Some(self.answer_of(function) == Answer::Prefix)
            }
            Interface::Driver(Signature::Design(_)) => Some(false),
            _ => None,
        }
    }

    /// Which part of a call to `function` is the answer.
    pub(crate) fn answer_of(&self, function: &Function) -> Answer {
        answer::choose(&self.config, function, || self.expected_shape())
    }

    fn expected_shape(&self) -> Shape {
        *self.expected_shape.get_or_init(|| Shape::commonest(&self.cases))
    }

    /// The answer in what a program gave back. Only a function's driver gives more than that.
    pub fn answer_in(&self, program: &Program, reply: Vec<u8>) -> Vec<u8> {
        let Some(function) = program.interface.function() else { return reply };
        let answer = self.answer_of(function);
        let text = answer::select(answer, function, &String::from_utf8_lossy(&reply));
        // LeetCode writes `None` as `[]` for a list. With no annotation, only the cases show one.
        let is_empty_list = answer == Answer::Return
            && text.trim_end() == "null"
            && self.problem.site().has_prelude
            && function.returns == Type::Any
            && self.expected_shape() == Shape::List;
        if is_empty_list { b"[]\n".into() } else { (text + "\n").into_bytes() }
    }

    /// The built-in comparison of this program's answers.
    pub(crate) fn comparison(&self, program: &Program) -> Comparison {
        let is_float = |ty: &Type| matches!(ty.innermost(), Type::Float { .. });
        let site = self.problem.site();
        let mut comparison =
            Comparison::new(site.style, self.config.checker, self.config.tolerance);
        if site.joins_lines && !self.config.names_checker {
            comparison.checker = Checker::JoinedLines;
        }
        comparison.ignore_case = self.config.ignore_case;
        match &program.interface {
            Interface::Driver(Signature::Function(function)) => {
                let answer = self.answer_of(function).type_in(function);
                comparison.has_trees = *answer.innermost() == Type::Tree;
                comparison.has_floats = is_float(answer);
            }
            Interface::Driver(design) => {
                comparison.has_floats = design.functions().any(|method| is_float(&method.returns));
            }
            _ => {}
        }
        comparison
    }
}
