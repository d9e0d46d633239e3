//! An input as numbers: one column for each variable.

use crate::model::{Table, Var};
use crate::range::Range;

pub type Columns = Table<Var, Column>;

/// A position in each column.
pub type Cursors = Table<Var, usize>;

/// A stretch of one column.
pub type Span = std::ops::Range<usize>;

/// One variable's values, in the narrowest type that holds them all. So a column takes about as
/// much memory as its text.
#[derive(Clone)]
pub enum Column {
    I8(Vec<i8>),
    I32(Vec<i32>),
    I64(Vec<i64>),
    I128(Vec<i128>),
}

macro_rules! with_values {
    ($column:expr, $values:ident => $body:expr) => {
        match $column {
            Column::I8($values) => $body,
            Column::I32($values) => $body,
            Column::I64($values) => $body,
            Column::I128($values) => $body,
        }
    };
}

impl Column {
    #[inline]
    pub fn len(&self) -> usize {
        with_values!(self, values => values.len())
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn get(&self, at: usize) -> i128 {
        with_values!(self, values => values[at] as _)
    }

    pub fn last(&self) -> i128 {
        self.get(self.len() - 1)
    }

    #[inline]
    pub fn values(&self, span: Span) -> impl Iterator<Item = i128> {
        span.map(|at| self.get(at))
    }

    /// The range from the span's least value to its greatest. An empty span gives an empty range.
    pub fn bounds(&self, span: Span) -> Range {
        with_values!(self, values => {
            let values = &values[span];
            match (values.iter().copied().min(), values.iter().copied().max()) {
                (Some(lo), Some(hi)) => Range { lo: lo as _, hi: hi as _ },
                _ => Range::EMPTY,
            }
        })
    }

    #[inline]
    pub fn push(&mut self, value: i128) {
        while !self.can_hold(value) {
            self.widen();
        }
        with_values!(self, values => values.push(value as _));
    }

    pub fn set(&mut self, at: usize, value: i128) {
        while !self.can_hold(value) {
            self.widen();
        }
        with_values!(self, values => values[at] = value as _);
    }

    pub fn truncate(&mut self, length: usize) {
        with_values!(self, values => values.truncate(length));
    }

    pub fn swap(&mut self, a: usize, b: usize) {
        with_values!(self, values => values.swap(a, b));
    }

    pub fn sort(&mut self, span: Span) {
        with_values!(self, values => values[span].sort_unstable());
    }

    pub fn reverse(&mut self, span: Span) {
        with_values!(self, values => values[span].reverse());
    }

    /// Replaces the values from `start` on with those of `other`.
    pub fn replace_from(&mut self, start: usize, other: &Self) {
        self.truncate(start);
        self.extend(other.values(0..other.len()));
    }

    #[inline]
    fn can_hold(&self, value: i128) -> bool {
        match self {
            Self::I8(_) => i8::try_from(value).is_ok(),
            Self::I32(_) => i32::try_from(value).is_ok(),
            Self::I64(_) => i64::try_from(value).is_ok(),
            Self::I128(_) => true,
        }
    }

    #[cold]
    fn widen(&mut self) {
        *self = match self {
            Self::I8(values) => Self::I32(values.iter().map(|&value| value.into()).collect()),
            Self::I32(values) => Self::I64(values.iter().map(|&value| value.into()).collect()),
            Self::I64(values) => Self::I128(values.iter().map(|&value| value.into()).collect()),
            Self::I128(_) => return,
        };
    }
}

impl Default for Column {
    fn default() -> Self {
        Self::I8(Vec::new())
    }
}

impl Extend<i128> for Column {
    fn extend<Values: IntoIterator<Item = i128>>(&mut self, values: Values) {
        values.into_iter().for_each(|value| self.push(value));
    }
}

impl FromIterator<i128> for Column {
    fn from_iter<Values: IntoIterator<Item = i128>>(values: Values) -> Self {
        let mut column = Self::default();
        column.extend(values);
        column
    }
}

impl Columns {
    /// Where the next value of each column will go.
    pub fn ends(&self) -> Cursors {
        self.values().map(Column::len).collect()
    }
}
