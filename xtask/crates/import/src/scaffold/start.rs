//! The steps of starting a problem, in their order.

use anyhow::Result;
use xtask_statement::Draft;
use xtask_workspace::Helper;

use super::{Change, Scaffold, Supplier};
use crate::borrowed::Borrowed;
use crate::starter::Starter;

impl Scaffold<'_> {
    /// Creates whatever the problem lacks, except a write-up.
    pub fn start(&mut self, draft: &Draft, starter: Option<&Starter>) -> Result<()> {
        let problem = self.problem;
        // Stops early if `problem.toml` is broken, so that nothing is appended to it.
        problem.config()?;
        let borrowed = self.read_borrowed();
        let mut from_clone = Draft::default();
        if let Some(Borrowed { draft: whole }) = &borrowed {
            from_clone = self.still_wanted(whole, draft)?;
            self.borrowed_constraints = whole.constraints.clone();
            self.replace_borrowed_samples(whole, draft)?;
        }
        self.add_settings(draft, &from_clone)?;
        match starter {
            Some(starter) => self.add_starter(starter, borrowed.as_ref())?,
            None => self.add_blank_solution(borrowed.as_ref())?,
        }
        self.add_samples(&draft.samples, Supplier::Page)?;
        self.add_samples(&from_clone.samples, Supplier::Borrowed)?;
        if !draft.interactive && !problem.config()?.interactive {
            self.add_fixed_samples()?;
        }
        self.add_known_files()?;
        if !self.has_settled_checker() {
            from_clone.warnings.append(&mut from_clone.checker_advice);
        }
        self.changes.extend(from_clone.warnings.into_iter().map(Change::Doubt));
        match draft.constraints.as_ref().or(from_clone.constraints.as_ref()) {
            Some(text) if !self.has_known(Helper::Constraints) => self.draft_constraints(text),
            _ => Ok(()),
        }
    }

    /// Whether a checker program or a known problem already decides how answers compare.
    pub fn has_settled_checker(&self) -> bool {
        !self.known.is_empty() || self.problem.helper(Helper::Checker).is_some()
    }
}
