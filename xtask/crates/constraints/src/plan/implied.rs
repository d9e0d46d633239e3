//! Relations that follow from the file's own. With them, a length can be chosen before the rows
//! that it counts.

use xtask_constraints_core::range::{HUGE, Operator, Range};

use crate::model::{
    Condition, Expr, Model, Pin, Ranges, Relation, Role, Scope, Test, Total, Var, new_relation,
    relation_where, replaced,
};

/// An index lies within its list, and so does a count of earlier rows.
pub fn of_indexes(model: &Model) -> Vec<Relation> {
    let mut counters = model.variables_where(&|variable| variable.role == Role::Index);
    counters.retain(|var| model.relations.iter().any(|relation| relation.variables.contains(var)));
    counters.extend(model.running_totals.iter().map(|running| running.total));
    let within = |var| {
        let length = Expr::Var(model.length(model.scope_of(var)));
        new_relation(model, 0, Expr::Var(var), Test::Less, length)
    };
    counters.into_iter().map(within).collect()
}

/// What the lines say of an element holds for its pin, which is chosen before the list.
pub fn of_pin(model: &Model, pin: &Pin) -> Vec<Relation> {
    let mut replacements = pin.position.clone();
    replacements.push((pin.item, Expr::Var(pin.var)));
    let home = model.scope_of(pin.var);
    let mut implied = Vec::new();
    for relation in &model.relations {
        let is_met_there = |condition: &Condition| {
            let Condition { sides: [left, right], test } = replaced(condition, &replacements);
            test == Test::Equal && left == right
        };
        let is_about_it =
            relation.variables.contains(&pin.item) && !relation.variables.contains(&pin.var);
        if is_about_it && relation.when.iter().all(is_met_there) {
            let claim = replaced(&relation.claim, &replacements);
            let own = relation_where(model, relation.line, claim, Vec::new());
            if own.scope == home {
                implied.push(own);
            }
        }
    }
    implied
}

/// Two pins that must differ are not on one row, so `A[0] < A[-1]` needs two elements.
pub fn of_unequal_pins(model: &Model, relation: &Relation) -> Option<Relation> {
    let pin_on = |side| model.pins.iter().find(|pin| relation.claim.side_of(pin.var) == Some(side));
    let (a, b) = (pin_on(0)?, pin_on(1)?);
    let must_differ = matches!(relation.claim.test, Test::Less | Test::Unequal);
    if !must_differ || a.item != b.item || a.position.len() != b.position.len() {
        return None;
    }
    let squares =
        a.position.iter().zip(&b.position).map(|((_, a), (_, b))| {
            a.clone().minus(b.clone()).with(Operator::Power, Expr::Number(2))
        });
    Some(new_relation(model, relation.line, Expr::Number(1), Test::AtMost, Expr::sum(squares)))
}

/// A sum is bounded by its number of terms, and the other way round.
pub fn of_total(
    model: &Model,
    Total { item, total, line }: Total,
    ranges: &Ranges,
) -> Vec<Relation> {
    let all_of = |value| Expr::Var(model.length(model.scope_of(item))).times(Expr::Number(value));
    let at_most = |left, right| new_relation(model, line, left, Test::AtMost, right);
    let (Range { lo, hi }, mut implied) = (ranges[item], Vec::new());
    if lo > -HUGE {
        implied.push(at_most(all_of(lo), Expr::Var(total)));
    }
    if hi < HUGE {
        implied.push(at_most(Expr::Var(total), all_of(hi)));
    }
    if lo >= 0 {
        implied.push(at_most(Expr::Var(item), Expr::Var(total)));
    }
    implied
}

/// The calls of a selector's branches add up to its rows.
pub fn of_calls(model: &Model, selector: Var) -> Option<Relation> {
    let total_of = |is_taken: Var| model.totals.iter().find(|total| total.item == is_taken);
    let totals: Vec<_> =
        model.branches_of(selector).iter().filter_map(|branch| total_of(branch.is_taken)).collect();
    let (line, sum) =
        (totals.first()?.line, Expr::sum(totals.iter().map(|calls| Expr::Var(calls.total))));
    let test =
        if totals.len() == model.branches_of(selector).len() { Test::Equal } else { Test::AtMost };
    Some(new_relation(model, line, sum, test, Expr::Var(model.length(model.scope_of(selector)))))
}

/// Ranges alone cannot show that `S - R` is at least 0 when a line says `R <= S`. So each such
/// difference becomes `max(S - R, 0)`, and a product of differences then bounds every factor.
pub fn with_ordered_differences(model: &Model, relation: &Relation) -> Relation {
    let mut rewritten = relation.clone();
    for side in &mut rewritten.claim.sides {
        floor_differences(model, relation.scope, side);
    }
    rewritten
}

fn floor_differences(model: &Model, scope: Scope, expr: &mut Expr) {
    let Expr::Binary(operator, sides) = expr else { return };
    for side in sides.iter_mut() {
        floor_differences(model, scope, side);
    }
    if *operator == Operator::Subtract
        && let Some(least) = least_difference(model, scope, &sides[0], &sides[1])
    {
        *expr = expr.clone().with(Operator::Max, Expr::Number(least));
    }
}

/// The least that `high - low` can be in a row of `scope`, if a line orders their variables.
fn least_difference(model: &Model, scope: Scope, high: &Expr, low: &Expr) -> Option<i128> {
    let (high, high_offset) = with_offset(high)?;
    let (low, low_offset) = with_offset(low)?;
    for order in &model.relations {
        let gap = match order.claim.test {
            Test::Less => 1,
            Test::AtMost => 0,
            Test::Equal | Test::Unequal => continue,
        };
        if let Some((left, left_offset)) = with_offset(&order.claim.sides[0])
            && let Some((right, right_offset)) = with_offset(&order.claim.sides[1])
            && (left, right) == (low, high)
            && order.when.is_empty()
            && model.is_inside(scope, order.scope)
        {
            return Some(gap + left_offset - right_offset + high_offset - low_offset);
        }
    }
    None
}

/// The variable and the number of an expression such as `n`, `n + 1` or `n - 1`.
fn with_offset(expr: &Expr) -> Option<(Var, i128)> {
    match expr {
        Expr::Var(var) => Some((*var, 0)),
        Expr::Binary(operator, sides) => match (operator, &**sides) {
            (Operator::Add, &[Expr::Var(var), Expr::Number(number)]) => Some((var, number)),
            (Operator::Subtract, &[Expr::Var(var), Expr::Number(number)]) => Some((var, -number)),
            _ => None,
        },
        _ => None,
    }
}
