//! Makes the columns of one input. A row holds runs and a run holds rows, so the two recurse.

use xtask_runtime::Rng;

use super::arrange::{is_shuffled, shape_tree, shuffle_rows};
use super::edges::unconnected_edges;
use super::palette::Place;
use super::partial::{PartialInput, Preset, Row, RuleMemory};
use super::placing::placing_of;
use super::plan::{End, Plan};
use super::redraw::{MAX_DEAD_ENDS, RETRIES_PER_ROW, Refusal, random_redraws};
use super::request::{Failure, Request, SCALED_BYTES};
use super::rules;
use super::solver::Stuck;
use super::totals::share_totals;
use super::values::{add_value, choose_values};
use crate::columns::{Columns, Cursors};
use crate::model::{Model, RelationId, RuleId, Scope, TOP, Total, Var};
use crate::range::{Operator, Range};
use crate::rows::Region;

pub fn build(
    model: &Model,
    plan: &Plan,
    rng: &mut Rng,
    request: Request,
) -> Result<Columns, Failure> {
    let mut input = PartialInput::new(model, plan, rng, request);
    let row = Row {
        is_plain: false,
        number: 0,
        count: 1,
        place: Place { row: 0, rows: 1, column: 0 },
        is_flawed: true,
        attempt: 0,
        room: request.room(),
        sums: &[],
        entry: &plan.ranges,
    };
    make_row(&mut input, TOP, &row)?;
    Ok(input.columns)
}

/// Chooses a row's own values, makes its lists, and then lets the rules finish those.
fn make_row(input: &mut PartialInput, scope: Scope, row: &Row) -> Result<(), Failure> {
    let (model, used) = (input.model, input.bytes_used);
    let own = &model.contents[scope];
    let start = if own.rules_at_home.is_empty() { None } else { Some(input.columns.ends()) };
    for &index in &input.plan.scopes[scope].indexes {
        input.ranges.restrict(index, Range::point(row.number as i128))?;
    }
    for (running, &sum) in own.running_totals.iter().zip(&row.sums[own.totals.len()..]) {
        input.ranges.restrict(running.total, Range::point(sum))?;
    }
    choose_values(input, scope, row)?;
    for (done, &(child, _)) in own.children.iter().enumerate() {
        let taken =
            (input.bytes_used - used).saturating_add(least_bytes(input, &own.children[done + 1..]));
        make_run(input, child, &Row { room: row.room.saturating_sub(taken), ..*row })?;
        share_totals(input, scope, row)?;
    }
    if let Some(start) = &start {
        let region = Region { start, end: &input.columns.ends() };
        for &id in &own.rules_at_home {
            rules::finish(&model.rules[id], input, region)?;
        }
    }
    Ok(())
}

/// The fewest bytes that these lists take. The result is 0 if no input can be too large.
fn least_bytes(input: &PartialInput, lists: &[(Scope, Var)]) -> u128 {
    if !input.request.may_outgrow {
        return 0;
    }
    let mut bytes = 0u128;
    for &(scope, length) in lists {
        let row = input.plan.weight(input.model, scope, &input.ranges, End::Low);
        bytes = bytes.saturating_add(row.saturating_mul(input.ranges[length].lo as u128));
    }
    bytes
}

/// Makes one list of the row `outer`, within that row's room. The list's length has been chosen.
fn make_run(input: &mut PartialInput, scope: Scope, outer: &Row) -> Result<(), Failure> {
    let count = input.ranges[input.model.length(scope)].lo as usize;
    for &rule in &input.model.contents[scope].rules_within {
        input.memory[rule] = RuleMemory::default();
    }
    let shuffled_from =
        if is_shuffled(input, scope, count) { Some(input.columns.ends()) } else { None };
    let preset = add_presets(input, scope, count)?;
    let made = if is_plain(input, scope) {
        make_plain_rows(input, scope, count, outer)
    } else {
        make_rows(input, scope, count, outer)
    };
    for var in preset {
        input.variables[var].preset = None;
    }
    made?;
    if let Some(start) = shuffled_from {
        shuffle_rows(input, scope, &start, count);
    }
    if let Some(depth) = input.plan.scopes[scope].depth {
        shape_tree(input, depth, count);
    }
    Ok(())
}

/// Sets the presets for a run, and returns their variables. If two rules preset one variable, the
/// first wins.
fn add_presets(input: &mut PartialInput, scope: Scope, count: usize) -> Result<Vec<Var>, Stuck> {
    let (model, mut presets) = (input.model, Vec::new());
    for &id in &model.contents[scope].rules {
        presets.append(&mut rules::preset(&model.rules[id], input, count)?);
    }
    if presets.is_empty() {
        presets = unconnected_edges(input, scope, count);
    }
    if let Some(word) = input.next_words[scope].take() {
        presets.push((model.contents[scope].stored[0], word));
    }
    let mut variables = Vec::new();
    for (var, values) in presets {
        if input.variables[var].preset.is_none() {
            input.variables[var].preset = Some(Preset { start: input.columns[var].len(), values });
            variables.push(var);
        }
    }
    Ok(variables)
}

fn is_plain(input: &PartialInput, scope: Scope) -> bool {
    let may_apply = |&id: &RelationId| input.plan.solver.relations[id].may_apply(&input.ranges);
    input.plan.scopes[scope].plain_unless.as_ref().is_some_and(|ids| !ids.iter().any(may_apply))
}

/// Makes a run quickly. In a plain run, no value narrows any range and no row can fail.
fn make_plain_rows(
    input: &mut PartialInput,
    scope: Scope,
    count: usize,
    outer: &Row,
) -> Result<(), Failure> {
    let plan = input.plan;
    let placing = placing_of(input, scope, count, outer);
    let mut row = Row { is_plain: true, count, attempt: 0, entry: &plan.ranges, ..*outer };
    for number in 0..count {
        placing.apply(&mut row, number);
        for &var in &plan.scopes[scope].order {
            add_value(input, var, &row)?;
        }
    }
    input.redrawing.retries_left += count;
    Ok(())
}

fn make_rows(
    input: &mut PartialInput,
    scope: Scope,
    count: usize,
    outer: &Row,
) -> Result<(), Failure> {
    let own = &input.model.contents[scope];
    if count == 0 && own.totals.is_empty() {
        return Ok(());
    }
    let (entry, used) = (input.ranges.clone(), input.bytes_used);
    let mut start: Cursors = input.columns.ends();
    let mut sums = vec![0; own.totals.len() + own.running_totals.len()];
    let placing = placing_of(input, scope, count, outer);
    input.redrawing.last_refusal[scope] = None;
    for number in 0..count {
        for &var in &own.inner {
            start[var] = input.columns[var].len();
        }
        let before = input.bytes_used;
        let left = outer.room.saturating_sub(before - used);
        // The rows share the room evenly, except under a sum, where one row may take nearly all.
        let is_shared = input.request.may_outgrow && own.totals.is_empty();
        let room = if is_shared { left / (count - number) as u128 } else { left };
        let mut row = Row { count, attempt: 0, room, sums: &sums, entry: &entry, ..*outer };
        placing.apply(&mut row, number);
        make_admitted_row(input, scope, row, &start)?;
        if will_outgrow(input, &own.totals, &row, input.bytes_used - before) {
            return Err(Failure::NeedsScaling);
        }
        for (at, sum) in sums.iter_mut().enumerate() {
            let total =
                own.totals.get(at).unwrap_or_else(|| &own.running_totals[at - own.totals.len()]);
            *sum = Range::point(*sum).apply(Operator::Add, input.ranges[total.item]).lo;
        }
        if input.bytes_used > 2 * input.request.max_bytes {
            return Err(Failure::TooLarge(input.model.length(scope)));
        }
    }
    input.ranges.copy_from(&entry);
    for (total, &sum) in own.totals.iter().zip(&sums) {
        input.ranges.restrict(total.total, Range::point(sum))?;
    }
    Ok(())
}

/// Whether more rows of `bytes` each would make the input too large before a sum runs out. Making
/// them all to find out would take many seconds.
fn will_outgrow(input: &PartialInput, totals: &[Total], row: &Row, bytes: u128) -> bool {
    if input.request.is_scaled_down || input.bytes_used <= SCALED_BYTES.min(input.request.max_bytes)
    {
        return false;
    }
    let mut rows = (row.count - row.number - 1) as i128;
    for (total, sum) in totals.iter().zip(row.sums) {
        let item = input.ranges[total.item].lo;
        if item > row.entry[total.item].lo.max(0) {
            rows = rows.min((input.ranges[total.total].hi - sum - item).max(0) / item);
        }
    }
    input.bytes_used.saturating_add(bytes.saturating_mul(rows as u128)) > input.request.max_bytes
}

/// Makes a row again and again until it satisfies the lines and the rules admit it. The row begins
/// at `start`.
fn make_admitted_row(
    input: &mut PartialInput,
    scope: Scope,
    mut row: Row,
    start: &Cursors,
) -> Result<(), Failure> {
    let (own, used) = (&input.model.contents[scope], input.bytes_used);
    let (mut refusing, mut dead_ends) = (None, 0);
    if input.request.shape.is_some()
        && let Some(last_refusal) = input.redrawing.last_refusal[scope]
    {
        (refusing, row.attempt) = (Some(last_refusal.rule), last_refusal.attempt);
    }
    loop {
        let retries_left = input.redrawing.retries_left;
        input.ranges.copy_from(row.entry);
        let made = match refusing {
            Some(rule)
                if row.attempt > random_redraws(&input.model.rules[rule], &input.request) =>
            {
                make_numbered_row(input, scope, &row, rule)
            }
            _ => make_row(input, scope, &row),
        };
        let stuck = match made {
            Ok(()) => match refusing_rule(input, scope, start) {
                Some(rule) => {
                    refusing = Some(rule);
                    Stuck::on(&input.model.rules[rule])
                }
                None => break,
            },
            Err(Failure::Stuck(stuck)) if dead_ends < MAX_DEAD_ENDS || refusing.is_some() => {
                dead_ends += 1;
                stuck
            }
            Err(failure) => return Err(failure),
        };
        // A redrawn row loses the retries that its inner rows earned.
        input.redrawing.retries_left =
            input.redrawing.retries_left.min(retries_left).checked_sub(1).ok_or(stuck)?;
        for &var in &own.inner {
            input.truncate(var, start[var]);
        }
        (input.bytes_used, row.attempt) = (used, row.attempt + 1);
    }
    keep_row(input, scope, start, refusing, row.attempt);
    Ok(())
}

/// Makes the row that has the rule's next serial number.
fn make_numbered_row(
    input: &mut PartialInput,
    scope: Scope,
    row: &Row,
    rule: RuleId,
) -> Result<(), Failure> {
    input.redrawing.serial = Some(input.memory[rule].cursor);
    input.memory[rule].cursor += 1;
    let made = make_row(input, scope, row);
    input.redrawing.serial = None;
    made
}

/// The first rule that refuses the row which begins at `start`.
fn refusing_rule(input: &PartialInput, scope: Scope, start: &Cursors) -> Option<RuleId> {
    let mut tests = input.plan.scopes[scope].row_tests.iter();
    tests.find(|&&id| !rules::admits(&input.model.rules[id], input, start)).copied()
}

fn keep_row(
    input: &mut PartialInput,
    scope: Scope,
    start: &Cursors,
    refusing: Option<RuleId>,
    attempt: usize,
) {
    let model = input.model;
    for &id in &input.plan.scopes[scope].row_tests {
        rules::remember(&model.rules[id], input, start);
    }
    let has_rules = !model.contents[scope].rules.is_empty();
    input.redrawing.retries_left += if has_rules { RETRIES_PER_ROW } else { 1 };
    let Some(rule) = refusing else { return };
    let redraws = random_redraws(&model.rules[rule], &input.request);
    let was_numbered = attempt > redraws;
    // If the rules would admit the same row again, the next row gets the same serial number, since
    // no other row may be left.
    if was_numbered && refusing_rule(input, scope, start).is_none() {
        input.memory[rule].cursor -= 1;
    }
    let attempt = if was_numbered { redraws + 1 } else { 1 };
    input.redrawing.last_refusal[scope] = Some(Refusal { rule, attempt });
}
