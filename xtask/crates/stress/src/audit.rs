//! Audits workers. A worker may keep state that a fresh process would not have, so a
//! sample of its replies is checked against fresh processes.

use std::collections::VecDeque;
use std::sync::Arc;

use xtask_judge::as_expected;
use xtask_model::failure::Failure;
use xtask_workspace::cases::CaseText;

use crate::answers::ask::{Ask, Who};
use crate::conditions::{Conditions, ProgramFacts};
use crate::inputs::input::Provenance;
use crate::inquiry::Inquiry;
use crate::worker::WorkerReply;

/// An audit is due each time the number of replies has doubled, or has grown by this many.
const MAX_AUDIT_GAP: usize = 1000;

/// Audits are this much rarer for a program that is slow to start.
const SLOW_START_FACTOR: usize = 15;

/// How many of a worker's latest inputs are remembered, to show what state it kept.
const HISTORY: usize = 2048;

/// A worker did what a fresh process does not, so none of its passes can be believed.
pub struct FailedAudit {
    pub who: Who,
    /// The inputs that the solution's worker had got. Empty unless the judge shares a process too.
    pub history: Vec<String>,
    pub provenance: Arc<Provenance>,
}

/// Whether a worker gave an answer that a fresh process does not confirm. Two right answers may
/// differ, as when they come out of a hash map.
pub fn contradicts(
    programs: &mut dyn Ask,
    input: &str,
    reply: &WorkerReply,
    fresh: Result<&[u8], &Failure>,
) -> bool {
    let WorkerReply::Answer { answer, .. } = reply else { return false };
    match fresh {
        // A process's start counts against its limits, and a worker's does not.
        Err(failure) => !failure.verdict().is_over_limit(),
        Ok(fresh) if fresh == answer => false,
        Ok(fresh) => {
            let Ok(expected) = as_expected(fresh.to_vec()) else { return true };
            let case = CaseText { input: input.into(), expected: Some(expected) };
            programs.conflicts(&case, answer)
        }
    }
}

/// Says which replies are checked.
pub struct Sampler {
    seen: usize,
    next: usize,
    factor: usize,
}

impl Sampler {
    fn starting_at(first: usize, program: &ProgramFacts) -> Self {
        let factor = if program.is_slow_to_start() { SLOW_START_FACTOR } else { 1 };
        Self { seen: 0, next: first, factor }
    }

    /// Counts one more reply, and says whether to audit that reply.
    pub fn is_due(&mut self) -> bool {
        self.seen += 1;
        if self.seen < self.next {
            return false;
        }
        self.next = self.seen + self.factor * self.seen.min(MAX_AUDIT_GAP);
        true
    }
}

pub struct Audits {
    pub solution: Sampler,
    pub reference: Sampler,
    /// The first failure is always checked, since only a fresh process can say what went wrong.
    pub reference_failures: Sampler,
    /// The latest inputs of the solution's worker. `None` if the judge would keep no state.
    history: Option<VecDeque<String>>,
    /// Whose worker the history is about, while that worker lives.
    living_worker: Option<Who>,
    fatal_batch: Option<FatalBatch>,
}

/// A batch in which the solution's worker died. If each of its inputs passes alone, the cause
/// was what the worker had kept.
struct FatalBatch {
    history: Vec<String>,
    yet_to_pass: Vec<String>,
}

impl Audits {
    pub fn new(conditions: &Conditions) -> Self {
        let reference = conditions.reference.clone().unwrap_or_default();
        Self {
            // A worker's first answer needs no audit, since the worker has no state yet.
            solution: Sampler::starting_at(2, &conditions.solution),
            reference: Sampler::starting_at(2, &reference),
            reference_failures: Sampler::starting_at(1, &reference),
            history: if conditions.shares_process { Some(VecDeque::new()) } else { None },
            living_worker: None,
            fatal_batch: None,
        }
    }

    /// `reply` is the first reply of the batch. That reply tells whether the worker is still alive.
    pub fn note_replies(&mut self, who: Who, inputs: &[&str], reply: &WorkerReply) {
        if who == Who::Reference {
            return;
        }
        let Some(history) = &mut self.history else { return };
        if self.living_worker != Some(who) {
            history.clear();
        }
        let owned = inputs.iter().map(|&input| input.to_owned());
        history.extend(owned.clone());
        history.drain(..history.len().saturating_sub(HISTORY));
        let has_ended = matches!(reply, WorkerReply::Died | WorkerReply::OverLimit);
        self.living_worker = if has_ended { None } else { Some(who) };
        if *reply == WorkerReply::Died && inputs.len() > 1 {
            let history = history.iter().cloned().collect();
            self.fatal_batch = Some(FatalBatch { history, yet_to_pass: owned.collect() });
        }
    }

    /// Gives a failed audit once every input of the fatal batch has passed alone.
    pub fn note_pass(&mut self, inquiry: &Inquiry) -> Option<FailedAudit> {
        let batch = self.fatal_batch.as_mut()?;
        if matches!(inquiry.solution_reply, Some(WorkerReply::Answer { .. })) {
            batch.yet_to_pass.retain(|input| input != inquiry.input.text());
        }
        if !batch.yet_to_pass.is_empty() {
            return None;
        }
        let (history, provenance) = (self.fatal_batch.take()?.history, &inquiry.input.provenance);
        Some(FailedAudit { who: Who::Solution, history, provenance: provenance.clone() })
    }

    /// For a worker that differed from a fresh process on this input.
    pub fn failed_audit(&self, who: Who, inquiry: &Inquiry) -> FailedAudit {
        let mut history: Vec<_> = self.history.iter().flatten().cloned().collect();
        let suspect = history.iter().rposition(|input| input == inquiry.input.text());
        history.truncate(suspect.map_or(0, |position| position + 1));
        FailedAudit { who, history, provenance: inquiry.input.provenance.clone() }
    }
}
