//! Works out a model's `Plan`: all that can be known before any input is made.

mod bounds;
mod edges;
mod implied;
mod narrowing;
mod outer;
mod rules;
pub mod shapes;
mod sources;

use xtask_constraints_core::generate::{
    Domain, End, MIN_LATTICE_VALUES, Plan, ScopePlan, Solver, VarPlan,
};

use self::bounds::{Bounds, bounds_of};
use self::edges::{find_edges, mark_vertices};
use self::narrowing::solver_for;
use self::sources::{filling, find_sources};
use crate::error::Error;
use crate::model::{
    Kind, Model, Ranges, Relation, RelationId, Role, RowOrder, Scope, TOP, Table, Test, Var,
    depth_in,
};

pub fn plan_for(model: &Model) -> Result<Plan, Error> {
    let Bounds { mut relations, ranges } = bounds_of(model)?;
    relations.retain(|relation| !relation.claim.must_hold(&ranges));
    let solver = solver_for(model, relations);
    let sizes = sizes(model);
    let var_plan = |var| VarPlan {
        is_size: sizes.contains(&var),
        is_free: is_free(model, &solver, var),
        distinct_rule: model.distinct_rule(&[var]),
        width: width(model, &ranges, var),
        scalar_rank: None,
        counts_nodes: false,
        vertex: None,
        fits_lattice: model.role_of(var) == Role::Value
            && Domain::new(&model.variables[var], ranges[var]).last >= MIN_LATTICE_VALUES,
        filling: filling(model, var),
    };
    let variables: Table<_, _> = model.variables.ids().map(var_plan).collect();
    let may_use_lattice = variables.values().any(|own| own.fits_lattice && !own.is_size);
    let mut constants = model.constants.clone();
    constants.sort_unstable();
    constants.dedup();
    let mut echo_sources =
        model.variables_where(&|variable| matches!(variable.role, Role::Value | Role::Length));
    echo_sources.retain(|&var| !model.is_selector(var) && !model.is_branch(var));
    let mut plan = Plan {
        solver,
        ranges,
        variables,
        scopes: Table::default(),
        sources: Table::default(),
        may_use_lattice,
        constants,
        echo_sources,
        least_bytes: 0,
        most_bytes: 0,
    };
    for scope in model.scopes.ids() {
        rank_scalars(&mut plan, model, scope);
        let own = scope_plan(&plan, model, scope);
        if let Some(edges) = &own.edges {
            mark_vertices(edges, &mut plan.variables);
        }
        plan.scopes.push(own);
    }
    plan.sources = model.variables.ids().map(|var| find_sources(model, &plan, var)).collect();
    plan.least_bytes = plan.weight(model, TOP, &plan.ranges, End::Low);
    plan.most_bytes = plan.weight(model, TOP, &plan.ranges, End::High);
    Ok(plan)
}

fn rank_scalars(plan: &mut Plan, model: &Model, scope: Scope) {
    let own = &model.contents[scope];
    if scope != TOP && own.children.iter().all(|&(_, length)| model.is_branch(length)) {
        return;
    }
    let mut scalars = own.stored.clone();
    scalars.retain(|&var| {
        let is_number = matches!(model.variables[var].kind, Kind::Integer | Kind::Real { .. });
        let is_open = !plan.variables[var].is_size && !plan.ranges[var].is_point();
        is_number && is_open && !model.is_a_count(var) && !model.is_selector(var)
    });
    for (rank, var) in scalars.into_iter().enumerate() {
        plan.variables[var].scalar_rank = Some(rank);
    }
}

fn scope_plan(plan: &Plan, model: &Model, scope: Scope) -> ScopePlan {
    let own = &model.contents[scope];
    let order = choice_order(plan, model, scope);
    let mut indexes = own.indexes.clone();
    indexes.retain(|&index| !plan.solver.watchers[index].is_empty());
    let mut row_tests = own.rules.clone();
    row_tests.retain(|&id| model.rules[id].tests_rows());
    let rows_can_move = indexes.is_empty() && own.running_totals.is_empty();
    let row_orders = own.rules_within.iter().map(|&id| model.rules[id].kind.row_order());
    let can_be_plain = own.children.is_empty() && own.totals.is_empty() && row_tests.is_empty();
    let plain_unless =
        if can_be_plain { positional_relations(plan, model, scope, &order) } else { None };
    ScopePlan {
        width: order.iter().map(|&var| plan.variables[var].width).sum::<u128>().max(1),
        moved: stored_from_inside(model, scope),
        order,
        indexes,
        row_tests,
        rows_can_move,
        row_order: row_orders.max().unwrap_or(RowOrder::Any),
        plain_unless,
        depth: depth_in(model, scope),
        edges: find_edges(model, &plan.ranges, scope),
        is_branch: model.scopes[scope].is_some_and(|link| model.is_branch(link.length)),
    }
}

/// The scope's relations about fixed positions. `None` unless all its other relations are simple
/// bounds.
fn positional_relations(
    plan: &Plan,
    model: &Model,
    scope: Scope,
    order: &[Var],
) -> Option<Vec<RelationId>> {
    let is_simple = |&var: &Var| {
        let own = plan.variables[var];
        own.is_free || model.role_of(var) == Role::Value && own.distinct_rule.is_none()
    };
    if !order.iter().all(is_simple) {
        return None;
    }
    let mut positional = Vec::new();
    for (id, relation) in
        plan.solver.relations.iter().filter(|(_, relation)| relation.scope == scope)
    {
        let is_about_values = relation.variables.iter().any(|var| order.contains(var));
        if !relation.when.is_empty() {
            positional.push(id);
        } else if is_about_values && !order.iter().any(|&var| only_bounds(model, relation, var)) {
            return None;
        }
    }
    Some(positional)
}

/// The scope's variables that get a value, in the order in which they are chosen.
fn choice_order(plan: &Plan, model: &Model, scope: Scope) -> Vec<Var> {
    let mut rounds: [Vec<Var>; 5] = Default::default();
    for var in model.variables_where(&|variable| variable.scope == scope) {
        let round = match model.role_of(var) {
            Role::Value if model.is_selector(var) => 0,
            Role::Length => 1,
            Role::Value | Role::Introduced | Role::Pin if plan.variables[var].is_size => 2,
            Role::Value => 3,
            Role::Introduced | Role::Pin => 4,
            _ => continue,
        };
        rounds[round].push(var);
    }
    rounds.concat()
}

/// The variables that hold a scope's rows, with those of inner scopes first.
fn stored_from_inside(model: &Model, scope: Scope) -> Vec<Var> {
    let mut variables = Vec::new();
    for &(child, _) in &model.contents[scope].children {
        variables.extend(stored_from_inside(model, child));
        variables.extend(depth_in(model, child));
    }
    variables.extend(&model.contents[scope].stored);
    variables
}

fn width(model: &Model, ranges: &Ranges, var: Var) -> u128 {
    let digits = |number: i128| number.to_string().len() as u128;
    match &model.variables[var].kind {
        _ if model.role_of(var) != Role::Value => 0,
        Kind::Char => 1,
        Kind::Word(words) => 1 + words.iter().map(String::len).max().unwrap_or(0) as u128,
        _ => 1 + digits(ranges[var].lo).max(digits(ranges[var].hi)),
    }
}

/// The variables that decide an input's size: lengths, the numbers that they equal, and the numbers
/// of a graph's nodes.
fn sizes(model: &Model) -> Vec<Var> {
    let lengths = model.variables_where(&|variable| variable.role == Role::Length);
    let mut sizes = lengths.clone();
    for relation in model.relations.iter().filter(|relation| relation.claim.test == Test::Equal) {
        let variables = relation.claim.variables();
        if variables.iter().any(|var| lengths.contains(var)) {
            sizes.extend(variables.iter().filter(|&&var| model.scope_of(var) != relation.scope));
        }
    }
    let ends = model.rules.values().filter_map(|rule| rule.kind.nodes()).flatten();
    sizes.extend(ends.flat_map(|end| end.variables()));
    sizes
}

fn is_free(model: &Model, solver: &Solver, var: Var) -> bool {
    model.role_of(var) == Role::Value
        && model.contents[model.scope_of(var)].children.is_empty()
        && model.totals.iter().all(|total| total.item != var)
        && solver.watching(var).all(|relation| only_bounds(model, relation, var))
}

/// Whether the relation only gives the variable a bound that is known before its list begins.
fn only_bounds(model: &Model, relation: &Relation, var: Var) -> bool {
    let (scope, claim) = (model.scope_of(var), &relation.claim);
    let Some(side) = claim.side_of(var) else { return false };
    let is_outside = |&other: &Var| model.scope_of(other) != scope;
    matches!(claim.test, Test::Less | Test::AtMost)
        && relation.scope == scope
        && relation.when.is_empty()
        && claim.sides[1 - side].variables().iter().all(is_outside)
}
