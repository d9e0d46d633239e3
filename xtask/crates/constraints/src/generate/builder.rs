//! Makes the columns of one input, a row at a time.

use xtask_runtime::Rng;

use super::End;
use super::failure::Failure;
use super::lattice::Lattice;
use super::pick::{Domain, Palette, Place};
use super::plan::Plan;
use super::recall::Recalling;
use super::redraw::Redrawing;
use super::request::Request;
use super::run::Preset;
use super::shape::{Balance, Flaw, Values};
use super::solver::{Queue, Stuck};
use crate::columns::{Column, Columns};
use crate::model::{Model, Ranges, RuleId, Scope, TOP, Table, Var};
use crate::range::Range;
use crate::rows::Region;
use crate::rules::Memory;

/// The row that is being made.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub number: usize,
    pub count: usize,
    /// Where a shape takes it to be. The arguments of a call have the place of that call.
    pub(super) place: Place,
    /// It is the row with a shape's flaw, or holds that row.
    pub(super) is_flawed: bool,
    /// How many tries at it have failed.
    pub attempt: usize,
    /// The bytes that it may take.
    pub room: u128,
    /// Each of the scope's totals over the earlier rows, and then each of its running totals.
    pub(super) sums: &'a [i128],
    /// The ranges before the run began.
    pub entry: &'a Ranges,
    /// Any value in its range will do for each variable.
    pub(super) is_plain: bool,
}

pub struct InputBuilder<'a> {
    pub model: &'a Model,
    pub plan: &'a Plan,
    pub rng: &'a mut Rng,
    pub request: Request,
    pub ranges: Ranges,
    pub columns: Columns,
    pub memory: Table<RuleId, Memory>,
    pub(super) palettes: Table<Var, Option<Palette>>,
    pub(super) lattice: Option<Lattice>,
    pub(super) recalling: Recalling,
    pub(super) redrawing: Redrawing,
    /// Bytes so far.
    pub(super) used: u128,
    pub(super) presets: Table<Var, Option<Preset>>,
    backup: Ranges,
    queue: Queue,
}

impl<'a> InputBuilder<'a> {
    pub(super) fn build(
        model: &'a Model,
        plan: &'a Plan,
        rng: &'a mut Rng,
        request: Request,
    ) -> Result<Columns, Failure> {
        let may_use_lattice = request.shape.is_none() && plan.has_wide_numbers;
        let lattice = if may_use_lattice { Lattice::draw(rng) } else { None };
        let mut builder = Self {
            model,
            plan,
            rng,
            request,
            ranges: plan.ranges.clone(),
            columns: model.variables.filled(Column::default()),
            memory: model.rules.filled(Memory::default()),
            palettes: model.variables.filled(None),
            lattice,
            recalling: Recalling::new(model),
            redrawing: Redrawing::new(model),
            used: 0,
            presets: model.variables.filled(None),
            backup: plan.ranges.clone(),
            queue: Queue::new(),
        };
        let row = Row {
            is_plain: false,
            number: 0,
            count: 1,
            place: Place { row: 0, rows: 1, column: 0 },
            is_flawed: true,
            attempt: 0,
            room: request.room(),
            sums: &[],
            entry: &plan.ranges,
        };
        builder.row(TOP, &row)?;
        Ok(builder.columns)
    }

    /// The values that a variable can have now.
    #[inline]
    pub fn domain(&self, var: Var) -> Domain<'a> {
        Domain::new(&self.model.variables[var], self.ranges[var])
    }

    pub fn restrict(&mut self, var: Var, range: Range) -> Result<(), Stuck> {
        self.plan.solver.restrict(self.model, &mut self.ranges, &mut self.queue, (var, range))
    }

    /// Like [`Self::restrict`], but an error leaves the ranges as they were.
    pub fn attempt(&mut self, var: Var, range: Range) -> Result<(), Stuck> {
        self.backup.copy_from(&self.ranges);
        self.restrict(var, range).inspect_err(|_| self.ranges.copy_from(&self.backup))
    }

    /// Looks at what these limits would lead to, if the lines allow them, and changes nothing.
    pub fn probe<T>(
        &mut self,
        limits: &[(Var, Range)],
        look: impl FnOnce(&Self) -> T,
    ) -> Option<T> {
        self.backup.copy_from(&self.ranges);
        let allowed = limits.iter().try_for_each(|&(var, range)| self.restrict(var, range));
        let seen = allowed.ok().map(|()| look(self));
        self.ranges.copy_from(&self.backup);
        seen
    }

    /// Gives a variable a value, with no regard to the others.
    pub fn fix(&mut self, var: Var, value: i128) {
        self.ranges[var] = Range::point(value);
    }

    /// Whether these values would break no relation at once. It looks no further ahead.
    pub fn allows(&mut self, values: &[(Var, i128)]) -> bool {
        for &(var, value) in values {
            self.backup[var] = std::mem::replace(&mut self.ranges[var], Range::point(value));
        }
        let is_allowed = |&(var, value): &(Var, i128)| {
            self.plan.ranges[var].contains(value)
                && !self.plan.solver.watching(var).any(|relation| relation.is_broken(&self.ranges))
        };
        let are_allowed = values.iter().all(is_allowed);
        for &(var, _) in values {
            self.ranges[var] = self.backup[var];
        }
        are_allowed
    }

    /// Does some work, and then puts the ranges back.
    pub fn aside<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let ranges = self.ranges.clone();
        let result = work(self);
        self.ranges = ranges;
        result
    }

    /// Chooses its own values, then makes its lists, and then lets the rules finish them.
    pub(super) fn row(&mut self, scope: Scope, row: &Row) -> Result<(), Failure> {
        let (model, used) = (self.model, self.used);
        let own = &model.contents[scope];
        let start = if own.rules_at_home.is_empty() { None } else { Some(self.columns.ends()) };
        for &index in &self.plan.scopes[scope].indexes {
            self.restrict(index, Range::point(row.number as i128))?;
        }
        for (running, &sum) in own.running_totals.iter().zip(&row.sums[own.totals.len()..]) {
            self.restrict(running.total, Range::point(sum))?;
        }
        self.choose_values(scope, row)?;
        for (done, &(child, _)) in own.children.iter().enumerate() {
            let taken =
                (self.used - used).saturating_add(self.least_bytes(&own.children[done + 1..]));
            self.run(child, &Row { room: row.room.saturating_sub(taken), ..*row })?;
            self.share_totals(scope, row)?;
        }
        if let Some(start) = &start {
            let region = Region { start, end: &self.columns.ends() };
            for rule in own.rules_at_home.iter().map(|&id| &model.rules[id]) {
                rule.kind.finish(rule, self, region)?;
            }
        }
        Ok(())
    }

    /// The room that these lists need, if room is scarce.
    fn least_bytes(&self, lists: &[(Scope, Var)]) -> u128 {
        if !self.request.may_outgrow {
            return 0;
        }
        let least = |&(scope, length): &(Scope, Var)| {
            let row = self.plan.weight(self.model, scope, &self.ranges, End::Low);
            row.saturating_mul(self.ranges[length].lo as u128)
        };
        lists.iter().map(least).fold(0, u128::saturating_add)
    }

    fn choose_values(&mut self, scope: Scope, row: &Row) -> Result<(), Failure> {
        let (plan, order) = (self.plan, &self.plan.scopes[scope].order);
        self.share_totals(scope, row)?;
        self.reserve_calls(scope, row)?;
        let mut reversed = 0;
        if let Some(shape) = self.request.shape
            && !self.model.contents[scope].children.is_empty()
        {
            self.limit_edges(scope);
            if shape.flaw == Some(Flaw::Last) && shape.values == Values::Lowest {
                self.halve_pattern(scope);
            }
            match shape.balance {
                Balance::Even => self.level_sizes(scope, row),
                // The sizes come first, and here they are taken from the last.
                Balance::LastTakesMost => {
                    reversed = order.iter().take_while(|&&var| plan.traits[var].is_size).count()
                }
                Balance::FirstTakesMost => {}
            }
        }
        for &var in order[..reversed].iter().rev().chain(&order[reversed..]) {
            self.add_value(var, row)?;
            self.share_totals(scope, row)?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn add_value(&mut self, var: Var, row: &Row) -> Result<(), Failure> {
        let value = self.choose(var, row)?;
        self.columns[var].push(value);
        self.used += self.plan.traits[var].width;
        Ok(())
    }
}
