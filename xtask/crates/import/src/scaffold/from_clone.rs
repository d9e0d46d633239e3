//! Takes from a clone's statement only what the problem does not have from elsewhere.

use anyhow::Result;
use xtask_statement::{Draft, Sample};
use xtask_workspace::cases::{self, Case};
use xtask_workspace::index::CaseIndex;
use xtask_workspace::{Helper, files};

use super::{Change, Scaffold};
use crate::borrowed::Borrowed;

impl Scaffold<'_> {
    /// A statement that cannot be read is passed over, since the user cannot mend it.
    pub(super) fn read_borrowed(&mut self) -> Option<Borrowed> {
        Borrowed::of(self.problem).unwrap_or_else(|error| {
            self.changes.push(Change::Unreadable(error));
            None
        })
    }

    /// The part of the clone's draft that is not settled by `pasted` or by an earlier statement.
    ///
    /// The guessed settings and the samples are taken only once. So a sample or a guessed
    /// `checker` that the user has removed does not come back.
    pub(super) fn still_wanted(&self, whole: &Draft, pasted: &Draft) -> Result<Draft> {
        let index = CaseIndex::of(self.problem)?;
        let is_there = |sample: &Sample| index.with_input(&sample.input).is_some();
        let has_had_statement = pasted.is_of_statement
            || files::is_there(&self.record())
            || whole.samples.iter().any(is_there);
        let mut from_clone = whole.clone();
        if has_had_statement {
            let Draft { title, url, difficulty, tags, constraints, samples, .. } = from_clone;
            from_clone = Draft { title, url, difficulty, tags, constraints, ..Draft::default() };
            if pasted.samples.is_empty() && cases::find(self.problem)?.is_empty() {
                from_clone.samples = samples;
            }
        }
        if !self.problem.own_candidates(Helper::Constraints).is_empty() {
            from_clone.constraints = None;
        }
        Ok(from_clone)
    }

    /// Replaces the clone's samples with the pasted statement's, unless the user has changed them.
    pub(super) fn replace_borrowed_samples(&mut self, whole: &Draft, pasted: &Draft) -> Result<()> {
        let index = CaseIndex::of(self.problem)?;
        let is_borrowed = |case: &Case| {
            whole.samples.iter().any(|sample| {
                index.with_input(&sample.input).is_some_and(|twin| twin.name == case.name)
                    && index.expects(case, &sample.expected)
            })
        };
        for (case, successor) in self.successors(pasted)? {
            if let Some(successor) = successor
                && is_borrowed(&case)
            {
                self.replace(case, successor)?;
            }
        }
        Ok(())
    }
}
