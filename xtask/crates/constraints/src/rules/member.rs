//! `target in nums` and `p in root`. Once the list is finished, each member is copied from it.

use anyhow::{Result, ensure};

use super::seen::{Seen, mix};
use super::{Broken, Rule, RuleKind, Sample, Stage, distinct};
use crate::columns::Column;
use crate::compile::Compiler;
use crate::generate::{End, Facts, InputBuilder, Place, Stuck};
use crate::model::{Expr, Form, Id, Model, Relation, Scope, Test, Var};
use crate::range::Operator;
use crate::rows::{Region, Spans, Walk};
use crate::syntax::Path;

/// How many of the list's values are tried for a member that other lines restrict.
const MAX_TRIES: usize = 64;

/// The rule's own rows are those of the list.
struct Member {
    /// What one member holds.
    keys: Vec<Var>,
}

impl Compiler<'_> {
    pub fn member(&mut self, path: &Path, list: &Path) -> Result<()> {
        let sources = self.resolve(list)?;
        for target in self.resolve(path)? {
            super::subject::require_every_row(path, std::slice::from_ref(&target))?;
            let mut subject = self.rows(list, &sources)?;
            let mut form = &target.form;
            if form.variables().len() < subject.keys.len() {
                subject = self.items(list, &sources)?;
            }
            // Of a whole list, each item is a member.
            while let Form::List(items) = form
                && form.variables().len() > subject.keys.len()
            {
                form = &items.item;
            }
            let keys = form.variables();
            ensure!(self.are_alike(&keys, &subject.keys), "`{list}` holds no values like `{path}`");
            let (scope, home) = (self.model.scope_of(keys[0]), self.model.parent(subject.within));
            ensure!(
                self.model.is_inside(scope, home),
                "`{list}` comes several times for one `{path}`"
            );
            ensure!(keys != subject.keys, "`{path}` is `{list}` itself");
            self.model.subsets.extend(keys.iter().copied().zip(subject.keys.iter().copied()));
            self.add_rule(&subject, Member { keys });
        }
        Ok(())
    }
}

impl Member {
    fn scope(&self, model: &Model) -> Scope {
        model.scope_of(self.keys[0])
    }

    fn is_distinct(&self, model: &Model) -> bool {
        distinct::rule_for(model, &self.keys).is_some()
    }

    /// For each member, the row of the list that it tries first. Distinct ones get different rows.
    fn wanted_rows(&self, builder: &mut InputBuilder, members: usize, rows: usize) -> Vec<u32> {
        if self.is_distinct(builder.model) {
            let mut all: Vec<u32> = (0..rows as u32).collect();
            builder.rng.shuffle(&mut all);
            return all;
        }
        let (var, column) = (self.keys[0], self.keys[0].index());
        let pick = |row| builder.pick_among(var, rows, Place { row, rows: members, column }) as u32;
        (0..members).map(pick).collect()
    }

    fn copy_values(&self, rule: &Rule, builder: &mut InputBuilder, region: Region, wanted: &[u32]) {
        let (model, var, source) = (builder.model, self.keys[0], rule.keys[0]);
        let (span, mut taken) = (region.span(source), Seen::default());
        let is_distinct = self.is_distinct(model);
        let mut walk = Walk::new(model, rule.home(model), self.scope(model), region.start);
        for &first in wanted {
            if !walk.advance(&builder.columns, &mut builder.ranges) {
                break;
            }
            let position = |step: usize| span.start + (first as usize + step) % span.len();
            let (mut allowed, mut in_range) = (None, None);
            for step in 0..span.len().min(MAX_TRIES) {
                let value = builder.columns[source].get(position(step));
                if builder.plan.ranges[var].contains(value) && !taken.contains(mix(0, value)) {
                    in_range.get_or_insert(value);
                    if builder.allows(&[(var, value)]) {
                        allowed = Some(value);
                        break;
                    }
                }
            }
            // What refuses a value in range may be another member, which is yet to be copied.
            let own = builder.columns[var].get(walk.position(var));
            let value = allowed.or(in_range).unwrap_or(own);
            builder.columns[var].set(walk.position(var), value);
            builder.fix(var, value);
            if in_range.is_none() {
                builder.columns[source].set(position(0), own);
            }
            if is_distinct {
                taken.insert(mix(0, value));
            }
        }
    }

    /// For words and tuples.
    fn copy_rows(&self, rule: &Rule, builder: &mut InputBuilder, region: Region, wanted: &[u32]) {
        let (model, rows) = (builder.model, region.span(rule.keys[0]).len());
        let is_alone = |&key: &Var| {
            let mut neighbours = model.contents[model.scope_of(key)].given.iter();
            model.scope_of(key) == self.scope(model)
                || neighbours.all(|var| self.keys.contains(var))
        };
        // A new length would leave a list that shares the member's scope with too few values.
        if !self.keys.iter().all(is_alone) {
            return;
        }
        for (&var, &source) in self.keys.iter().zip(&rule.keys) {
            let columns = &builder.columns;
            let spans = Spans::new(model, rule.scope, source, region.start).indexed(columns, rows);
            let values = |&row: &u32| columns[source].values(spans.of_row(row as usize));
            let copies: Column = wanted.iter().flat_map(values).collect();
            builder.columns[var].replace_from(region.start[var], &copies);
        }
    }
}

impl RuleKind for Member {
    fn check(&self, rule: &Rule, sample: &mut Sample) -> Result<(), Broken> {
        let mut values = Seen::default();
        for key in sample.row_keys(rule) {
            values.insert(key);
        }
        let (scope, members) = (self.scope(sample.model), sample.region.span(self.keys[0]).len());
        match sample.keys_of(scope, &self.keys, members).position(|key| !values.contains(key)) {
            None => Ok(()),
            Some(_) if scope == rule.home(sample.model) => Err(Broken::AsAWhole),
            Some(row) => Err(Broken::AtRow(row)),
        }
    }

    /// The list has a value if there is a member, and one for each if they are distinct.
    fn implied(&self, rule: &Rule, facts: &Facts) -> Vec<Relation> {
        let (model, scope) = (facts.model, self.scope(facts.model));
        let members = match scope {
            _ if scope == rule.home(model) => Expr::Number(1),
            _ if model.parent(scope) == rule.home(model) => Expr::Var(model.length(scope)),
            _ => return Vec::new(),
        };
        let needed = if self.is_distinct(model) {
            members
        } else {
            members.with(Operator::Min, Expr::Number(1))
        };
        vec![model.relation(rule.line, needed, Test::AtMost, facts.rows(rule, End::High))]
    }

    fn finish(&self, rule: &Rule, builder: &mut InputBuilder, region: Region) -> Result<(), Stuck> {
        let [members, rows] = [self.keys[0], rule.keys[0]].map(|var| region.span(var).len());
        if members > rows && (rows == 0 || self.is_distinct(builder.model)) {
            return Err(rule.stuck());
        }
        let wanted = self.wanted_rows(builder, members, rows);
        if self.keys.len() == 1 {
            self.copy_values(rule, builder, region, &wanted[..members]);
        } else {
            self.copy_rows(rule, builder, region, &wanted[..members]);
        }
        Ok(())
    }

    fn stage(&self) -> Stage {
        Stage::Copy
    }
}
