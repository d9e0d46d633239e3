//! Lays out the edges of a graph: a spanning tree, edges that repeat, or a large input's DAG.

use super::arrange::choose_topology;
use super::partial::{PartialInput, Presets};
use super::plan::EdgeList;
use super::shape::{Dag, Topology};
use crate::columns::Column;
use crate::model::Scope;
use crate::range::Range;

/// The share of small inputs in which edges repeat on purpose, where they may.
const REPEATING_SHARE: f64 = 0.25;

/// Limits each list of edges in a row to the number of edges that the shape's DAG has.
pub fn limit_edges(input: &mut PartialInput, scope: Scope) {
    for &(child, length) in &input.model.contents[scope].children {
        let Some(edges) = &input.plan.scopes[child].edges else { continue };
        let Some(dag) = dag_for(input, edges) else { return };
        let nodes = edges.nodes(&input.ranges);
        let nodes = (nodes.hi - nodes.lo + 1).min(input.request.cap()).min(i64::MAX.into());
        let most = match dag {
            Dag::LongPath => nodes - 1,
            Dag::Layers => nodes * nodes / 4,
            Dag::Dense => nodes * (nodes - 1) / 2,
            Dag::Repeated => continue,
        };
        input.ranges.try_restrict(length, Range { lo: 0, hi: most }).ok();
    }
}

fn dag_for(input: &PartialInput, edges: &EdgeList) -> Option<Dag> {
    match input.request.shape?.dag? {
        Dag::Repeated if !edges.may_repeat => Some(Dag::LongPath),
        dag => Some(dag),
    }
}

/// The first edges of a graph that has `count` edges and need not be connected.
pub fn unconnected_edges(input: &mut PartialInput, scope: Scope, count: usize) -> Presets {
    match &input.plan.scopes[scope].edges {
        Some(edges) if count > 0 => {
            first_edges(input, edges, edges.nodes(&input.ranges), count, false)
        }
        _ => Vec::new(),
    }
}

/// The first edges of a graph that has `count` edges. They connect all the `nodes`.
pub fn connected_edges(
    input: &mut PartialInput,
    scope: Scope,
    nodes: Range,
    count: usize,
) -> Presets {
    let Some(edges) = &input.plan.scopes[scope].edges else { return Vec::new() };
    first_edges(input, edges, nodes, count, true)
}

fn first_edges(
    input: &mut PartialInput,
    edges: &EdgeList,
    nodes: Range,
    count: usize,
    is_connected: bool,
) -> Presets {
    if let Some(dag) = dag_for(input, edges) {
        return dag_edges(input, edges, dag, nodes, count, is_connected);
    }
    let mut pairs = if is_connected { spanning_tree(input, nodes) } else { Vec::new() };
    if edges.may_repeat {
        add_repeats(input, &mut pairs, nodes, count);
    }
    if pairs.is_empty() {
        return Vec::new();
    }
    label_edges(input, edges, &pairs, &|node| nodes.lo + i128::from(node))
}

/// The edges of a tree on all the nodes, which are numbered from 0.
fn spanning_tree(input: &mut PartialInput, nodes: Range) -> Vec<[u32; 2]> {
    let (topology, is_random) = (choose_topology(input), input.request.has_random_values());
    let mut labels: Vec<u32> = (0..(nodes.hi - nodes.lo + 1).max(0) as u32).collect();
    if is_random {
        input.rng.shuffle(&mut labels);
    }
    let mut pairs = Vec::new();
    for node in 1..labels.len() {
        let parent = match topology {
            Topology::Random => input.rng.int(0..=node - 1),
            Topology::Path => node - 1,
            Topology::Star => 0,
            Topology::Balanced => (node - 1) / 2,
        };
        let is_flipped = is_random && input.rng.chance(0.5);
        let (parent, child) = (labels[parent], labels[node]);
        pairs.push(if is_flipped { [child, parent] } else { [parent, child] });
    }
    pairs
}

/// In some small inputs, adds edges until there are `count`. About half repeat an earlier edge.
fn add_repeats(input: &mut PartialInput, pairs: &mut Vec<[u32; 2]>, nodes: Range, count: usize) {
    // Only a few nodes are used, so that edges share their ends.
    let last = (nodes.hi - nodes.lo).clamp(0, count as i128) as u32;
    if input.request.shape.is_some() || last == 0 || !input.rng.chance(REPEATING_SHARE) {
        return;
    }
    while pairs.len() < count {
        if !pairs.is_empty() && input.rng.chance(0.5) {
            let [from, to] = *input.rng.pick(pairs);
            pairs.push(*input.rng.pick(&[[from, to], [from, to], [to, from]]));
        } else {
            let from = input.rng.int(0..=last);
            pairs.push([from, (from + input.rng.int(1..=last)) % (last + 1)]);
        }
    }
}

fn dag_edges(
    input: &mut PartialInput,
    edges: &EdgeList,
    dag: Dag,
    nodes: Range,
    count: usize,
    is_connected: bool,
) -> Presets {
    let usable = (nodes.hi - nodes.lo + 1).clamp(0, 2 * count as i128 + 2) as u32;
    let pairs = numbered_edges(dag, usable, count, is_connected);
    let mut last = 0;
    for &[_, to] in &pairs {
        last = last.max(to);
    }
    let chosen = |at: usize| {
        edges.vertices.get(at).map(|&var| input.ranges[var].lo).filter(|&node| nodes.contains(node))
    };
    let start = chosen(0).unwrap_or(nodes.lo);
    let far_end = if start == nodes.hi { nodes.lo } else { nodes.hi };
    let end = chosen(1).filter(|&node| node != start).unwrap_or(far_end);
    // The first node becomes `start` and the last becomes `end`. The others take the remaining
    // labels in order.
    let label = |node: u32| {
        if node == 0 || node == last {
            return if node == 0 { start } else { end };
        }
        let mut label = nodes.lo + i128::from(node) - 1;
        label += i128::from(label >= start.min(end));
        label + i128::from(label >= start.max(end))
    };
    label_edges(input, edges, &pairs, &label)
}

/// Turns numbered edges into presets. Each edge takes a direction that the lines allow, and is
/// left out if they allow neither.
fn label_edges(
    input: &mut PartialInput,
    edges: &EdgeList,
    pairs: &[[u32; 2]],
    label: &dyn Fn(u32) -> i128,
) -> Presets {
    let [u, v] = edges.ends;
    let (mut firsts, mut seconds) = (Column::default(), Column::default());
    for &[from, to] in pairs {
        let (from, to) = (label(from), label(to));
        if u == v {
            firsts.push(from);
            firsts.push(to);
        } else if input.ranges.allows(&[(u, from), (v, to)]) {
            firsts.push(from);
            seconds.push(to);
        } else if input.ranges.allows(&[(u, to), (v, from)]) {
            firsts.push(to);
            seconds.push(from);
        }
    }
    vec![(u, firsts), (v, seconds)]
}

/// Up to `count` edges, each from a lower node to a higher one.
fn numbered_edges(dag: Dag, nodes: u32, count: usize, is_connected: bool) -> Vec<[u32; 2]> {
    if dag == Dag::Repeated {
        return repeated_path(nodes, count, is_connected);
    }
    let has_path = is_connected || dag == Dag::LongPath;
    let mut pairs = if has_path { path(nodes, count) } else { Vec::new() };
    let holds_all = |&width: &u32| width as usize * (nodes - width) as usize >= count;
    let width = (2..nodes / 2).find(holds_all).unwrap_or(nodes / 2).max(1);
    for round in 1..nodes {
        // A long path gets the edges of length `round`, since short edges keep it long. The other
        // DAGs get the edges into the node `round`.
        let starts = match (dag, (round - 1) / width) {
            (Dag::LongPath, _) => 0..nodes - round,
            // Node 0 is a layer of its own.
            (Dag::Layers, 0) => 0..1,
            (Dag::Layers, layer) => 1 + (layer - 1) * width..1 + layer * width,
            _ => 0..round,
        };
        for from in starts {
            if pairs.len() == count {
                return pairs;
            }
            let to = if dag == Dag::LongPath { from + round } else { round };
            if !has_path || from + 1 != to {
                pairs.push([from, to]);
            }
        }
    }
    pairs
}

/// Up to `count` edges of the path through the nodes in order.
fn path(nodes: u32, count: usize) -> Vec<[u32; 2]> {
    (1..nodes).take(count).map(|to| [to - 1, to]).collect()
}

/// A path with each edge twice, which doubles the number of paths at each node. The remaining edges
/// all join the first three nodes. A search that leaves a node once for each edge into it then
/// takes quadratic time.
fn repeated_path(nodes: u32, count: usize, is_connected: bool) -> Vec<[u32; 2]> {
    let nodes = if is_connected { nodes } else { nodes.min(count as u32 / 4 + 2) };
    let mut pairs = path(nodes, count);
    if pairs.is_empty() {
        return pairs;
    }
    for at in 0..pairs.len().min((count - pairs.len()) / 2) {
        pairs.push(pairs[at]);
    }
    let (left, second) = (count - pairs.len(), pairs[1.min(pairs.len() - 1)]);
    for number in 0..left {
        pairs.push(if number < left / 2 { [0, 1] } else { second });
    }
    pairs
}
