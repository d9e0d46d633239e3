//! Makes the columns of one input, a row at a time.

use std::collections::VecDeque;

use xtask_runtime::Rng;

use super::pick::Palette;
use super::plan::Plan;
use super::shape::Balance;
use super::solver::Stuck;
use super::{Aim, MAX_INPUT, Scaling};
use crate::model::{Columns, RuleKind, ScopeId, TOP, Total, Var};
use crate::range::{Operator, Range};
use crate::seen::{Seen, row_key};

/// How often a row is drawn again before rows are counted off in order.
const REDRAWS: usize = 3;

pub enum Failure {
    Stuck(Stuck),
    /// The input would be too large, and a smaller one is allowed.
    NeedsScaling,
    /// Even the least value of this size is too large.
    TooLarge(Var),
}

impl From<Stuck> for Failure {
    fn from(stuck: Stuck) -> Self {
        Self::Stuck(stuck)
    }
}

/// The row that is being made.
#[derive(Default)]
pub struct Row<'a> {
    pub number: usize,
    pub count: usize,
    /// How many tries at it have failed.
    pub attempt: usize,
    /// The bytes that it may take.
    pub room: u128,
    /// Values that were settled for the whole run, such as the edges of a tree.
    pub preset: &'a [(Var, i128)],
    /// Each of the scope's totals over the earlier rows.
    sums: &'a [i128],
    /// The ranges before the run began.
    entry: &'a [Range],
}

pub struct Maker<'a> {
    pub plan: &'a Plan,
    pub rng: &'a mut Rng,
    pub aim: Aim,
    pub ranges: Vec<Range>,
    pub columns: Columns,
    pub palettes: Vec<Option<Palette>>,
    /// For each rule, the rows so far, and where the search for a new one goes on.
    pub seen: Vec<Seen>,
    pub cursors: Vec<i128>,
    pub serial: Option<i128>,
    /// For each scope, the rule that its last row ran into, and the attempt to go on from.
    crowding: Vec<Option<(usize, usize)>>,
    /// Bytes so far.
    pub used: u128,
    /// How many more rows may be thrown away. Each row that is kept earns some.
    patience: usize,
    backup: Vec<Range>,
    queue: VecDeque<usize>,
}

impl<'a> Maker<'a> {
    pub fn make(plan: &'a Plan, rng: &'a mut Rng, aim: Aim) -> Result<Columns, Failure> {
        let (width, rules) = (plan.ranges.len(), plan.model.rules.len());
        let mut maker = Self {
            plan,
            rng,
            aim,
            ranges: plan.ranges.clone(),
            columns: vec![Vec::new(); width],
            palettes: vec![None; width],
            seen: vec![Seen::default(); rules],
            cursors: vec![0; rules],
            serial: None,
            crowding: vec![None; plan.contents.len()],
            used: 0,
            patience: 300,
            backup: Vec::new(),
            queue: VecDeque::new(),
        };
        maker.row(TOP, &Row { count: 1, room: aim.scaling.room(), ..Row::default() })?;
        Ok(maker.columns)
    }

    pub fn restrict(&mut self, var: Var, range: Range) -> Result<(), Stuck> {
        self.plan.solver.restrict(&self.plan.model, &mut self.ranges, &mut self.queue, (var, range))
    }

    /// Like [`Self::restrict`], but an error leaves the ranges as they were.
    pub fn attempt(&mut self, var: Var, range: Range) -> Result<(), Stuck> {
        self.backup.clone_from(&self.ranges);
        self.restrict(var, range).inspect_err(|_| self.ranges.copy_from_slice(&self.backup))
    }

    /// Looks at what these limits would lead to, if the lines allow them, and changes nothing.
    pub fn probe<T>(
        &mut self,
        limits: &[(Var, Range)],
        look: impl FnOnce(&Self) -> T,
    ) -> Option<T> {
        self.backup.clone_from(&self.ranges);
        let allowed = limits.iter().try_for_each(|&(var, range)| self.restrict(var, range));
        let seen = allowed.ok().map(|()| look(self));
        self.ranges.copy_from_slice(&self.backup);
        seen
    }

    fn row(&mut self, scope: ScopeId, row: &Row) -> Result<(), Failure> {
        let (plan, start) = (self.plan, self.used);
        let (own, order) = (&plan.contents[scope], &plan.order[scope]);
        for &index in own.indexes.iter().filter(|&&index| !plan.solver.watchers[index].is_empty()) {
            self.restrict(index, Range::point(row.number as i128))?;
        }
        self.share_totals(scope, row)?;
        let balance =
            self.aim.shape.map(|shape| shape.balance).filter(|_| !own.children.is_empty());
        if balance == Some(Balance::Even) {
            self.level_sizes(scope, row);
        }
        // The sizes come first, and here they are taken from the last.
        let sizes = || order.iter().take_while(|&&var| plan.traits[var].is_size).count();
        let reversed = if balance == Some(Balance::LastTakesMost) { sizes() } else { 0 };
        for &var in order[..reversed].iter().rev().chain(&order[reversed..]) {
            let value = self.choose(var, row)?;
            self.columns[var].push(value);
            self.used += plan.traits[var].width;
            self.share_totals(scope, row)?;
        }
        for (done, &(child, length)) in own.children.iter().enumerate() {
            let least = |&(child, length): &(ScopeId, Var)| {
                (self.ranges[length].lo as u128).saturating_mul(plan.weight(
                    child,
                    &self.ranges,
                    |it| it.lo,
                ))
            };
            let later = own.children[done + 1..].iter().filter(|_| self.aim.may_outgrow).map(least);
            let room = row.room.saturating_sub(later.fold(self.used - start, u128::saturating_add));
            self.run(child, length, room)?;
            self.share_totals(scope, row)?;
        }
        Ok(())
    }

    /// Leaves the later rows enough of each sum, and makes this row take enough of it.
    fn share_totals(&mut self, scope: ScopeId, row: &Row) -> Result<(), Stuck> {
        use Operator::{Add, Multiply, Subtract};
        let left = (row.count - row.number) as i128;
        for (&Total { item, total, .. }, &sum) in
            self.plan.contents[scope].totals.iter().zip(row.sums)
        {
            let later = row.entry[item].apply(Multiply, Range::point(left - 1));
            let others = later.apply(Add, Range::point(sum));
            self.restrict(total, others.apply(Add, self.ranges[item]))?;
            self.restrict(item, self.ranges[total].apply(Subtract, others))?;
            if self.aim.shape.is_some_and(|shape| shape.balance == Balance::Even) {
                let share = (self.ranges[total].hi - sum + left - 1) / left;
                if (self.ranges[item].lo..self.ranges[item].hi).contains(&share) {
                    self.attempt(item, Range { hi: share, ..Range::ALL }).ok();
                }
            }
        }
        Ok(())
    }

    fn run(&mut self, scope: ScopeId, length: Var, room: u128) -> Result<(), Failure> {
        let (own, count) = (&self.plan.contents[scope], self.ranges[length].lo as usize);
        for &rule in &own.rules_within {
            (self.seen[rule], self.cursors[rule]) = (Seen::default(), 0);
        }
        self.crowding[scope] = None;
        let (entry, start) = (self.ranges.clone(), self.used);
        let mut presets = self.presets(scope, count)?;
        let mut sums = vec![0; own.totals.len()];
        // For each row and then the end, how long each inner column was.
        let mut marks = Vec::new();
        let keeps_marks = self.moves_rows(scope);
        for number in 0..count {
            if !keeps_marks {
                marks.clear();
            }
            marks.extend(own.inner.iter().map(|&var| self.columns[var].len()));
            let left = room.saturating_sub(self.used - start);
            // Under a sum, one row may well take nearly all.
            let is_shared = self.aim.may_outgrow && own.totals.is_empty();
            let room = if is_shared { left / (count - number) as u128 } else { left };
            let row =
                Row { number, count, attempt: 0, room, preset: &[], sums: &sums, entry: &entry };
            self.new_row(
                scope,
                row,
                presets.of_row(number),
                &marks[marks.len() - own.inner.len()..],
            )?;
            for (sum, total) in sums.iter_mut().zip(&own.totals) {
                *sum = Range::point(*sum).apply(Operator::Add, self.ranges[total.item]).lo;
            }
            if self.used > 2 * MAX_INPUT {
                let can_shrink = self.aim.scaling == Scaling::None;
                return Err(if can_shrink {
                    Failure::NeedsScaling
                } else {
                    Failure::TooLarge(length)
                });
            }
        }
        marks.extend(own.inner.iter().map(|&var| self.columns[var].len()));
        self.arrange(scope, count, &marks);
        self.ranges = entry;
        own.totals
            .iter()
            .zip(sums)
            .try_for_each(|(it, sum)| self.restrict(it.total, Range::point(sum)))?;
        Ok(())
    }

    /// Tries until a row satisfies the lines and differs from the earlier ones where it must.
    fn new_row(
        &mut self,
        scope: ScopeId,
        mut row: Row,
        preset: &mut [(Var, i128)],
        marks: &[usize],
    ) -> Result<(), Failure> {
        let own = &self.plan.contents[scope];
        let (used, mut dead_ends, mut counted_rule) = (self.used, 0, None);
        // In a large input, rows skip the ways that have stopped giving new ones.
        if self.aim.shape.is_some()
            && preset.is_empty()
            && let Some((rule, attempt)) = self.crowding[scope]
        {
            (counted_rule, row.attempt) = (Some(rule), attempt);
        }
        loop {
            let patience = self.patience;
            self.ranges.copy_from_slice(row.entry);
            if let Some(rule) = counted_rule.filter(|_| row.attempt > REDRAWS) {
                self.serial = Some(self.cursors[rule]);
                self.cursors[rule] += 1;
            }
            let made = self.row(scope, &Row { preset, ..row });
            if counted_rule.is_some() {
                self.serial = None;
            }
            let stuck = match made.map(|()| self.admit(scope, marks, !preset.is_empty())) {
                Ok(Ok(())) => break,
                Ok(Err(rule)) => Stuck(self.plan.model.rules[*counted_rule.insert(rule)].line),
                Err(Failure::Stuck(stuck)) if dead_ends < 4 || counted_rule.is_some() => {
                    dead_ends += 1;
                    stuck
                }
                Err(failure) => return Err(failure),
            };
            // What the rows inside it earned goes with it.
            self.patience = self.patience.min(patience).checked_sub(1).ok_or(stuck)?;
            own.inner.iter().zip(marks).for_each(|(&var, &mark)| self.columns[var].truncate(mark));
            (self.used, row.attempt) = (used, row.attempt + 1);
            // The other lines may allow an edge in one direction only.
            if let [(_, from), (_, to)] = preset {
                std::mem::swap(from, to);
            }
        }
        self.crowding[scope] =
            counted_rule.map(|rule| (rule, if row.attempt > REDRAWS { REDRAWS + 1 } else { 1 }));
        self.patience += if own.rules.is_empty() { 1 } else { 16 };
        Ok(())
    }

    /// Records the row just made, or gives the rule that it breaks.
    fn admit(&mut self, scope: ScopeId, marks: &[usize], is_preset: bool) -> Result<(), usize> {
        let (plan, own) = (self.plan, &self.plan.contents[scope]);
        let mut keys = Vec::new();
        for &index in &own.rules {
            let rule = &plan.model.rules[index];
            let is_seen_to =
                matches!(rule.keys[..], [var] if plan.traits[var].unique.is_some() && !is_preset);
            if is_seen_to || !matches!(rule.kind, RuleKind::Distinct | RuleKind::Graph { .. }) {
                continue;
            }
            let values = |var: Var| {
                let column = &self.columns[var];
                let mark = own.inner.iter().position(|&inner| inner == var);
                &column[mark.map_or_else(|| column.len() - 1, |at| marks[at])..]
            };
            let key = row_key(rule, values);
            if self.seen[index].contains(key) || self.would_close_a_cycle(rule) {
                return Err(index);
            }
            keys.push((index, key));
        }
        for (index, key) in keys {
            self.seen[index].insert(key);
        }
        Ok(())
    }
}
