//! `nums is distinct`.
//!
//! A list of single values gets an unused one for each row. Any other row is drawn again if it
//! has come before.

use super::seen::{first_repeat, last_row_key, mix};
use super::subject::Subject;
use super::{Broken, RowOrder, Rule, RuleKind, Sample};
use crate::columns::Cursors;
use crate::compile::Compiler;
use crate::generate::{End, Facts, InputBuilder, Row, Stuck, Values};
use crate::model::{Expr, Model, Relation, Role, RuleId, Test, Var};
use crate::range::{HUGE, Operator, Range};

/// How many free values the lines may rule out before the search gives up.
const MAX_REFUSALS: i128 = 10_000;

/// Lists longer than this are too many to count.
const MAX_COUNTED_LENGTH: i128 = 128;

struct Distinct;

impl Compiler<'_> {
    pub(super) fn distinct(&mut self, subject: &Subject) {
        let rule = self.add_rule(subject, Distinct);
        self.order_around_positions(rule, Test::Unequal, false);
    }
}

/// The rule that makes the rows with these keys distinct.
pub fn rule_for(model: &Model, keys: &[Var]) -> Option<RuleId> {
    let mut rules = model.rules.values();
    rules.find(|rule| rule.kind.forbids_repeats() && rule.keys == keys).map(|rule| rule.id)
}

impl RuleKind for Distinct {
    fn check(&self, rule: &Rule, sample: &mut Sample) -> Result<(), Broken> {
        first_repeat(sample.row_keys(rule)).map_or(Ok(()), |row| Err(Broken::AtRow(row)))
    }

    /// A list of distinct rows is no longer than the number of rows that there can be.
    fn implied(&self, rule: &Rule, facts: &Facts) -> Vec<Relation> {
        let Some(most) = different_rows(rule, facts) else { return Vec::new() };
        vec![facts.model.relation(rule.line, facts.rows(rule, End::Low), Test::AtMost, most)]
    }

    fn tests_rows(&self, rule: &Rule) -> bool {
        rule.keys.len() > 1
    }

    fn admits(&self, rule: &Rule, builder: &InputBuilder, start: &Cursors) -> bool {
        !builder.memory[rule.id].seen.contains(last_row_key(&rule.keys, &builder.columns, start))
    }

    fn remember(&self, rule: &Rule, builder: &mut InputBuilder, start: &Cursors) {
        builder.memory[rule.id].seen.insert(last_row_key(&rule.keys, &builder.columns, start));
    }

    fn row_order(&self) -> RowOrder {
        RowOrder::ShuffledIfLarge
    }

    fn forbids_repeats(&self) -> bool {
        true
    }
}

impl InputBuilder<'_> {
    pub fn mark_used(&mut self, rule: RuleId, value: i128) {
        self.memory[rule].seen.insert(mix(0, value));
    }

    /// A value that no earlier row has. When draws keep hitting taken ones, a cursor that never
    /// goes back finds the next that is free, so even the last of a million is quick.
    pub fn unused(&mut self, var: Var, rule: RuleId, row: &Row) -> Result<i128, Stuck> {
        let values = self.request.shape.map(|shape| shape.values);
        // A large list is shuffled afterwards, so it can do with fewer draws.
        let draws = if values.is_none() { 3 } else { 1 };
        for draw in 0..draws {
            let value = self.pick(var, row, draw > 0);
            if self.take_unused(var, rule, value) {
                return Ok(value);
            }
        }
        let domain = self.domain(var);
        let is_downward = matches!(values, Some(Values::Highest | Values::Descending));
        for _ in 0..(domain.last + 1).min(self.memory[rule].seen.count as i128 + MAX_REFUSALS) {
            let number = self.memory[rule].cursor % (domain.last + 1);
            self.memory[rule].cursor += 1;
            let value = domain.value(if is_downward { domain.last - number } else { number });
            if self.take_unused(var, rule, value) {
                return Ok(value);
            }
        }
        Err(self.model.rules[rule].stuck())
    }

    fn take_unused(&mut self, var: Var, rule: RuleId, value: i128) -> bool {
        let seen = &mut self.memory[rule].seen;
        if self.plan.traits[var].is_free {
            return seen.insert(mix(0, value));
        }
        !seen.contains(mix(0, value))
            && self.attempt(var, Range::point(value)).is_ok()
            && self.memory[rule].seen.insert(mix(0, value))
    }
}

/// How many different rows there are, at most.
fn different_rows(rule: &Rule, facts: &Facts) -> Option<Expr> {
    let model = facts.model;
    let mut keys = rule.keys.clone();
    keys.retain(|&key| model.scope_of(key) == rule.scope);
    let ways = |&key: &Var| match model.role_of(key) {
        Role::Length => different_lists(key, rule, facts),
        _ => facts.value_count(key, rule.within),
    };
    let all = keys.iter().map(ways).reduce(Expr::times)?;
    let [a, b] = keys[..] else { return Some(all) };
    // Both have the same values to choose from, as a rule.
    let values = ways(&a).with(Operator::Max, ways(&b));
    let unconditional = model.relations.iter().filter(|relation| relation.when.is_empty());
    let mut claims = unconditional.map(|relation| &relation.claim);
    let between = claims.find(|claim| claim.side_of(a).is_some() && claim.side_of(b).is_some());
    let pairs = match between.map(|claim| claim.test) {
        Some(Test::Unequal) => values.clone().times(values.plus(-1)),
        Some(Test::Less) => values.clone().times(values.plus(-1)).halved(),
        Some(Test::AtMost) => values.clone().times(values.plus(1)).halved(),
        Some(Test::Equal) | None => return Some(all),
    };
    Some(all.with(Operator::Min, pairs))
}

/// How many different lists there are with this length, or a great many.
fn different_lists(length: Var, rule: &Rule, facts: &Facts) -> Expr {
    let (model, ranges) = (facts.model, facts.ranges);
    let is_item = |&&key: &&Var| model.length(model.scope_of(key)) == length;
    let ways = |&key: &Var| match model.role_of(key) {
        Role::Length => different_lists(key, rule, facts).range(ranges).hi,
        _ => facts.value_count(key, model.scope_of(key)).range(ranges).hi,
    };
    let items = rule.keys.iter().filter(is_item).map(ways).reduce(i128::saturating_mul);
    let items = items.unwrap_or(HUGE).min(HUGE);
    let [shortest, longest] =
        [End::Low, End::High].map(|end| facts.direct_bound(length, end, rule.within));
    if items <= 1 {
        return longest.minus(shortest).plus(1);
    }
    let mut claims = model.relations.iter().map(|relation| &relation.claim);
    if claims.any(|claim| claim.test == Test::Equal && claim.side_of(length).is_some()) {
        return Expr::Number(items).with(Operator::Power, longest);
    }
    let lengths =
        ranges[length].lo.min(MAX_COUNTED_LENGTH)..=ranges[length].hi.min(MAX_COUNTED_LENGTH);
    let lists = lengths.map(|length| items.saturating_pow(length as u32));
    Expr::Number(lists.fold(0, i128::saturating_add).min(HUGE))
}
