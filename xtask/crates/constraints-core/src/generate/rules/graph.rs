//! `(u, v) is graph on 1..n`, and `connected graph`, `tree` and `dag`.
//!
//! A connected graph starts with a spanning tree. A DAG's edges all go one way in a hidden order
//! of its nodes. An edge that has come before, in either direction, is drawn again.

use crate::check::rules::edge_key;
use crate::columns::Cursors;
use crate::generate::edges::connected_edges;
use crate::generate::partial::{PartialInput, Presets};
use crate::generate::solver::Stuck;
use crate::model::{Graph, Rule, Test};

pub fn preset(
    graph: &Graph,
    rule: &Rule,
    input: &mut PartialInput,
    rows: usize,
) -> Result<Presets, Stuck> {
    if !graph.is_connected {
        return Ok(Vec::new());
    }
    let nodes = graph.node_range(&input.ranges).ok_or(Stuck::on(rule))?;
    Ok(connected_edges(input, rule.scope, nodes, rows))
}

pub fn admits(graph: &Graph, rule: &Rule, input: &PartialInput, start: &Cursors) -> bool {
    let edge = last_edge(rule, input);
    if input.memory[rule.id].seen.contains(edge_key(edge)) {
        return false;
    }
    !graph.is_dag
        || input.preset_at(rule.keys[0], start[rule.keys[0]]).is_some()
        || follows_hidden_order(rule, input, edge)
}

pub fn remember(rule: &Rule, input: &mut PartialInput) {
    let key = edge_key(last_edge(rule, input));
    input.memory[rule.id].seen.insert(key);
}

fn last_edge(rule: &Rule, input: &PartialInput) -> [i128; 2] {
    [input.columns[rule.keys[0]].last(), input.columns[rule.keys[1]].last()]
}

/// Whether an edge follows the hidden order of a DAG's nodes. If a line already orders an edge's
/// ends, no cycle can form and any edge will do.
fn follows_hidden_order(rule: &Rule, input: &PartialInput, [from, to]: [i128; 2]) -> bool {
    let is_ordered = input.model.relations.iter().any(|relation| {
        relation.claim.test != Test::Unequal
            && rule.keys.iter().all(|key| relation.variables.contains(key))
    });
    if is_ordered || input.request.is_graph_shape() {
        return is_ordered || from < to;
    }
    // The order depends on the number of edges, so that it differs from input to input.
    let edges = input.ranges[input.model.length(rule.scope)].lo;
    let rank = |node: i128| ((node + edges) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    rank(from) <= rank(to)
}
