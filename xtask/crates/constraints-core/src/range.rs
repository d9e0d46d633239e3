//! Ranges of integers. Arithmetic on two ranges gives a range that holds every possible result.

/// The largest number that a file may hold. A range that goes beyond it counts as unbounded.
pub const HUGE: i128 = 10i128.pow(30);

/// Results are clamped to this size, so that adding two of them cannot overflow.
const INFINITY: i128 = 10i128.pow(37);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub lo: i128,
    pub hi: i128,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

impl Range {
    pub const ALL: Self = Self { lo: -INFINITY, hi: INFINITY };
    pub const NATURAL: Self = Self { lo: 0, hi: INFINITY };
    pub const EMPTY: Self = Self { lo: 1, hi: 0 };

    pub fn new(lo: i128, hi: i128) -> Self {
        Self { lo: lo.clamp(-INFINITY, INFINITY), hi: hi.clamp(-INFINITY, INFINITY) }
    }

    #[inline]
    pub fn point(value: i128) -> Self {
        Self { lo: value, hi: value }
    }

    #[inline]
    pub fn is_point(self) -> bool {
        self.lo == self.hi
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.lo > self.hi
    }

    #[inline]
    pub fn contains(self, value: i128) -> bool {
        self.lo <= value && value <= self.hi
    }

    #[inline]
    pub fn intersect(self, other: Self) -> Self {
        Self { lo: self.lo.max(other.lo), hi: self.hi.min(other.hi) }
    }

    /// A range that holds every result of `a operator b`, for `a` in `self` and `b` in `other`.
    pub fn apply(self, operator: Operator, other: Self) -> Self {
        match operator {
            Operator::Add => Self::new(self.lo + other.lo, self.hi + other.hi),
            Operator::Subtract => Self::new(self.lo - other.hi, self.hi - other.lo),
            Operator::Multiply => self.corners(other, i128::saturating_mul),
            Operator::Divide if other.contains(0) => Self::ALL,
            Operator::Divide => self.corners(other, divide_down),
            Operator::Remainder => self.remainder(other),
            Operator::Power => self.power(other),
            Operator::Min => Self::new(self.lo.min(other.lo), self.hi.min(other.hi)),
            Operator::Max => Self::new(self.lo.max(other.lo), self.hi.max(other.hi)),
        }
    }

    /// Applies an operation whose least and greatest results come from the ends of the two ranges.
    fn corners(self, other: Self, operation: fn(i128, i128) -> i128) -> Self {
        let (a, b) = (operation(self.lo, other.lo), operation(self.lo, other.hi));
        let (c, d) = (operation(self.hi, other.lo), operation(self.hi, other.hi));
        Self::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }

    fn remainder(self, modulus: Self) -> Self {
        if modulus.lo <= 0 {
            return Self::ALL;
        }
        let m = modulus.lo;
        if modulus.is_point() && self.lo.div_euclid(m) == self.hi.div_euclid(m) {
            return Self::new(self.lo.rem_euclid(m), self.hi.rem_euclid(m));
        }
        Self::new(0, modulus.hi - 1)
    }

    fn power(self, exponent: Self) -> Self {
        if self.lo >= 0 || self.is_point() && exponent.is_point() {
            return self.corners(exponent, raise);
        }
        let most = raise(self.lo.abs().max(self.hi.abs()), exponent.hi).max(1);
        let is_even = exponent.is_point() && exponent.lo % 2 == 0;
        Self::new(if is_even { 0 } else { -most }, most)
    }
}

fn divide_down(a: i128, b: i128) -> i128 {
    if b < 0 { (-a).div_euclid(-b) } else { a.div_euclid(b) }
}

/// A negative exponent gives a fraction, which rounds down as a division does.
fn raise(base: i128, exponent: i128) -> i128 {
    match exponent {
        ..0 => i128::from(base == 1),
        // An exponent over 200 saturates too, so only its parity matters.
        0..=200 => base.saturating_pow(exponent as u32),
        _ => base.saturating_pow(200 + (exponent % 2) as u32),
    }
}

/// The first number in `0..=most` for which `holds` is true, or `most` if there is none. `holds`
/// must stay true for all greater numbers.
pub fn first_where(most: i128, mut holds: impl FnMut(i128) -> bool) -> i128 {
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
