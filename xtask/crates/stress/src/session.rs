//! One run of `stress`, from a problem's files to its findings.

use xtask_constraints::MAX_SMALL_SIZE;
use xtask_judge::{Judge, constraints, investigate};
use xtask_model::failure::{Failure, Fault};

use crate::answers::ask::Who;
use crate::answers::processes::Processes;
use crate::decide::Oracle;
use crate::findings::{Counterexample, Findings, Remark};
use crate::hit::{FailedInput, Hit};
use crate::inputs::input::Origin;
use crate::memory;
use crate::minimize::minimize;
use crate::options::{Notify, Options};
use crate::search::{Resources, SearchResult, search};
use crate::setup::build::{Built, build};
use crate::shrink::Shrinking;
use crate::tally::Tally;

/// A generator is suspected of ignoring its seed if it made each input this often, on average.
const SUSPICIOUS_REPEATS: u64 = 5;

pub fn stress(judge: &Judge, options: &Options, notify: Notify) -> Findings {
    let language = options.submission.language(&judge.task.problem);
    let mut findings = Findings { language, ..Findings::default() };
    let mut constraints = constraints::for_generating(&judge.task, &options.submission);
    if let Ok(Some(generator)) = &mut constraints.generator {
        generator.set_max_bytes(options.budget.schedule().most_bytes);
        findings.unmodelled = generator.constraints().unmodelled();
    }
    findings.failure = build_and_search(judge, options, &constraints, &mut findings, notify).err();
    if matches!(findings.failure, Some(Failure::Fault(Fault::WrongReference { .. })))
        && judge.checker.doubts_differences()
    {
        findings.remarks.push(Remark::ManyAnswers);
    }
    findings
}

fn build_and_search(
    judge: &Judge,
    options: &Options,
    constraints: &constraints::Loaded,
    findings: &mut Findings,
    notify: Notify,
) -> Result<(), Failure> {
    let Built { sources, processes, conditions, lacks } =
        build(judge, options, constraints, notify, &mut findings.remarks)?;
    let resources = Resources {
        sources: &sources,
        programs: &processes,
        conditions: &conditions,
        lacks: &lacks,
        seed: options.seed,
        budget: options.budget,
        jobs: judge.task.engine.pool.jobs,
        notify,
    };
    let mut searched = search(&resources);
    let hit = searched.hit.take();
    let SearchResult { is_decided, ref tally, started, distrusted, .. } = searched;
    findings.summary = resources.summary(tally, started);
    for path in &tally.outdated {
        memory::forget(path);
    }
    findings.remarks.extend(distrusted.map(|who| match (who, &conditions.reference) {
        (Who::Reference, Some(reference)) => Remark::KeptState(reference.label.clone()),
        _ => Remark::KeptState(conditions.solution.label.clone()),
    }));
    if !is_decided {
        findings.remarks.extend(remarks_on_inputs(tally));
    }

    let Some(hit) = hit else {
        return Ok(check_that_something_was_tried(tally, conditions.rules.oracle)?);
    };
    let found =
        findings.counterexample.insert(counterexample(&resources, &processes, &searched, hit)?);
    if is_decided && !matches!(found.origin, Origin::Finding(_)) {
        findings.summary.cases = found.number;
        findings.summary.distinct_inputs = findings.summary.distinct_inputs.min(found.number);
    }
    if found.case.expected.is_some() || conditions.rules.oracle == Oracle::Interactor {
        findings.summary.compared += 1;
    }
    if found.is_certain() {
        memory::remember(&judge.task.problem, &found.case, &found.origin)?;
    }
    Ok(())
}

/// Shrinks a hit, and gathers the evidence for its report. `Err` if the hit is a helper's fault.
fn counterexample(
    resources: &Resources,
    Processes { judge, solution, .. }: &Processes,
    searched: &SearchResult,
    Hit { number, source, failure, .. }: Hit,
) -> Result<Counterexample, Fault> {
    let seed = resources.seed;
    let found =
        failure.map_err(|fault| Fault::InSearch { case: number, seed, fault: fault.into() })?;
    let found_bytes = found.input.text().len();
    let (FailedInput { input, run, doubts, is_far_over }, shrinking) = match source {
        Some(source) => minimize(resources, searched, source, found),
        None => (found, Shrinking::NotTried),
    };
    let launcher = &mut judge.task.engine.pool.launcher();
    Ok(Counterexample {
        origin: input.provenance.origin.clone(),
        sketch: input.sketch.clone().or_else(|| resources.sources[source?].sketch(input.text())),
        outcome: investigate(judge, launcher, solution, &input.case, &run),
        case: input.case,
        answer: run.answer,
        doubts,
        is_far_over,
        number,
        found_bytes,
        shrinking,
    })
}

fn remarks_on_inputs(tally: &Tally) -> Vec<Remark> {
    let mut remarks = Vec::new();
    let skipped = tally.total(|counts| counts.unusable);
    if skipped > 0 {
        remarks.push(Remark::Skipped(skipped));
    }
    let (inputs, distinct) = (tally.users_inputs, tally.distinct.count());
    let repeats_itself =
        distinct <= MAX_SMALL_SIZE as u64 && inputs >= SUSPICIOUS_REPEATS * distinct;
    if 2 * tally.empty > inputs {
        remarks.push(Remark::EmptyInputs(tally.empty));
    } else if inputs > 1 && (repeats_itself || distinct == 1) {
        remarks.push(Remark::FewDistinctInputs);
    }
    remarks
}

/// A search that found nothing is an error if the user's own helper prevented the search.
fn check_that_something_was_tried(tally: &Tally, oracle: Oracle) -> Result<(), Fault> {
    let (tried, compared) = (tally.total(|all| all.tried), tally.total(|all| all.compared));
    if let (Oracle::Chosen { .. }, 0, Some(failure)) = (oracle, compared, &tally.reference_failure)
    {
        return Err(Fault::NoReferenceAnswer(failure.clone().into()));
    }
    if let Some(fault) = &tally.reference_fault {
        return Err(fault.clone());
    }
    if tried > 0 && tally.total(|all| all.unusable) == tried {
        return Err(Fault::AllSkipped(tally.skip_reason.clone().map(Box::new)));
    }
    Ok(())
}
