//! How much of a clone's statement a problem takes. It only ever fills gaps.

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
    /// The wording's settings and the samples are taken only once. So a sample or a guessed
    /// `checker` that the user has removed does not come back.
    pub(super) fn lent(&self, whole: &Draft, pasted: &Draft) -> Result<Draft> {
        let index = CaseIndex::of(self.problem)?;
        let is_there = |sample: &Sample| index.with_input(&sample.input).is_some();
        let has_had_statement = pasted.is_of_statement
            || files::is_there(&self.record())
            || whole.samples.iter().any(is_there);
        let mut lent = whole.clone();
        if has_had_statement {
            let Draft { title, url, difficulty, tags, constraints, samples, .. } = lent;
            lent = Draft { title, url, difficulty, tags, constraints, ..Draft::default() };
            if pasted.samples.is_empty() && cases::find(self.problem)?.is_empty() {
                lent.samples = samples;
            }
        }
        if !self.problem.own_candidates(Helper::Constraints).is_empty() {
            lent.constraints = None;
        }
        Ok(lent)
    }

    /// A pasted statement's examples take the place of those that are still as the clone has them.
    pub(super) fn replace_lent_samples(&mut self, whole: &Draft, pasted: &Draft) -> Result<()> {
        let index = CaseIndex::of(self.problem)?;
        let is_lent = |case: &Case| {
            whole.samples.iter().any(|sample| {
                index.with_input(&sample.input).is_some_and(|twin| twin.name == case.name)
                    && index.expects(case, &sample.expected)
            })
        };
        for (case, successor) in self.successors(pasted)? {
            if let Some(successor) = successor
                && is_lent(&case)
            {
                self.replace(case, successor)?;
            }
        }
        Ok(())
    }
}
