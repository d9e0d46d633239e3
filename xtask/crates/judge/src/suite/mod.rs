//! Tests many problems at once: all are built, then all their cases share the cores.

mod problem;

use xtask_language::Source;
use xtask_workspace::Problem;

pub use self::problem::TestOptions;
use self::problem::{Done, Found, Prepared, Step};
use crate::build::Submission;
use crate::results::ProblemResult;
use crate::task::Engine;

pub enum TestEvent<'a> {
    Progress {
        doing: &'static str,
        done: usize,
        total: usize,
    },
    /// Problems finish in the order in which they were given.
    Finished(&'a ProblemResult),
}

pub fn test(
    engine: &Engine,
    problems: &[Problem],
    options: &TestOptions,
    mut notify: impl FnMut(TestEvent),
) -> Vec<ProblemResult> {
    let mut prepared = Vec::new();
    let building = |done| TestEvent::Progress { doing: "building", done, total: problems.len() };
    notify(building(0));
    engine.pool.for_each(
        problems,
        |launcher, problem| Prepared::new(engine, launcher, problem, options),
        |_, ready| {
            prepared.push(ready);
            notify(building(prepared.len()));
        },
    );

    let mut steps = Vec::new();
    for ready in &prepared {
        steps.extend(ready.steps().into_iter().map(|step| (ready, step)));
    }
    let total = steps.iter().filter(|(_, step)| matches!(step, Step::Case(_))).count();
    let (mut results, mut found, mut done) = (Vec::new(), Found::default(), 0);
    engine.pool.for_each(
        &steps,
        |launcher, (ready, step)| ready.run_step(launcher, *step),
        |(ready, _), step| match step {
            Done::InOneProcess { passed } => found.may_keep_state = !passed,
            Done::Case(result, remark) => {
                found.cases.push(*result);
                found.remarks.extend(remark);
                done += 1;
                notify(TestEvent::Progress { doing: "testing", done, total });
            }
            Done::Finish => {
                let result = ready.finish(std::mem::take(&mut found));
                notify(TestEvent::Finished(&result));
                results.push(result);
            }
        },
    );
    results
}

/// Tests one problem on a source that the caller has read.
pub fn test_source(engine: &Engine, problem: &Problem, source: &Source) -> ProblemResult {
    let options =
        TestOptions { submission: Submission::Source(source.clone()), ..TestOptions::default() };
    test(engine, std::slice::from_ref(problem), &options, |_| {}).remove(0)
}
