//! `x is disjoint from u`.
//!
//! Each list has a rule of its own, which refuses the rows that the other has. The list that is
//! made first also leaves the other enough values to choose from.

use crate::columns::Cursors;
use crate::generate::palette::Domain;
use crate::generate::partial::PartialInput;
use crate::model::{Rule, RuleId};
use crate::range::Range;
use crate::seen::last_row_key;

pub fn admits(partner: RuleId, rule: &Rule, input: &PartialInput, start: &Cursors) -> bool {
    let (model, partner_rule) = (input.model, &input.model.rules[partner]);
    let key = last_row_key(&rule.keys, &input.columns, start);
    // Lists are made in the order of their scopes, so here the partner's rows are known.
    if partner_rule.within <= rule.within {
        return !input.memory[partner].seen.contains(key);
    }
    let Some(domain) = values_of_partner(partner, rule, input, key) else { return true };
    let rows = input.ranges[model.length(partner_rule.within)].lo;
    let is_distinct = model.distinct_rule(&partner_rule.keys).is_some();
    let needed = if is_distinct { rows } else { rows.min(1) };
    input.memory[rule.id].taken_from_partner + needed <= domain.last
}

pub fn remember(partner: RuleId, rule: &Rule, input: &mut PartialInput, start: &Cursors) {
    let key = last_row_key(&rule.keys, &input.columns, start);
    if values_of_partner(partner, rule, input, key).is_some() {
        input.memory[rule.id].taken_from_partner += 1;
    }
    input.memory[rule.id].seen.insert(key);
}

/// The values that the partner can have, if the row just made takes one more of them.
fn values_of_partner<'a>(
    partner: RuleId,
    rule: &Rule,
    input: &PartialInput<'a>,
    key: u64,
) -> Option<Domain<'a>> {
    let (&[own], &[other]) = (&rule.keys[..], &input.model.rules[partner].keys[..]) else {
        return None;
    };
    let variable = &input.model.variables[other];
    let range = input.ranges[other];
    let wanted = range.intersect(Range::point(input.columns[own].last()));
    if variable.snapped(wanted).is_empty() || input.memory[rule.id].seen.contains(key) {
        return None;
    }
    Some(Domain::new(variable, range))
}
