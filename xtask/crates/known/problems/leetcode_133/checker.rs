type Graph = Vec<Vec<i32>>;

/// The copy must have the same edges, and may list a node's neighbours in any order.
pub fn check(original: Graph, answer: Graph, _expected: Graph) -> Result<(), String> {
    if answer.len() != original.len() {
        return Err(format!("the copy has {} nodes, not {}", answer.len(), original.len()));
    }
    for (node, (mut wanted, mut found)) in (1..).zip(original.into_iter().zip(answer)) {
        wanted.sort();
        found.sort();
        if found != wanted {
            return Err(format!("node {node} has the neighbours {found:?}, not {wanted:?}"));
        }
    }
    Ok(())
}
