//! `x is disjoint from u`.
//!
//! Each list has a rule of its own, which refuses the rows that the other has. The list that is
//! made first also leaves the other enough values to choose from.

use anyhow::{Result, ensure};

use super::seen::{Seen, last_row_key};
use super::{Broken, Rule, RuleKind, Sample, distinct};
use crate::columns::Cursors;
use crate::compile::{Compiler, Target};
use crate::generate::{Domain, End, Facts, InputBuilder};
use crate::model::{Expr, Id, Relation, RuleId, Test};
use crate::range::{Operator, Range};
use crate::syntax::Path;

struct Disjoint {
    partner: RuleId,
}

impl Compiler<'_> {
    pub(super) fn disjoint(&mut self, path: &Path, targets: &[Target], other: &Path) -> Result<()> {
        let others = self.resolve(other)?;
        let (mut a, mut b) = (self.rows(path, targets)?, self.rows(other, &others)?);
        // Two words of one row are lists of characters, as they are outside a repeat.
        if a.scope == b.scope && a.keys.len() > 1 && path.steps.is_empty() {
            (a, b) = (self.items(path, targets)?, self.items(other, &others)?);
        }
        ensure!(
            self.are_alike(&a.keys, &b.keys),
            "`{path}` and `{other}` hold different kinds of values"
        );
        let are_side_by_side = self.model.parent(a.within) == self.model.parent(b.within);
        ensure!(are_side_by_side && a.keys != b.keys, "these are not two lists side by side");
        if let (&[x], &[y]) = (&a.keys[..], &b.keys[..])
            && a.scope == b.scope
        {
            self.relate(Expr::Var(x), Test::Unequal, Expr::Var(y));
        }
        let second = RuleId::from_index(self.model.rules.len() + 1);
        let first = self.add_rule(&a, Disjoint { partner: second });
        self.add_rule(&b, Disjoint { partner: first });
        Ok(())
    }
}

impl Disjoint {
    /// The partner's values, if the row just made takes one more of them.
    fn contested<'a>(
        &self,
        rule: &Rule,
        builder: &InputBuilder<'a>,
        key: u64,
    ) -> Option<Domain<'a>> {
        let (&[own], &[other]) = (&rule.keys[..], &builder.model.rules[self.partner].keys[..])
        else {
            return None;
        };
        let variable = &builder.model.variables[other];
        let range = builder.ranges[other];
        let wanted = range.meet(Range::point(builder.columns[own].last()));
        if variable.snapped(wanted).is_empty() || builder.memory[rule.id].seen.contains(key) {
            return None;
        }
        Some(Domain::new(variable, range))
    }
}

impl RuleKind for Disjoint {
    fn check(&self, rule: &Rule, sample: &mut Sample) -> Result<(), Broken> {
        if rule.id > self.partner {
            return Ok(());
        }
        let mut others = Seen::default();
        for key in sample.row_keys(&sample.model.rules[self.partner]) {
            others.insert(key);
        }
        let shared = sample.row_keys(rule).position(|key| others.contains(key));
        shared.map_or(Ok(()), |row| Err(Broken::AtRow(row)))
    }

    /// The two lists together need no more values than there are.
    fn implied(&self, rule: &Rule, facts: &Facts) -> Vec<Relation> {
        let (model, partner) = (facts.model, &facts.model.rules[self.partner]);
        if rule.id > self.partner || rule.keys.len() > 1 {
            return Vec::new();
        }
        let mut needs = Vec::new();
        for list in [rule, partner] {
            let rows = facts.rows(list, End::Low);
            let is_distinct = distinct::rule_for(model, &list.keys).is_some();
            needs.push(if is_distinct { rows } else { rows.with(Operator::Min, Expr::Number(1)) });
        }
        let choices = [rule, partner].map(|list| model.variables[list.keys[0]].choices.as_ref());
        let values = if let [Some(own), Some(other)] = choices {
            let only_own = own.values.iter().filter(|&&value| !other.contains(value));
            Expr::Number((only_own.count() + other.values.len()) as i128)
        } else {
            let end = |end, outermost| {
                let [own, other] =
                    [rule, partner].map(|list| facts.bound(list.keys[0], end, list.within));
                own.with(outermost, other)
            };
            let span = end(End::High, Operator::Max).minus(end(End::Low, Operator::Min));
            span.plus(1).with(Operator::Max, Expr::Number(0))
        };
        vec![model.relation(rule.line, Expr::sum(needs), Test::AtMost, values)]
    }

    fn tests_rows(&self, _: &Rule) -> bool {
        true
    }

    fn admits(&self, rule: &Rule, builder: &InputBuilder, start: &Cursors) -> bool {
        let (model, partner) = (builder.model, &builder.model.rules[self.partner]);
        let key = last_row_key(&rule.keys, &builder.columns, start);
        if partner.within <= rule.within {
            return !builder.memory[self.partner].seen.contains(key);
        }
        let Some(domain) = self.contested(rule, builder, key) else { return true };
        let rows = builder.ranges[model.length(partner.within)].lo;
        let is_distinct = distinct::rule_for(model, &partner.keys).is_some();
        let needed = if is_distinct { rows } else { rows.min(1) };
        builder.memory[rule.id].contested + needed <= domain.last
    }

    fn remember(&self, rule: &Rule, builder: &mut InputBuilder, start: &Cursors) {
        let key = last_row_key(&rule.keys, &builder.columns, start);
        if self.contested(rule, builder, key).is_some() {
            builder.memory[rule.id].contested += 1;
        }
        builder.memory[rule.id].seen.insert(key);
    }
}
