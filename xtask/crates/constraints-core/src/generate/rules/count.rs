//! `count(grid[i][j] == "S")`.
//!
//! The values are first made without regard to the count. If the lines then need another count,
//! just enough values are changed. Each new value is one that its row allows, and that keeps the
//! earlier counts.

use crate::check::rules::count_rows;
use crate::columns::Cursors;
use crate::generate::palette::Domain;
use crate::generate::partial::PartialInput;
use crate::generate::solver::Stuck;
use crate::model::{Count, Ranges, Rule, Var};
use crate::range::Range;
use crate::rows::{Region, Walk};

/// A variable with no more values than this has them all tried.
const FEW_VALUES: i128 = 64;

pub fn finish(
    count: &Count,
    rule: &Rule,
    input: &mut PartialInput,
    region: Region,
) -> Result<(), Stuck> {
    let found = count_rows(
        count,
        rule,
        input.model,
        &input.columns,
        &mut input.ranges.clone(),
        region.start,
    );
    let allowed = input.ranges[count.total];
    let wanted = match input.request.shape {
        None if !allowed.contains(found) => {
            let rows = region.row_count(input.model, &input.columns, rule.scope) as i128;
            input.rng.int(allowed.lo..=allowed.hi.min(rows).max(allowed.lo))
        }
        _ => found.clamp(allowed.lo, allowed.hi),
    };
    let wanted = input.ranges.fix_near(count.total, wanted)?;
    if wanted == found {
        return Ok(());
    }
    let whole = input.ranges[*rule.keys.first().ok_or(Stuck::on(rule))?];
    // The repair puts each row's values in the ranges.
    let ranges = input.ranges.clone();
    let repaired = repair(count, rule, input, region.start, whole, wanted - found);
    input.ranges.copy_from(&ranges);
    repaired
}

/// Changes rows until the count has grown by `change`, which may be negative.
fn repair(
    count: &Count,
    rule: &Rule,
    input: &mut PartialInput,
    start: &Cursors,
    whole: Range,
    change: i128,
) -> Result<(), Stuck> {
    let (model, var) = (input.model, rule.keys[0]);
    let walk = || Walk::new(model, model.home_of(rule), rule.scope, start);
    let next_changeable = |walk: &mut Walk, input: &mut PartialInput| {
        while walk.advance(&input.columns, &mut input.ranges) {
            if count.holds(&input.ranges) == (change < 0)
                && let Some(value) = replacement(count, var, input, whole, 0)
            {
                return Some(value);
            }
        }
        None
    };
    let (mut rows, mut changeable) = (walk(), 0);
    while next_changeable(&mut rows, input).is_some() {
        changeable += 1;
    }
    let (mut rows, mut spare) = (walk(), changeable - change.abs());
    if spare < 0 {
        return Err(Stuck::on(rule));
    }
    let last = Domain::new(&model.variables[var], whole).last;
    for left in (1..=change.abs()).rev() {
        // On average, this spreads the changes evenly over the rows.
        let skipped = input.rng.int(0..=spare.min((2 * spare + left - 1) / left));
        spare -= skipped;
        for _ in 0..skipped {
            next_changeable(&mut rows, input);
        }
        let simplest = next_changeable(&mut rows, input).ok_or(Stuck::on(rule))?;
        let first_try = if input.request.has_random_values() { input.rng.int(0..=last) } else { 0 };
        let value = replacement(count, var, input, whole, first_try).unwrap_or(simplest);
        input.columns[var].set(rows.position(var), value);
    }
    Ok(())
}

/// Another value for the current row, which makes the row counted if it was not, and the reverse.
/// `whole` is the variable's range, and `first_try` is the number of the value to try first.
fn replacement(
    count: &Count,
    var: Var,
    input: &mut PartialInput,
    whole: Range,
    first_try: i128,
) -> Option<i128> {
    let (own, variable) = (input.ranges[var], &input.model.variables[var]);
    let domain = Domain::new(variable, whole);
    let (counts, kept) = (count.holds(&input.ranges), earlier_bits(count, &input.ranges));
    let suits = |input: &mut PartialInput, value: i128| {
        input.ranges.fix(var, value);
        count.holds(&input.ranges) != counts
            && earlier_bits(count, &input.ranges) == kept
            && !variable.snapped(whole.intersect(Range::point(value))).is_empty()
            && input.ranges.allows(&[(var, value)])
    };
    let after_first_try = |step: i128| domain.value((first_try + step) % (domain.last + 1));
    let try_in_turn = |input: &mut PartialInput, mut steps: std::ops::Range<i128>| {
        steps.find(|&step| suits(input, after_first_try(step))).map(after_first_try)
    };
    let found = if domain.last < FEW_VALUES {
        try_in_turn(input, 0..domain.last + 1)
    } else {
        input.ranges[var] = whole;
        for condition in &count.conditions {
            input.ranges[var] = condition.narrowed(var, &mut input.ranges);
        }
        let Range { lo, hi } = variable.snapped(input.ranges[var]);
        let inside = lo + first_try % (hi - lo + 1).max(1);
        let first = [after_first_try(0), inside];
        let bounds = [lo, hi, lo - 1, hi + 1, whole.lo, whole.hi, own.lo - 1, own.lo + 1];
        let found = first.iter().chain(&bounds).find(|&&value| suits(input, value)).copied();
        found.or_else(|| try_in_turn(input, 1..16))
    };
    input.ranges[var] = own;
    found
}

/// One bit for each earlier count, which is set if that count includes the current row.
fn earlier_bits(count: &Count, ranges: &Ranges) -> u128 {
    count.earlier.iter().fold(0, |bits, other| bits << 1 | u128::from(other.holds(ranges)))
}
