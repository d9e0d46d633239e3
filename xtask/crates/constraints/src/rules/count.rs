//! `count(grid[i][j] == "S")`.
//!
//! The values are first made as if it were not there. If the lines then want another count, just
//! so many values are changed, each to one that its row allows and that keeps the earlier counts.

use anyhow::{Result, ensure};

use super::subject::Subject;
use super::{Broken, Rule, RuleKind, Sample};
use crate::columns::{Columns, Cursors};
use crate::compile::{Compiler, Index};
use crate::generate::{Domain, End, Facts, InputBuilder, Stuck};
use crate::model::{Condition, Expr, Kind, Model, Ranges, Relation, Role, Scope, TOP, Test, Var};
use crate::range::Range;
use crate::rows::{Region, Walk};
use crate::syntax::{Chain, Term};

/// A variable with no more values than this has them all tried.
const FEW_VALUES: i128 = 64;

#[derive(Clone, PartialEq)]
pub struct Count {
    total: Var,
    /// A row counts if all of these hold.
    conditions: Vec<Condition>,
    /// The counts that are settled before it.
    earlier: Vec<Count>,
}

impl Compiler<'_> {
    /// The variable that holds the count.
    pub fn count(&mut self, chain: &Chain) -> Result<Var> {
        let (mut conditions, mut indexes) = (Vec::new(), Vec::new());
        for (left, link, right) in chain.comparisons() {
            let (left, right) = (self.each_item(left)?, self.each_item(right)?);
            let mut comparisons = self.conditions(&left, link, &right)?;
            ensure!(comparisons.len() == 1, "a list with parts needs their names in a `count`");
            let (condition, own) = comparisons.remove(0);
            conditions.push(condition);
            conditions.extend(self.position_of(&own));
            indexes.extend(own);
        }
        let variables: Vec<_> = conditions.iter().flat_map(Condition::variables).collect();
        for &var in &variables {
            let is_plain =
                !matches!(self.model.role_of(var), Role::Total | Role::Count | Role::Answer);
            ensure!(is_plain, "a `count` cannot hold a `sum`, another `count` or the answer");
        }
        self.align(&variables, &indexes)?;
        let scope = self.model.deepest(&variables);
        let within = self.counted_list(scope, &indexes);
        ensure!(within != TOP, "a `count` is over a list, a string or a grid");
        if let Some(known) = self.counts.iter().find(|known| known.conditions == conditions) {
            return Ok(known.total);
        }
        let (name, home) =
            (Term::Count(chain.clone().into()).to_string(), self.model.parent(within));
        let total = self.variable(name, home, Kind::Integer, Role::Count);
        let mut keys = variables;
        keys.retain(|&var| {
            self.model.scope_of(var) == scope && self.model.role_of(var) == Role::Value
        });
        let mut earlier = self.counts.clone();
        earlier.retain(|count| count.variables().iter().any(|var| keys.contains(var)));
        self.counts.push(Count { total, conditions: conditions.clone(), earlier: Vec::new() });
        self.add_rule(&Subject { scope, within, keys }, Count { total, conditions, earlier });
        Ok(total)
    }

    /// The outermost list that the paths step into. A line that repeats alone is a row of a grid.
    fn counted_list(&self, scope: Scope, indexes: &[Index]) -> Scope {
        let lettered = indexes.iter().map(|index| self.model.scope_of(index.var));
        let outermost = lettered.min_by_key(|&scope| self.model.chain(scope).count());
        let list = outermost.unwrap_or_else(|| self.nearest_repeat(scope));
        let is_row = |&row: &Var| self.model.scope_of(row) == list;
        if self.grid_rows.iter().any(is_row) { self.model.parent(list) } else { list }
    }
}

impl Count {
    fn variables(&self) -> Vec<Var> {
        self.conditions.iter().flat_map(Condition::variables).collect()
    }

    fn holds(&self, ranges: &Ranges) -> bool {
        self.conditions.iter().all(|condition| condition.may_hold(ranges))
    }

    fn tally(
        &self,
        rule: &Rule,
        model: &Model,
        columns: &Columns,
        ranges: &mut Ranges,
        start: &Cursors,
    ) -> i128 {
        let (mut walk, mut count) = (Walk::new(model, rule.home(model), rule.scope, start), 0);
        while walk.advance(columns, ranges) {
            count += i128::from(self.holds(ranges));
        }
        count
    }

    /// The variable and the value, if it counts where the one has the other.
    fn counted_value(&self) -> Option<(Var, i128)> {
        match self.conditions[..] {
            [Condition { sides: [Expr::Var(var), Expr::Number(value)], test: Test::Equal }] => {
                Some((var, value))
            }
            _ => None,
        }
    }

    /// Another value for the current row, with which it counts if it did not, and the other way
    /// round. `whole` is the variable's range, and `lead` the number of the value to try first.
    fn replacement(
        &self,
        var: Var,
        builder: &mut InputBuilder,
        whole: Range,
        lead: i128,
    ) -> Option<i128> {
        let (own, variable) = (builder.ranges[var], &builder.model.variables[var]);
        let domain = Domain::new(variable, whole);
        let (counts, kept) = (self.holds(&builder.ranges), self.earlier_bits(&builder.ranges));
        let suits = |builder: &mut InputBuilder, value: i128| {
            builder.fix(var, value);
            self.holds(&builder.ranges) != counts
                && self.earlier_bits(&builder.ranges) == kept
                && !variable.snapped(whole.meet(Range::point(value))).is_empty()
                && builder.allows(&[(var, value)])
        };
        let from_lead = |step: i128| domain.value((lead + step) % (domain.last + 1));
        let found = if domain.last < FEW_VALUES {
            (0..=domain.last).map(from_lead).find(|&value| suits(builder, value))
        } else {
            builder.ranges[var] = whole;
            for condition in &self.conditions {
                builder.ranges[var] = condition.narrowed(var, &mut builder.ranges);
            }
            let Range { lo, hi } = variable.snapped(builder.ranges[var]);
            let inside = lo + lead % (hi - lo + 1).max(1);
            let edges = [lo, hi, lo - 1, hi + 1, whole.lo, whole.hi, own.lo - 1, own.lo + 1];
            let mut candidates =
                [from_lead(0), inside].into_iter().chain(edges).chain((1..16).map(from_lead));
            candidates.find(|&value| suits(builder, value))
        };
        builder.ranges[var] = own;
        found
    }

    /// Which of the earlier counts the current row is in.
    fn earlier_bits(&self, ranges: &Ranges) -> u128 {
        self.earlier.iter().fold(0, |bits, count| bits << 1 | u128::from(count.holds(ranges)))
    }

    /// Changes rows until the count has grown by `change`, which may be negative.
    fn repair(
        &self,
        rule: &Rule,
        builder: &mut InputBuilder,
        start: &Cursors,
        whole: Range,
        change: i128,
    ) -> Result<(), Stuck> {
        let (model, var) = (builder.model, rule.keys[0]);
        let walk = || Walk::new(model, rule.home(model), rule.scope, start);
        let next_changeable = |walk: &mut Walk, builder: &mut InputBuilder| {
            while walk.advance(&builder.columns, &mut builder.ranges) {
                if self.holds(&builder.ranges) == (change < 0)
                    && let Some(value) = self.replacement(var, builder, whole, 0)
                {
                    return Some(value);
                }
            }
            None
        };
        let (mut rows, mut changeable) = (walk(), 0);
        while next_changeable(&mut rows, builder).is_some() {
            changeable += 1;
        }
        let (mut rows, mut spare) = (walk(), changeable - change.abs());
        if spare < 0 {
            return Err(rule.stuck());
        }
        let last = Domain::new(&model.variables[var], whole).last;
        for left in (1..=change.abs()).rev() {
            // On average, this spreads the changes evenly over the rows.
            let skipped = builder.rng.int(0..=spare.min((2 * spare + left - 1) / left));
            spare -= skipped;
            for _ in 0..skipped {
                next_changeable(&mut rows, builder);
            }
            let simplest = next_changeable(&mut rows, builder).ok_or(rule.stuck())?;
            let lead =
                if builder.request.has_random_values() { builder.rng.int(0..=last) } else { 0 };
            let value = self.replacement(var, builder, whole, lead).unwrap_or(simplest);
            builder.columns[var].set(rows.position(var), value);
        }
        Ok(())
    }
}

impl RuleKind for Count {
    /// It only counts. The lines that hold the count are relations.
    fn check(&self, rule: &Rule, sample: &mut Sample) -> Result<(), Broken> {
        let count =
            self.tally(rule, sample.model, sample.columns, sample.ranges, sample.region.start);
        sample.ranges[self.total] = Range::point(count);
        Ok(())
    }

    /// There are enough rows for it, and for the earlier counts of other values.
    fn implied(&self, rule: &Rule, facts: &Facts) -> Vec<Relation> {
        let model = facts.model;
        let mut values = Vec::from_iter(self.counted_value());
        let mut totals = vec![Expr::Var(self.total)];
        for other in &self.earlier {
            if let (Some(&(var, _)), Some(counted)) = (values.first(), other.counted_value())
                && counted.0 == var
                && model.scope_of(other.total) == model.scope_of(self.total)
            {
                values.push(counted);
                totals.push(Expr::Var(other.total));
            }
        }
        vec![model.relation(
            rule.line,
            Expr::sum(totals),
            Test::AtMost,
            facts.rows(rule, End::High),
        )]
    }

    fn finish(&self, rule: &Rule, builder: &mut InputBuilder, region: Region) -> Result<(), Stuck> {
        let found = builder.aside(|builder| {
            self.tally(rule, builder.model, &builder.columns, &mut builder.ranges, region.start)
        });
        let allowed = builder.ranges[self.total];
        let wanted = match builder.request.shape {
            None if !allowed.contains(found) => {
                let rows = region.row_count(builder.model, &builder.columns, rule.scope) as i128;
                builder.rng.int(allowed.lo..=allowed.hi.min(rows).max(allowed.lo))
            }
            _ => found.clamp(allowed.lo, allowed.hi),
        };
        let wanted = builder.settle(self.total, wanted)?;
        if wanted == found {
            return Ok(());
        }
        let whole = builder.ranges[*rule.keys.first().ok_or(rule.stuck())?];
        builder.aside(|builder| self.repair(rule, builder, region.start, whole, wanted - found))
    }
}
