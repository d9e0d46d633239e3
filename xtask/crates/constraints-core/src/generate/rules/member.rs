//! `target in nums` and `p in root`. Once the list is finished, each member is copied from it.

use crate::generate::palette::Place;
use crate::generate::partial::PartialInput;
use crate::generate::pick::pick_among;
use crate::generate::solver::Stuck;
use crate::model::{Id, Rule, Var};
use crate::rows::{Region, Spans, Walk};
use crate::seen::{Seen, mix};

/// How many of the list's values are tried for a member that other lines restrict.
const MAX_TRIES: usize = 64;

pub fn finish(
    member: &[Var],
    rule: &Rule,
    input: &mut PartialInput,
    region: Region,
) -> Result<(), Stuck> {
    let (members, rows) = (region.span(member[0]).len(), region.span(rule.keys[0]).len());
    if members > rows && (rows == 0 || input.model.distinct_rule(member).is_some()) {
        return Err(Stuck::on(rule));
    }
    let wanted = wanted_rows(member, input, members, rows);
    if member.len() == 1 {
        copy_values(member, rule, input, region, &wanted[..members]);
    } else {
        copy_rows(member, rule, input, region, &wanted[..members]);
    }
    Ok(())
}

/// For each member, the row of the list that it tries first. Distinct members get different rows.
fn wanted_rows(member: &[Var], input: &mut PartialInput, members: usize, rows: usize) -> Vec<u32> {
    if input.model.distinct_rule(member).is_some() {
        let mut all: Vec<u32> = (0..rows as u32).collect();
        input.rng.shuffle(&mut all);
        return all;
    }
    let (var, column) = (member[0], member[0].index());
    let mut wanted = Vec::new();
    for row in 0..members {
        wanted.push(pick_among(input, var, rows, Place { row, rows: members, column }) as u32);
    }
    wanted
}

/// Copies members that are single values. If none of the list's values is in a member's range, the
/// member's own value is written into the list.
fn copy_values(
    member: &[Var],
    rule: &Rule,
    input: &mut PartialInput,
    region: Region,
    wanted: &[u32],
) {
    let (model, var, source) = (input.model, member[0], rule.keys[0]);
    let (span, mut taken) = (region.span(source), Seen::default());
    let is_distinct = model.distinct_rule(member).is_some();
    let mut walk = Walk::new(model, model.home_of(rule), model.scope_of(member[0]), region.start);
    for &first in wanted {
        if !walk.advance(&input.columns, &mut input.ranges) {
            break;
        }
        let position = |step: usize| span.start + (first as usize + step) % span.len();
        let (mut allowed, mut in_range) = (None, None);
        for step in 0..span.len().min(MAX_TRIES) {
            let value = input.columns[source].get(position(step));
            if input.plan.ranges[var].contains(value) && !taken.contains(mix(0, value)) {
                in_range.get_or_insert(value);
                if input.ranges.allows(&[(var, value)]) {
                    allowed = Some(value);
                    break;
                }
            }
        }
        // A value in range may be refused only because of another member that is not yet copied. So
        // that value is still better than a value that is not in the list.
        let own = input.columns[var].get(walk.position(var));
        let value = allowed.or(in_range).unwrap_or(own);
        input.columns[var].set(walk.position(var), value);
        input.ranges.fix(var, value);
        if in_range.is_none() {
            input.columns[source].set(position(0), own);
        }
        if is_distinct {
            taken.insert(mix(0, value));
        }
    }
}

/// Copies members that are words or tuples.
fn copy_rows(
    member: &[Var],
    rule: &Rule,
    input: &mut PartialInput,
    region: Region,
    wanted: &[u32],
) {
    let (model, rows) = (input.model, region.span(rule.keys[0]).len());
    let is_alone = |&key: &Var| {
        let mut neighbours = model.contents[model.scope_of(key)].stored.iter();
        model.scope_of(key) == model.scope_of(member[0])
            || neighbours.all(|var| member.contains(var))
    };
    // A new length would leave a list that shares the member's scope with too few values.
    if !member.iter().all(is_alone) {
        return;
    }
    for (&var, &source) in member.iter().zip(&rule.keys) {
        let columns = &input.columns;
        let spans = Spans::new(model, rule.scope, source, region.start).indexed(columns, rows);
        let copies = spans.gather(&columns[source], wanted);
        input.columns[var].truncate(region.start[var]);
        input.columns[var].append(&copies, 0..copies.len());
    }
}
