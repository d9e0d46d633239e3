//! Makes the rows of one list.

use super::builder::{InputBuilder, Row};
use super::failure::Failure;
use super::pick::Place;
use super::request::SCALED_BYTES;
use super::shape::Values;
use super::solver::Stuck;
use crate::columns::{Column, Cursors};
use crate::model::{RelationId, Scope, Total, Var};
use crate::range::{Operator, Range};
use crate::rules::Memory;

/// Values that were settled for a whole run, such as the edges of a tree.
#[derive(Clone)]
pub struct Preset {
    /// Where in the column the first one goes.
    start: usize,
    values: Column,
}

/// Where the rows of one run are, as a shape sees them.
struct Placing {
    first: Place,
    /// The number of the row that leads to the flaw.
    flawed: Option<usize>,
}

impl Placing {
    #[inline]
    fn apply(&self, row: &mut Row, number: usize) {
        row.number = number;
        row.place = Place { row: self.first.row + number, ..self.first };
        row.is_flawed = self.flawed == Some(number);
    }
}

impl InputBuilder<'_> {
    /// The value that has been settled for this place in a column.
    #[inline]
    pub fn preset_at(&self, var: Var, position: usize) -> Option<i128> {
        let Preset { start, values } = self.presets[var].as_ref()?;
        if position - start < values.len() { Some(values.get(position - start)) } else { None }
    }

    /// Makes one list of the row `outer`. Its length has been chosen, and it has that row's room.
    pub(super) fn run(&mut self, scope: Scope, outer: &Row) -> Result<(), Failure> {
        let count = self.ranges[self.model.length(scope)].lo as usize;
        for &rule in &self.model.contents[scope].rules_within {
            self.memory[rule] = Memory::default();
        }
        let shuffled_from =
            if self.is_shuffled(scope, count) { Some(self.columns.ends()) } else { None };
        let preset = self.add_presets(scope, count)?;
        let made = if self.is_plain(scope) {
            self.plain_rows(scope, count, outer)
        } else {
            self.rows(scope, count, outer)
        };
        for var in preset {
            self.presets[var] = None;
        }
        made?;
        if let Some(start) = shuffled_from {
            self.shuffle_rows(scope, &start, count);
        }
        if let Some(depth) = self.plan.scopes[scope].depth {
            self.shape_tree(depth, count);
        }
        Ok(())
    }

    /// Returns the variables that got some. The first rule to ask for a variable has it.
    fn add_presets(&mut self, scope: Scope, count: usize) -> Result<Vec<Var>, Stuck> {
        let (model, mut presets) = (self.model, Vec::new());
        for rule in model.contents[scope].rules.iter().map(|&id| &model.rules[id]) {
            presets.extend(rule.kind.preset(rule, self, count)?);
        }
        if presets.is_empty() {
            presets = self.loose_edges(scope, count);
        }
        if let Some(word) = self.recalling.words[scope].take() {
            presets.push((model.contents[scope].given[0], word));
        }
        let mut variables = Vec::new();
        for (var, values) in presets {
            if self.presets[var].is_none() {
                self.presets[var] = Some(Preset { start: self.columns[var].len(), values });
                variables.push(var);
            }
        }
        Ok(variables)
    }

    fn is_plain(&self, scope: Scope) -> bool {
        let may_apply = |&id: &RelationId| self.plan.solver.relations[id].may_apply(&self.ranges);
        self.plan.scopes[scope].plain_unless.as_ref().is_some_and(|ids| !ids.iter().any(may_apply))
    }

    /// How the rows of a list in `outer` lie in the shape.
    fn placing(&self, scope: Scope, count: usize, outer: &Row) -> Placing {
        let shape = self.request.shape;
        // Arguments that alternated as their methods do would be the same in every call.
        let is_call = self.plan.scopes[scope].is_branch
            && shape.is_none_or(|shape| shape.values != Values::Alternating);
        let place = if is_call { outer.place } else { Place { row: 0, rows: count, column: 0 } };
        let flawed = shape.filter(|_| outer.is_flawed).and_then(|shape| shape.flawed_row(count));
        Placing { first: place, flawed }
    }

    /// No value narrows any range, and no row can fail.
    fn plain_rows(&mut self, scope: Scope, count: usize, outer: &Row) -> Result<(), Failure> {
        let plan = self.plan;
        let placing = self.placing(scope, count, outer);
        let mut row = Row { is_plain: true, count, attempt: 0, entry: &plan.ranges, ..*outer };
        for number in 0..count {
            placing.apply(&mut row, number);
            for &var in &plan.scopes[scope].order {
                self.add_value(var, &row)?;
            }
        }
        self.redrawing.earn(count);
        Ok(())
    }

    fn rows(&mut self, scope: Scope, count: usize, outer: &Row) -> Result<(), Failure> {
        let own = &self.model.contents[scope];
        if count == 0 && own.totals.is_empty() {
            return Ok(());
        }
        let (entry, used) = (self.ranges.clone(), self.used);
        let mut start: Cursors = self.columns.ends();
        let mut sums = vec![0; own.totals.len() + own.running_totals.len()];
        let placing = self.placing(scope, count, outer);
        self.redrawing.start_run(scope);
        for number in 0..count {
            own.inner.iter().for_each(|&var| start[var] = self.columns[var].len());
            let before = self.used;
            let left = outer.room.saturating_sub(before - used);
            // Under a sum, one row may well take nearly all.
            let is_shared = self.request.may_outgrow && own.totals.is_empty();
            let room = if is_shared { left / (count - number) as u128 } else { left };
            let mut row = Row { count, attempt: 0, room, sums: &sums, entry: &entry, ..*outer };
            placing.apply(&mut row, number);
            self.admitted_row(scope, row, &start)?;
            if self.will_outgrow(&own.totals, &row, self.used - before) {
                return Err(Failure::NeedsScaling);
            }
            for (sum, total) in sums.iter_mut().zip(own.totals.iter().chain(&own.running_totals)) {
                *sum = Range::point(*sum).apply(Operator::Add, self.ranges[total.item]).lo;
            }
            if self.used > 2 * self.request.max_bytes {
                return Err(Failure::TooLarge(self.model.length(scope)));
            }
        }
        self.ranges = entry;
        for (total, sum) in own.totals.iter().zip(sums) {
            self.restrict(total.total, Range::point(sum))?;
        }
        Ok(())
    }

    /// Whether more rows like this one, of so many bytes, would make the input too large before a
    /// sum runs out. Finding that out by making them all would take many seconds.
    fn will_outgrow(&self, totals: &[Total], row: &Row, bytes: u128) -> bool {
        if self.request.is_scaled_down || self.used <= SCALED_BYTES.min(self.request.max_bytes) {
            return false;
        }
        let mut rows = (row.count - row.number - 1) as i128;
        for (total, sum) in totals.iter().zip(row.sums) {
            let item = self.ranges[total.item].lo;
            if item > row.entry[total.item].lo.max(0) {
                rows = rows.min((self.ranges[total.total].hi - sum - item).max(0) / item);
            }
        }
        self.used.saturating_add(bytes.saturating_mul(rows as u128)) > self.request.max_bytes
    }
}
