//! What is done to a finished run: the order of its rows, and the shape of a binary tree.

use super::builder::InputBuilder;
use super::shape::{Topology, Values};
use crate::columns::{Column, Cursors};
use crate::model::{Role, Scope, Var};
use crate::rows::Spans;
use crate::rules::RowOrder;

impl InputBuilder<'_> {
    pub(super) fn topology(&mut self) -> Topology {
        use Topology::{Balanced, Path, Random, Star};
        match self.request.shape {
            Some(shape) => shape.topology,
            None => *self.rng.pick(&[Random, Random, Random, Path, Star, Balanced]),
        }
    }

    pub(super) fn is_shuffled(&self, scope: Scope, rows: usize) -> bool {
        let own = &self.plan.scopes[scope];
        let is_wanted = match own.row_order {
            RowOrder::Shuffled => true,
            RowOrder::ShuffledIfLarge => self.request.shape.is_some(),
            RowOrder::Any | RowOrder::Kept => false,
        };
        is_wanted && rows > 1 && own.rows_can_move && self.request.has_random_values()
    }

    pub(super) fn shuffle_rows(&mut self, scope: Scope, start: &Cursors, rows: usize) {
        let own = &self.model.contents[scope];
        if !own.children.is_empty() {
            let mut order: Vec<u32> = (0..rows as u32).collect();
            self.rng.shuffle(&mut order);
            return self.move_rows(scope, start, &order);
        }
        for row in 0..rows - 1 {
            let other = self.rng.int(row..=rows - 1);
            for &var in &own.given {
                self.columns[var].swap(start[var] + row, start[var] + other);
            }
        }
    }

    /// Puts the rows from `start` on in this order.
    pub fn move_rows(&mut self, scope: Scope, start: &Cursors, order: &[u32]) {
        let model = self.model;
        // The inner variables go first, since their rows are found by the lengths around them.
        let mut variables = model.contents[scope].inner.clone();
        variables.retain(|&var| match model.role_of(var) {
            Role::Depth => model.scope_of(var) != scope,
            role => matches!(role, Role::Value | Role::Length),
        });
        variables.sort_by_key(|&var| std::cmp::Reverse(model.chain(model.scope_of(var)).count()));
        for var in variables {
            let spans = Spans::new(model, scope, var, start).indexed(&self.columns, order.len());
            let values = |&row: &u32| self.columns[var].values(spans.of_row(row as usize));
            let moved: Column = order.iter().flat_map(values).collect();
            self.columns[var].replace_from(start[var], &moved);
            self.recalling.word_ends[var].truncate(start[var]);
        }
    }

    pub(super) fn shape_tree(&mut self, depths: Var, nodes: usize) {
        if nodes == 0 {
            return;
        }
        let topology = self.topology();
        let leans_left = match self.request.shape {
            Some(shape) => shape.values == Values::Highest,
            None => self.rng.chance(0.5),
        };
        for node in 0..nodes {
            let depth = match topology {
                Topology::Random => self.rng.int(0..=nodes),
                Topology::Path if leans_left => nodes - node,
                Topology::Path => node,
                Topology::Star => (2 * node).min(2 * (nodes - 1 - node) + 1),
                Topology::Balanced => (usize::BITS - (node + 1).trailing_zeros()) as usize,
            };
            self.columns[depths].push(depth as i128);
        }
    }
}
