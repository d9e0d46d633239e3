//! Lays out the edges of a graph: a spanning tree, edges that repeat, or a large input's DAG.
//!
//! A list counts as edges if a line calls it a graph, or if its rows have two values under one
//! bound, as with `0 <= a, b < numCourses`.

use super::builder::InputBuilder;
use super::plan::{Traits, Vertex};
use super::shape::{Dag, Topology};
use crate::columns::Column;
use crate::model::{Expr, Kind, Model, Ranges, Role, Scope, Table, Test, Var};
use crate::range::Range;
use crate::rules::{Presets, Rule};

/// The share of small inputs in which edges repeat on purpose, where they may.
const REPEATING_SHARE: f64 = 0.25;

pub struct EdgeList {
    /// They are one variable if an edge is a list of two.
    ends: [Var; 2],
    /// What bounds the ends.
    node_counts: Vec<Var>,
    /// The values beside the list that have the same bound, such as a source and a destination.
    vertices: Vec<Var>,
    /// No line forbids two edges with the same ends.
    pub may_repeat: bool,
}

impl EdgeList {
    pub fn find(model: &Model, ranges: &Ranges, scope: Scope) -> Option<Self> {
        let link = model.scopes[scope]?;
        let own = &model.contents[scope];
        let rules = own.rules.iter().map(|&id| &model.rules[id]);
        let declared = rules.filter_map(|rule| Some((rule, rule.kind.nodes()?))).next();
        let (ends, node_counts) = match declared {
            Some((rule, nodes)) => ([rule.keys[0], rule.keys[1]], nodes[1].variables()),
            None if model.is_branch(link.length) => return None,
            None => undeclared_ends(model, ranges, scope)?,
        };
        let mut vertices = model.contents[link.parent].given.clone();
        vertices.retain(|&var| {
            !model.is_a_count(var)
                && upper_bound(model, var).is_some_and(|bound| node_counts == [bound])
        });
        let forbids = |rule: &Rule| {
            let is_end = |key: &Var| ends.contains(key) || ranges[*key].is_point();
            rule.kind.forbids_repeats() && rule.keys.iter().all(is_end)
        };
        let may_repeat = !own.rules.iter().any(|&id| forbids(&model.rules[id]));
        Some(Self { ends, node_counts, vertices, may_repeat })
    }

    pub fn mark(&self, traits: &mut Table<Var, Traits>) {
        for &var in &self.node_counts {
            traits[var].counts_nodes = true;
        }
        match self.vertices[..] {
            [] => {}
            [only] => traits[only].vertex = Some(Vertex::Only),
            [source, destination, ..] => {
                traits[source].vertex = Some(Vertex::Source);
                traits[destination].vertex = Some(Vertex::Destination);
            }
        }
    }

    fn nodes(&self, ranges: &Ranges) -> Range {
        let [from, to] = self.ends.map(|end| ranges[end]);
        Range { lo: from.lo.min(to.lo), hi: from.hi.max(to.hi) }
    }
}

fn undeclared_ends(model: &Model, ranges: &Ranges, scope: Scope) -> Option<([Var; 2], Vec<Var>)> {
    let own = &model.contents[scope];
    let mut pairs: Vec<_> = own.given.windows(2).map(|pair| [pair[0], pair[1]]).collect();
    if let [(inner, length)] = own.children[..]
        && let [end] = model.contents[inner].given[..]
        && ranges[length] == Range::point(2)
    {
        pairs.push([end, end]);
    }
    let outer_bound = |var: Var| {
        let is_outer = |&bound: &Var| !model.is_inside(model.scope_of(bound), scope);
        let bound = upper_bound(model, var)?;
        // In `u < v <= n`, it is one step further.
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

impl InputBuilder<'_> {
    /// Keeps a row's lists of edges to as many as the shape has.
    pub(super) fn limit_edges(&mut self, scope: Scope) {
        for &(child, length) in &self.model.contents[scope].children {
            let Some(edges) = &self.plan.scopes[child].edges else { continue };
            let Some(dag) = self.dag_for(edges) else { return };
            let nodes = edges.nodes(&self.ranges);
            let nodes = (nodes.hi - nodes.lo + 1).min(self.request.cap()).min(i64::MAX.into());
            let most = match dag {
                Dag::LongPath => nodes - 1,
                Dag::Layers => nodes * nodes / 4,
                Dag::Dense => nodes * (nodes - 1) / 2,
                Dag::Repeated => continue,
            };
            self.attempt(length, Range { lo: 0, hi: most }).ok();
        }
    }

    fn dag_for(&self, edges: &EdgeList) -> Option<Dag> {
        match self.request.shape?.dag? {
            Dag::Repeated if !edges.may_repeat => Some(Dag::LongPath),
            dag => Some(dag),
        }
    }

    /// The first edges of a graph with so many, which need not be connected.
    pub(super) fn loose_edges(&mut self, scope: Scope, count: usize) -> Presets {
        match &self.plan.scopes[scope].edges {
            Some(edges) if count > 0 => {
                self.first_edges(edges, edges.nodes(&self.ranges), count, false)
            }
            _ => Vec::new(),
        }
    }

    /// The first edges of a graph with so many, which connect all these nodes.
    pub fn connected_edges(&mut self, scope: Scope, nodes: Range, count: usize) -> Presets {
        let Some(edges) = &self.plan.scopes[scope].edges else { return Vec::new() };
        self.first_edges(edges, nodes, count, true)
    }

    fn first_edges(
        &mut self,
        edges: &EdgeList,
        nodes: Range,
        count: usize,
        is_connected: bool,
    ) -> Presets {
        if let Some(dag) = self.dag_for(edges) {
            return self.dag(edges, dag, nodes, count, is_connected);
        }
        let mut pairs = if is_connected { self.spanning_tree(nodes) } else { Vec::new() };
        if edges.may_repeat {
            self.add_repeats(&mut pairs, nodes, count);
        }
        if pairs.is_empty() {
            return Vec::new();
        }
        self.labelled(edges, pairs, |node| nodes.lo + i128::from(node))
    }

    /// Its nodes are numbered from 0.
    fn spanning_tree(&mut self, nodes: Range) -> Vec<[u32; 2]> {
        let (topology, is_random) = (self.topology(), self.request.has_random_values());
        let mut labels: Vec<u32> = (0..(nodes.hi - nodes.lo + 1).max(0) as u32).collect();
        if is_random {
            self.rng.shuffle(&mut labels);
        }
        let mut pairs = Vec::new();
        for node in 1..labels.len() {
            let parent = match topology {
                Topology::Random => self.rng.int(0..=node - 1),
                Topology::Path => node - 1,
                Topology::Star => 0,
                Topology::Balanced => (node - 1) / 2,
            };
            let is_flipped = is_random && self.rng.chance(0.5);
            let edge = if is_flipped { [node, parent] } else { [parent, node] };
            pairs.push(edge.map(|end| labels[end]));
        }
        pairs
    }

    /// In some small inputs, adds edges up to `count`, half of which have come before.
    fn add_repeats(&mut self, pairs: &mut Vec<[u32; 2]>, nodes: Range, count: usize) {
        // Few nodes, so that the edges meet.
        let last = (nodes.hi - nodes.lo).clamp(0, count as i128) as u32;
        if self.request.shape.is_some() || last == 0 || !self.rng.chance(REPEATING_SHARE) {
            return;
        }
        while pairs.len() < count {
            if !pairs.is_empty() && self.rng.chance(0.5) {
                let [from, to] = *self.rng.pick(pairs);
                pairs.push(*self.rng.pick(&[[from, to], [from, to], [to, from]]));
            } else {
                let from = self.rng.int(0..=last);
                pairs.push([from, (from + self.rng.int(1..=last)) % (last + 1)]);
            }
        }
    }

    fn dag(
        &mut self,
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
            edges
                .vertices
                .get(at)
                .map(|&var| self.ranges[var].lo)
                .filter(|&node| nodes.contains(node))
        };
        let start = chosen(0).unwrap_or(nodes.lo);
        let far_end = if start == nodes.hi { nodes.lo } else { nodes.hi };
        let end = chosen(1).filter(|&node| node != start).unwrap_or(far_end);
        // The nodes between those two keep their order.
        let label = |node: u32| {
            if node == 0 || node == last {
                return if node == 0 { start } else { end };
            }
            let mut label = nodes.lo + i128::from(node) - 1;
            label += i128::from(label >= start.min(end));
            label + i128::from(label >= start.max(end))
        };
        self.labelled(edges, pairs, label)
    }

    fn labelled(
        &mut self,
        edges: &EdgeList,
        pairs: Vec<[u32; 2]>,
        label: impl Fn(u32) -> i128,
    ) -> Presets {
        let mut columns = [Column::default(), Column::default()];
        for pair in pairs {
            self.add_edge(edges, pair.map(&label), &mut columns);
        }
        edges.ends.into_iter().zip(columns).collect()
    }

    /// The lines may allow an edge in one direction only, or in neither.
    fn add_edge(&mut self, edges: &EdgeList, [from, to]: [i128; 2], columns: &mut [Column; 2]) {
        let [u, v] = edges.ends;
        if u == v {
            return columns[0].extend([from, to]);
        }
        let mut directions = [[from, to], [to, from]].into_iter();
        if let Some([from, to]) = directions.find(|&[from, to]| self.allows(&[(u, from), (v, to)]))
        {
            columns[0].push(from);
            columns[1].push(to);
        }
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

/// Doubled edges double the number of paths at each node. The rest join the first three nodes, so
/// that a search which goes on from a node once for each edge into it takes quadratic time.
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
