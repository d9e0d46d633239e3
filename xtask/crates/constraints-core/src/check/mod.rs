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
        for &var in &own.stored {
            self.load(var)?;
        }
        for &position in &own.definitions {
            self.relation(&model.relations[position])?;
        }
        // Lists that were merged into one scope are read together, so their lengths are compared
        // first.
        if !own.children.is_empty() {
            for &position in &own.relations {
                if model.relations[position].claim.test == Test::Equal {
                    self.relation(&model.relations[position])?;
                }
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
        for &position in &own.relations {
            self.relation(&model.relations[position])?;
        }
        Ok(())
    }

    fn lists(&mut self, scope: Scope) -> Result<(), Breach> {
        for &(child, length) in &self.model.contents[scope].children {
            self.run(child, self.ranges[length].lo as usize)?;
        }
        Ok(())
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
            if let Err(evidence) = check_rule(rule, checked) {
                return Err(Breach { line: rule.line, evidence });
            }
        }
        Ok(())
    }

    fn run(&mut self, scope: Scope, rows: usize) -> Result<(), Breach> {
        let own = &self.model.contents[scope];
        if self.passes_by_bounds(scope, rows) {
            for &var in &own.stored {
                self.cursors[var] += rows;
            }
            return Ok(());
        }
        for total in &own.totals {
            self.ranges[total.total] = Range::point(0);
        }
        let mut earlier = vec![0; own.running_totals.len()];
        for row in 0..rows {
            for &var in &own.inner {
                self.ranges[var] = Range::ALL;
            }
            for &var in &own.indexes {
                self.ranges[var] = Range::point(row as i128);
            }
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

    /// Whether a run's least and greatest values show that all its rows are legal. That is so for
    /// most lists, which have only bounds.
    fn passes_by_bounds(&mut self, scope: Scope, rows: usize) -> bool {
        let (model, own) = (self.model, &self.model.contents[scope]);
        if !own.children.is_empty() || !own.totals.is_empty() || rows == 0 {
            return false;
        }
        for &var in &own.inner {
            self.ranges[var] = Range::ALL;
        }
        for &var in &own.stored {
            let (column, mut span) =
                (&self.columns[var], self.cursors[var]..self.cursors[var] + rows);
            let bounds = column.bounds(span.clone());
            self.ranges[var] = bounds;
            if let Some(choices) = &model.variables[var].choices
                && choices.within(bounds).len() as i128 <= bounds.hi - bounds.lo
                && !span.all(|at| choices.contains(column.get(at)))
            {
                return false;
            }
        }
        own.relations.iter().all(|&position| {
            let relation = &model.relations[position];
            relation.claim.must_hold(&self.ranges) || !relation.may_apply(&self.ranges)
        })
    }
}
