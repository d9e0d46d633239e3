//! Whether edges connect their nodes, and whether they have a cycle.

use rustc_hash::FxHashMap;

/// The edges with their nodes numbered from 0, after how many numbers that takes.
pub fn numbered(from: &[i128], to: &[i128]) -> (usize, Vec<[usize; 2]>) {
    let labels = || from.iter().chain(to).copied();
    let (first, last) = (labels().min().unwrap_or(0), labels().max().unwrap_or(0));
    if last - first <= 2 * from.len() as i128 {
        let edges =
            from.iter().zip(to).map(|(from, to)| [from, to].map(|it| (it - first) as usize));
        return ((last - first + 1) as usize, edges.collect());
    }
    let mut numbers = FxHashMap::default();
    let mut number = |label: i128| {
        let next = numbers.len();
        *numbers.entry(label).or_insert(next)
    };
    let edges = from.iter().zip(to).map(|(&from, &to)| [number(from), number(to)]).collect();
    (numbers.len(), edges)
}

/// How many edges join two nodes that were apart. One fewer than the nodes means connected.
pub fn joins(nodes: usize, edges: &[[usize; 2]]) -> usize {
    let mut leaders: Vec<_> = (0..nodes).collect();
    let mut joins = 0;
    for edge in edges {
        let [a, b] = edge.map(|mut node| {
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

pub fn is_acyclic(nodes: usize, edges: &[[usize; 2]]) -> bool {
    let (mut successors, mut incoming) = (vec![Vec::new(); nodes], vec![0; nodes]);
    for &[from, to] in edges {
        successors[from].push(to);
        incoming[to] += 1;
    }
    let mut free: Vec<_> = (0..nodes).filter(|&node| incoming[node] == 0).collect();
    while let Some(node) = free.pop() {
        for &next in &successors[node] {
            incoming[next] -= 1;
            free.extend((incoming[next] == 0).then_some(next));
        }
    }
    incoming.iter().all(|&left| left == 0)
}
