//! How a value is drawn from those that a variable can have. A lower draw gives a simpler value,
//! which is what lets an input shrink.

use xtask_runtime::Rng;

use super::shape::{Shape, Values};
use crate::model::{Kind, Variable};
use crate::range::Range;
use crate::real::{REAL_DECIMALS, REAL_ONE};

/// How far a value that is near a bound may be from it.
const MAX_DISTANCE: i128 = 9;

/// The values that a variable can have now, numbered from 0 in ascending order.
#[derive(Clone, Copy)]
pub struct Domain<'a> {
    choices: Option<&'a [i128]>,
    first: i128,
    step: i128,
    /// The number of the greatest value.
    pub last: i128,
}

impl<'a> Domain<'a> {
    pub fn up_to(last: i128) -> Self {
        Self { choices: None, first: 0, step: 1, last }
    }

    #[inline]
    pub fn new(variable: &'a Variable, range: Range) -> Self {
        let whole = Self { first: range.lo, ..Self::up_to(range.hi - range.lo) };
        if let Some(choices) = &variable.choices {
            let choices = choices.within(range);
            return Self { choices: Some(choices), last: choices.len() as i128 - 1, ..whole };
        }
        match variable.kind {
            Kind::Real { decimals } => whole.in_steps_of(10i128.pow(REAL_DECIMALS - decimals)),
            _ => whole,
        }
    }

    /// For a float, only the multiples of 0.5, if there are any.
    pub fn coarse(self, variable: &Variable) -> Self {
        if matches!(variable.kind, Kind::Real { .. }) {
            self.in_steps_of(REAL_ONE / 2)
        } else {
            self
        }
    }

    /// Only the multiples of `step`, if there are any.
    fn in_steps_of(self, step: i128) -> Self {
        let first = -(-self.first).div_euclid(step) * step;
        let last = (self.value(self.last) - first).div_euclid(step);
        if last >= 0 { Self { first, step, last, ..self } } else { self }
    }

    pub fn contains(self, value: i128) -> bool {
        match self.choices {
            Some(choices) => choices.binary_search(&value).is_ok(),
            None => {
                (self.first..=self.value(self.last)).contains(&value)
                    && (value - self.first) % self.step == 0
            }
        }
    }

    #[inline]
    pub fn value(self, number: i128) -> i128 {
        self.choices.map_or(self.first + number * self.step, |choices| choices[number as usize])
    }

    /// The number of the `rank`th simplest value: 0, 1, -1, 2, -2 and so on.
    fn by_simplicity(self, rank: i128) -> i128 {
        if self.choices.is_some() || self.first >= 0 {
            return rank;
        }
        let zero = (-self.first / self.step).min(self.last);
        let both_sides = zero.min(self.last - zero);
        match rank {
            _ if rank > 2 * both_sides && zero == both_sides => rank,
            _ if rank > 2 * both_sides => self.last - rank,
            _ if rank % 2 == 1 => zero + (rank + 1) / 2,
            _ => zero - rank / 2,
        }
    }
}

/// How one variable's values are spread in one small input. Narrow ranges give ties and
/// duplicates, which uniform draws over a wide range never do.
#[derive(Clone, Copy)]
pub enum Palette {
    /// The simplest values (0, 1, -1, 2 and so on), up to this rank.
    Simplest(i128),
    Highest(i128),
    Lowest(i128),
    /// The bounds and their neighbours, among simple values.
    Bounds,
    /// Values that the input already has or the file names, and their neighbours. If none of those
    /// fits, this acts as `Bounds`.
    Echoes,
    /// Three values from anywhere.
    Few([u64; 3]),
    /// Any number of digits is as likely as any other.
    Magnitudes,
    Uniform,
}

impl Palette {
    /// Draws a palette. The lowest draws give the simplest inputs.
    pub fn draw(rng: &mut Rng, size: usize) -> Self {
        let width = 2 + size as i128 / 4;
        match rng.int(0..=14) {
            0..=2 => Self::Simplest(width),
            3 => Self::Simplest(1),
            4 => Self::Simplest(2),
            5 | 6 => Self::Bounds,
            7 => Self::Highest(width / 3 + 1),
            8 => Self::Lowest(width / 3 + 1),
            9 => Self::Few([rng.int(0..=u64::MAX), rng.int(0..=u64::MAX), rng.int(0..=u64::MAX)]),
            10 => Self::Magnitudes,
            11 => Self::Uniform,
            _ => Self::Echoes,
        }
    }

    /// The number of a value in the domain.
    pub fn pick(self, rng: &mut Rng, domain: Domain) -> i128 {
        let last = domain.last;
        let mut up_to = |most: i128| rng.int(0..=most.min(last));
        match self {
            Self::Simplest(width) => domain.by_simplicity(up_to(width)),
            Self::Highest(width) => last - up_to(width),
            Self::Lowest(width) => up_to(width),
            Self::Bounds | Self::Echoes => match rng.int(0..=9) {
                rank @ 0..=3 => domain.by_simplicity(rank.min(last)),
                4 | 5 => 0,
                6 | 7 => last,
                8 => last.min(1),
                _ => (last - 1).max(0),
            },
            Self::Few(values) => domain.by_simplicity(i128::from(*rng.pick(&values)) % (last + 1)),
            Self::Magnitudes => {
                let bits = up_to(i128::from(i128::BITS - last.leading_zeros()));
                domain.by_simplicity(up_to((1 << bits) - 1))
            }
            Self::Uniform => domain.by_simplicity(up_to(last)),
        }
    }
}

/// Where in a list a value goes.
#[derive(Clone, Copy)]
pub struct Place {
    pub row: usize,
    pub rows: usize,
    /// The value's position in its row. Only whether the position is even matters.
    pub column: usize,
}

/// The number of the value that a large input has in this place.
#[inline]
pub fn by_shape(shape: Shape, rng: &mut Rng, domain: Domain, place: Place) -> i128 {
    let (last, steps) = (domain.last, place.rows as i128 - 1);
    // The flaw of an ordered list is that its first value has gone to the end.
    let at = if shape.flaw.is_some() { (place.row + 1) % place.rows } else { place.row } as i128;
    if shape.is_near_bounds {
        let is_low = shape.values == Values::Lowest
            || shape.values == Values::Alternating && rng.chance(0.5);
        let distance = rng.int(0..=MAX_DISTANCE.min(last / 4));
        return if is_low { distance } else { last - distance };
    }
    let climbed = || last / steps * at + last % steps * at / steps;
    match shape.values {
        Values::Random => Palette::Uniform.pick(rng, domain),
        Values::Lowest => 0,
        // A value that stands alone is in the middle of its range. Such a value may be a window's
        // width, and a window of half the list is the slowest case.
        Values::Ascending | Values::Descending if steps == 0 => last / 2,
        Values::Ascending => climbed(),
        Values::Descending => last - climbed(),
        Values::Alternating if steps > 0 && (place.row + place.column).is_multiple_of(2) => 0,
        Values::Consecutive if steps > 0 => at % (last + 1),
        Values::Highest | Values::Alternating | Values::Consecutive => last,
    }
}
