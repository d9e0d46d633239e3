//! Lays out the edges of a graph: a spanning tree, or one of the large inputs' DAGs.
//!
//! A list counts as edges if a line calls it a graph, or if its rows have two values under one
//! bound, as with `0 <= a, b < numCourses`.

use super::builder::InputBuilder;
use super::plan::{Traits, Vertex};
use super::shape::{Dag, Topology};
use crate::columns::Column;
use crate::model::{Expr, Kind, Model, Ranges, Role, Scope, Table, Test, Var};
use crate::range::Range;
use crate::rules::Presets;

pub struct EdgeList {
    /// They are one variable if an edge is a list of two.
    ends: [Var; 2],
    /// What bounds the ends.
    node_counts: Vec<Var>,
    /// The values beside the list that have the same bound, such as a source and a destination.
    vertices: Vec<Var>,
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
        Some(Self { ends, node_counts, vertices })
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
        let Some(dag) = self.request.shape.and_then(|shape| shape.dag) else { return };
        for &(child, length) in &self.model.contents[scope].children {
            let Some(edges) = &self.plan.scopes[child].edges else { continue };
            let nodes = edges.nodes(&self.ranges);
            let nodes = (nodes.hi - nodes.lo + 1).min(self.request.cap()).min(i64::MAX.into());
            let most = match dag {
                Dag::LongPath => nodes - 1,
                Dag::Layers => nodes * nodes / 4,
                Dag::Dense => nodes * (nodes - 1) / 2,
            };
            self.attempt(length, Range { lo: 0, hi: most }).ok();
        }
    }

    /// For a graph that need not be connected.
    pub(super) fn dag_edges(&mut self, scope: Scope, count: usize) -> Presets {
        let plan = self.plan;
        match (&plan.scopes[scope].edges, self.request.shape.and_then(|shape| shape.dag)) {
            (Some(edges), Some(dag)) if count > 0 => {
                self.dag(edges, dag, edges.nodes(&self.ranges), count, false)
            }
            _ => Vec::new(),
        }
    }

    /// The first edges of a graph with so many, which connect all these nodes.
    pub fn connected_edges(&mut self, scope: Scope, nodes: Range, count: usize) -> Presets {
        let Some(edges) = &self.plan.scopes[scope].edges else { return Vec::new() };
        match self.request.shape.and_then(|shape| shape.dag) {
            Some(dag) => self.dag(edges, dag, nodes, count, true),
            None => self.spanning_tree(edges, nodes),
        }
    }

    fn spanning_tree(&mut self, edges: &EdgeList, nodes: Range) -> Presets {
        let (topology, is_random) = (self.topology(), self.request.has_random_values());
        let mut labels: Vec<u32> = (0..(nodes.hi - nodes.lo + 1).max(0) as u32).collect();
        if is_random {
            self.rng.shuffle(&mut labels);
        }
        let mut columns = [Column::default(), Column::default()];
        for node in 1..labels.len() {
            let parent = match topology {
                Topology::Random => self.rng.int(0..=node - 1),
                Topology::Path => node - 1,
                Topology::Star => 0,
                Topology::Balanced => (node - 1) / 2,
            };
            let is_flipped = is_random && self.rng.chance(0.5);
            let edge = if is_flipped { [node, parent] } else { [parent, node] };
            self.add_edge(edges, edge.map(|end| nodes.lo + i128::from(labels[end])), &mut columns);
        }
        edges.ends.into_iter().zip(columns).collect()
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
        let mut columns = [Column::default(), Column::default()];
        for pair in pairs {
            self.add_edge(edges, pair.map(label), &mut columns);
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

/// Up to `count` different edges, each from a lower node to a higher one.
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
        Dag::Dense => Box::new((1..nodes).flat_map(|to| (0..to).map(move |from| [from, to]))),
    };
    path.chain(others.filter(|&[from, to]| !has_path || from + 1 != to)).take(count).collect()
}
