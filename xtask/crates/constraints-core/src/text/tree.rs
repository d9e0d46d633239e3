//! A binary tree in LeetCode's level order, to and from its nodes in order with their depths.
//! Nothing recurses, since a tree may be a path of a million nodes.

use std::collections::VecDeque;

/// The node in each slot of the level order, where `None` is a `null`. In any stretch of nodes, the
/// first one of least depth is the root.
pub fn level_order(nodes: usize, depth: impl Fn(usize) -> i128) -> Vec<Option<u32>> {
    let mut children = vec![[None; 2]; nodes];
    let mut right_edge: Vec<u32> = Vec::new();
    for node in 0..nodes {
        while let Some(deeper) = right_edge.pop_if(|last| depth(*last as usize) > depth(node)) {
            children[node][0] = Some(deeper);
        }
        if let Some(&parent) = right_edge.last() {
            children[parent as usize][1] = Some(node as u32);
        }
        right_edge.push(node as u32);
    }
    let mut slots = vec![right_edge.first().copied()];
    let mut next = 0;
    while let Some(&slot) = slots.get(next) {
        if let Some(node) = slot {
            slots.extend(children[node as usize]);
        }
        next += 1;
    }
    while slots.pop_if(|last| last.is_none()).is_some() {}
    slots
}

/// Each node's slot and depth, from left to right. `None` if a node has no parent.
pub fn in_order(is_node: &[bool]) -> Option<Vec<(usize, i128)>> {
    let mut children = vec![[None; 2]; is_node.len()];
    let mut open = VecDeque::new();
    for (slot, &is_node) in is_node.iter().enumerate() {
        let place: Option<(usize, usize)> = open.pop_front();
        if is_node {
            if slot > 0 {
                let (parent, side) = place?;
                children[parent][side] = Some(slot);
            }
            open.extend([(slot, 0), (slot, 1)]);
        }
    }
    let (mut order, mut waiting) = (Vec::new(), Vec::new());
    let mut next = if is_node.first() == Some(&true) { Some((0, 0)) } else { None };
    loop {
        while let Some((slot, depth)) = next {
            waiting.push((slot, depth));
            next = children[slot][0].map(|left| (left, depth + 1));
        }
        let Some((slot, depth)) = waiting.pop() else { return Some(order) };
        order.push((slot, depth));
        next = children[slot][1].map(|right| (right, depth + 1));
    }
}
