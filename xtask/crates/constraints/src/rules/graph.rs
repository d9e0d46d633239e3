//! `(u, v) is graph on 1..n`, and `connected graph`, `tree` and `dag`.
//!
//! A connected graph starts with a spanning tree. A DAG's edges all go one way in a hidden order
//! of its nodes. An edge that has come before, in either direction, is drawn again.

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::seen::{first_repeat, mix};
use super::subject::how_many;
use super::{Broken, Presets, RowOrder, Rule, RuleKind, Sample};
use crate::columns::Cursors;
use crate::compile::{Compiler, Target};
use crate::generate::{InputBuilder, Stuck};
use crate::model::{Expr, Ranges, Test};
use crate::range::Range;
use crate::syntax::{GraphKind, Path, Term};

struct Graph {
    kind: GraphKind,
    nodes: [Expr; 2],
}

impl Compiler<'_> {
    pub(super) fn graph(
        &mut self,
        path: &Path,
        targets: &[Target],
        kind: GraphKind,
        ends: &[Term; 2],
    ) -> Result<()> {
        let mut subject = self.rows(path, targets)?;
        let edges = self.plain_length(&subject, 2)?;
        subject.keys.truncate(2);
        let nodes = self.bound_keys(&subject, ends)?;
        let spanning = how_many(&nodes).plus(-1);
        match kind {
            GraphKind::Tree => self.relate(edges.clone(), Test::Equal, spanning.clone()),
            GraphKind::Connected | GraphKind::ConnectedMultigraph => {
                self.relate(spanning.clone(), Test::AtMost, edges.clone())
            }
            GraphKind::Simple | GraphKind::Dag => {}
        }
        let graph = Graph { kind, nodes };
        if graph.is_simple() {
            self.relate(Expr::Var(subject.keys[0]), Test::Unequal, Expr::Var(subject.keys[1]));
            self.relate(edges, Test::AtMost, how_many(&graph.nodes).times(spanning).halved());
        }
        self.add_rule(&subject, graph);
        Ok(())
    }
}

impl Graph {
    /// The first and last node, once they are known.
    fn node_range(&self, ranges: &Ranges) -> Option<Range> {
        let [first, last] = self.nodes.each_ref().map(|end| end.range(ranges));
        if first.is_point() && last.is_point() { Some(Range::new(first.lo, last.lo)) } else { None }
    }

    fn is_connected(&self) -> bool {
        !matches!(self.kind, GraphKind::Simple | GraphKind::Dag)
    }

    fn is_simple(&self) -> bool {
        self.kind != GraphKind::ConnectedMultigraph
    }
}

impl RuleKind for Graph {
    fn check(&self, rule: &Rule, sample: &mut Sample) -> Result<(), Broken> {
        let ends =
            |end: usize| sample.columns[rule.keys[end]].values(sample.region.span(rule.keys[end]));
        let edges = || ends(0).zip(ends(1)).map(|(from, to)| [from, to]);
        if self.is_simple()
            && let Some(row) = first_repeat(edges().map(edge_key))
        {
            return Err(Broken::AtRow(row));
        }
        let holds = match self.kind {
            GraphKind::Simple => true,
            GraphKind::Dag => Numbered::new(edges).is_acyclic(),
            GraphKind::Tree | GraphKind::Connected | GraphKind::ConnectedMultigraph => {
                let joins = Numbered::new(edges).joins() as i128;
                self.node_range(sample.ranges).is_none_or(|nodes| joins == nodes.hi - nodes.lo)
            }
        };
        if holds { Ok(()) } else { Err(Broken::AsAWhole) }
    }

    fn preset(
        &self,
        rule: &Rule,
        builder: &mut InputBuilder,
        rows: usize,
    ) -> Result<Presets, Stuck> {
        if !self.is_connected() {
            return Ok(Vec::new());
        }
        let nodes = self.node_range(&builder.ranges).ok_or(rule.stuck())?;
        Ok(builder.connected_edges(rule.scope, nodes, rows))
    }

    fn tests_rows(&self, _: &Rule) -> bool {
        self.is_simple()
    }

    fn admits(&self, rule: &Rule, builder: &InputBuilder, start: &Cursors) -> bool {
        let edge = last_edge(rule, builder);
        if builder.memory[rule.id].seen.contains(edge_key(edge)) {
            return false;
        }
        self.kind != GraphKind::Dag
            || builder.preset_at(rule.keys[0], start[rule.keys[0]]).is_some()
            || goes_forward(rule, builder, edge)
    }

    fn remember(&self, rule: &Rule, builder: &mut InputBuilder, _: &Cursors) {
        let key = edge_key(last_edge(rule, builder));
        builder.memory[rule.id].seen.insert(key);
    }

    fn row_order(&self) -> RowOrder {
        RowOrder::Shuffled
    }

    fn forbids_repeats(&self) -> bool {
        self.is_simple()
    }

    fn nodes(&self) -> Option<&[Expr; 2]> {
        Some(&self.nodes)
    }
}

fn last_edge(rule: &Rule, builder: &InputBuilder) -> [i128; 2] {
    [0, 1].map(|end| builder.columns[rule.keys[end]].last())
}

/// An edge is the same in either direction.
fn edge_key([from, to]: [i128; 2]) -> u64 {
    mix(mix(0, from.min(to)), from.max(to))
}

/// In the hidden order of a DAG's nodes. If a line orders an edge's ends, that is order enough.
fn goes_forward(rule: &Rule, builder: &InputBuilder, [from, to]: [i128; 2]) -> bool {
    let is_ordered = builder.model.relations.iter().any(|relation| {
        relation.claim.test != Test::Unequal
            && rule.keys.iter().all(|key| relation.variables.contains(key))
    });
    if is_ordered || builder.request.is_graph_shape() {
        return is_ordered || from < to;
    }
    // The number of edges differs from input to input, and so then does the order.
    let edges = builder.ranges[builder.model.length(rule.scope)].lo;
    let rank = |node: i128| ((node + edges) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    rank(from) <= rank(to)
}

/// Edges with their nodes numbered from 0.
struct Numbered {
    nodes: usize,
    edges: Vec<[u32; 2]>,
}

impl Numbered {
    fn new<Edges: Iterator<Item = [i128; 2]>>(edges: impl Fn() -> Edges) -> Self {
        let labels = || edges().flatten();
        let (first, last) = (labels().min().unwrap_or(0), labels().max().unwrap_or(0));
        if last - first <= labels().count() as i128 {
            let edges = edges().map(|edge| edge.map(|label| (label - first) as u32));
            return Self { nodes: (last - first + 1) as usize, edges: edges.collect() };
        }
        let mut numbers = FxHashMap::default();
        let mut number = |label: i128| {
            let next = numbers.len() as u32;
            *numbers.entry(label).or_insert(next)
        };
        let edges = edges().map(|edge| edge.map(&mut number)).collect();
        Self { nodes: numbers.len(), edges }
    }

    /// How many edges join two nodes that were apart. One fewer than the nodes means connected.
    fn joins(&self) -> usize {
        let mut leaders: Vec<_> = (0..self.nodes).collect();
        let mut joins = 0;
        for edge in &self.edges {
            let [a, b] = edge.map(|node| {
                let mut node = node as usize;
                while leaders[node] != node {
                    leaders[node] = leaders[leaders[node]];
                    node = leaders[node];
                }
                node
            });
            leaders[a] = b;
            joins += usize::from(a != b);
        }
        joins
    }

    /// Takes away nodes that no edge leads to, until only cycles are left.
    fn is_acyclic(&mut self) -> bool {
        self.edges.sort_unstable();
        let mut incoming = vec![0u32; self.nodes];
        for &[_, to] in &self.edges {
            incoming[to as usize] += 1;
        }
        let mut free: Vec<u32> =
            (0..self.nodes as u32).filter(|&node| incoming[node as usize] == 0).collect();
        while let Some(node) = free.pop() {
            let first = self.edges.partition_point(|&[from, _]| from < node);
            for &[_, to] in self.edges[first..].iter().take_while(|&&[from, _]| from == node) {
                incoming[to as usize] -= 1;
                if incoming[to as usize] == 0 {
                    free.push(to);
                }
            }
        }
        incoming.iter().all(|&left| left == 0)
    }
}
