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
pub fn loose_edges(input: &mut PartialInput, scope: Scope, count: usize) -> Presets {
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
    label_edges(input, edges, pairs, |node| nodes.lo + i128::from(node))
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
        let edge = if is_flipped { [node, parent] } else { [parent, node] };
        pairs.push(edge.map(|end| labels[end]));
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
    let last = pairs.iter().map(|&[_, to]| to).max().unwrap_or(0);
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
    label_edges(input, edges, pairs, label)
}

fn label_edges(
    input: &mut PartialInput,
    edges: &EdgeList,
    pairs: Vec<[u32; 2]>,
    label: impl Fn(u32) -> i128,
) -> Presets {
    let mut columns = [Column::default(), Column::default()];
    for pair in pairs {
        add_edge(input, edges, pair.map(&label), &mut columns);
    }
    edges.ends.into_iter().zip(columns).collect()
}

/// Adds the edge in a direction that the lines allow. If they allow neither, it is left out.
fn add_edge(
    input: &mut PartialInput,
    edges: &EdgeList,
    [from, to]: [i128; 2],
    columns: &mut [Column; 2],
) {
    let [u, v] = edges.ends;
    if u == v {
        return columns[0].extend([from, to]);
    }
    let mut directions = [[from, to], [to, from]].into_iter();
    if let Some([from, to]) =
        directions.find(|&[from, to]| input.ranges.allows(&[(u, from), (v, to)]))
    {
        columns[0].push(from);
        columns[1].push(to);
    }
}

/// Up to `count` edges, each from a lower node to a higher one.
fn numbered_edges(dag: Dag, nodes: u32, count: usize, is_connected: bool) -> Vec<[u32; 2]> {
    let has_path = is_connected || dag == Dag::LongPath;
    let path = (1..if has_path { nodes } else { 0 }).map(|to| [to - 1, to]);
    let holds_all = |&width: &u32| width as usize * (nodes - width) as usize >= count;
    let width = (2..nodes / 2).find(holds_all).unwrap_or(nodes / 2).max(1);
    // Node 0 is a layer of its own.
    let layer_before = |to: u32| match (to - 1) / width {
        0 => 0..1,
        layer => 1 + (layer - 1) * width..1 + layer * width,
    };
    let others: Box<dyn Iterator<Item = [u32; 2]>> = match dag {
        // Short edges keep the path long.
        Dag::LongPath => {
            Box::new((2..nodes).flat_map(|gap| (gap..nodes).map(move |to| [to - gap, to])))
        }
        Dag::Layers => {
            Box::new((1..nodes).flat_map(|to| layer_before(to).map(move |from| [from, to])))
        }
        Dag::Repeated => return repeated_path(nodes, count, is_connected),
        Dag::Dense => Box::new((1..nodes).flat_map(|to| (0..to).map(move |from| [from, to]))),
    };
    path.chain(others.filter(|&[from, to]| !has_path || from + 1 != to)).take(count).collect()
}

/// A path with each edge twice, which doubles the number of paths at each node. The remaining edges
/// all join the first three nodes. A search that leaves a node once for each edge into it then
/// takes quadratic time.
fn repeated_path(nodes: u32, count: usize, is_connected: bool) -> Vec<[u32; 2]> {
    let nodes = if is_connected { nodes } else { nodes.min(count as u32 / 4 + 2) };
    let mut pairs: Vec<_> = (1..nodes).map(|to| [to - 1, to]).take(count).collect();
    if pairs.is_empty() {
        return pairs;
    }
    pairs.extend_from_within(..pairs.len().min((count - pairs.len()) / 2));
    let (left, second) = (count - pairs.len(), pairs[1.min(pairs.len() - 1)]);
    pairs.extend((0..left).map(|number| if number < left / 2 { [0, 1] } else { second }));
    pairs
}
