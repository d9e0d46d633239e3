//! What one relation says about one variable, when the others are known only as ranges.

use super::model::{Expr, Relation, Test, Var};
use super::range::Range;

impl Expr {
    pub fn range(&self, ranges: &[Range]) -> Range {
        match *self {
            Self::Number(number) => Range::point(number),
            Self::Var(var) => ranges[var],
            Self::Is(var, value) => Range {
                lo: i128::from(ranges[var] == Range::point(value)),
                hi: i128::from(ranges[var].contains(value)),
            },
            Self::Binary(operator, ref sides) => {
                sides[0].range(ranges).apply(operator, sides[1].range(ranges))
            }
        }
    }
}

impl Relation {
    /// Whether the current row is one that it is about.
    pub fn applies(&self, ranges: &[Range]) -> bool {
        self.rows.iter().all(|&(index, row)| ranges[index] == Range::point(row))
    }

    /// Exact when every range is a point.
    pub fn may_hold(&self, ranges: &[Range]) -> bool {
        let (left, right) = (self.sides[0].range(ranges), self.sides[1].range(ranges));
        match self.test {
            Test::Less => left.lo < right.hi,
            Test::AtMost => left.lo <= right.hi,
            Test::Equal => !left.meet(right).is_empty(),
            Test::Unequal => !(left.is_point() && left == right),
        }
    }

    pub fn must_hold(&self, ranges: &[Range]) -> bool {
        let (left, right) = (self.sides[0].range(ranges), self.sides[1].range(ranges));
        match self.test {
            Test::Less => left.hi < right.lo,
            Test::AtMost => left.hi <= right.lo,
            Test::Equal => left.is_point() && left == right,
            Test::Unequal => left.meet(right).is_empty(),
        }
    }

    /// The side that is this variable alone.
    pub fn side_of(&self, var: Var) -> Option<usize> {
        self.sides.iter().position(|side| matches!(side, Expr::Var(own) if *own == var))
    }

    /// The variable's range, without the ends at which the relation cannot hold.
    /// `ranges` is left as it was.
    pub fn narrowed(&self, var: Var, ranges: &mut [Range]) -> Range {
        let own = ranges[var];
        let Some(side) = self.side_of(var) else { return self.bisected(var, ranges) };
        let other = self.sides[1 - side].range(ranges);
        let gap = i128::from(self.test == Test::Less);
        match self.test {
            Test::Equal => own.meet(other),
            Test::Unequal if other == Range::point(own.lo) => Range { lo: own.lo + 1, ..own },
            Test::Unequal if other == Range::point(own.hi) => Range { hi: own.hi - 1, ..own },
            Test::Unequal => own,
            _ if side == 0 => Range { hi: own.hi.min(other.hi - gap), ..own },
            _ => Range { lo: own.lo.max(other.lo + gap), ..own },
        }
    }

    /// Works for any expression, such as `m * n <= 10^5`, with no algebra.
    fn bisected(&self, var: Var, ranges: &mut [Range]) -> Range {
        let own = ranges[var];
        let mut may_hold_in = |lo, hi| {
            ranges[var] = Range { lo, hi };
            self.may_hold(ranges)
        };
        let width = own.hi - own.lo;
        let lo = own.lo + least(width, |skipped| may_hold_in(own.lo, own.lo + skipped));
        let hi = own.hi - least(width, |skipped| may_hold_in(own.hi - skipped, own.hi));
        ranges[var] = own;
        Range { lo, hi }
    }
}

/// The least number up to `most` for which `holds`, which is false and then true.
pub fn least(most: i128, mut holds: impl FnMut(i128) -> bool) -> i128 {
    if holds(0) {
        return 0;
    }
    let (mut failing, mut holding) = (0, most);
    while holding - failing > 1 {
        let middle = failing + (holding - failing) / 2;
        if holds(middle) { holding = middle } else { failing = middle }
    }
    holding
}
