//! A binary tree in LeetCode's level order, to and from its nodes in order with their depths.
//! Nothing recurses, since a tree may be a path of a million nodes.

use xtask_model::value::Value;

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
            slots.extend_from_slice(&children[node as usize]);
        }
        next += 1;
    }
    while slots.pop_if(|last| last.is_none()).is_some() {}
    slots
}

/// Each node's slot and depth, from left to right. `None` if a node has no parent.
pub fn in_order(slots: &[Value]) -> Option<Vec<(usize, i128)>> {
    // The nodes take the slots after the first in turn, two each. These are the left ones.
    let (mut left_slots, mut free_slot) = (vec![0; slots.len()], 1);
    let is_node = |slot: usize| !matches!(slots.get(slot), None | Some(Value::Null));
    for (slot, left_slot) in left_slots.iter_mut().enumerate() {
        if !is_node(slot) {
            continue;
        }
        if slot >= free_slot {
            return None;
        }
        *left_slot = free_slot;
        free_slot += 2;
    }
    let (mut order, mut waiting) = (Vec::new(), Vec::new());
    let (mut slot, mut depth) = (0, 0);
    loop {
        while is_node(slot) {
            waiting.push((slot, depth));
            (slot, depth) = (left_slots[slot], depth + 1);
        }
        let Some((parent, parent_depth)) = waiting.pop() else { return Some(order) };
        order.push((parent, parent_depth));
        (slot, depth) = (left_slots[parent] + 1, parent_depth + 1);
    }
}
