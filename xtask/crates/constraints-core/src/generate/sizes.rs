//! Chooses the values that decide how large an input is.

use super::partial::{PartialInput, Row};
use super::plan::End;
use super::request::Failure;
use super::shape::Balance;
use crate::model::{Ranges, Scope, TOP, Var};
use crate::range::{Range, first_where};

pub fn choose_size(input: &mut PartialInput, var: Var, row: &Row) -> Result<i128, Failure> {
    let Range { lo, hi } = input.ranges[var];
    if lo == hi && !input.request.may_outgrow {
        return Ok(lo);
    }
    let mut extra = wanted_extra(input, var);
    if input.request.may_outgrow {
        extra = fit_to_room(input, var, extra, row.room)?;
    }
    Ok(input.ranges.fix_near(var, lo + extra)?)
}

fn wanted_extra(input: &mut PartialInput, var: Var) -> i128 {
    let (Range { lo, hi }, request) = (input.ranges[var], input.request);
    if lo == hi {
        return 0;
    }
    if let Some(digit) = input.redrawing.next_digit(hi - lo) {
        return digit;
    }
    let extra = match request.shape {
        Some(shape) if stays_least(input, var, shape.balance) => 0,
        Some(_) => (hi.min(request.cap()) - lo).max(0) >> request.halvings,
        None => {
            let most = request.small_cap(is_nested(input, var)) >> request.halvings;
            let most = input.lattice.map_or(most, |lattice| most.min(lattice.steps));
            input.rng.int(0..=most.min(hi - lo))
        }
    };
    (extra + i128::from(request.growth)).min(hi - lo)
}

/// Lowers `extra`, the amount by which a size is above its least, until the row fits its room.
fn fit_to_room(
    input: &mut PartialInput,
    var: Var,
    mut extra: i128,
    room: u128,
) -> Result<i128, Failure> {
    let (Range { lo, hi }, scope) = (input.ranges[var], input.model.scope_of(var));
    loop {
        let floor = [(var, Range { lo: lo + extra, hi })];
        let Some(weight) = least_weight(input, scope, &floor) else {
            return Ok(extra);
        };
        if weight <= room {
            return Ok(extra);
        }
        let is_too_large = input.bytes_used.saturating_add(weight) > input.request.max_bytes;
        if extra == 0 && !is_too_large {
            return Ok(0);
        }
        if !input.request.is_scaled_down {
            return Err(Failure::NeedsScaling);
        }
        if extra == 0 {
            return Err(Failure::TooLarge(var));
        }
        extra = extra * 3 / 4;
    }
}

/// The fewest bytes that a row takes with these sizes, if the lines allow them.
fn least_weight(input: &mut PartialInput, scope: Scope, floors: &[(Var, Range)]) -> Option<u128> {
    let (model, plan) = (input.model, input.plan);
    let weigh = |ranges: &Ranges| plan.weight(model, scope, ranges, End::Low);
    let lightest = weigh(input.ranges.probe(floors)?);
    let mut lists = model.contents[scope].children.iter();
    let Some(&(list, length)) = lists.find(|(list, _)| !plan.scopes[*list].indexes.is_empty())
    else {
        return Some(lightest);
    };
    // An inner list's length may depend on its index, as in a triangle. Simpson's rule then gives
    // the mean weight from the first, the middle and the last row.
    let last = (input.ranges.probe(floors)?[length].lo - 1).max(0);
    let mut sum = 0u128;
    for &(index, share) in &[(0, 1), (last / 2, 4), (last, 1)] {
        let mut limits = floors.to_vec();
        for &var in &plan.scopes[list].indexes {
            limits.push((var, Range::point(index)));
        }
        let weight = input.ranges.probe(&limits).map_or(lightest, weigh);
        sum = sum.saturating_add(weight.saturating_mul(share));
    }
    Some(sum / 6)
}

/// Makes the second of two words half as long as the first. A search for the second in the first is
/// then at its slowest.
pub fn halve_pattern(input: &mut PartialInput, scope: Scope) {
    let mut words = Vec::new();
    for &(_, length) in &input.model.contents[scope].children {
        if input.model.letters_of(length).is_some() {
            words.push(length);
        }
    }
    let [text, pattern, ..] = words[..] else { return };
    let longest = input.ranges[text].hi.min(input.request.cap());
    let half = Range { lo: 0, hi: longest / 2 };
    if input.ranges.probe(&[(text, Range::point(longest)), (pattern, half)]).is_some() {
        input.ranges.try_restrict(pattern, half).ok();
    }
}

/// Whether a row of the scope has a list. A branch does not count as one.
fn holds_lists(input: &PartialInput, scope: Scope) -> bool {
    input.model.contents[scope].children.iter().any(|&(_, length)| !input.model.is_branch(length))
}

/// Whether the input's size grows with the product of this size and another.
fn is_nested(input: &PartialInput, var: Var) -> bool {
    input.model.scope_of(var) != TOP
        || input.model.counted_by(var).is_none_or(|scope| holds_lists(input, scope))
}

/// Whether the shape keeps this size at its least: the number of tests for one huge test, or the
/// number of nodes for a dense graph.
fn stays_least(input: &PartialInput, var: Var, balance: Balance) -> bool {
    let Some(scope) = input.model.counted_by(var) else {
        return balance == Balance::FirstTakesMost && input.plan.variables[var].counts_nodes;
    };
    balance == Balance::LastTakesMost
        && input.ranges[var].lo >= 1
        && holds_lists(input, scope)
        && fills_a_sum(input, scope)
}

/// Whether one row can use up a sum by itself, so that more rows would add nothing.
fn fills_a_sum(input: &PartialInput, scope: Scope) -> bool {
    let mut totals = input.model.contents[scope].totals.iter();
    totals.any(|sum| input.ranges[sum.item].hi >= input.ranges[sum.total].hi / 2)
}

/// Raises all of a row's sizes together for as long as the lines allow.
pub fn level_sizes(input: &mut PartialInput, scope: Scope, row: &Row) {
    let (mut sizes, mut highest) = (Vec::new(), i128::MIN);
    for &var in &input.plan.scopes[scope].order {
        let range = input.ranges[var];
        if input.plan.variables[var].is_size && !range.is_point() && !input.model.is_branch(var) {
            sizes.push((var, range));
            highest = highest.max(range.hi);
        }
    }
    if sizes.len() < 2 {
        return;
    }
    let floors = |level: i128| {
        let mut floors = sizes.clone();
        for (_, range) in &mut floors {
            *range = Range { lo: level.min(range.hi), ..Range::ALL };
        }
        floors
    };
    let top = highest.min(input.request.cap()) >> input.request.halvings;
    let lowered = first_where(top, |lowered| {
        let weight = least_weight(input, scope, &floors(top - lowered));
        weight.is_some_and(|weight| weight <= row.room || !input.request.is_scaled_down)
    });
    for &(var, floor) in &floors(top - lowered) {
        input.ranges.try_restrict(var, floor).ok();
    }
}
