//! Relations that follow from the file, which let a length be chosen before what it counts.

use crate::model::{
    Expr, Kind, Model, Relation, Role, Rule, RuleKind, ScopeId, Test, Total, Var, Whole,
};
use crate::range::{HUGE, Operator, Range};

/// An index lies within its list.
pub fn indexes(model: &Model) -> Vec<Relation> {
    let is_used =
        |var: &Var| model.relations.iter().any(|relation| relation.variables.contains(var));
    let bound = |var| {
        let (_, length) = model.scopes[model.scope_of(var)]?;
        Some(model.relation(0, Expr::Var(var), Test::Less, Expr::Var(length)))
    };
    model
        .variables_where(|it| it.role == Role::Index)
        .into_iter()
        .filter(is_used)
        .filter_map(bound)
        .collect()
}

/// A sum is bounded by its number of terms, and the other way round.
pub fn of_total(
    model: &Model,
    Total { item, total, line }: Total,
    ranges: &[Range],
) -> Vec<Relation> {
    let Some((_, length)) = model.scopes[model.scope_of(item)] else { return Vec::new() };
    let all_of = |value| Expr::Var(length).times(Expr::Number(value));
    let Range { lo, hi } = ranges[item];
    let relations = [
        (lo > -HUGE, all_of(lo), Expr::Var(total)),
        (hi < HUGE, Expr::Var(total), all_of(hi)),
        (lo >= 0, Expr::Var(item), Expr::Var(total)),
    ];
    let holding = relations.into_iter().filter(|(holds, ..)| *holds);
    holding.map(|(_, left, right)| model.relation(line, left, Test::AtMost, right)).collect()
}

/// The calls are at most what each method's limit adds up to.
pub fn of_calls(model: &Model, ranges: &[Range]) -> Option<Relation> {
    let Whole::Calls(calls) = &model.whole else { return None };
    let limits = calls
        .methods
        .iter()
        .map(|method| model.totals.iter().find(|it| it.item == method.is_called));
    let limits: Vec<_> = limits.collect::<Option<_>>()?;
    let most = limits.iter().map(|limit| ranges[limit.total].hi.min(2 * HUGE)).sum();
    Some(model.relation(
        limits.first()?.line,
        Expr::Var(calls.count),
        Test::AtMost,
        Expr::Number(most),
    ))
}

/// A list of distinct rows is no longer than the number of rows that there can be.
pub fn of_distinct(model: &Model, rule: &Rule, ranges: &[Range]) -> Option<Relation> {
    let is_per_call = matches!(&model.whole, Whole::Calls(_)) && rule.within != rule.scope;
    if !matches!(rule.kind, RuleKind::Distinct) || is_per_call {
        return None;
    }
    let own = |key: &&Var| model.scope_of(**key) == rule.scope;
    let keys: Vec<_> = rule.keys.iter().filter(own).copied().collect();
    let ways = |&key: &Var| match model.variables[key].role {
        Role::Length => list_count(model, key, rule, ranges),
        _ => value_count(model, key, rule.within, ranges),
    };
    let mut most = keys.iter().map(ways).reduce(Expr::times)?;
    if let [a, b] = keys[..] {
        // Both have the same values to choose from, as a rule.
        let values = ways(&a).with(Operator::Max, ways(&b));
        let is_between = |it: &&Relation| it.side_of(a).is_some() && it.side_of(b).is_some();
        let test = model.relations.iter().find(is_between).map(|relation| relation.test);
        let half = |pairs: Expr| pairs.with(Operator::Divide, Expr::Number(2));
        let pairs = match test {
            Some(Test::Unequal) => values.clone().times(values.plus(-1)),
            Some(Test::Less) => half(values.clone().times(values.plus(-1))),
            Some(Test::AtMost) => half(values.clone().times(values.plus(1))),
            Some(Test::Equal) | None => most.clone(),
        };
        most = most.with(Operator::Min, pairs);
    }
    // Only lengths that are chosen outside the rule can be multiplied out in advance.
    let lengths = model.chain(rule.scope).take_while(|&it| model.is_inside(it, rule.within));
    let lengths = lengths.filter_map(|scope| {
        Some(outer_bound(model, model.scopes[scope]?.1, 0, rule.within, ranges, 2))
    });
    Some(model.relation(rule.line, lengths.reduce(Expr::times)?, Test::AtMost, most))
}

fn value_count(model: &Model, var: Var, scope: ScopeId, ranges: &[Range]) -> Expr {
    let variable = &model.variables[var];
    match &variable.choices {
        Some((choices, _)) => {
            Expr::Number(super::solver::within(choices, ranges[var]).len() as i128)
        }
        None if matches!(variable.kind, Kind::Real { .. }) => Expr::Number(HUGE),
        None => {
            let [lo, hi] = [0, 1].map(|side| outer_bound(model, var, side, scope, ranges, 2));
            hi.minus(lo).plus(1).with(Operator::Max, Expr::Number(0))
        }
    }
}

/// A variable's lower (`side` 0) or upper bound, in terms of what is outside `scope`. It is
/// followed through up to `reach` variables inside.
fn outer_bound(
    model: &Model,
    var: Var,
    side: usize,
    scope: ScopeId,
    ranges: &[Range],
    reach: u32,
) -> Expr {
    let is_outer = |var: &Var| !model.is_inside(model.scope_of(*var), scope);
    if is_outer(&var) {
        return Expr::Var(var);
    }
    let (tighter, inward) = if side == 0 { (Operator::Max, 1) } else { (Operator::Min, -1) };
    let bound = |relation: &Relation| {
        let own = relation.side_of(var).filter(|_| relation.rows.is_empty())?;
        let other = match &relation.sides[1 - own] {
            _ if relation.test == Test::Unequal || own == side && relation.test != Test::Equal => {
                return None;
            }
            Expr::Number(_) => return None,
            other if other.variables().iter().all(is_outer) => other.clone(),
            Expr::Var(inner) if reach > 0 => {
                return Some(outer_bound(model, *inner, side, scope, ranges, reach - 1));
            }
            _ => return None,
        };
        Some(other.plus(if relation.test == Test::Less { inward } else { 0 }))
    };
    let fixed = Expr::Number(if side == 0 { ranges[var].lo } else { ranges[var].hi });
    model
        .relations
        .iter()
        .filter_map(bound)
        .take(4)
        .fold(fixed, |so_far, next| so_far.with(tighter, next))
}

/// How many different lists there are with this length, or a great many.
fn list_count(model: &Model, length: Var, rule: &Rule, ranges: &[Range]) -> Expr {
    let is_item =
        |key: &&Var| model.scopes[model.scope_of(**key)].is_some_and(|link| link.1 == length);
    let ways = |&key: &Var| match model.variables[key].role {
        Role::Length => list_count(model, key, rule, ranges).range(ranges).hi,
        _ => value_count(model, key, model.scope_of(key), ranges).range(ranges).hi,
    };
    let items = rule.keys.iter().filter(is_item).map(ways).reduce(i128::saturating_mul);
    let items = items.unwrap_or(HUGE).min(HUGE);
    let [shortest, longest] =
        [0, 1].map(|side| outer_bound(model, length, side, rule.within, ranges, 0));
    if items <= 1 {
        return longest.minus(shortest).plus(1);
    }
    let is_fixed = |it: &Relation| it.test == Test::Equal && it.side_of(length).is_some();
    if model.relations.iter().any(is_fixed) {
        return Expr::Number(items).with(Operator::Power, longest);
    }
    let Range { lo, hi } = ranges[length];
    let lists = (lo.min(128)..=hi.min(128)).map(|length| items.saturating_pow(length as u32));
    Expr::Number(lists.fold(0, i128::saturating_add).min(HUGE))
}
