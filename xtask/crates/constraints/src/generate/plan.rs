//! What is worked out once, before any input is made.

use crate::{Error, ErrorKind, Lack, MissingBound, Result};

use super::implied;
use super::solver::{Solver, Stuck, snapped};
use crate::check::Contents;
use crate::model::{
    Kind, Model, Relation, Role, Rule, RuleKind, ScopeId, Test, Var, Variable, Whole,
};
use crate::range::{HUGE, Range};

pub struct Plan {
    pub model: Model,
    pub contents: Vec<Contents>,
    pub solver: Solver,
    /// What each variable can be in any input.
    pub ranges: Vec<Range>,
    /// For each scope, its variables in the order in which they are chosen.
    pub order: Vec<Vec<Var>>,
    pub traits: Vec<Traits>,
}

#[derive(Clone, Copy)]
pub struct Traits {
    /// It decides how large the input is, so it is chosen first and by the input's size.
    pub is_size: bool,
    /// Any value in its range will do, and nothing depends on which.
    pub is_free: bool,
    /// The rule that makes its values distinct.
    pub unique: Option<usize>,
    /// About how many bytes one value takes.
    pub width: u128,
}

pub fn unsatisfiable(model: &Model, Stuck(line): Stuck) -> Error {
    let culprit =
        if line == 0 { "the lines".into() } else { model.quote(line) + ", with the others" };
    let message = format!(
        "found no input that satisfies {culprit}; loosen a bound, or put `?` before the line"
    );
    Error::new(line, ErrorKind::Unsatisfiable, message)
}

impl Plan {
    pub fn new(model: Model) -> Result<Self> {
        let contents = Contents::of(&model);
        let (mut relations, ranges) = settle(&model)?;
        relations.retain(|relation| !relation.must_hold(&ranges));
        let solver = Solver::new(&model, relations);
        let sizes = sizes(&model);
        let traits_of = |(var, variable): (Var, &Variable)| Traits {
            is_size: sizes.contains(&var),
            is_free: is_free(&model, &solver, var),
            unique: model
                .rules
                .iter()
                .position(|rule| matches!(rule.kind, RuleKind::Distinct) && rule.keys == [var]),
            width: match variable.kind {
                _ if variable.role != Role::Value => 0,
                Kind::Char => 1,
                _ => {
                    1 + ranges[var].lo.to_string().len().max(ranges[var].hi.to_string().len())
                        as u128
                }
            },
        };
        let traits: Vec<_> = model.variables.iter().enumerate().map(traits_of).collect();
        let order = (0..model.scopes.len()).map(|scope| order(&model, &traits, scope)).collect();
        Ok(Self { contents, model, solver, ranges, order, traits })
    }

    /// The bytes in one row of a scope, if each list has the length that `end` picks.
    pub fn weight(&self, scope: ScopeId, ranges: &[Range], end: fn(Range) -> i128) -> u128 {
        let own = self.order[scope].iter().map(|&var| self.traits[var].width).sum::<u128>();
        let lists = self.contents[scope].children.iter().map(|&(child, length)| {
            (end(ranges[length]) as u128).saturating_mul(self.weight(child, ranges, end))
        });
        lists.fold(own.max(1), u128::saturating_add)
    }
}

/// All the relations, and the ranges that they leave. Fails if a value has no bound.
fn settle(model: &Model) -> Result<(Vec<Relation>, Vec<Range>)> {
    let widest = |(var, variable): (Var, &Variable)| match (variable.role, &variable.kind) {
        (Role::Length | Role::Index | Role::Depth, _) => snapped(model, var, Range::NATURAL),
        (_, Kind::Bool) => Range::new(0, 1),
        _ => snapped(model, var, Range::ALL),
    };
    let mut ranges: Vec<_> = model.variables.iter().enumerate().map(widest).collect();
    let mut relations = [model.relations.clone(), implied::indexes(model)].concat();
    let mut add = |more: Vec<Relation>, ranges: &mut [Range]| {
        relations.extend(more);
        let started = match ranges.iter().position(|range| range.is_empty()) {
            Some(var) => Err(Stuck(Solver::new(model, Vec::new()).line_about(model, var))),
            None => Solver::new(model, relations.clone()).start(model, ranges),
        };
        started.map_err(|stuck| unsatisfiable(model, stuck))
    };
    add(Vec::new(), &mut ranges)?;
    for rule in &model.rules {
        if let RuleKind::PermutationOf(other) = rule.kind {
            let shared = ranges[other].meet(ranges[rule.keys[0]]);
            (ranges[other], ranges[rule.keys[0]]) = (shared, shared);
        }
    }
    // Each round carries a bound through one more level of a nested sum.
    let deepest = model.totals.iter().map(|it| model.chain(model.scope_of(it.item)).count()).max();
    for _ in 0..deepest.map_or(0, |levels| levels + 1) {
        add(
            model.totals.iter().flat_map(|&it| implied::of_total(model, it, &ranges)).collect(),
            &mut ranges,
        )?;
    }
    let distinct = model.rules.iter().filter_map(|rule| implied::of_distinct(model, rule, &ranges));
    add(distinct.chain(implied::of_calls(model, &ranges)).collect(), &mut ranges)?;
    require_bounds(model, &ranges)?;
    for (range, variable) in ranges.iter_mut().zip(&model.variables) {
        *range = range.meet(variable.limits);
    }
    add(Vec::new(), &mut ranges)?;
    Ok((relations, ranges))
}

fn require_bounds(model: &Model, ranges: &[Range]) -> Result<()> {
    let (mut message, mut wanted) = (None, Vec::new());
    // A name is blamed before a length that only follows from it.
    let [named, lengths] = [[Role::Value, Role::Introduced], [Role::Length; 2]]
        .map(|roles| model.variables_where(|variable| roles.contains(&variable.role)));
    for var in named.into_iter().chain(lengths) {
        let Variable { name, kind, choices, line, .. } = &model.variables[var];
        let lack = match (ranges[var].lo < -HUGE, ranges[var].hi > HUGE) {
            _ if *kind == Kind::Char && choices.is_none() => Lack::Alphabet,
            (true, true) => Lack::BothBounds,
            (true, false) => Lack::LowerBound,
            (false, true) => Lack::UpperBound,
            (false, false) => continue,
        };
        let about = model.relations.iter().filter(|relation| relation.variables.contains(&var));
        let line = about.map(|relation| relation.line).max().or(*line).filter(|&line| line > 0);
        let missing = MissingBound { name: name.clone(), lack };
        let (number, example) = (line.unwrap_or(0), missing.example());
        let line =
            line.map_or(format!("after line {}", model.lines.len()), |line| format!("line {line}"));
        message.get_or_insert((
            number,
            format!("{line}: `{name}` has {lack}; add a line such as `{example}`"),
        ));
        if !model.is_counted(var) && !name.contains(' ') {
            wanted.push(missing);
        }
    }
    message.map_or(Ok(()), |(line, message)| {
        Err(Error::new(line, ErrorKind::Unbounded(wanted), message))
    })
}

/// Lengths, the numbers that they equal, and the numbers of a graph's nodes.
fn sizes(model: &Model) -> Vec<Var> {
    let mut sizes = model.variables_where(|variable| variable.role == Role::Length);
    let lengths = sizes.clone();
    for relation in model.relations.iter().filter(|relation| relation.test == Test::Equal) {
        if relation.variables.iter().any(|var| lengths.contains(var)) {
            sizes.extend(
                relation.variables.iter().filter(|&&var| model.scope_of(var) != relation.scope),
            );
        }
    }
    sizes.extend(model.rules.iter().flat_map(Rule::node_variables));
    sizes
}

fn is_free(model: &Model, solver: &Solver, var: Var) -> bool {
    let is_settled = |other: &Var| *other == var || model.scope_of(*other) != model.scope_of(var);
    let only_bounds_it = |relation: &Relation| {
        let other_side = relation.side_of(var).map(|side| &relation.sides[1 - side]);
        matches!(relation.test, Test::Less | Test::AtMost)
            && other_side.is_some_and(|other| !other.variables().contains(&var))
            && relation.scope == model.scope_of(var)
            && relation.rows.is_empty()
            && relation.variables.iter().all(is_settled)
    };
    let has_lists = !model.children(model.scope_of(var)).is_empty();
    model.variables[var].role == Role::Value
        && !has_lists
        && model.totals.iter().all(|total| total.item != var)
        && solver.watchers[var].iter().all(|&index| only_bounds_it(&solver.relations[index]))
}

fn order(model: &Model, traits: &[Traits], scope: ScopeId) -> Vec<Var> {
    let is_chosen = |role| matches!(role, Role::Value | Role::Length | Role::Introduced);
    let mut order = model.variables_where(|it| it.scope == scope && is_chosen(it.role));
    order.sort_by_key(|&var| match model.variables[var].role {
        _ if matches!(&model.whole, Whole::Calls(calls) if calls.method == var) => 0,
        Role::Length => 1,
        _ if traits[var].is_size => 2,
        Role::Value => 3,
        _ => 4,
    });
    order
}
