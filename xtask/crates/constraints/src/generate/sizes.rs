//! Chooses the values that decide how large an input is.

use super::End;
use super::builder::{InputBuilder, Row};
use super::failure::Failure;
use super::shape::Balance;
use crate::model::{Scope, TOP, Var};
use crate::range::{Range, least};

impl InputBuilder<'_> {
    pub(super) fn size(&mut self, var: Var, row: &Row) -> Result<i128, Failure> {
        let Range { lo, hi } = self.ranges[var];
        if lo == hi && !self.request.may_outgrow {
            return Ok(lo);
        }
        let mut extra = self.wanted_above_least(var);
        if self.request.may_outgrow {
            extra = self.fitted(var, extra, row.room)?;
        }
        Ok(self.settle(var, lo + extra)?)
    }

    fn wanted_above_least(&mut self, var: Var) -> i128 {
        let (Range { lo, hi }, request) = (self.ranges[var], self.request);
        if lo == hi {
            return 0;
        }
        if let Some(digit) = self.redrawing.next_digit(hi - lo) {
            return digit;
        }
        let extra = match request.shape {
            Some(shape) if self.stays_least(var, shape.balance) => 0,
            Some(_) => (hi.min(request.cap()) - lo).max(0) >> request.halvings,
            None => {
                let most = request.small_cap(self.is_nested(var)) >> request.halvings;
                let most = self.lattice.map_or(most, |lattice| most.min(lattice.steps));
                self.rng.int(0..=most.min(hi - lo))
            }
        };
        (extra + i128::from(request.growth)).min(hi - lo)
    }

    /// Lowers `extra` until the row fits its room.
    fn fitted(&mut self, var: Var, mut extra: i128, room: u128) -> Result<i128, Failure> {
        let (Range { lo, hi }, scope) = (self.ranges[var], self.model.scope_of(var));
        loop {
            let floor = [(var, Range { lo: lo + extra, hi })];
            let Some(weight) = self.least_weight(scope, &floor) else {
                return Ok(extra);
            };
            if weight <= room {
                return Ok(extra);
            }
            let is_too_large = self.used.saturating_add(weight) > self.request.max_bytes;
            if extra == 0 && !is_too_large {
                return Ok(0);
            }
            if !self.request.is_scaled_down {
                return Err(Failure::NeedsScaling);
            }
            if extra == 0 {
                return Err(Failure::TooLarge(var));
            }
            extra = extra * 3 / 4;
        }
    }

    /// The fewest bytes that a row takes with these sizes, if the lines allow them.
    fn least_weight(&mut self, scope: Scope, floors: &[(Var, Range)]) -> Option<u128> {
        let (model, plan) = (self.model, self.plan);
        let weigh = |builder: &Self| plan.weight(model, scope, &builder.ranges, End::Low);
        let lightest = self.probe(floors, weigh)?;
        let mut lists = model.contents[scope].children.iter();
        let Some(&(list, length)) = lists.find(|(list, _)| !plan.scopes[*list].indexes.is_empty())
        else {
            return Some(lightest);
        };
        // A row's length may depend on its index, as in a triangle. Simpson's rule gives the mean.
        let last = (self.probe(floors, |builder| builder.ranges[length].lo)? - 1).max(0);
        let mut sum = 0u128;
        for (index, share) in [(0, 1), (last / 2, 4), (last, 1)] {
            let mut limits = floors.to_vec();
            limits.extend(plan.scopes[list].indexes.iter().map(|&var| (var, Range::point(index))));
            let weight = self.probe(&limits, weigh).unwrap_or(lightest);
            sum = sum.saturating_add(weight.saturating_mul(share));
        }
        Some(sum / 6)
    }

    /// Of two words side by side, the second gets half the length of the first. A search for one
    /// in the other is then at its slowest.
    pub(super) fn halve_pattern(&mut self, scope: Scope) {
        let model = self.model;
        let lengths = model.contents[scope].children.iter().map(|&(_, length)| length);
        let mut words = lengths.filter(|&length| model.letters_of(length).is_some());
        let (Some(text), Some(pattern)) = (words.next(), words.next()) else { return };
        let longest = self.ranges[text].hi.min(self.request.cap());
        let half = Range { lo: 0, hi: longest / 2 };
        if self.probe(&[(text, Range::point(longest)), (pattern, half)], |_| ()).is_some() {
            self.attempt(pattern, half).ok();
        }
    }

    /// Branches are no lists, since only one of them is taken.
    fn holds_lists(&self, scope: Scope) -> bool {
        self.model.contents[scope].children.iter().any(|&(_, length)| !self.model.is_branch(length))
    }

    /// Whether it multiplies with another length.
    fn is_nested(&self, var: Var) -> bool {
        self.model.scope_of(var) != TOP
            || self.model.counted_by(var).is_none_or(|scope| self.holds_lists(scope))
    }

    /// The count of tests, for one huge test; or of nodes, for a dense graph.
    fn stays_least(&self, var: Var, balance: Balance) -> bool {
        let Some(scope) = self.model.counted_by(var) else {
            return balance == Balance::FirstTakesMost && self.plan.traits[var].counts_nodes;
        };
        balance == Balance::LastTakesMost
            && self.ranges[var].lo >= 1
            && self.holds_lists(scope)
            && self.fills_a_sum(scope)
    }

    /// Whether one row can use up a sum by itself, so that more rows would add nothing.
    fn fills_a_sum(&self, scope: Scope) -> bool {
        let mut totals = self.model.contents[scope].totals.iter();
        totals.any(|sum| self.ranges[sum.item].hi >= self.ranges[sum.total].hi / 2)
    }

    /// Raises all of a row's sizes together for as long as the lines allow.
    pub(super) fn level_sizes(&mut self, scope: Scope, row: &Row) {
        let is_open = |&var: &Var| {
            self.plan.traits[var].is_size
                && !self.ranges[var].is_point()
                && !self.model.is_branch(var)
        };
        let sizes: Vec<_> = self.plan.scopes[scope].order.iter().copied().filter(is_open).collect();
        if sizes.len() < 2 {
            return;
        }
        let floors = |builder: &Self, level: i128| -> Vec<_> {
            let floor =
                |&var: &Var| (var, Range { lo: level.min(builder.ranges[var].hi), ..Range::ALL });
            sizes.iter().map(floor).collect()
        };
        let highest = sizes.iter().map(|&var| self.ranges[var].hi).max().unwrap_or(0);
        let top = highest.min(self.request.cap()) >> self.request.halvings;
        let lowered = least(top, |lowered| {
            let weight = self.least_weight(scope, &floors(self, top - lowered));
            weight.is_some_and(|weight| weight <= row.room || !self.request.is_scaled_down)
        });
        for (var, floor) in floors(self, top - lowered) {
            self.attempt(var, floor).ok();
        }
    }
}
