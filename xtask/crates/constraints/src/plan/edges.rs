//! Finds the lists whose rows are the edges of a graph.
//!
//! A list counts as edges if a line calls it a graph, or if its rows have two values under one
//! bound, as with `0 <= a, b < numCourses`.

use xtask_constraints_core::generate::{EdgeList, VarPlan, Vertex};
use xtask_constraints_core::range::Range;

use crate::model::{Expr, Kind, Model, Ranges, Role, Rule, Scope, Table, Test, Var};

pub fn find_edges(model: &Model, ranges: &Ranges, scope: Scope) -> Option<EdgeList> {
    let link = model.scopes[scope]?;
    let own = &model.contents[scope];
    let rules = own.rules.iter().map(|&id| &model.rules[id]);
    let declared = rules.filter_map(|rule| Some((rule, rule.kind.nodes()?))).next();
    let (ends, node_counts) = match declared {
        Some((rule, nodes)) => ([rule.keys[0], rule.keys[1]], nodes[1].variables()),
        None if model.is_branch(link.length) => return None,
        None => undeclared_ends(model, ranges, scope)?,
    };
    let mut vertices = model.contents[link.parent].stored.clone();
    vertices.retain(|&var| {
        !model.is_a_count(var)
            && upper_bound(model, var).is_some_and(|bound| node_counts == [bound])
    });
    let forbids = |rule: &Rule| {
        let is_end = |key: &Var| ends.contains(key) || ranges[*key].is_point();
        rule.kind.forbids_repeats() && rule.keys.iter().all(is_end)
    };
    let may_repeat = !own.rules.iter().any(|&id| forbids(&model.rules[id]));
    Some(EdgeList { ends, node_counts, vertices, may_repeat })
}

pub fn mark_vertices(edges: &EdgeList, variables: &mut Table<Var, VarPlan>) {
    for &var in &edges.node_counts {
        variables[var].counts_nodes = true;
    }
    match edges.vertices[..] {
        [] => {}
        [only] => variables[only].vertex = Some(Vertex::Only),
        [source, destination, ..] => {
            variables[source].vertex = Some(Vertex::Source);
            variables[destination].vertex = Some(Vertex::Destination);
        }
    }
}

fn undeclared_ends(model: &Model, ranges: &Ranges, scope: Scope) -> Option<([Var; 2], Vec<Var>)> {
    let own = &model.contents[scope];
    let mut pairs: Vec<_> = own.stored.windows(2).map(|pair| [pair[0], pair[1]]).collect();
    if let [(inner, length)] = own.children[..]
        && let [end] = model.contents[inner].stored[..]
        && ranges[length] == Range::point(2)
    {
        pairs.push([end, end]);
    }
    let outer_bound = |var: Var| {
        let is_outer = |&bound: &Var| !model.is_inside(model.scope_of(bound), scope);
        let bound = upper_bound(model, var)?;
        // In `u < v <= n`, the outer bound of `u` is the bound of `v`.
        [Some(bound), upper_bound(model, bound)].into_iter().flatten().find(is_outer)
    };
    pairs.into_iter().find_map(|ends| {
        let bound = outer_bound(ends[0])?;
        if outer_bound(ends[1]) == Some(bound) { Some((ends, vec![bound])) } else { None }
    })
}

/// The one variable that a whole number is at most, as `n` is for `v <= n - 1`.
fn upper_bound(model: &Model, var: Var) -> Option<Var> {
    if model.role_of(var) != Role::Value || model.variables[var].kind != Kind::Integer {
        return None;
    }
    let mut claims = model.relations.iter().map(|relation| &relation.claim);
    claims.find_map(|claim| match (claim.test, &claim.sides[1].variables()[..]) {
        (Test::Less | Test::AtMost, &[bound]) if claim.sides[0] == Expr::Var(var) => Some(bound),
        _ => None,
    })
}
