//! Relations that follow from a rule. With them, the generator chooses only lengths at which the
//! rule can hold.

use xtask_constraints_core::generate::End;
use xtask_constraints_core::range::{HUGE, Operator};

use super::outer::OuterBounds;
use crate::model::{
    Condition, Count, Expr, Model, Relation, Role, Rule, RuleId, RuleKind, Test, Var, new_relation,
    relation_where, replaced,
};

/// Lengths above this are not counted, since there are already more such lists than any input
/// needs.
const MAX_COUNTED_LENGTH: i128 = 128;

pub fn implied_by(rule: &Rule, outer: &OuterBounds) -> Vec<Relation> {
    let ordered = match &rule.kind {
        RuleKind::Count(count) => Some(of_count(count, rule, outer)),
        RuleKind::Disjoint { partner } => of_disjoint(*partner, rule, outer),
        // A list of distinct rows is no longer than the number of rows that there can be.
        RuleKind::Distinct => {
            different_rows(rule, outer).map(|most| [outer.rows(rule, End::Low), most])
        }
        RuleKind::Member { member } => of_member(member, rule, outer),
        RuleKind::Symmetric => return of_symmetric(rule, outer.model),
        _ => None,
    };
    let Some([needed, available]) = ordered else { return Vec::new() };
    vec![new_relation(outer.model, rule.line, needed, Test::AtMost, available)]
}

/// A list has enough rows for its count, together with the earlier counts of other values.
fn of_count(count: &Count, rule: &Rule, outer: &OuterBounds) -> [Expr; 2] {
    let model = outer.model;
    let mut values = Vec::from_iter(counted_value(count));
    let mut totals = vec![Expr::Var(count.total)];
    for other in &count.earlier {
        if let (Some(&(var, _)), Some(counted)) = (values.first(), counted_value(other))
            && counted.0 == var
            && model.scope_of(other.total) == model.scope_of(count.total)
        {
            values.push(counted);
            totals.push(Expr::Var(other.total));
        }
    }
    [Expr::sum(totals), outer.rows(rule, End::High)]
}

/// The variable and the value, if the count is of the form `count(variable == value)`.
fn counted_value(count: &Count) -> Option<(Var, i128)> {
    match count.conditions[..] {
        [Condition { sides: [Expr::Var(var), Expr::Number(value)], test: Test::Equal }] => {
            Some((var, value))
        }
        _ => None,
    }
}

/// The two lists together need no more values than there are.
fn of_disjoint(partner: RuleId, rule: &Rule, outer: &OuterBounds) -> Option<[Expr; 2]> {
    let (model, partner) = (outer.model, &outer.model.rules[partner]);
    if rule.id > partner.id || rule.keys.len() > 1 {
        return None;
    }
    let mut needs = Vec::new();
    for list in [rule, partner] {
        let rows = outer.rows(list, End::Low);
        let is_distinct = model.distinct_rule(&list.keys).is_some();
        needs.push(if is_distinct { rows } else { rows.with(Operator::Min, Expr::Number(1)) });
    }
    let choices = [rule, partner].map(|list| model.variables[list.keys[0]].choices.as_ref());
    let values = if let [Some(own), Some(other)] = choices {
        let only_own = own.values.iter().filter(|&&value| !other.contains(value));
        Expr::Number((only_own.count() + other.values.len()) as i128)
    } else {
        let end = |end, outermost| {
            let [own, other] =
                [rule, partner].map(|list| outer.bound(list.keys[0], end, list.within));
            own.with(outermost, other)
        };
        let span = end(End::High, Operator::Max).minus(end(End::Low, Operator::Min));
        span.plus(1).with(Operator::Max, Expr::Number(0))
    };
    Some([Expr::sum(needs), values])
}

/// How many different rows there are, at most.
fn different_rows(rule: &Rule, outer: &OuterBounds) -> Option<Expr> {
    let model = outer.model;
    let mut keys = rule.keys.clone();
    keys.retain(|&key| model.scope_of(key) == rule.scope);
    let ways = |&key: &Var| match model.role_of(key) {
        Role::Length => different_lists(key, rule, outer),
        _ => outer.value_count(key, rule.within),
    };
    let all = keys.iter().map(ways).reduce(Expr::times)?;
    let [a, b] = keys[..] else { return Some(all) };
    // The two keys usually have the same values to choose from. If not, the larger number is still
    // an upper bound.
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

/// How many different lists can have `length` as their length's variable. A very large number is
/// capped.
fn different_lists(length: Var, rule: &Rule, outer: &OuterBounds) -> Expr {
    let (model, ranges) = (outer.model, outer.ranges);
    let is_item = |&&key: &&Var| model.length(model.scope_of(key)) == length;
    let ways = |&key: &Var| match model.role_of(key) {
        Role::Length => different_lists(key, rule, outer).range(ranges).hi,
        _ => outer.value_count(key, model.scope_of(key)).range(ranges).hi,
    };
    let items = rule.keys.iter().filter(is_item).map(ways).reduce(i128::saturating_mul);
    let items = items.unwrap_or(HUGE).min(HUGE);
    let [shortest, longest] =
        [End::Low, End::High].map(|end| outer.bound_within_reach(length, end, rule.within, 0));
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

/// The list has a value if there is a member, and one for each if they are distinct.
fn of_member(member: &[Var], rule: &Rule, outer: &OuterBounds) -> Option<[Expr; 2]> {
    let (model, scope) = (outer.model, outer.model.scope_of(member[0]));
    let members = match scope {
        _ if scope == model.home_of(rule) => Expr::Number(1),
        _ if model.parent(scope) == model.home_of(rule) => Expr::Var(model.length(scope)),
        _ => return None,
    };
    let needed = if model.distinct_rule(member).is_some() {
        members
    } else {
        members.with(Operator::Min, Expr::Number(1))
    };
    Some([needed, outer.rows(rule, End::High)])
}

/// What a line says of one cell holds for its mirror image.
fn of_symmetric(rule: &Rule, model: &Model) -> Vec<Relation> {
    let (rows, columns) =
        (&model.contents[rule.within].indexes, &model.contents[rule.scope].indexes);
    let (Some(&row), Some(&column)) = (rows.first(), columns.first()) else {
        return Vec::new();
    };
    let mut swap: Vec<_> = rows.iter().map(|&index| (index, Expr::Var(column))).collect();
    swap.extend(columns.iter().map(|&index| (index, Expr::Var(row))));
    let mut mirrored = Vec::new();
    for relation in &model.relations {
        if relation.variables.contains(&rule.keys[0]) && !relation.when.is_empty() {
            let when = relation.when.iter().map(|condition| replaced(condition, &swap)).collect();
            let claim = replaced(&relation.claim, &swap);
            mirrored.push(relation_where(model, relation.line, claim, when));
        }
    }
    mirrored
}
