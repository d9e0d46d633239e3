//! Counts of what the inputs of a search were like.

use xtask_model::cause::Cause;
use xtask_model::text::digest::Distinct;

#[derive(Clone, Default)]
pub struct Tally {
    pub distinct: Distinct,
    pub empty: u64,
    pub skipped: u64,
    /// Those of them that were skipped only because the reference failed.
    pub unanswered: u64,
    /// Why an input could not be made, or why the validator rejected one.
    pub skip_reason: Option<Cause>,
    /// Those that the reference answered, and those that were tried without its answer.
    pub compared: u64,
    pub uncompared: u64,
    /// Those on which the build that looks for overflows did not get to the end.
    pub partly_checked: u64,
    /// How the reference first failed, and how it first crashed on an input that should be legal.
    pub reference_failure: Option<Cause>,
    pub reference_fault: Option<Cause>,
}

impl Tally {
    pub fn add(&mut self, input: &str) {
        self.distinct.add(input);
        self.empty += u64::from(input.trim().is_empty());
    }

    pub fn skip(&mut self, reason: Option<Cause>) {
        self.skipped += 1;
        self.skip_reason = self.skip_reason.take().or(reason);
    }

    pub fn merge(&mut self, other: Self) {
        self.distinct.merge(&other.distinct);
        self.empty += other.empty;
        self.skipped += other.skipped;
        self.skip_reason = self.skip_reason.take().or(other.skip_reason);
        self.unanswered += other.unanswered;
        self.compared += other.compared;
        self.uncompared += other.uncompared;
        self.partly_checked += other.partly_checked;
        self.reference_failure = self.reference_failure.take().or(other.reference_failure);
        self.reference_fault = self.reference_fault.take().or(other.reference_fault);
    }
}
