//! Comparisons, and what one says about a variable when the others are known only as ranges.

use super::ids::{Scope, Table, Var};
use crate::range::{Operator, Range, first_where};

/// What each variable can still be.
pub type Ranges = Table<Var, Range>;

#[derive(Clone, PartialEq)]
pub enum Expr {
    Number(i128),
    Var(Var),
    /// 1 if the variable has this value, and else 0.
    Is(Var, i128),
    Binary(Operator, Box<[Expr; 2]>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Test {
    Less,
    AtMost,
    Equal,
    Unequal,
}

#[derive(Clone, PartialEq)]
pub struct Condition {
    pub sides: [Expr; 2],
    pub test: Test,
}

#[derive(Clone)]
pub struct Relation {
    /// The line that the relation comes from, or 0.
    pub line: usize,
    pub claim: Condition,
    /// The claim holds in each row of this scope that meets `when`.
    pub scope: Scope,
    /// The conditions that a row must meet for the claim to apply.
    pub when: Vec<Condition>,
    /// The variables of `claim` and `when`.
    pub variables: Vec<Var>,
}

impl Expr {
    pub fn with(self, operator: Operator, other: Self) -> Self {
        Self::Binary(operator, Box::new([self, other]))
    }

    pub fn minus(self, other: Self) -> Self {
        self.with(Operator::Subtract, other)
    }

    pub fn times(self, other: Self) -> Self {
        self.with(Operator::Multiply, other)
    }

    pub fn plus(self, number: i128) -> Self {
        self.with(Operator::Add, Self::Number(number))
    }

    pub fn halved(self) -> Self {
        self.with(Operator::Divide, Self::Number(2))
    }

    pub fn sum(terms: impl IntoIterator<Item = Self>) -> Self {
        let sum = terms.into_iter().reduce(|sum, next| sum.with(Operator::Add, next));
        sum.unwrap_or(Self::Number(0))
    }

    /// The variables from left to right, with any repeats.
    pub fn variables(&self) -> Vec<Var> {
        let mut variables = Vec::new();
        self.add_variables(&mut variables);
        variables
    }

    fn add_variables(&self, variables: &mut Vec<Var>) {
        match self {
            Self::Number(_) => {}
            Self::Var(var) | Self::Is(var, _) => variables.push(*var),
            Self::Binary(_, sides) => {
                sides[0].add_variables(variables);
                sides[1].add_variables(variables);
            }
        }
    }

    /// A range that holds every value of the expression. Most expressions are one variable or one
    /// number, so those cases are inlined.
    #[inline]
    pub fn range(&self, ranges: &Ranges) -> Range {
        match *self {
            Self::Number(number) => Range::point(number),
            Self::Var(var) => ranges[var],
            Self::Is(var, value) => Range {
                lo: i128::from(ranges[var] == Range::point(value)),
                hi: i128::from(ranges[var].contains(value)),
            },
            Self::Binary(operator, ref sides) => Self::range_of_operation(operator, sides, ranges),
        }
    }

    #[inline(never)]
    fn range_of_operation(operator: Operator, sides: &[Self; 2], ranges: &Ranges) -> Range {
        sides[0].range(ranges).apply(operator, sides[1].range(ranges))
    }
}

impl Relation {
    /// Whether the relation is about the row whose values are in `ranges`.
    #[inline]
    pub fn applies(&self, ranges: &Ranges) -> bool {
        self.when.iter().all(|condition| condition.must_hold(ranges))
    }

    /// Whether the relation may be about some row within these ranges.
    pub fn may_apply(&self, ranges: &Ranges) -> bool {
        self.when.iter().all(|condition| condition.may_hold(ranges))
    }

    pub fn is_broken(&self, ranges: &Ranges) -> bool {
        self.applies(ranges) && !self.claim.may_hold(ranges)
    }
}

impl Condition {
    pub fn new(left: Expr, test: Test, right: Expr) -> Self {
        Self { sides: [left, right], test }
    }

    pub fn variables(&self) -> Vec<Var> {
        let mut variables = self.sides[0].variables();
        self.sides[1].add_variables(&mut variables);
        variables
    }

    /// False only if no values in the ranges satisfy the condition. The answer is exact when every
    /// range is a point.
    #[inline]
    pub fn may_hold(&self, ranges: &Ranges) -> bool {
        let (left, right) = (self.sides[0].range(ranges), self.sides[1].range(ranges));
        match self.test {
            Test::Less => left.lo < right.hi,
            Test::AtMost => left.lo <= right.hi,
            Test::Equal => !left.intersect(right).is_empty(),
            Test::Unequal => !(left.is_point() && left == right),
        }
    }

    pub fn must_hold(&self, ranges: &Ranges) -> bool {
        let (left, right) = (self.sides[0].range(ranges), self.sides[1].range(ranges));
        match self.test {
            Test::Less => left.hi < right.lo,
            Test::AtMost => left.hi <= right.lo,
            Test::Equal => left.is_point() && left == right,
            Test::Unequal => left.intersect(right).is_empty(),
        }
    }

    /// Which side, 0 or 1, consists of this variable alone.
    #[inline]
    pub fn side_of(&self, var: Var) -> Option<usize> {
        match self.sides {
            [Expr::Var(own), _] if own == var => Some(0),
            [_, Expr::Var(own)] if own == var => Some(1),
            _ => None,
        }
    }

    /// The variable's range, without the ends at which the condition cannot hold.
    /// `ranges` is left as it was.
    pub fn narrowed(&self, var: Var, ranges: &mut Ranges) -> Range {
        let own = ranges[var];
        let Some(side) = self.side_of(var) else { return self.bisected(var, ranges) };
        let other = self.sides[1 - side].range(ranges);
        let gap = i128::from(self.test == Test::Less);
        match self.test {
            Test::Equal => own.intersect(other),
            Test::Unequal if other == Range::point(own.lo) => Range { lo: own.lo + 1, ..own },
            Test::Unequal if other == Range::point(own.hi) => Range { hi: own.hi - 1, ..own },
            Test::Unequal => own,
            _ if side == 0 => Range { hi: own.hi.min(other.hi - gap), ..own },
            _ => Range { lo: own.lo.max(other.lo + gap), ..own },
        }
    }

    /// Narrows by binary search, which needs no algebra and so works for any expression.
    fn bisected(&self, var: Var, ranges: &mut Ranges) -> Range {
        let own = ranges[var];
        let mut may_hold_in = |lo, hi| {
            ranges[var] = Range { lo, hi };
            self.may_hold(ranges)
        };
        let width = own.hi - own.lo;
        let lo = own.lo + first_where(width, |skipped| may_hold_in(own.lo, own.lo + skipped));
        let hi = own.hi - first_where(width, |skipped| may_hold_in(own.hi - skipped, own.hi));
        ranges[var] = own;
        Range { lo, hi }
    }
}
