//! What kind of input is wanted, and why one may not be made.

use std::ops::RangeInclusive;

use super::shape::{Shape, Values};
use super::solver::Stuck;
use crate::model::Var;

/// Sizes up to this give small inputs, as they do for a `generator.rs`.
pub const MAX_SMALL_SIZE: usize = 100;

/// These sizes give inputs with a shape, whose lists have 3 to 2,048 items.
pub const MIDDLE_SIZES: RangeInclusive<usize> = 107..=144;

/// The size of the largest inputs. A size between the small ones and this keeps the shape and
/// shortens the lists, which is how a large failure shrinks.
pub const LARGEST_SIZE: usize = 200;

pub const MAX_BYTES: u128 = 256 << 20;

/// An input that must be scaled down is scaled to this size, which is quick to run.
pub const SCALED_BYTES: u128 = 16 << 20;

/// After this many failed attempts, a large input gets random values in place of its shape's.
const ATTEMPTS_IN_SHAPE: u32 = 2;

/// After this many, each failed attempt halves the lengths of a large input.
const ATTEMPTS_AT_FULL_LENGTH: u32 = 5;

/// A small input is cheap, so it gets this many attempts before each halving.
const SMALL_ATTEMPTS: u32 = 12;

/// After this many attempts the lists grow, since the lines may need more rows than the ranges
/// show.
const ATTEMPTS_BEFORE_GROWTH: u32 = 36;

#[derive(Clone, Copy)]
pub struct Request {
    pub size: usize,
    /// `None` for a small input.
    pub shape: Option<Shape>,
    /// How many times the lengths are halved, after failed attempts.
    pub halvings: u32,
    /// How much is added to each length, when halving has not helped.
    pub growth: u32,
    pub max_bytes: u128,
    /// Whether the bounds allow an input that is over `max_bytes`.
    pub may_outgrow: bool,
    pub is_scaled_down: bool,
}

impl Request {
    pub fn new(size: usize, shape: Option<Shape>, max_bytes: u128, most_bytes: u128) -> Self {
        let may_outgrow = most_bytes > max_bytes;
        Self { size, shape, halvings: 0, growth: 0, max_bytes, may_outgrow, is_scaled_down: false }
    }

    /// Asks for an easier input, given how many attempts have failed.
    pub fn ease(&mut self, attempts: u32) {
        self.growth = attempts.saturating_sub(ATTEMPTS_BEFORE_GROWTH).div_ceil(2);
        let Some(shape) = &mut self.shape else {
            self.halvings = attempts / SMALL_ATTEMPTS;
            return;
        };
        // A shape may clash with a line, as "all values lowest" does with `a + b >= 10`.
        if attempts >= ATTEMPTS_IN_SHAPE {
            *shape = shape.at_random();
        }
        self.halvings = self.halvings.max(attempts.saturating_sub(ATTEMPTS_AT_FULL_LENGTH));
    }

    /// Asks for much shorter lists. Returns false if they cannot be any shorter.
    pub fn cut_lengths(&mut self) -> bool {
        self.is_scaled_down = true;
        self.halvings = (4 * self.halvings).max(4);
        self.halvings < i128::BITS
    }

    /// The bytes that the input may take.
    pub fn room(self) -> u128 {
        if self.is_scaled_down { self.max_bytes.min(SCALED_BYTES) } else { self.max_bytes }
    }

    /// The most that a length may be in a large input. The cap doubles with every fourth size.
    pub fn cap(self) -> i128 {
        match self.size {
            LARGEST_SIZE.. => i128::MAX,
            size => ((size - MAX_SMALL_SIZE) as f64 / 4.0).exp2() as i128,
        }
    }

    /// How far a length may be above its least in a small input. The cap grows slowly at first,
    /// because a reference may take exponential time.
    pub fn small_cap(self, is_nested: bool) -> i128 {
        let cap = 1 + self.size / 8 + self.size * self.size / 270;
        (if is_nested { cap.min(1 + (2 * cap).isqrt()) } else { cap }) as i128
    }

    pub fn has_random_values(self) -> bool {
        self.shape.is_none_or(|shape| shape.values == Values::Random)
    }

    pub fn is_graph_shape(self) -> bool {
        self.shape.is_some_and(|shape| shape.dag.is_some())
    }
}

/// Why a request gave no input.
pub enum Failure {
    Stuck(Stuck),
    /// The input would be too large, and a smaller one is allowed.
    NeedsScaling,
    /// Even the least value of this size is too large.
    TooLarge(Var),
}

impl From<Stuck> for Failure {
    fn from(stuck: Stuck) -> Self {
        Self::Stuck(stuck)
    }
}
