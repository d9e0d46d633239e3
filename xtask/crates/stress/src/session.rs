//! One run of `stress`, from a problem's files to its findings.

use std::time::Instant;

use xtask_constraints::{Generator, MAX_SMALL_SIZE};
use xtask_judge::{Judge, constraints, investigate};
use xtask_model::failure::{Failure, Fault};

use crate::answers::ask::Who;
use crate::answers::processes::Processes;
use crate::checked::{Checked, Lacks};
use crate::decide::Oracle;
use crate::findings::{Counterexample, Findings, Remark, Summary};
use crate::hit::{Failed, Hit};
use crate::inputs::input::Origin;
use crate::memory;
use crate::minimize::minimize;
use crate::options::{Event, Notify, Options};
use crate::search::{Means, Progress, Searched, search};
use crate::setup::build::{Built, build};
use crate::setup::programs;
use crate::shrink::Shrinking;
use crate::tally::Tally;

/// A generator is suspected of ignoring its seed if each input came this often.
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
    let remarks = &mut findings.remarks;
    let Built { sources, validator, references, reference_worker, solution, lacks } =
        build(judge, options, constraints, notify, remarks)?;
    let generator = constraints.generator.as_ref().ok().and_then(Option::as_ref);
    let processes = Processes {
        judge,
        launcher: judge.task.engine.pool.launcher(),
        solution: solution.program,
        references: &references,
        validator,
        constraints: generator.map(Generator::constraints),
        workers: [solution.worker, solution.checked_worker, reference_worker],
        last_batch: Vec::new(),
    };
    let mut setting = programs::setting(&processes, solution.has_checked_build);
    setting.rules.validator_vouches = programs::validator_vouches(&processes, generator, remarks);

    let (seed, budget, jobs) = (options.seed, options.budget, judge.task.engine.pool.jobs);
    let means =
        Means { sources: &sources, programs: &processes, setting: &setting, seed, budget, jobs };
    Ok(Session { processes: &processes, means: &means, lacks, notify }.run(findings)?)
}

struct Session<'a> {
    processes: &'a Processes<'a>,
    means: &'a Means<'a>,
    lacks: Lacks,
    notify: Notify<'a>,
}

impl Session<'_> {
    fn run(&self, findings: &mut Findings) -> Result<(), Fault> {
        let mut searched = search(self.means, &|progress| self.tell(progress));
        let hit = searched.hit.take();
        let Searched { is_decided, ref tally, started, distrusted, .. } = searched;
        findings.summary = self.summary(tally, started);
        for path in &tally.outdated {
            memory::forget(path);
        }
        let setting = self.means.setting;
        findings.remarks.extend(distrusted.map(|who| match (who, &setting.reference) {
            (Who::Reference, Some(reference)) => Remark::KeptState(reference.label.clone()),
            _ => Remark::KeptState(setting.solution.label.clone()),
        }));
        if !is_decided {
            findings.remarks.extend(remarks_on_inputs(tally));
        }

        let Some(Hit { number, source, failure, .. }) = hit else {
            return check_that_something_was_tried(tally, setting.rules.oracle);
        };
        let in_search = |fault: Fault| Fault::InSearch {
            case: number,
            seed: self.means.seed,
            fault: fault.into(),
        };
        let found = self.counterexample(failure.map_err(in_search)?, number, source, &searched);
        if is_decided && !matches!(found.origin, Origin::Finding(_)) {
            findings.summary.cases = number;
            findings.summary.distinct_inputs = findings.summary.distinct_inputs.min(number);
        }
        if found.case.expected.is_some() || setting.rules.oracle == Oracle::Interactor {
            findings.summary.compared += 1;
        }
        let problem = &self.processes.judge.task.problem;
        let remembered = if found.is_certain() {
            memory::remember(problem, &found.case, &found.origin)
        } else {
            Ok(())
        };
        findings.counterexample = Some(found);
        Ok(remembered?)
    }

    fn tell(&self, progress: Progress) {
        match progress {
            Progress::Trying { stage, tally, started } => {
                (self.notify)(Event::Trying { stage, so_far: self.summary(tally, started) });
            }
            Progress::FailsOwnCase(hit) => {
                if let Ok(failed) = &hit.failure
                    && let Origin::Case(name) = &failed.input.provenance.origin
                    && let Some(cause) = failed.run.cause()
                {
                    (self.notify)(Event::FailsOwnCase { name, cause });
                }
            }
        }
    }

    fn summary(&self, tally: &Tally, started: Instant) -> Summary {
        let setting = self.means.setting;
        let can_overflow = setting.has_checked_build || self.lacks.checked_build.is_some();
        let cases = tally.total(|counts| counts.tried);
        Summary {
            cases,
            distinct_inputs: tally.distinct.count().min(cases),
            compared: tally.total(|counts| counts.compared),
            reference: setting.reference.as_ref().map(|reference| reference.label.clone()),
            checked: Checked::of(tally, &self.lacks, can_overflow),
            largest: tally.largest.clone(),
            limits: setting.limits,
            time: started.elapsed(),
        }
    }

    fn counterexample(
        &self,
        found: Failed,
        number: u64,
        source: Option<usize>,
        searched: &Searched,
    ) -> Counterexample {
        let found_bytes = found.input.text().len();
        let notify = &mut |steps, bytes| (self.notify)(Event::Shrinking { steps, bytes });
        let (Failed { input, run, doubts, is_far_over }, shrinking) = match source {
            Some(source) => minimize(self.means, source, found, searched, notify),
            None => (found, Shrinking::NotTried),
        };
        let sketch =
            input.sketch.clone().or_else(|| self.means.sources[source?].sketch(input.text()));
        let Processes { judge, solution, .. } = self.processes;
        let outcome =
            investigate(judge, &mut judge.task.engine.pool.launcher(), solution, &input.case, &run);
        Counterexample {
            origin: input.provenance.origin.clone(),
            case: input.case,
            answer: run.answer,
            outcome,
            doubts,
            is_far_over,
            number,
            found_bytes,
            shrinking,
            sketch,
        }
    }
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

/// A search that found nothing is an error if a helper of the user's kept it from looking.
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
