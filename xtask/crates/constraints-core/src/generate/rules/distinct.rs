//! `nums is distinct`.
//!
//! A list of single values gets an unused one for each row. Any other row is drawn again if it
//! has come before.

use crate::columns::Cursors;
use crate::generate::partial::{PartialInput, Row};
use crate::generate::pick::pick_value;
use crate::generate::shape::Values;
use crate::generate::solver::Stuck;
use crate::model::{Rule, RuleId, Var};
use crate::range::Range;
use crate::seen::{last_row_key, mix};

/// How many unused values the lines may rule out before the search gives up.
const MAX_REFUSALS: i128 = 10_000;

pub fn admits(rule: &Rule, input: &PartialInput, start: &Cursors) -> bool {
    !input.memory[rule.id].seen.contains(last_row_key(&rule.keys, &input.columns, start))
}

pub fn remember(rule: &Rule, input: &mut PartialInput, start: &Cursors) {
    input.memory[rule.id].seen.insert(last_row_key(&rule.keys, &input.columns, start));
}

pub fn mark_used(input: &mut PartialInput, rule: RuleId, value: i128) {
    input.memory[rule].seen.insert(mix(0, value));
}

/// A value that no earlier row has. If the draws hit used values, a cursor finds the next unused
/// one. The cursor never goes back, so even the last of a million values is found quickly.
pub fn unused_value(
    input: &mut PartialInput,
    var: Var,
    rule: RuleId,
    row: &Row,
) -> Result<i128, Stuck> {
    let values = input.request.shape.map(|shape| shape.values);
    // A large list is shuffled afterwards, so one draw is enough.
    let draws = if values.is_none() { 3 } else { 1 };
    for draw in 0..draws {
        let value = pick_value(input, var, row, draw > 0);
        if take_unused(input, var, rule, value) {
            return Ok(value);
        }
    }
    let domain = input.ranges.domain(var);
    let is_downward = matches!(values, Some(Values::Highest | Values::Descending));
    for _ in 0..(domain.last + 1).min(input.memory[rule].seen.count as i128 + MAX_REFUSALS) {
        let number = input.memory[rule].cursor % (domain.last + 1);
        input.memory[rule].cursor += 1;
        let value = domain.value(if is_downward { domain.last - number } else { number });
        if take_unused(input, var, rule, value) {
            return Ok(value);
        }
    }
    Err(Stuck::on(&input.model.rules[rule]))
}

fn take_unused(input: &mut PartialInput, var: Var, rule: RuleId, value: i128) -> bool {
    let seen = &mut input.memory[rule].seen;
    if input.plan.variables[var].is_free {
        return seen.insert(mix(0, value));
    }
    !seen.contains(mix(0, value))
        && input.ranges.try_restrict(var, Range::point(value)).is_ok()
        && input.memory[rule].seen.insert(mix(0, value))
}
