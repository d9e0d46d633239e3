//! Which shapes of large inputs suit a file.

use xtask_constraints_core::generate::{Balance, Dag, Plan, Queue, Scalars, Shape, Values};
use xtask_constraints_core::range::Range;

use crate::model::{Model, TOP};

/// The properties of a file that decide which shapes suit it.
struct Features {
    has_lists: bool,
    /// The most scalars that one scope has. A *scalar* is a number beside the lists, not in one.
    scalars: usize,
    /// How many scalars are neither a graph's node nor its number of nodes.
    other_scalars: usize,
    /// [`Balance`] or [`Topology`] makes a difference.
    has_structure: bool,
    has_edges: bool,
    edges_may_repeat: bool,
    has_calls: bool,
}

/// The positions in [`Shape::ALL`] of the shapes that give the file something new.
pub fn useful_shapes(plan: &Plan, model: &Model, max_bytes: u128) -> Vec<u64> {
    let (features, mut numbers) = (features(plan, model, max_bytes), Vec::new());
    for (number, shape) in (0..).zip(Shape::ALL) {
        if is_useful(shape, &features) {
            numbers.push(number);
        }
    }
    numbers
}

/// Whether the shape gives such a file an input that no other shape gives.
fn is_useful(shape: Shape, file: &Features) -> bool {
    match shape {
        Shape { fills: true, .. } => file.has_calls,
        Shape { flaw: Some(_), .. } => file.has_lists,
        Shape { dag: Some(Dag::Repeated), .. } => file.edges_may_repeat,
        Shape { dag: Some(_), .. } => file.has_edges,
        Shape { scalars: Some(Scalars::Apart { stride, .. }), values: Values::Random, .. } => {
            file.scalars > 2 * (stride - 1)
        }
        Shape { scalars: Some(_), .. } => file.has_lists && file.other_scalars > 0,
        // With no list, an input is a few numbers, so a second random input is useful too.
        Shape { balance: Balance::Even | Balance::FirstTakesMost, values, .. } => {
            file.has_structure || !file.has_lists && values == Values::Random
        }
        Shape {
            values: Values::Descending | Values::Alternating | Values::Consecutive, ..
        } => file.has_lists,
        _ => true,
    }
}

fn features(plan: &Plan, model: &Model, max_bytes: u128) -> Features {
    let edges = || plan.scopes.values().filter_map(|scope| scope.edges.as_ref());
    let scalars = || plan.variables.values().filter(|own| own.scalar_rank.is_some());
    let has_edges = edges().next().is_some();
    let has_trees = plan.scopes.values().any(|scope| scope.depth.is_some());
    let shares_a_limit = plan.most_bytes > max_bytes || !model.totals.is_empty();
    Features {
        has_lists: !model.contents[TOP].children.is_empty(),
        scalars: scalars().filter_map(|own| own.scalar_rank).max().map_or(0, |rank| rank + 1),
        other_scalars: scalars().filter(|own| own.vertex.is_none() && !own.counts_nodes).count(),
        has_structure: has_edges || has_trees || shares_a_limit || do_sizes_compete(plan, model),
        has_edges,
        edges_may_repeat: edges().any(|edges| edges.may_repeat),
        has_calls: !model.branches.is_empty(),
    }
}

/// Whether the sizes cannot all be at their greatest at once.
fn do_sizes_compete(plan: &Plan, model: &Model) -> bool {
    let (mut ranges, mut queue) = (plan.ranges.clone(), Queue::new());
    let mut sizes = model.variables.ids();
    sizes.any(|var| {
        let greatest = (var, Range::point(plan.ranges[var].hi));
        plan.variables[var].is_size
            && !model.is_branch(var)
            && plan.solver.restrict(model, &mut ranges, &mut queue, greatest).is_err()
    })
}
