//! Turns a worker that answered differently from a fresh process into a finding.

use xtask_judge::as_expected;
use xtask_model::cause::Earlier;
use xtask_workspace::cases::CaseText;

use crate::round::Hit;
use crate::tester::Tester;
use crate::{Plan, Seed};

/// A solution that gives one answer in this many fresh processes is taken not to be random.
const FRESH_RUNS: usize = 4;

/// `history` is what the worker was asked, ending with the input on which it differed. `None` if
/// the judge would keep no state, or if the difference does not come again.
pub fn reproduce(tester: &mut Tester, history: &[String], number: u64) -> Option<Hit> {
    let (suspect, earlier) = history.split_last()?;
    let mut cases: Vec<_> =
        earlier.iter().map(|input| CaseText { input: input.clone(), expected: None }).collect();
    cases
        .push(CaseText { input: suspect.clone(), expected: Some(steady_answer(tester, suspect)?) });
    let kept = tester.judge.in_one_process(&mut tester.launcher, &tester.solution.program, &cases);
    let kept = kept.ok()??;

    let case = cases[kept.case].clone();
    let after = kept.after.iter().map(|&index| cases[index].input.clone()).collect();
    let any_small = Plan::Small(Seed { size: 1, seed: 0 });
    let (author, origin) = (tester.inputs.author(&any_small), tester.inputs.origin(&any_small));
    let plan = Plan::Given { text: case.input.as_str().into(), origin };
    // The solution's own answer is not one to keep as the expected one.
    let case = CaseText { expected: None, ..case };
    let failed = tester.failure_of(author, case, kept.into_run(Earlier::Inputs(after))).ok()??;
    let is_decisive = tester.is_decisive(&failed, author);
    Some(Hit { number, plan, sketch: None, failure: Ok(failed), is_decisive, strangeness: 0 })
}

/// What the solution answers in a fresh process, if that is always the same.
fn steady_answer(tester: &mut Tester, input: &str) -> Option<String> {
    let mut case = CaseText { input: input.into(), expected: None };
    for _ in 0..FRESH_RUNS {
        let run = tester.run_fresh(&case, tester.solution.limits).ok()?;
        if run.cause.is_some() {
            return None;
        }
        if case.expected.is_none() {
            case.expected = Some(as_expected(run.answer).ok()?);
        }
    }
    case.expected
}
