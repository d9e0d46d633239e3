//! Tests whether edges connect their nodes, and whether they form a cycle.

use rustc_hash::FxHashMap;

/// Edges with their nodes numbered from 0.
pub struct NumberedEdges {
    nodes: usize,
    edges: Vec<[u32; 2]>,
}

impl NumberedEdges {
    pub fn new<Edges: Iterator<Item = [i128; 2]>>(edges: impl Fn() -> Edges) -> Self {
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

    /// How many edges join two parts that were not yet connected. A connected graph has one fewer
    /// of these than it has nodes.
    pub fn joins(&self) -> usize {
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

    /// Removes the nodes that no edge leads to, again and again. Only a cycle can leave some
    /// behind.
    pub fn is_acyclic(&mut self) -> bool {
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
