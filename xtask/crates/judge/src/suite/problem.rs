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
use crate::results::{CaseResult, Note, Outcome, ProblemResult, TestRemark};
use crate::run::Run;
use crate::stand_ins::{StandIns, borrow_cases};
use crate::task::{Engine, Task};
use crate::verify;

#[derive(Default)]
pub struct TestOptions {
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
    /// Runs all the cases in one process.
    InOneProcess,
    Case(&'a Case),
    /// Comes after the problem's other steps, and joins what they found.
    Finish,
}

pub enum Done {
    InOneProcess { passed: bool },
    Case(Box<CaseResult>, Option<TestRemark>),
    Finish,
}

/// What a problem's steps have found so far.
#[derive(Default)]
pub struct Found {
    pub cases: Vec<CaseResult>,
    pub remarks: Vec<TestRemark>,
    pub may_keep_state: bool,
}

/// A problem that is ready to have its cases run, or that has failed already.
pub struct Prepared<'a> {
    problem: &'a Problem,
    options: &'a TestOptions,
    judge: Option<Judge<'a>>,
    stand_ins: Option<StandIns>,
    program: Result<Program, Failure>,
}

impl<'a> Prepared<'a> {
    pub fn new(
        engine: &'a Engine,
        launcher: &mut Launcher,
        problem: &'a Problem,
        options: &'a TestOptions,
    ) -> Self {
        let (mut judge, mut stand_ins) = (None, None);
        let mut prepare = || {
            let mut task = Task::open(engine, problem)?;
            task.limits.override_with(options.time_limit_ms, options.memory_limit_mb);
            let judge = judge.insert(Judge::new(task));
            stand_ins = borrow_cases(judge, launcher)?;
            build(judge, launcher, options)
        };
        let program = prepare();
        Self { problem, options, judge, stand_ins, program }
    }

    fn runnable(&self) -> Option<(&Judge<'a>, &Program)> {
        self.judge.as_ref().zip(self.program.as_ref().ok())
    }

    /// Without a program, only the faulty cases are worth reporting.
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
            // This is the longest step, so it starts first.
            steps.insert(0, Step::InOneProcess);
        }
        steps.push(Step::Finish);
        steps
    }

    pub fn run_step(&self, launcher: &mut Launcher, step: Step) -> Done {
        match step {
            Step::InOneProcess => {
                let passed = self.runnable().is_none_or(|(judge, program)| {
                    passes_in_one_process(judge, launcher, program, &self.cases())
                });
                Done::InOneProcess { passed }
            }
            Step::Case(case) => {
                let (outcome, remark) = self
                    .run_case(launcher, case)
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

    fn run_case(
        &self,
        launcher: &mut Launcher,
        case: &Case,
    ) -> Result<(Outcome, Option<TestRemark>), Fault> {
        let Some((judge, program)) = self.runnable() else {
            case.check_whole()?;
            return Ok((Outcome::default(), None));
        };
        let (text, run) = judge.run_case(launcher, program, judge.task.limits.of(program), case)?;
        let outcome = outcome_of(judge, launcher, program, &text, &run);
        if judge.checker.leaves_expected_unused(&text, &run) {
            return Ok((outcome, Some(TestRemark::ExpectedNotCompared)));
        }
        Ok((outcome, None))
    }

    pub fn finish(&self, Found { mut cases, mut remarks, may_keep_state }: Found) -> ProblemResult {
        // Any other failure would fail the shared process too, so it must be mended first.
        let has_failed =
            |case: &CaseResult| case.outcome.failure.is_some() && !case.outcome.may_be_right();
        if may_keep_state
            && !cases.iter().any(has_failed)
            && let Err(failure) = self.fail_kept_state(&mut cases)
        {
            remarks.push(TestRemark::NotInOneProcess(failure));
        }
        if let Some((judge, program)) = self.runnable() {
            let Engine { pool, builder } = judge.task.engine;
            let notes = builder.notes(&mut pool.launcher(), program);
            remarks.extend(notes.into_iter().map(TestRemark::OnBuild));
            remarks.extend(self.stand_ins.clone().map(TestRemark::StandIns));
            remarks.extend(judge.checker.free_order().cloned().map(TestRemark::FreeOrder));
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
        result.outcome = Outcome { usage, ..outcome_of(judge, launcher, program, text, &run) };
        Ok(())
    }
}

/// What [`investigate`] finds, with a note if a differing answer may be right.
fn outcome_of(
    judge: &Judge,
    launcher: &mut Launcher,
    program: &Program,
    case: &CaseText,
    run: &Run,
) -> Outcome {
    let mut outcome = investigate(judge, launcher, program, case, run);
    let cause = match outcome.cause() {
        Some(Cause::KeptState { cause, .. }) => cause.as_deref(),
        cause => cause,
    };
    if matches!(cause, Some(Cause::Mismatch(_)))
        && judge.checker.may_be_right(program, case, &run.answer)
    {
        outcome.notes.push(Note::MayBeRight { problem: judge.task.problem.name.to_string() });
    }
    outcome
}

fn build(
    judge: &Judge,
    launcher: &mut Launcher,
    options: &TestOptions,
) -> Result<Program, Failure> {
    if judge.task.cases.is_empty() {
        if judge.task.config.interactive {
            judge.runner.interactor(launcher)?;
        }
        return Err(no_cases(&judge.task).into());
    }
    if !judge.task.cases.iter().any(|case| case.is_among(&options.cases)) {
        let names = options.cases.join("` or `");
        return Err(Fault::Setup(format!("there is no case `{names}`")).into());
    }
    judge.checker.program(launcher)?;
    Ok(judge.runner.build(launcher, &options.submission)?)
}

fn no_cases(task: &Task) -> Fault {
    let (tool, name) = (tool(), &task.problem.name);
    let folder = shown(&task.problem.folder());
    Fault::Setup(if task.config.interactive {
        format!(
            "no cases; an interactive problem's is the data that its interactor reads. Save one \
             with `{tool} add {name} --input FILE`"
        )
    } else if task.problem.borrows() {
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
