//! What is done to a finished run: the order of its rows, and the shape of a binary tree.

use super::partial::PartialInput;
use super::shape::{Topology, Values};
use crate::columns::Cursors;
use crate::model::{RowOrder, Scope, Var};
use crate::rows::Spans;

pub fn choose_topology(input: &mut PartialInput) -> Topology {
    use Topology::{Balanced, Path, Random, Star};
    match input.request.shape {
        Some(shape) => shape.topology,
        None => *input.rng.pick(&[Random, Random, Random, Path, Star, Balanced]),
    }
}

pub fn is_shuffled(input: &PartialInput, scope: Scope, rows: usize) -> bool {
    let own = &input.plan.scopes[scope];
    let is_wanted = match own.row_order {
        RowOrder::Shuffled => true,
        RowOrder::ShuffledIfLarge => input.request.shape.is_some(),
        RowOrder::Any | RowOrder::Kept => false,
    };
    is_wanted && rows > 1 && own.rows_can_move && input.request.has_random_values()
}

pub fn shuffle_rows(input: &mut PartialInput, scope: Scope, start: &Cursors, rows: usize) {
    let own = &input.model.contents[scope];
    if !own.children.is_empty() {
        let mut order: Vec<u32> = (0..rows as u32).collect();
        input.rng.shuffle(&mut order);
        return move_rows(input, scope, start, &order);
    }
    for row in 0..rows - 1 {
        let other = input.rng.int(row..=rows - 1);
        for &var in &own.stored {
            input.columns[var].swap(start[var] + row, start[var] + other);
        }
    }
}

/// Rearranges the rows from `start` on. `order` lists their old numbers in the new order.
pub fn move_rows(input: &mut PartialInput, scope: Scope, start: &Cursors, order: &[u32]) {
    for &var in &input.plan.scopes[scope].moved {
        let spans = Spans::new(input.model, scope, var, start).indexed(&input.columns, order.len());
        let moved = spans.gather(&input.columns[var], order);
        input.truncate(var, start[var]);
        input.columns[var].append(&moved, 0..moved.len());
    }
}

/// Gives each node of a binary tree its depth.
pub fn shape_tree(input: &mut PartialInput, depths: Var, nodes: usize) {
    if nodes == 0 {
        return;
    }
    let topology = choose_topology(input);
    let leans_left = match input.request.shape {
        Some(shape) => shape.values == Values::Highest,
        None => input.rng.chance(0.5),
    };
    for node in 0..nodes {
        let depth = match topology {
            Topology::Random => input.rng.int(0..=nodes),
            Topology::Path if leans_left => nodes - node,
            Topology::Path => node,
            Topology::Star => (2 * node).min(2 * (nodes - 1 - node) + 1),
            Topology::Balanced => (usize::BITS - (node + 1).trailing_zeros()) as usize,
        };
        input.columns[depths].push(depth as i128);
    }
}
