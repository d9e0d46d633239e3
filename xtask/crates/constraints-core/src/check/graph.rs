//! Tests whether edges connect their nodes, and whether they form a cycle.

use rustc_hash::FxHashMap;

use crate::columns::{Column, Span};

/// Edges with their nodes numbered from 0.
pub struct NumberedEdges {
    nodes: usize,
    edges: Vec<[u32; 2]>,
}

impl NumberedEdges {
    /// `from` and `to` are the columns of the edges' two ends, each with its span.
    pub fn new(from: (&Column, Span), to: (&Column, Span)) -> Self {
        let count = from.1.len();
        if count == 0 {
            return Self { nodes: 0, edges: Vec::new() };
        }
        let (a, b) = (from.0.bounds(from.1.clone()), to.0.bounds(to.1.clone()));
        let (first, last) = (a.lo.min(b.lo), a.hi.max(b.hi));
        let are_close = last - first <= 2 * count as i128;
        let mut numbers = FxHashMap::default();
        let mut number = |label: i128| {
            let next = numbers.len() as u32;
            if are_close { (label - first) as u32 } else { *numbers.entry(label).or_insert(next) }
        };
        let mut edges = Vec::with_capacity(count);
        for row in 0..count {
            edges
                .push([number(from.0.get(from.1.start + row)), number(to.0.get(to.1.start + row))]);
        }
        Self { nodes: if are_close { (last - first + 1) as usize } else { numbers.len() }, edges }
    }

    /// How many edges join two parts that were not yet connected. A connected graph has one fewer
    /// of these than it has nodes.
    pub fn joins(&self) -> usize {
        let mut leaders: Vec<u32> = (0..self.nodes as u32).collect();
        let mut joins = 0;
        for &[from, to] in &self.edges {
            let (a, b) = (leader(&mut leaders, from), leader(&mut leaders, to));
            leaders[a as usize] = b;
            joins += usize::from(a != b);
        }
        joins
    }

    /// Removes the nodes that no edge leads to, again and again. Only a cycle can leave some
    /// behind.
    pub fn is_acyclic(&self) -> bool {
        // The edges that leave a node are a linked list, from `last_edge` through `earlier_edge`.
        let mut last_edge: Vec<Option<u32>> = vec![None; self.nodes];
        let mut earlier_edge = Vec::with_capacity(self.edges.len());
        let mut incoming = vec![0u32; self.nodes];
        for &[from, to] in &self.edges {
            let number = earlier_edge.len() as u32;
            earlier_edge.push(last_edge[from as usize].replace(number));
            incoming[to as usize] += 1;
        }
        let (mut free, mut removed) = (Vec::new(), 0);
        for node in 0..self.nodes as u32 {
            if incoming[node as usize] == 0 {
                free.push(node);
            }
        }
        while let Some(node) = free.pop() {
            removed += 1;
            let mut next = last_edge[node as usize];
            while let Some(edge) = next {
                let [_, to] = self.edges[edge as usize];
                incoming[to as usize] -= 1;
                if incoming[to as usize] == 0 {
                    free.push(to);
                }
                next = earlier_edge[edge as usize];
            }
        }
        removed == self.nodes
    }
}

/// The node that stands for the connected part that `node` is in.
fn leader(leaders: &mut [u32], mut node: u32) -> u32 {
    while leaders[node as usize] != node {
        leaders[node as usize] = leaders[leaders[node as usize] as usize];
        node = leaders[node as usize];
    }
    node
}
