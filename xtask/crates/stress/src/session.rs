//! One run of `stress`, from its programs to its findings.

use xtask_model::cause::Cause;

use crate::inputs::Author;
use crate::minimize::{Found, minimize};
use crate::round::{Hit, better};
use crate::search::{Done, search};
use crate::tester::Tester;
use crate::{Budget, Event, Findings, Options, Origin, Plan, Remark, given, kept_state, summary};

pub fn run(
    mut tester: Tester,
    options: &Options,
    findings: &mut Findings,
    notify: &mut dyn FnMut(Event),
) -> Result<(), Cause> {
    // `copy` has just tested the cases.
    let own_case =
        if options.budget == Budget::Glance { None } else { own_case(&mut tester, notify) };
    let fixed = given::from_testcase_ac(tester.judge, &mut findings.remarks)?;
    let mut done =
        search_until_trusted(&mut tester, options, &fixed, &mut findings.remarks, notify);
    let hit = better(own_case, done.hit.take());
    summary::fill_in(findings, &tester, options, &mut done, hit.as_ref());

    let Some(Hit { number, plan, sketch, failure, .. }) = hit else {
        return summary::check_that_something_was_tried(&done);
    };
    let failed = failure.map_err(|fault| Cause::InSearch {
        case: number,
        seed: options.seed,
        cause: fault.into(),
    })?;
    let found = minimize(&mut tester, Found { number, plan, sketch, failed }, options, notify);
    findings.compared |= found.case.expected.is_some();
    findings.counterexample = Some(found);
    Ok(())
}

/// The first of the problem's cases that the solution fails. It is the last resort of its rank,
/// since the search may find a smaller input.
fn own_case(tester: &mut Tester, notify: &mut dyn FnMut(Event)) -> Option<Hit> {
    let (name, failed) = given::first_failed_case(tester)?;
    notify(Event::FailsOwnCase { name: &name, cause: failed.run.cause.as_ref()? });
    let failed = tester.confirm_limit(Author::OwnProgram, failed).ok()?;
    let plan = Plan::Given { text: failed.case.input.as_str().into(), origin: Origin::Case(name) };
    Some(Hit {
        number: u64::MAX,
        plan,
        sketch: None,
        failure: Ok(failed),
        is_decisive: false,
        strangeness: 0,
    })
}

/// A worker that kept state may have hidden a failure, so the search begins again without it.
fn search_until_trusted(
    tester: &mut Tester,
    options: &Options,
    fixed: &[Plan],
    remarks: &mut Vec<Remark>,
    notify: &mut dyn FnMut(Event),
) -> Done {
    let mut earlier_hit = None;
    loop {
        let mut done = search(tester, options, fixed, notify);
        done.hit = better(earlier_hit, done.hit);
        let mut is_trusted = true;
        if let Some(reference) = &mut tester.reference
            && reference.served.recover().is_some()
        {
            remarks.push(Remark::KeptState(reference.served.program.label()));
            is_trusted = false;
        }
        if let Some(history) = tester.solution.recover() {
            let kept = kept_state::reproduce(tester, &history, done.cases);
            if kept.is_none() {
                remarks.push(Remark::KeptState(tester.solution.program.label()));
            }
            is_trusted = kept.as_ref().is_some_and(|hit| hit.is_decisive);
            done.hit = better(done.hit, kept);
        }
        if is_trusted {
            return done;
        }
        earlier_hit = done.hit;
    }
}
