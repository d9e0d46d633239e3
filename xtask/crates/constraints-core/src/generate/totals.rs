//! Shares a `sum`, or a number of calls, among the rows of a run.

use super::partial::{PartialInput, Row};
use super::shape::Balance;
use super::solver::Stuck;
use crate::model::{Scope, Total, Var};
use crate::range::{Operator, Range};

/// Narrows this row's part of each sum, so that the later rows can still complete the sum.
pub fn share_totals(input: &mut PartialInput, scope: Scope, row: &Row) -> Result<(), Stuck> {
    use Operator::{Add, Multiply, Subtract};
    let left = (row.count - row.number) as i128;
    for (&Total { item, total, .. }, &sum) in
        input.model.contents[scope].totals.iter().zip(row.sums)
    {
        let later = row.entry[item].apply(Multiply, Range::point(left - 1));
        let others = later.apply(Add, Range::point(sum));
        input.ranges.restrict(total, others.apply(Add, input.ranges[item]))?;
        input.ranges.restrict(item, input.ranges[total].apply(Subtract, others))?;
        if input.request.shape.is_some_and(|shape| shape.balance == Balance::Even) {
            let share = (input.ranges[total].hi - sum + left - 1) / left;
            if (input.ranges[item].lo..input.ranges[item].hi).contains(&share) {
                input.ranges.try_restrict(item, Range { hi: share, ..Range::ALL }).ok();
            }
        }
    }
    Ok(())
}

/// A line such as `calls(get) >= 5` requires some calls of a branch. If the calls that are still
/// required need all the remaining rows, this row must be one of them.
pub fn reserve_calls(input: &mut PartialInput, scope: Scope, row: &Row) -> Result<(), Stuck> {
    let (model, totals) = (input.model, &input.model.contents[scope].totals);
    let required = |is_taken: Var| match totals.iter().position(|total| total.item == is_taken) {
        Some(at) => (row.entry[totals[at].total].lo - row.sums[at]).max(0),
        None => 0,
    };
    if totals.len() < 2 {
        return Ok(());
    }
    for branch in model.branches.values() {
        if model.scope_of(branch.selector) != scope {
            continue;
        }
        let mut all_required = 0;
        for sibling in model.branches_of(branch.selector) {
            all_required += required(sibling.is_taken);
        }
        if required(branch.is_taken) == 0 && all_required >= (row.count - row.number) as i128 {
            input.ranges.restrict(branch.is_taken, Range::point(0))?;
        }
    }
    Ok(())
}
