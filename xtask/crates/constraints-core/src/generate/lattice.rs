//! A *lattice* gives large numbers that are almost in proportion: each is a small multiple of one
//! large unit, plus a little. Their slopes and ratios are equal, or differ by less than a float can
//! show.

use xtask_runtime::Rng;

use super::palette::Domain;

/// A variable with fewer values than this uses its palette, never the lattice.
pub const MIN_LATTICE_VALUES: i128 = 5000;

/// The share of small inputs whose numbers are on a lattice.
const SHARE: f64 = 1.0 / 12.0;

const MAX_NOISE: i128 = 2;

/// The unit leaves this much room at the top of a range, for what is added to its multiples.
const HEADROOM: i128 = 32;

#[derive(Clone, Copy)]
pub struct Lattice {
    /// The greatest multiple of the unit. This number also limits the lists' lengths, so that
    /// rising points do not wrap around.
    pub steps: i128,
    /// How far the unit is below the greatest that fits. This varies its digits, on which rounding
    /// depends.
    slack: i128,
    multiples: Multiples,
}

#[derive(Clone, Copy)]
enum Multiples {
    /// Each row has the next multiple, so that points are nearly on a line.
    Rising,
    /// As `Rising`, and each step is like `(d, d + 1)` for a `d` near the unit. Two such slopes are
    /// as close as two different slopes can be.
    Closest,
    /// Every value has the greatest multiple, so that ratios are nearly 1.
    Greatest,
    Random,
}

impl Lattice {
    /// Draws a lattice for a few inputs, and `None` for most.
    pub fn draw(rng: &mut Rng) -> Option<Self> {
        use Multiples::{Closest, Greatest, Random, Rising};
        if !rng.chance(SHARE) {
            return None;
        }
        let (steps, slack) = (rng.int(2..=4), rng.int(0..=MIN_LATTICE_VALUES / 10));
        Some(Self { steps, slack, multiples: *rng.pick(&[Rising, Closest, Greatest, Random]) })
    }

    /// The value for one coordinate of one point. `whole` holds the values that the variable can
    /// have in any input.
    pub fn value(self, rng: &mut Rng, whole: Domain, point: usize, axis: usize) -> i128 {
        let step = point as i128 % (self.steps + 1);
        let noise = rng.int(0..=MAX_NOISE);
        let (multiple, offset) = match self.multiples {
            Multiples::Rising => (step, noise),
            Multiples::Closest => (step, step * (step + axis as i128 % 2)),
            Multiples::Greatest => (self.steps, noise),
            Multiples::Random => (rng.int(0..=self.steps), noise),
        };
        let unit = (whole.last - HEADROOM) / self.steps - self.slack;
        whole.value(multiple * unit + offset)
    }
}
