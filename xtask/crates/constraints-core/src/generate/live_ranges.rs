//! What each variable can still be, given the choices so far.

use std::ops::{Deref, DerefMut};

use super::palette::Domain;
use super::plan::Plan;
use super::solver::{Queue, Stuck};
use crate::model::{Model, Ranges, Var};
use crate::range::Range;

/// How many neighbours of a value are tried when the lines rule it out.
const NEIGHBOURS: usize = 32;

/// A table of ranges whose methods keep it in agreement with the lines. Writing to the table
/// itself changes one range and no other.
pub struct LiveRanges<'a> {
    model: &'a Model,
    plan: &'a Plan,
    ranges: Ranges,
    /// Space for a probe, or for undoing a change. This table and the queue are kept to save
    /// allocations.
    backup: Ranges,
    queue: Queue,
}

impl<'a> LiveRanges<'a> {
    pub fn new(model: &'a Model, plan: &'a Plan) -> Self {
        let (ranges, backup) = (plan.ranges.clone(), plan.ranges.clone());
        Self { model, plan, ranges, backup, queue: Queue::new() }
    }

    /// The values that a variable can have now.
    #[inline]
    pub fn domain(&self, var: Var) -> Domain<'a> {
        Domain::new(&self.model.variables[var], self.ranges[var])
    }

    /// Keeps a variable within `range`, and narrows the others to match. After an error, the ranges
    /// are of no use.
    pub fn restrict(&mut self, var: Var, range: Range) -> Result<(), Stuck> {
        self.plan.solver.restrict(self.model, &mut self.ranges, &mut self.queue, (var, range))
    }

    /// Like [`Self::restrict`], but an error leaves the ranges as they were.
    pub fn try_restrict(&mut self, var: Var, range: Range) -> Result<(), Stuck> {
        self.backup.copy_from(&self.ranges);
        self.restrict(var, range).inspect_err(|_| self.ranges.copy_from(&self.backup))
    }

    /// The ranges that these limits would lead to. The live ranges do not change. `None` if the
    /// lines rule the limits out.
    pub fn probe(&mut self, limits: &[(Var, Range)]) -> Option<&Ranges> {
        self.backup.copy_from(&self.ranges);
        for &limit in limits {
            self.plan.solver.restrict(self.model, &mut self.backup, &mut self.queue, limit).ok()?;
        }
        Some(&self.backup)
    }

    /// Gives a variable a value, without narrowing the others.
    pub fn fix(&mut self, var: Var, value: i128) {
        self.ranges[var] = Range::point(value);
    }

    /// Whether these values break no relation directly. Later choices are not considered.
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

    /// Fixes the variable at `wanted`, or at the nearest value that the lines allow.
    pub fn fix_near(&mut self, var: Var, wanted: i128) -> Result<i128, Stuck> {
        let Err(stuck) = self.try_restrict(var, Range::point(wanted)) else { return Ok(wanted) };
        // A size tries lower values first, so that it stays within what was asked for.
        let is_size = self.plan.variables[var].is_size;
        for is_downward in [is_size, !is_size] {
            if let Some(value) = self.fix_beyond(var, wanted, is_downward) {
                return Ok(value);
            }
        }
        let Range { lo, hi } = self.ranges[var];
        for &end in &[lo, hi] {
            if self.try_restrict(var, Range::point(end)).is_ok() {
                return Ok(end);
            }
        }
        Err(stuck)
    }

    fn fix_beyond(&mut self, var: Var, mut value: i128, is_downward: bool) -> Option<i128> {
        for _ in 0..NEIGHBOURS {
            let beyond = if is_downward {
                Range { hi: value - 1, ..Range::ALL }
            } else {
                Range { lo: value + 1, ..Range::ALL }
            };
            let left = self.probe(&[(var, beyond)])?[var];
            value = if is_downward { left.hi } else { left.lo };
            if self.try_restrict(var, Range::point(value)).is_ok() {
                return Some(value);
            }
        }
        None
    }
}

impl Deref for LiveRanges<'_> {
    type Target = Ranges;

    #[inline]
    fn deref(&self) -> &Ranges {
        &self.ranges
    }
}

impl DerefMut for LiveRanges<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Ranges {
        &mut self.ranges
    }
}
