//! Tests many problems at once: all are built, then all their cases share the cores.

use xtask_language::{Program, Source};
use xtask_model::cause::Cause;
use xtask_model::text::wording::{shown, tool};
use xtask_process::Launcher;
use xtask_workspace::Problem;
use xtask_workspace::cases::Case;

use super::{CaseResult, Engine, Judge, Outcome, ProblemResult, Submission, verify};

#[derive(Default)]
pub struct Options {
    pub submission: Submission,
    /// Only the cases with these names, if any are given.
    pub cases: Vec<String>,
    pub time_limit_ms: Option<u64>,
    pub memory_limit_mb: Option<u64>,
    pub verify: bool,
}

pub enum Event<'a> {
    Progress {
        doing: &'static str,
        done: usize,
        total: usize,
    },
    /// Problems finish in the order in which they were given.
    Finished(&'a ProblemResult),
}

/// A problem that is ready to have its cases run, or that has failed already.
struct Prepared<'a> {
    problem: &'a Problem,
    judge: Option<Judge<'a>>,
    program: Result<Program, Cause>,
}

impl<'a> Prepared<'a> {
    fn new(
        engine: &'a Engine,
        launcher: &mut Launcher,
        problem: &'a Problem,
        options: &Options,
    ) -> Self {
        let mut judge = match Judge::open(engine, problem) {
            Ok(judge) => judge,
            Err(error) => return Self { problem, judge: None, program: Err(error.into()) },
        };
        judge.override_limits(options.time_limit_ms, options.memory_limit_mb);
        let program = if judge.cases.is_empty() && judge.config.interactive {
            let add = format!("{} add {} --input FILE", tool(), problem.name);
            let lacking = format!(
                "no cases; an interactive problem's is the data that its interactor reads. Save one with `{add}`"
            );
            judge.interactor(launcher).and(Err(Cause::Setup(lacking)))
        } else if judge.cases.is_empty() {
            Err(no_cases(problem))
        } else {
            judge.checker(launcher).and_then(|_| judge.build(launcher, &options.submission))
        };
        Self { problem, judge: Some(judge), program }
    }

    /// Without a program, only the cases that are a fault in themselves are worth reporting.
    fn cases(&self, options: &Options) -> Vec<&Case> {
        let selected = self
            .judge
            .iter()
            .flat_map(|judge| &judge.cases)
            .filter(|case| case.is_among(&options.cases));
        selected.filter(|case| self.program.is_ok() || case.check_whole().is_err()).collect()
    }

    fn run(&self, launcher: &mut Launcher, case: &Case) -> Outcome {
        let outcome = match (&self.judge, &self.program) {
            (Some(judge), Ok(program)) => {
                (judge.run_case(launcher, program, judge.limits_of(program), case))
                    .map(|(text, run)| judge.investigate(launcher, program, &text, &run))
            }
            _ => case.check_whole().map(|()| Outcome::default()).map_err(Cause::from),
        };
        outcome.unwrap_or_else(Outcome::from)
    }
}

fn no_cases(problem: &Problem) -> Cause {
    let folder = shown(&problem.folder());
    let add = format!("{} add {} --input FILE --expected FILE", tool(), problem.name);
    Cause::Setup(format!("no cases in {folder}; save NAME.in and NAME.out there, or run `{add}`"))
}

pub fn test(
    engine: &Engine,
    problems: &[Problem],
    options: &Options,
    mut notify: impl FnMut(Event),
) -> Vec<ProblemResult> {
    let mut prepared = Vec::new();
    let building = |done| Event::Progress { doing: "building", done, total: problems.len() };
    notify(building(0));
    engine.pool.for_each(
        problems,
        |launcher, problem| Prepared::new(engine, launcher, problem, options),
        |_, ready| {
            prepared.push(ready);
            notify(building(prepared.len()));
        },
    );

    // `None` closes each problem's run of cases.
    let steps: Vec<_> = (prepared.iter())
        .flat_map(|ready| {
            ready.cases(options).into_iter().map(Some).chain([None]).map(move |case| (ready, case))
        })
        .collect();
    let (mut results, mut cases) = (Vec::new(), Vec::new());
    let (mut done, total) = (0, steps.len() - prepared.len());
    engine.pool.for_each(
        &steps,
        |launcher, (ready, case)| case.map(|case| (case, ready.run(launcher, case))),
        |(ready, _), finished| {
            if let Some((case, outcome)) = finished {
                cases.push(CaseResult {
                    name: case.name.clone(),
                    input: case.input.clone(),
                    is_unchecked: case.is_unchecked(),
                    outcome,
                });
                done += 1;
                return notify(Event::Progress { doing: "testing", done, total });
            }
            let to_verify = ready.judge.as_ref().filter(|_| options.verify);
            let result = ProblemResult {
                problem: ready.problem.clone(),
                language: options.submission.language(ready.problem),
                cause: ready.program.as_ref().err().cloned(),
                cases: std::mem::take(&mut cases),
                strays: ready.judge.iter().flat_map(|judge| judge.strays.clone()).collect(),
                checks: to_verify.map(verify::check_data).unwrap_or_default(),
            };
            notify(Event::Finished(&result));
            results.push(result);
        },
    );
    results
}

/// Tests one problem on a source that the caller has read.
pub fn test_source(engine: &Engine, problem: &Problem, source: &Source) -> ProblemResult {
    let options = Options { submission: Submission::Source(source.clone()), ..Options::default() };
    test(engine, std::slice::from_ref(problem), &options, |_| {}).remove(0)
}
