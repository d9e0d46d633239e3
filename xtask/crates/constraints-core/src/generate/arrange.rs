//! What is done to a finished run: the order of its rows, and the shape of a binary tree.

use super::partial::PartialInput;
use super::shape::{Topology, Values};
use crate::columns::{Column, Cursors};
use crate::model::{Role, RowOrder, Scope, Var};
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
        for &var in &own.given {
            input.columns[var].swap(start[var] + row, start[var] + other);
        }
    }
}

/// Rearranges the rows from `start` on. `order` lists their old numbers in the new order.
pub fn move_rows(input: &mut PartialInput, scope: Scope, start: &Cursors, order: &[u32]) {
    let model = input.model;
    // The inner variables go first, since their rows are found by the lengths around them.
    let mut variables = model.contents[scope].inner.clone();
    variables.retain(|&var| match model.role_of(var) {
        Role::Depth => model.scope_of(var) != scope,
        role => matches!(role, Role::Value | Role::Length),
    });
    variables.sort_by_key(|&var| std::cmp::Reverse(model.chain(model.scope_of(var)).count()));
    for var in variables {
        let spans = Spans::new(model, scope, var, start).indexed(&input.columns, order.len());
        let values = |&row: &u32| input.columns[var].values(spans.of_row(row as usize));
        let moved: Column = order.iter().flat_map(values).collect();
        input.columns[var].replace_from(start[var], &moved);
        input.recalling.word_ends[var].truncate(start[var]);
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
