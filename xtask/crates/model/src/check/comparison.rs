//! The settings of a comparison, and what the comparisons of text and of values share.

use std::cmp::Ordering;

use crate::cause::{Difference, Mismatch, Piece};
use crate::checker::Checker;
use crate::site::Style;

/// How much of an answer a mismatch quotes.
pub const PIECE_WIDTH: usize = 60;

#[derive(Clone, Copy)]
pub struct Comparison {
    pub checker: Checker,
    pub tolerance: f64,
    pub style: Style,
    /// Whether the answer holds trees, whose level order may end in any number of `null`s.
    pub has_trees: bool,
    /// Whether the answer holds floats, which an expected output may write as integers.
    pub has_floats: bool,
    pub ignore_case: bool,
}

impl Comparison {
    pub fn new(style: Style, checker: Checker, tolerance: f64) -> Self {
        Self { checker, tolerance, style, has_trees: false, has_floats: false, ignore_case: false }
    }

    /// Whether answers are parsed as values, and not compared as text.
    pub fn is_by_value(&self) -> bool {
        match self.checker {
            Checker::Lines | Checker::JoinedLines | Checker::Tokens => false,
            Checker::Values => true,
            _ => self.style == Style::Function,
        }
    }
}

/// Within `tolerance`, absolute or relative. Nothing is close to `nan` or `inf`.
pub fn is_close(expected: f64, actual: f64, tolerance: f64) -> bool {
    // Decimal text is rounded when it is parsed. An error of exactly the tolerance must still pass.
    let allowed = tolerance * expected.abs().max(1.0) * (1.0 + 1e-9);
    expected.is_finite() && actual.is_finite() && (expected - actual).abs() <= allowed
}

/// Pairs off the equal items of two sorted lists, and gives the indices of the rest: first the
/// missing items, and then the unexpected. `order` compares an expected item with an actual one.
pub fn leftovers(
    expected_count: usize,
    actual_count: usize,
    order: &dyn Fn(usize, usize) -> Ordering,
) -> (Vec<usize>, Vec<usize>) {
    let (mut missing, mut unexpected) = (Vec::new(), Vec::new());
    let mut got = 0;
    for wanted in 0..expected_count {
        while got < actual_count && order(wanted, got).is_gt() {
            unexpected.push(got);
            got += 1;
        }
        if got < actual_count && order(wanted, got).is_eq() {
            got += 1;
        } else {
            missing.push(wanted);
        }
    }
    unexpected.extend(got..actual_count);
    (missing, unexpected)
}

pub fn none_left(missing: Option<Piece>, unexpected: Option<Piece>) -> Result<(), Mismatch> {
    if missing.is_none() && unexpected.is_none() {
        return Ok(());
    }
    Err(Difference::Leftovers { missing, unexpected }.into())
}
