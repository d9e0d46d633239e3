//! Which value to try. Each takes one draw, and a lower draw gives a simpler value.

use xtask_runtime::Rng;

use super::shape::Values;
use super::solver::within;
use crate::model::{Kind, REAL_DECIMALS, REAL_ONE, Variable};
use crate::range::Range;

/// The values that a variable can have now, numbered from 0 in ascending order.
#[derive(Clone, Copy)]
pub struct Domain<'a> {
    choices: Option<&'a [i128]>,
    first: i128,
    step: i128,
    pub last: i128,
}

impl<'a> Domain<'a> {
    /// With `is_coarse`, a float keeps to halves if it can.
    pub fn new(variable: &'a Variable, range: Range, is_coarse: bool) -> Self {
        let whole = Self { choices: None, first: range.lo, step: 1, last: range.hi - range.lo };
        if let Some((choices, _)) = &variable.choices {
            let choices = within(choices, range);
            return Self { choices: Some(choices), last: choices.len() as i128 - 1, ..whole };
        }
        let Kind::Real { decimals } = variable.kind else { return whole };
        let stepped = |step: i128| {
            let first = -(-range.lo).div_euclid(step) * step;
            Self { first, step, last: (range.hi - first).div_euclid(step), ..whole }
        };
        let steps = [REAL_ONE / 2, 10i128.pow(REAL_DECIMALS - decimals)];
        steps[usize::from(!is_coarse)..]
            .iter()
            .map(|&it| stepped(it))
            .find(|it| it.last >= 0)
            .unwrap_or(whole)
    }

    pub fn value(self, number: i128) -> i128 {
        self.choices.map_or(self.first + number * self.step, |choices| choices[number as usize])
    }

    /// The number of the `rank`th simplest value: 0, 1, -1, 2, -2 and so on, as far as there are such.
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
    /// The simplest values, up to this rank.
    Simplest(i128),
    Highest(i128),
    Lowest(i128),
    /// The bounds and their neighbours, among simple values.
    Edges,
    /// Three values from anywhere.
    Few([u64; 3]),
    /// Any number of digits is as likely as any other.
    Magnitudes,
    Uniform,
}

impl Palette {
    pub fn draw(rng: &mut Rng, size: usize) -> Self {
        let width = 2 + size as i128 / 4;
        match rng.int(0..=11) {
            0..=2 => Self::Simplest(width),
            3 => Self::Simplest(1),
            4 => Self::Simplest(2),
            5 | 6 => Self::Edges,
            7 => Self::Highest(width / 3 + 1),
            8 => Self::Lowest(width / 3 + 1),
            9 => Self::Few([(); 3].map(|()| rng.int(0..=u64::MAX))),
            10 => Self::Magnitudes,
            _ => Self::Uniform,
        }
    }

    pub fn pick(self, rng: &mut Rng, domain: Domain) -> i128 {
        let last = domain.last;
        let mut up_to = |most: i128| rng.int(0..=most.min(last));
        match self {
            Self::Simplest(width) => domain.by_simplicity(up_to(width)),
            Self::Highest(width) => last - up_to(width),
            Self::Lowest(width) => up_to(width),
            Self::Edges => match rng.int(0..=9) {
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

/// For a largest input: the value of row `row` of `rows`, in the `column`th variable.
pub fn by_shape(
    values: Values,
    rng: &mut Rng,
    domain: Domain,
    [row, rows, column]: [usize; 3],
) -> i128 {
    let (last, at, steps) = (domain.last, row as i128, rows as i128 - 1);
    let climbed = || last / steps * at + last % steps * at / steps;
    match values {
        Values::Random => Palette::Uniform.pick(rng, domain),
        Values::Lowest => 0,
        // A window of half the list is the costliest.
        Values::Ascending if steps == 0 => last / 2,
        Values::Ascending => climbed(),
        Values::Descending if steps > 0 => last - climbed(),
        Values::Alternating if steps > 0 && (row + column) % 2 == 0 => 0,
        Values::Highest | Values::Descending | Values::Alternating => last,
    }
}
