//! Counts the results of a search's inputs.

use std::collections::HashSet;
use std::path::PathBuf;

use xtask_model::cause::Crash;
use xtask_model::failure::Fault;
use xtask_model::limits::Usage;
use xtask_model::text::digest::{Distinct, digest};

use crate::answers::ask::Overflow;
use crate::decide::{Decision, Expected, Skip};
use crate::hit::on_input;
use crate::inputs::input::{Origin, Sketch};
use crate::inputs::source::Stage;
use crate::inquiry::Decided;
use crate::schedule::LEAST_CASES;

#[derive(Clone, Copy, Default)]
pub struct Counts {
    /// How many inputs the stage's sources have. This stays 0 for `Cases` and `Small`.
    pub planned: u64,
    /// The inputs that got a result before the deadline.
    pub tried: u64,
    pub passed: u64,
    pub failed: u64,
    /// The passes whose answers were compared.
    pub compared: u64,
    /// The passes on which the checked build ran to its end, or to an overflow.
    pub checked: u64,
    /// The inputs that were shown not to be legal, or could not be made.
    pub unusable: u64,
    pub out_of_time: u64,
    /// The inputs that a validator failed to make, or made and rejected. They are not in `tried`.
    pub discarded: u64,
}

impl Counts {
    /// The planned inputs that were not discarded.
    pub fn available(self) -> u64 {
        self.planned.saturating_sub(self.discarded)
    }
}

/// What the solution took on the largest inputs that it passed.
#[derive(Clone, Default)]
pub struct Largest {
    pub passed: Vec<Sketch>,
    /// The most time and the most memory, with the input that took that time.
    pub worst: Option<(Usage, Sketch)>,
}

#[derive(Default)]
pub struct Tally {
    stages: [Counts; Stage::COUNT],
    pub distinct: Distinct,
    /// The different small inputs whose answers were compared, until there are enough.
    pub compared_small: HashSet<u64>,
    pub largest: Largest,
    /// The inputs of the user's own generators, and those of them that were empty.
    pub users_inputs: u64,
    pub empty: u64,
    /// The inputs that were skipped since the reference had no answer, or since two disagreed.
    pub unanswered: u64,
    pub disputed: u64,
    /// The earlier findings whose answers the reference no longer gives.
    pub outdated: Vec<PathBuf>,
    /// The passes on which the checked build did not get to the end.
    pub unfinished_checks: u64,
    /// An overflow after which the answer was right.
    pub harmless_overflow: Option<Crash>,
    /// Why an input could not be made, or why the validator rejected one.
    pub skip_reason: Option<Fault>,
    /// The reference's first failure of any kind.
    pub reference_failure: Option<Fault>,
    /// The reference's first crash on an input that `constraints.txt` calls legal.
    pub reference_fault: Option<Fault>,
}

impl Tally {
    pub fn of(&self, stage: Stage) -> Counts {
        self.stages[stage as usize]
    }

    pub fn plan(&mut self, stage: Stage, inputs: u64) {
        self.stages[stage as usize].planned = inputs;
    }

    /// Forgets the stages that a search repeats after a worker has failed an audit.
    pub fn forget_new_inputs(&mut self) {
        let mut stages = self.stages;
        for stage in [Stage::Domain, Stage::Small, Stage::Largest] {
            stages[stage as usize] =
                Counts { planned: self.of(stage).planned, ..Counts::default() };
        }
        *self = Self { stages, outdated: std::mem::take(&mut self.outdated), ..Self::default() };
    }

    /// A sum over the stages whose inputs count toward `--cases`.
    pub fn total(&self, count: fn(Counts) -> u64) -> u64 {
        let stages = [Stage::Fixed, Stage::Domain, Stage::Small, Stage::Largest];
        stages.into_iter().map(|stage| count(self.of(stage))).sum()
    }

    /// Counts an input that could not be made.
    pub fn add_unmade(&mut self, stage: Stage, reason: Fault) {
        let counts = &mut self.stages[stage as usize];
        counts.tried += 1;
        counts.unusable += 1;
        self.skip_reason.get_or_insert(reason);
    }

    pub fn discard(&mut self, stage: Stage) {
        self.stages[stage as usize].discarded += 1;
    }

    pub fn add(&mut self, stage: Stage, tried: &Decided) {
        if let Decision::Skip(Skip::Discarded) = tried.decision {
            return self.discard(stage);
        }
        let (input, counts) = (&tried.inquiry.input, &mut self.stages[stage as usize]);
        if let Decision::Skip(Skip::OutOfTime) = tried.decision {
            counts.out_of_time += 1;
            return;
        }
        counts.tried += 1;
        if stage.is_counted() {
            self.distinct.add(input.text());
        }
        if input.provenance.is_from_users_generator() {
            self.users_inputs += 1;
            self.empty += u64::from(input.text().trim().is_empty());
        }
        let failure = match &tried.inquiry.evidence.expected {
            Some(Expected::Exhausted(failure) | Expected::Crashed(Some(failure))) => Some(failure),
            _ => None,
        };
        let with_input = || failure.map(|failure| on_input(input.text(), failure.clone()));
        self.reference_failure = self.reference_failure.take().or_else(with_input);

        match &tried.decision {
            Decision::Pass { is_compared } => self.add_pass(stage, tried, *is_compared),
            Decision::Skip(Skip::Unusable(reason)) => {
                counts.unusable += 1;
                if let (None, Some(reason)) = (&self.skip_reason, reason) {
                    self.skip_reason = Some(on_input(input.text(), (**reason).clone()));
                }
            }
            Decision::Skip(Skip::Unanswered) => self.unanswered += 1,
            Decision::Skip(Skip::ReferenceOrFileIsWrong) => {
                self.unanswered += 1;
                self.reference_fault = self.reference_fault.take().or_else(with_input);
            }
            Decision::Skip(Skip::Disputed) => match &input.provenance.origin {
                Origin::Finding(path) => self.outdated.push(path.clone()),
                _ => self.disputed += 1,
            },
            Decision::Finding(_) | Decision::Skip(Skip::Outranked) => counts.failed += 1,
            Decision::Skip(Skip::OutOfTime | Skip::Discarded) | Decision::Fault(_) => {}
        }
    }

    fn add_pass(&mut self, stage: Stage, tried: &Decided, is_compared: bool) {
        let (input, evidence) = (&tried.inquiry.input, &tried.inquiry.evidence);
        let counts = &mut self.stages[stage as usize];
        counts.passed += 1;
        counts.compared += u64::from(is_compared);
        match &evidence.overflow {
            None => {}
            Some(Overflow::None) => counts.checked += 1,
            Some(Overflow::Unfinished) => self.unfinished_checks += 1,
            Some(Overflow::Found(crash)) => {
                counts.checked += 1;
                self.harmless_overflow.get_or_insert_with(|| crash.clone());
            }
        }
        if is_compared && !stage.may_be_large() && self.compared_small.len() < LEAST_CASES as usize
        {
            self.compared_small.insert(digest(input.text().as_bytes()));
        }
        if let (Stage::Largest, Some(run)) = (stage, &evidence.run) {
            self.largest.add(run.usage, input.sketch.clone().unwrap_or_default());
        }
    }
}

impl Largest {
    fn add(&mut self, usage: Usage, sketch: Sketch) {
        self.passed.push(sketch.clone());
        self.worst = Some(match self.worst.take() {
            Some((most, slowest)) if most.time >= usage.time => (most.max(usage), slowest),
            Some((most, _)) => (most.max(usage), sketch),
            None => (usage, sketch),
        });
    }
}
