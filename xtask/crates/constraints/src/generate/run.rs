//! Makes the rows of one list.

use super::builder::{InputBuilder, Row};
use super::failure::Failure;
use super::solver::Stuck;
use crate::columns::{Column, Cursors};
use crate::model::{RelationId, Scope, Var};
use crate::range::{Operator, Range};
use crate::rules::Memory;

/// Values that were settled for a whole run, such as the edges of a tree.
#[derive(Clone)]
pub struct Preset {
    /// Where in the column the first one goes.
    start: usize,
    values: Column,
}

impl InputBuilder<'_> {
    /// The value that has been settled for this place in a column.
    #[inline]
    pub fn preset_at(&self, var: Var, position: usize) -> Option<i128> {
        let Preset { start, values } = self.presets[var].as_ref()?;
        if position - start < values.len() { Some(values.get(position - start)) } else { None }
    }

    /// Makes one list, whose length has been chosen.
    pub(super) fn run(&mut self, scope: Scope, room: u128) -> Result<(), Failure> {
        let count = self.ranges[self.model.length(scope)].lo as usize;
        for &rule in &self.model.contents[scope].rules_within {
            self.memory[rule] = Memory::default();
        }
        let shuffled_from =
            if self.is_shuffled(scope, count) { Some(self.columns.ends()) } else { None };
        let preset = self.add_presets(scope, count)?;
        let made = if self.is_plain(scope) {
            self.plain_rows(scope, count)
        } else {
            self.rows(scope, count, room)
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
        if presets.is_empty() && self.request.is_graph_shape() {
            presets = self.dag_edges(scope, count);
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

    /// No value narrows any range, and no row can fail.
    fn plain_rows(&mut self, scope: Scope, count: usize) -> Result<(), Failure> {
        let plan = self.plan;
        for number in 0..count {
            let row = Row {
                is_plain: true,
                number,
                count,
                attempt: 0,
                room: 0,
                sums: &[],
                entry: &plan.ranges,
            };
            for &var in &plan.scopes[scope].order {
                self.add_value(var, &row)?;
            }
        }
        self.redrawing.earn(count);
        Ok(())
    }

    fn rows(&mut self, scope: Scope, count: usize, room: u128) -> Result<(), Failure> {
        let own = &self.model.contents[scope];
        if count == 0 && own.totals.is_empty() {
            return Ok(());
        }
        let (entry, used) = (self.ranges.clone(), self.used);
        let mut start: Cursors = self.columns.ends();
        let mut sums = vec![0; own.totals.len() + own.running_totals.len()];
        self.redrawing.start_run(scope);
        for number in 0..count {
            own.inner.iter().for_each(|&var| start[var] = self.columns[var].len());
            let left = room.saturating_sub(self.used - used);
            // Under a sum, one row may well take nearly all.
            let is_shared = self.request.may_outgrow && own.totals.is_empty();
            let room = if is_shared { left / (count - number) as u128 } else { left };
            self.admitted_row(
                scope,
                Row {
                    is_plain: false,
                    number,
                    count,
                    attempt: 0,
                    room,
                    sums: &sums,
                    entry: &entry,
                },
                &start,
            )?;
            for (sum, total) in sums.iter_mut().zip(own.totals.iter().chain(&own.running_totals)) {
                *sum = Range::point(*sum).apply(Operator::Add, self.ranges[total.item]).lo;
            }
            if self.used > 2 * self.request.max_bytes {
                let too_large = Failure::TooLarge(self.model.length(scope));
                return Err(if self.request.is_scaled_down {
                    too_large
                } else {
                    Failure::NeedsScaling
                });
            }
        }
        self.ranges = entry;
        for (total, sum) in own.totals.iter().zip(sums) {
            self.restrict(total.total, Range::point(sum))?;
        }
        Ok(())
    }
}
