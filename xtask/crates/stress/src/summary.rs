//! What a search did, and what it could not look for.

use xtask_constraints::MAX_SMALL_SIZE;
use xtask_model::cause::Cause;

use crate::round::Hit;
use crate::search::Done;
use crate::tester::Tester;
use crate::{Budget, Findings, Gap, LEAST_CASES, Largest, Options, Remark};

/// A generator is suspected of ignoring its seed if each input came this often.
const SUSPICIOUS_REPEATS: u64 = 5;

pub fn fill_in(
    findings: &mut Findings,
    tester: &Tester,
    options: &Options,
    done: &mut Done,
    hit: Option<&Hit>,
) {
    let guesses = match tester.inputs.constraints {
        Some(generator) if !tester.inputs.has_largest_program() => {
            generator.constraints().guesses()
        }
        _ => Vec::new(),
    };
    findings.limits = tester.judge.limits_of(&tester.solution.program);
    findings.cases = done.cases;
    findings.search_time = done.time;
    findings.distinct_inputs = done.tally.distinct.count().min(done.cases);
    findings.compared = done.tally.compared > 0
        || tester.judge.config.interactive && done.tally.skipped < done.cases;
    findings.is_exhaustive = done.is_exhaustive && guesses.is_empty() && done.tally.unanswered == 0;
    findings.unchecked = gaps_in_checking(tester, done);

    // A search that ended at a failure was not meant to go further.
    if !hit.is_some_and(|hit| hit.is_decisive) {
        findings.unchecked.extend(gaps_in_inputs(tester, done));
        if !guesses.is_empty() {
            findings.unchecked.push(Gap::Guesses(guesses));
        }
        if done.small_cases < LEAST_CASES && !done.is_exhaustive {
            findings.unchecked.push(Gap::FewCases(done.small_cases));
            findings.is_cut_short = options.budget == Budget::Default;
        }
        if done.tally.unanswered > 0 {
            findings.unchecked.push(Gap::Unanswered(done.tally.unanswered));
        }
        if done.tally.skipped > done.tally.unanswered {
            findings.remarks.push(Remark::Skipped(done.tally.skipped - done.tally.unanswered));
        }
        if tester.inputs.small_constraints().is_none() && !tester.inputs.is_empty() {
            findings.remarks.extend(remark_on_generator(done, findings.distinct_inputs));
        }
    }
    findings.largest = done.largest.take();
}

/// What could have been wrong on the inputs that were tried, and not have shown.
fn gaps_in_checking(tester: &Tester, done: &Done) -> Vec<Gap> {
    let mut gaps = Vec::new();
    if tester.judge.config.interactive {
        return gaps;
    }
    let solution = &tester.solution.program;
    let mut lacks_answers = true;
    match &tester.reference {
        None => gaps.push(Gap::NoReference),
        Some(reference) => {
            let other = &reference.served.program;
            let recipes = solution.recipe.as_ref().zip(other.recipe.as_ref());
            if recipes.is_some_and(|(own, theirs)| own.source.is_same_code(&theirs.source)) {
                gaps.push(Gap::ReferenceIsTheSolution(other.label()));
            } else if done.tally.uncompared > 0 {
                gaps.push(Gap::Uncompared(done.tally.uncompared));
            } else {
                lacks_answers = false;
            }
        }
    }
    if done.tally.partly_checked > 0 {
        gaps.push(Gap::PartlyChecked(done.tally.partly_checked));
    }
    if !lacks_answers {
        return gaps;
    }
    let reason = match solution.recipe {
        Some(_) => {
            tester.judge.engine.builder.why_unchecked(&mut tester.launcher.clone(), solution)
        }
        None => Some("only a source can be built to stop at one".into()),
    };
    gaps.extend(reason.map(|reason| Gap::Overflows { program: solution.label(), reason }));
    gaps
}

/// Which inputs were not tried.
fn gaps_in_inputs(tester: &Tester, done: &Done) -> Vec<Gap> {
    let mut gaps = Vec::new();
    let methods = tester.judge.methods_left_out();
    if !methods.is_empty() && tester.inputs.small_constraints().is_some() {
        gaps.push(Gap::MethodsLeftOut(methods.to_vec()));
    }
    if done.fixed_tried < done.fixed_planned {
        gaps.push(Gap::SomeGiven { tried: done.fixed_tried, of: done.fixed_planned });
    }
    let planned = tester.inputs.largest_count();
    match &done.largest {
        _ if done.is_exhaustive => {}
        Some(largest) => gaps.extend(gaps_in_largest(largest)),
        None if planned > 0 => gaps.push(Gap::SomeLargest { passed: 0, of: planned }),
        None => gaps.push(Gap::NoLargest(tester.inputs.constraints_fault.cloned())),
    }
    gaps
}

fn gaps_in_largest(largest: &Largest) -> Vec<Gap> {
    let mut gaps = Vec::new();
    let passed = largest.passed.len() as u64;
    if passed < largest.planned {
        gaps.push(Gap::SomeLargest { passed, of: largest.planned });
    }
    // One shape may hold a length back for the sake of another, so only what all miss counts.
    let mut common = largest.passed.first().cloned().unwrap_or_default();
    for sketch in &largest.passed {
        common.is_scaled_down |= sketch.is_scaled_down;
        common.unreached.retain_mut(|most| {
            let own = sketch.unreached.iter().find(|own| own.name == most.name);
            if let Some(own) = own {
                most.reached = most.reached.max(own.reached);
            }
            own.is_some()
        });
    }
    gaps.extend(common.shortfall());
    gaps
}

fn remark_on_generator(done: &Done, distinct: u64) -> Option<Remark> {
    let repeats_itself =
        distinct <= MAX_SMALL_SIZE as u64 && done.cases >= SUSPICIOUS_REPEATS * distinct;
    if 2 * done.tally.empty > done.cases {
        Some(Remark::EmptyInputs(done.tally.empty))
    } else if repeats_itself || distinct == 1 && done.cases > 1 {
        Some(Remark::FewDistinctInputs)
    } else {
        None
    }
}

/// A search that found nothing is an error if a helper kept it from looking.
pub fn check_that_something_was_tried(done: &Done) -> Result<(), Cause> {
    let tally = &done.tally;
    if let (0, Some(failure)) = (tally.compared, &tally.reference_failure) {
        return Err(Cause::NoReferenceAnswer(failure.clone().into()));
    }
    if let Some(fault) = &tally.reference_fault {
        return Err(fault.clone());
    }
    if tally.skipped >= done.cases {
        return Err(Cause::AllSkipped(tally.skip_reason.clone().map(Box::new)));
    }
    Ok(())
}
