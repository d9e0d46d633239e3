//! Tests an input's columns against every line.

pub mod answer;
pub mod breach;
mod graph;
pub mod rules;

use self::breach::Breach;
use self::rules::{CheckedRow, check_rule};
use crate::columns::{Columns, Cursors};
use crate::model::{Model, Ranges, Relation, Role, Scope, TOP, Test, Var};
use crate::range::{Operator, Range};
use crate::rows::Region;

/// Tests every line. On success, the ranges hold the values that the input has only once.
pub fn check(model: &Model, columns: &Columns) -> Result<Ranges, Breach> {
    let (cursors, ranges) = (columns.filled(0), columns.filled(Range::ALL));
    let mut checker = Checker { model, columns, cursors, ranges };
    checker.row(TOP)?;
    Ok(checker.ranges)
}

struct Checker<'a> {
    model: &'a Model,
    columns: &'a Columns,
    cursors: Cursors,
    ranges: Ranges,
}

impl Checker<'_> {
    fn row(&mut self, scope: Scope) -> Result<(), Breach> {
        let (model, own) = (self.model, &self.model.contents[scope]);
        let start = if own.rules_at_home.is_empty() { None } else { Some(self.cursors.clone()) };
        for &var in &own.given {
            self.load(var)?;
        }
        // The definitions run forward and then back, since an introduced name may depend on one
        // from a later line.
        for &position in own.definitions.iter().chain(own.definitions.iter().rev()) {
            self.relation(&model.relations[position])?;
        }
        let relations = || own.relations.iter().map(|&position| &model.relations[position]);
        // Lists that were merged into one scope are read together, so their lengths are compared
        // first.
        if !own.children.is_empty() {
            for equality in relations().filter(|relation| relation.claim.test == Test::Equal) {
                self.relation(equality)?;
            }
        }
        // A row may be compared with a later one, so a first pass finds the pins' values.
        if own.has_pins {
            let cursors = self.cursors.clone();
            self.lists(scope)?;
            self.cursors = cursors;
        }
        self.lists(scope)?;
        if let Some(start) = &start {
            self.rules(scope, start)?;
        }
        relations().try_for_each(|relation| self.relation(relation))
    }

    fn lists(&mut self, scope: Scope) -> Result<(), Breach> {
        let mut children = self.model.contents[scope].children.iter();
        children.try_for_each(|&(child, length)| self.run(child, self.ranges[length].lo as usize))
    }

    fn load(&mut self, var: Var) -> Result<(), Breach> {
        let value = self.columns[var].get(self.cursors[var]);
        self.cursors[var] += 1;
        self.ranges[var] = Range::point(value);
        match &self.model.variables[var].choices {
            Some(choices) if !choices.contains(value) => {
                Err(Breach::with_values(choices.line, &[var], &self.ranges))
            }
            _ => Ok(()),
        }
    }

    /// Tests the relation, and gives a value to each name that it defines.
    fn relation(&mut self, relation: &Relation) -> Result<(), Breach> {
        if !relation.applies(&self.ranges) {
            return Ok(());
        }
        if !relation.claim.may_hold(&self.ranges) {
            return Err(Breach::with_values(relation.line, &relation.variables, &self.ranges));
        }
        for &var in &relation.variables {
            if !self.ranges[var].is_point() && self.is_defined_by(var, relation) {
                self.ranges[var] = relation.claim.narrowed(var, &mut self.ranges);
            }
        }
        Ok(())
    }

    fn is_defined_by(&self, var: Var, relation: &Relation) -> bool {
        match self.model.role_of(var) {
            Role::Introduced => true,
            // The relation that defines a pin is the only one about it with no line.
            Role::Pin => relation.line == 0,
            _ => false,
        }
    }

    fn rules(&mut self, home: Scope, start: &Cursors) -> Result<(), Breach> {
        let region = Region { start, end: &self.cursors };
        let checked = &mut CheckedRow {
            model: self.model,
            columns: self.columns,
            region,
            ranges: &mut self.ranges,
        };
        for &id in &self.model.contents[home].rules_at_home {
            let rule = &self.model.rules[id];
            if let Err(broken) = check_rule(rule, checked) {
                return Err(Breach::of_rule(rule.line, broken));
            }
        }
        Ok(())
    }

    fn run(&mut self, scope: Scope, rows: usize) -> Result<(), Breach> {
        let own = &self.model.contents[scope];
        if self.passes_at_once(scope, rows) {
            own.given.iter().for_each(|&var| self.cursors[var] += rows);
            return Ok(());
        }
        for total in &own.totals {
            self.ranges[total.total] = Range::point(0);
        }
        let mut earlier = vec![0; own.running_totals.len()];
        for row in 0..rows {
            own.inner.iter().for_each(|&var| self.ranges[var] = Range::ALL);
            own.indexes.iter().for_each(|&var| self.ranges[var] = Range::point(row as i128));
            for (running, &sum) in own.running_totals.iter().zip(&earlier) {
                self.ranges[running.total] = Range::point(sum);
            }
            self.row(scope)?;
            for total in &own.totals {
                let item = self.ranges[total.item];
                self.ranges[total.total] = self.ranges[total.total].apply(Operator::Add, item);
            }
            for (running, sum) in own.running_totals.iter().zip(&mut earlier) {
                *sum += self.ranges[running.item].lo;
            }
        }
        Ok(())
    }

    /// Most lists have only bounds, which their least and greatest values are enough to test.
    fn passes_at_once(&mut self, scope: Scope, rows: usize) -> bool {
        let (model, own) = (self.model, &self.model.contents[scope]);
        if !own.children.is_empty() || !own.totals.is_empty() || rows == 0 {
            return false;
        }
        own.inner.iter().for_each(|&var| self.ranges[var] = Range::ALL);
        for &var in &own.given {
            let (column, span) = (&self.columns[var], self.cursors[var]..self.cursors[var] + rows);
            let bounds = column.bounds(span.clone());
            self.ranges[var] = bounds;
            if let Some(choices) = &model.variables[var].choices
                && choices.within(bounds).len() as i128 <= bounds.hi - bounds.lo
                && !column.values(span).all(|value| choices.contains(value))
            {
                return false;
            }
        }
        let mut relations = own.relations.iter().map(|&position| &model.relations[position]);
        relations.all(|relation| {
            relation.claim.must_hold(&self.ranges) || !relation.may_apply(&self.ranges)
        })
    }
}
