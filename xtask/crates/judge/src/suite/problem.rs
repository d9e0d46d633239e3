//! The test of one problem, in steps that can run side by side.

use xtask_language::Program;
use xtask_model::cause::{Cause, Earlier};
use xtask_model::failure::{Failure, Fault};
use xtask_model::text::wording::{shown, tool};
use xtask_process::Launcher;
use xtask_workspace::Problem;
use xtask_workspace::cases::{Case, CaseText};

use crate::build::Submission;
use crate::diagnose::investigate;
use crate::judge::Judge;
use crate::one_process::{find_kept_state, passes_in_one_process};
use crate::results::{CaseResult, Note, Outcome, ProblemResult, Remark};
use crate::run::Run;
use crate::stand_ins::{StandIns, borrow_cases};
use crate::task::{Engine, Task};
use crate::verify;

#[derive(Default)]
pub struct Options {
    pub submission: Submission,
    /// Only the cases with these names, if any are given.
    pub cases: Vec<String>,
    pub time_limit_ms: Option<u64>,
    pub memory_limit_mb: Option<u64>,
    pub verify: bool,
}

/// A piece of one problem's testing. All problems' steps share the cores.
#[derive(Clone, Copy)]
pub enum Step<'a> {
    /// Its cases one after another in one process.
    Together,
    Case(&'a Case),
    /// Comes after the others.
    Finish,
}

pub enum Done {
    Together { passed: bool },
    Case(Box<CaseResult>, Option<Remark>),
    Finish,
}

/// What a problem's steps have found so far.
#[derive(Default)]
pub struct Found {
    pub cases: Vec<CaseResult>,
    pub remarks: Vec<Remark>,
    pub may_keep_state: bool,
}

/// A problem that is ready to have its cases run, or that has failed already.
pub struct Prepared<'a> {
    problem: &'a Problem,
    options: &'a Options,
    judge: Option<Judge<'a>>,
    stand_ins: Option<StandIns>,
    program: Result<Program, Failure>,
}

impl<'a> Prepared<'a> {
    pub fn new(
        engine: &'a Engine,
        launcher: &mut Launcher,
        problem: &'a Problem,
        options: &'a Options,
    ) -> Self {
        let mut task = match Task::open(engine, problem) {
            Ok(task) => task,
            Err(error) => {
                return Self {
                    problem,
                    options,
                    judge: None,
                    stand_ins: None,
                    program: Err(error.into()),
                };
            }
        };
        task.limits.override_with(options.time_limit_ms, options.memory_limit_mb);
        let mut judge = Judge::new(task);
        let (stand_ins, program) = match borrow_cases(&mut judge, launcher) {
            Ok(stand_ins) => (stand_ins, build(&judge, launcher, options)),
            Err(fault) => (None, Err(fault.into())),
        };
        Self { problem, options, judge: Some(judge), stand_ins, program }
    }

    fn runnable(&self) -> Option<(&Judge<'a>, &Program)> {
        self.judge.as_ref().zip(self.program.as_ref().ok())
    }

    /// Without a program, only the cases that are a fault in themselves are worth reporting.
    fn cases(&self) -> Vec<&Case> {
        let all = self.judge.iter().flat_map(|judge| &judge.task.cases);
        let chosen = all.filter(|case| case.is_among(&self.options.cases));
        chosen.filter(|case| self.program.is_ok() || case.check_whole().is_err()).collect()
    }

    pub fn steps(&self) -> Vec<Step<'_>> {
        let mut steps: Vec<_> = self.cases().into_iter().map(Step::Case).collect();
        if let Some((judge, program)) = self.runnable()
            && judge.task.shares_process(program)
            && steps.len() > 1
        {
            // It is the longest step, so it starts first.
            steps.insert(0, Step::Together);
        }
        steps.push(Step::Finish);
        steps
    }

    pub fn take(&self, launcher: &mut Launcher, step: Step) -> Done {
        match step {
            Step::Together => {
                let passed = self.runnable().is_none_or(|(judge, program)| {
                    passes_in_one_process(judge, launcher, program, &self.cases())
                });
                Done::Together { passed }
            }
            Step::Case(case) => {
                let (outcome, remark) = self
                    .run(launcher, case)
                    .unwrap_or_else(|fault| (Failure::Fault(fault).into(), None));
                let result = CaseResult {
                    name: case.name.clone(),
                    input: case.input.clone(),
                    is_unchecked: case.is_unchecked(),
                    outcome,
                };
                Done::Case(Box::new(result), remark)
            }
            Step::Finish => Done::Finish,
        }
    }

    fn run(
        &self,
        launcher: &mut Launcher,
        case: &Case,
    ) -> Result<(Outcome, Option<Remark>), Fault> {
        let Some((judge, program)) = self.runnable() else {
            case.check_whole()?;
            return Ok((Outcome::default(), None));
        };
        let (text, run) = judge.run_case(launcher, program, judge.task.limits.of(program), case)?;
        let mut outcome = investigate(judge, launcher, program, &text, &run);
        note_if_it_may_be_right(judge, program, &text, &run, &mut outcome);
        if judge.checker.leaves_expected_unused(&text, &run) {
            return Ok((outcome, Some(Remark::ExpectedNotCompared)));
        }
        Ok((outcome, None))
    }

    pub fn finish(&self, Found { mut cases, mut remarks, may_keep_state }: Found) -> ProblemResult {
        // Any other failure is to be mended first, and would have failed the shared process too.
        let has_failed =
            |case: &CaseResult| case.outcome.failure.is_some() && !case.outcome.may_be_right();
        if may_keep_state
            && !cases.iter().any(has_failed)
            && let Err(failure) = self.fail_kept_state(&mut cases)
        {
            remarks.push(Remark::NotInOneProcess(failure));
        }
        if let Some((judge, program)) = self.runnable() {
            let notes =
                judge.task.engine.builder.notes(&mut judge.task.engine.pool.launcher(), program);
            remarks.extend(notes.into_iter().map(Remark::OnBuild));
            remarks.extend(self.stand_ins.clone().map(Remark::StandIns));
            remarks.extend(judge.checker.free_order().cloned().map(Remark::FreeOrder));
        }
        remarks.dedup();
        let mut result = ProblemResult {
            problem: self.problem.clone(),
            language: self.options.submission.language(self.problem),
            failure: self.program.as_ref().err().cloned(),
            cases,
            remarks,
            strays: Vec::new(),
            checks: Vec::new(),
        };
        if let Some(judge) = &self.judge {
            result.strays = judge.task.strays.clone();
            if self.options.verify {
                result.checks = verify::check_data(judge);
            }
        }
        result
    }

    /// Fails the first case that passed alone and does not pass after the others.
    fn fail_kept_state(&self, results: &mut [CaseResult]) -> Result<(), Failure> {
        let Some((judge, program)) = self.runnable() else { return Ok(()) };
        let launcher = &mut judge.task.engine.pool.launcher();
        let each = self.cases().into_iter().zip(results);
        let (cases, mut results): (Vec<_>, Vec<_>) =
            each.filter(|(_, result)| result.outcome.failure.is_none()).unzip();
        let texts = cases.iter().map(|case| case.read()).collect::<Result<Vec<_>, _>>()?;
        let Some(kept) = find_kept_state(judge, launcher, program, &texts)? else { return Ok(()) };

        let (text, result) = (&texts[kept.case], &mut results[kept.case]);
        let names = kept.after.iter().map(|&index| cases[index].name.clone()).collect();
        let run = kept.into_run(Earlier::Cases(names));
        // The figures are those of the case alone, as for every other case.
        let usage = result.outcome.usage;
        result.outcome = Outcome { usage, ..investigate(judge, launcher, program, text, &run) };
        note_if_it_may_be_right(judge, program, text, &run, &mut result.outcome);
        Ok(())
    }
}

fn note_if_it_may_be_right(
    judge: &Judge,
    program: &Program,
    case: &CaseText,
    run: &Run,
    outcome: &mut Outcome,
) {
    let failure = match outcome.cause() {
        Some(Cause::KeptState { cause, .. }) => cause.as_deref(),
        cause => cause,
    };
    if !matches!(failure, Some(Cause::Mismatch(_)))
        || !judge.checker.may_be_right(program, case, &run.answer)
    {
        return;
    }
    let problem = judge.task.problem.name.to_string();
    outcome.notes.push(Note::MayBeRight { problem });
}

fn build(judge: &Judge, launcher: &mut Launcher, options: &Options) -> Result<Program, Failure> {
    if judge.task.cases.is_empty() {
        if judge.task.config.interactive {
            judge.runner.interactor(launcher)?;
        }
        return Err(no_cases(judge).into());
    }
    if !judge.task.cases.iter().any(|case| case.is_among(&options.cases)) {
        return Err(
            Fault::Setup(format!("there is no case `{}`", options.cases.join("` or `"))).into()
        );
    }
    judge.checker.program(launcher)?;
    Ok(judge.runner.build(launcher, &options.submission)?)
}

fn no_cases(judge: &Judge) -> Fault {
    let (tool, name) = (tool(), &judge.task.problem.name);
    let folder = shown(&judge.task.problem.folder());
    Fault::Setup(if judge.task.config.interactive {
        format!(
            "no cases; an interactive problem's is the data that its interactor reads. Save one \
             with `{tool} add {name} --input FILE`"
        )
    } else if judge.task.problem.borrows() {
        format!(
            "no cases in {folder}, and none could be made from the clone; copy the statement, and \
             `{tool} new {name} --paste` takes its samples"
        )
    } else {
        format!(
            "no cases in {folder}; save NAME.in and NAME.out there, or run `{tool} add {name} \
             --input FILE --expected FILE`"
        )
    })
}
