//! Gives a row's own variables their values: from a preset, an earlier value, the size or a pick.

use super::edges::limit_edges;
use super::partial::{PartialInput, Row};
use super::pick::pick_value;
use super::recall::recall;
use super::request::Failure;
use super::rules::distinct::{mark_used, unused_value};
use super::shape::{Balance, Flaw, Values};
use super::sizes::{choose_size, halve_pattern, level_sizes};
use super::totals::{reserve_calls, share_totals};
use crate::model::{Scope, Var};
use crate::range::Range;

pub fn choose_values(input: &mut PartialInput, scope: Scope, row: &Row) -> Result<(), Failure> {
    let (plan, order) = (input.plan, &input.plan.scopes[scope].order);
    share_totals(input, scope, row)?;
    reserve_calls(input, scope, row)?;
    let mut reversed = 0;
    if let Some(shape) = input.request.shape
        && !input.model.contents[scope].children.is_empty()
    {
        limit_edges(input, scope);
        if shape.flaw == Some(Flaw::Last) && shape.values == Values::Lowest {
            halve_pattern(input, scope);
        }
        match shape.balance {
            Balance::Even => level_sizes(input, scope, row),
            // The sizes come first in the order. Choosing them backwards lets the last take the
            // most.
            Balance::LastTakesMost => {
                while reversed < order.len() && plan.variables[order[reversed]].is_size {
                    reversed += 1;
                }
            }
            Balance::FirstTakesMost => {}
        }
    }
    for at in 0..order.len() {
        let var = order[if at < reversed { reversed - 1 - at } else { at }];
        add_value(input, var, row)?;
        share_totals(input, scope, row)?;
    }
    Ok(())
}

#[inline]
pub fn add_value(input: &mut PartialInput, var: Var, row: &Row) -> Result<(), Failure> {
    let value = choose_value(input, var, row)?;
    input.columns[var].push(value);
    input.bytes_used += input.plan.variables[var].width;
    Ok(())
}

#[inline]
fn choose_value(input: &mut PartialInput, var: Var, row: &Row) -> Result<i128, Failure> {
    let own = &input.plan.variables[var];
    let is_free = own.is_free || row.is_plain;
    if let Some(value) = input.preset_at(var, input.columns[var].len()) {
        if !is_free {
            input.ranges.restrict(var, Range::point(value))?;
        }
        if let Some(rule) = own.distinct_rule {
            mark_used(input, rule, value);
        }
        return Ok(value);
    }
    if let Some(rule) = own.distinct_rule {
        return Ok(unused_value(input, var, rule, row)?);
    }
    if let Some(sources) = &input.plan.sources[var]
        && let Some(wanted) = recall(input, var, sources, row)
    {
        return Ok(if is_free { wanted } else { input.ranges.fix_near(var, wanted)? });
    }
    if own.is_size || own.counts_nodes && input.request.is_graph_shape() {
        return choose_size(input, var, row);
    }
    let wanted = pick_value(input, var, row, false);
    Ok(if is_free { wanted } else { input.ranges.fix_near(var, wanted)? })
}
