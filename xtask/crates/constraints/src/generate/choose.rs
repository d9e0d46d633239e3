//! Gives one variable its value.

use super::maker::{Failure, Maker, Row};
use super::pick::{Domain, Palette, by_shape};
use super::shape::{Balance, Values};
use super::solver::Stuck;
use super::{MAX_INPUT, Scaling};
use crate::model::{ScopeId, TOP, Var};
use crate::narrow::least;
use crate::range::Range;
use crate::seen::row_key;

/// How many neighbours of a value are tried when the lines rule it out.
const NEIGHBOURS: usize = 32;

impl Maker<'_> {
    pub(super) fn choose(&mut self, var: Var, row: &Row) -> Result<i128, Failure> {
        let traits = self.plan.traits[var];
        if let Some(&(_, value)) = row.preset.iter().find(|(own, _)| *own == var) {
            self.restrict(var, Range::point(value))?;
            return Ok(value);
        }
        if let Some(rule) = traits.unique {
            return Ok(self.unused(var, rule, row)?);
        }
        if traits.is_size {
            return self.size(var, row);
        }
        let wanted = self.pick(var, row, false);
        Ok(if traits.is_free { wanted } else { self.settle(var, wanted)? })
    }

    /// With `afresh`, the usual choice has just given a row or value that is taken.
    fn pick(&mut self, var: Var, row: &Row, afresh: bool) -> i128 {
        let (range, variable) = (self.ranges[var], &self.plan.model.variables[var]);
        if range.is_point() {
            return range.lo;
        }
        let mut domain = Domain::new(variable, range, false);
        let number = match self.aim.shape {
            _ if self.serial.is_some() => self.next_digit(domain.last),
            _ if afresh || row.attempt > 0 => Palette::Uniform.pick(self.rng, domain),
            Some(shape) => {
                let place =
                    if variable.scope == TOP { [0, 1, 0] } else { [row.number, row.count, var] };
                by_shape(shape.values, self.rng, domain, place)
            }
            None => {
                let palette = *self.palettes[var]
                    .get_or_insert_with(|| Palette::draw(self.rng, self.aim.size));
                domain = Domain::new(variable, range, matches!(palette, Palette::Simplest(_)));
                palette.pick(self.rng, domain)
            }
        };
        domain.value(number)
    }

    /// Rows are being counted off, and each choice is one digit of the row's serial number.
    fn next_digit(&mut self, last: i128) -> i128 {
        let serial = self.serial.unwrap_or(0);
        self.serial = Some(serial / (last + 1));
        serial % (last + 1)
    }

    /// Fixes the variable at `wanted`, or at the nearest value that the lines allow.
    fn settle(&mut self, var: Var, wanted: i128) -> Result<i128, Stuck> {
        let Err(stuck) = self.attempt(var, Range::point(wanted)) else { return Ok(wanted) };
        let whole = self.ranges[var];
        // A size goes down first, so that it stays within what was asked for.
        let is_size = self.plan.traits[var].is_size;
        for is_downward in [is_size, !is_size] {
            let mut value = wanted;
            for _ in 0..NEIGHBOURS {
                let beyond = if is_downward {
                    Range { hi: value - 1, ..whole }
                } else {
                    Range { lo: value + 1, ..whole }
                };
                let Some(left) = self.probe(&[(var, beyond)], |maker| maker.ranges[var]) else {
                    break;
                };
                value = if is_downward { left.hi } else { left.lo };
                if self.attempt(var, Range::point(value)).is_ok() {
                    return Ok(value);
                }
            }
        }
        let mut ends = [whole.lo, whole.hi].into_iter();
        ends.find(|&end| self.attempt(var, Range::point(end)).is_ok()).ok_or(stuck)
    }

    /// A value that no earlier row has. When draws keep hitting taken ones, a cursor that never
    /// goes back finds the next that is free, so even the last of a million is quick.
    fn unused(&mut self, var: Var, index: usize, row: &Row) -> Result<i128, Stuck> {
        let (plan, shape) = (self.plan, self.aim.shape.map(|shape| shape.values));
        let rule = &plan.model.rules[index];
        let domain = Domain::new(&plan.model.variables[var], self.ranges[var], false);
        // A large list is shuffled afterwards, so it can do with fewer.
        let draws = if shape.is_none() { 3 } else { 1 };
        let scans = (domain.last + 1).min(self.seen[index].count as i128 + 10_000) as usize;
        for attempt in 0..draws + scans {
            let value = if attempt < draws {
                self.pick(var, row, attempt > 0)
            } else {
                let number = self.cursors[index] % (domain.last + 1);
                self.cursors[index] += 1;
                let is_downward = matches!(shape, Some(Values::Highest | Values::Descending));
                domain.value(if is_downward { domain.last - number } else { number })
            };
            let key = row_key(rule, |_| std::slice::from_ref(&value));
            if !self.seen[index].contains(key)
                && (plan.traits[var].is_free || self.attempt(var, Range::point(value)).is_ok())
            {
                self.seen[index].insert(key);
                return Ok(value);
            }
        }
        Err(Stuck(rule.line))
    }

    fn size(&mut self, var: Var, row: &Row) -> Result<i128, Failure> {
        let Range { lo, hi } = self.ranges[var];
        let mut extra = match self.aim.shape {
            _ if lo == hi => 0,
            _ if self.serial.is_some() => self.next_digit(hi - lo),
            Some(shape) if self.stays_least(var, shape.balance) => 0,
            Some(_) => (hi.min(self.aim.cap()) - lo).max(0) >> self.aim.easing,
            None => {
                let most = self.aim.small_cap(self.is_nested(var)) >> self.aim.easing;
                self.rng.int(0..=most.min(hi - lo))
            }
        };
        if self.aim.may_outgrow {
            let scope = self.plan.model.scope_of(var);
            loop {
                let weight = self.probe(&[(var, Range { lo: lo + extra, hi })], |maker| {
                    maker.least_weight(scope)
                });
                match (weight, self.aim.scaling) {
                    (Some(weight), _) if weight <= row.room => break,
                    (Some(weight), _) if extra == 0 && self.used + weight > MAX_INPUT => {
                        return Err(Failure::TooLarge(var));
                    }
                    _ if extra == 0 => break,
                    (Some(_), Scaling::None) => return Err(Failure::NeedsScaling),
                    (None, _) => break,
                    (Some(_), Scaling::Down) => extra = extra * 3 / 4,
                }
            }
        }
        Ok(self.settle(var, lo + extra)?)
    }

    fn least_weight(&self, scope: ScopeId) -> u128 {
        self.plan.weight(scope, &self.ranges, |range| range.lo)
    }

    /// The scope whose rows a length counts.
    fn counted_by(&self, var: Var) -> Option<ScopeId> {
        self.plan.model.scopes.iter().position(|link| link.is_some_and(|(_, length)| length == var))
    }

    /// Whether it multiplies with another length.
    fn is_nested(&self, var: Var) -> bool {
        let is_of_calls = self.plan.model.counts_calls(var);
        let holds_lists = |scope: ScopeId| !self.plan.contents[scope].children.is_empty();
        self.plan.model.scope_of(var) != TOP
            || !is_of_calls && self.counted_by(var).is_none_or(holds_lists)
    }

    /// The count of tests, for one huge test; or of nodes, for a dense graph.
    fn stays_least(&self, var: Var, balance: Balance) -> bool {
        let model = &self.plan.model;
        let Some(scope) = self.counted_by(var) else {
            let is_of_nodes = model.rules.iter().any(|rule| rule.node_variables().contains(&var));
            return balance == Balance::FirstTakesMost && is_of_nodes;
        };
        let has_lists = !self.plan.contents[scope].children.is_empty() && !model.counts_calls(var);
        balance == Balance::LastTakesMost
            && has_lists
            && self.ranges[var].lo >= 1
            && self.fills_a_sum(scope)
    }

    /// Whether one row can use up a sum by itself, so that more rows would add nothing.
    fn fills_a_sum(&self, scope: ScopeId) -> bool {
        self.plan.contents[scope]
            .totals
            .iter()
            .any(|it| self.ranges[it.item].hi >= self.ranges[it.total].hi / 2)
    }

    /// Raises all of a row's sizes together for as long as the lines allow.
    pub(super) fn level_sizes(&mut self, scope: ScopeId, row: &Row) {
        let is_open = |var: &Var| self.plan.traits[*var].is_size && !self.ranges[*var].is_point();
        let sizes: Vec<_> = self.plan.order[scope].iter().copied().filter(is_open).collect();
        if sizes.len() < 2 {
            return;
        }
        let floors = |maker: &Self, level: i128| -> Vec<_> {
            let floor =
                |&var: &Var| (var, Range { lo: level.min(maker.ranges[var].hi), ..Range::ALL });
            sizes.iter().map(floor).collect()
        };
        let highest = sizes.iter().map(|&var| self.ranges[var].hi).max().unwrap_or(0);
        let top = highest.min(self.aim.cap()) >> self.aim.easing;
        let lowered = least(top, |lowered| {
            let weight =
                self.probe(&floors(self, top - lowered), |maker| maker.least_weight(scope));
            weight.is_some_and(|weight| weight <= row.room || self.aim.scaling == Scaling::None)
        });
        for (var, floor) in floors(self, top - lowered) {
            self.attempt(var, floor).ok();
        }
    }
}
