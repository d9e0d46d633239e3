//! Large numbers that are almost in proportion: each is a small multiple of one large unit, plus
//! a little. Their slopes and ratios are equal, or differ by less than a float can show.

use xtask_runtime::Rng;

use super::builder::{InputBuilder, Row};
use super::pick::Domain;
use crate::model::{Id, TOP, Var};

/// A variable with fewer values than this keeps to its palette.
pub const LEAST_VALUES: i128 = 5000;

/// The share of small inputs whose numbers are on a lattice.
const SHARE: f64 = 1.0 / 12.0;

const MAX_NOISE: i128 = 2;

/// The unit leaves this much room at the top of a range, for what is added to its multiples.
const HEADROOM: i128 = 32;

#[derive(Clone, Copy)]
pub struct Lattice {
    /// The greatest multiple. It also caps the lists, so that a line does not start over.
    pub steps: i128,
    /// How much the unit is below the greatest that fits, since rounding depends on its digits.
    slack: i128,
    multiples: Multiples,
}

#[derive(Clone, Copy)]
enum Multiples {
    /// Each row has the next one, so that points are nearly on a line.
    Rising,
    /// The same, and each step is as `(d, d + 1)` for a `d` near the unit. Two such slopes are as
    /// close as two different ones can be.
    Closest,
    /// All have the greatest, so that ratios are nearly 1.
    Greatest,
    Random,
}

impl Lattice {
    /// `None` for most inputs.
    pub fn draw(rng: &mut Rng) -> Option<Self> {
        use Multiples::{Closest, Greatest, Random, Rising};
        if !rng.chance(SHARE) {
            return None;
        }
        let (steps, slack) = (rng.int(2..=4), rng.int(0..=LEAST_VALUES / 10));
        Some(Self { steps, slack, multiples: *rng.pick(&[Rising, Closest, Greatest, Random]) })
    }
}

impl InputBuilder<'_> {
    pub(super) fn on_lattice(&mut self, lattice: Lattice, var: Var, row: &Row) -> i128 {
        let (point, axis) = self.point_and_axis(var, row);
        let step = point as i128 % (lattice.steps + 1);
        let noise = self.rng.int(0..=MAX_NOISE);
        let (multiple, offset) = match lattice.multiples {
            Multiples::Rising => (step, noise),
            Multiples::Closest => (step, step * (step + axis as i128 % 2)),
            Multiples::Greatest => (lattice.steps, noise),
            Multiples::Random => (self.rng.int(0..=lattice.steps), noise),
        };
        let whole = Domain::new(&self.model.variables[var], self.plan.ranges[var]);
        let unit = (whole.last - HEADROOM) / lattice.steps - lattice.slack;
        whole.value(multiple * unit + offset)
    }

    /// Which point a value belongs to, and which of its coordinates it is. Scalars come in pairs,
    /// as in `x1 y1 x2 y2`, and an inner list of a fixed length is one point.
    fn point_and_axis(&self, var: Var, row: &Row) -> (usize, usize) {
        let (scope, position) = (self.model.scope_of(var), self.columns[var].len());
        if let Some(rank) = self.plan.traits[var].scalar_rank {
            return (rank / 2, rank);
        }
        let is_inner = self.model.parent(scope) != TOP;
        if is_inner && self.plan.ranges[self.model.length(scope)].is_point() {
            return (position / row.count, row.number);
        }
        (position, var.index())
    }
}
