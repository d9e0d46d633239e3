//! Shares a `sum`, or a number of calls, among the rows of a run.

use super::builder::{InputBuilder, Row};
use super::shape::Balance;
use super::solver::Stuck;
use crate::model::{Scope, Total, Var};
use crate::range::{Operator, Range};

impl InputBuilder<'_> {
    /// Leaves the later rows enough of each sum, and makes this row take enough of it.
    pub(super) fn share_totals(&mut self, scope: Scope, row: &Row) -> Result<(), Stuck> {
        use Operator::{Add, Multiply, Subtract};
        let left = (row.count - row.number) as i128;
        for (&Total { item, total, .. }, &sum) in
            self.model.contents[scope].totals.iter().zip(row.sums)
        {
            let later = row.entry[item].apply(Multiply, Range::point(left - 1));
            let others = later.apply(Add, Range::point(sum));
            self.restrict(total, others.apply(Add, self.ranges[item]))?;
            self.restrict(item, self.ranges[total].apply(Subtract, others))?;
            if self.request.shape.is_some_and(|shape| shape.balance == Balance::Even) {
                let share = (self.ranges[total].hi - sum + left - 1) / left;
                if (self.ranges[item].lo..self.ranges[item].hi).contains(&share) {
                    self.attempt(item, Range { hi: share, ..Range::ALL }).ok();
                }
            }
        }
        Ok(())
    }

    /// When the branches that are still owed calls need every row that is left, this one goes to
    /// one of them.
    pub(super) fn reserve_calls(&mut self, scope: Scope, row: &Row) -> Result<(), Stuck> {
        let (model, totals) = (self.model, &self.model.contents[scope].totals);
        let owed = |is_taken: Var| {
            let calls = totals.iter().zip(row.sums).find(|(total, _)| total.item == is_taken);
            calls.map_or(0, |(total, sum)| (row.entry[total.total].lo - sum).max(0))
        };
        if totals.len() < 2 {
            return Ok(());
        }
        for branch in
            model.branches.values().filter(|branch| model.scope_of(branch.selector) == scope)
        {
            let all_owed: i128 =
                model.branches_of(branch.selector).map(|sibling| owed(sibling.is_taken)).sum();
            if owed(branch.is_taken) == 0 && all_owed >= (row.count - row.number) as i128 {
                self.restrict(branch.is_taken, Range::point(0))?;
            }
        }
        Ok(())
    }
}
