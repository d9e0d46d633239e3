//! Gives each row of a run its place in the shape's pattern.

use super::palette::Place;
use super::partial::{PartialInput, Row};
use super::shape::Values;
use crate::model::Scope;

/// The places of one run's rows.
pub struct Placing {
    first: Place,
    /// The number of the row that has the shape's flaw, or holds the row that has it.
    flawed: Option<usize>,
}

impl Placing {
    #[inline]
    pub fn apply(&self, row: &mut Row, number: usize) {
        row.number = number;
        row.place = Place { row: self.first.row + number, ..self.first };
        row.is_flawed = self.flawed == Some(number);
    }
}

/// The places for a run of `count` rows inside the row `outer`.
pub fn placing_of(input: &PartialInput, scope: Scope, count: usize, outer: &Row) -> Placing {
    let shape = input.request.shape;
    // A call's arguments take the call's place, except in the alternating shape. There the methods
    // alternate too, so each method would always get the same arguments.
    let is_call = input.plan.scopes[scope].is_branch
        && shape.is_none_or(|shape| shape.values != Values::Alternating);
    let place = if is_call { outer.place } else { Place { row: 0, rows: count, column: 0 } };
    let flawed = match shape {
        Some(shape) if outer.is_flawed => shape.flawed_row(count),
        _ => None,
    };
    Placing { first: place, flawed }
}
