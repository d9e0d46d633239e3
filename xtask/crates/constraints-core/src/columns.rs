//! An input as numbers: one column for each variable.

use std::cmp::Ordering;

use crate::model::{Table, Var};
use crate::range::Range;

pub type Columns = Table<Var, Column>;

/// A position in each column.
pub type Cursors = Table<Var, usize>;

/// A stretch of one column.
pub type Span = std::ops::Range<usize>;

/// One variable's values, in the narrowest type that holds them all. So a column takes about as
/// much memory as its text.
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

    /// The sum of the lengths in a span.
    #[inline]
    pub fn sum(&self, span: Span) -> usize {
        let mut sum = 0;
        for at in span {
            sum += self.get(at) as usize;
        }
        sum
    }

    /// Compares a span with a span of another column, as a dictionary orders words.
    pub fn compare(&self, span: Span, other: &Self, other_span: Span) -> Ordering {
        let (mut at, mut other_at) = (span.start, other_span.start);
        while at < span.end && other_at < other_span.end {
            let (own, theirs) = (self.get(at), other.get(other_at));
            if own != theirs {
                return own.cmp(&theirs);
            }
            (at, other_at) = (at + 1, other_at + 1);
        }
        (span.end - at).cmp(&(other_span.end - other_at))
    }

    /// A column with only the span's values.
    pub fn part(&self, span: Span) -> Self {
        let mut part = Self::default();
        part.append(self, span);
        part
    }

    pub fn append(&mut self, other: &Self, span: Span) {
        for at in span {
            self.push(other.get(at));
        }
    }

    /// The range from the span's least value to its greatest. The span must not be empty.
    pub fn bounds(&self, span: Span) -> Range {
        with_values!(self, values => {
            let (mut lo, mut hi) = (values[span.start], values[span.start]);
            for &value in &values[span] {
                (lo, hi) = (lo.min(value), hi.max(value));
            }
            Range { lo: lo as _, hi: hi as _ }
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
        match self {
            // A sort for one more type would add much to this crate's build time.
            Self::I8(_) => {
                self.widen();
                self.sort(span);
            }
            Self::I32(values) => values[span].sort_unstable(),
            Self::I64(values) => values[span].sort_unstable(),
            Self::I128(values) => values[span].sort_unstable(),
        }
    }

    pub fn reverse(&mut self, span: Span) {
        for step in 0..span.len() / 2 {
            self.swap(span.start + step, span.end - 1 - step);
        }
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
        let mut wider = match self {
            Self::I8(_) => Self::I32(Vec::new()),
            Self::I32(_) => Self::I64(Vec::new()),
            Self::I64(_) | Self::I128(_) => Self::I128(Vec::new()),
        };
        wider.append(self, 0..self.len());
        *self = wider;
    }
}

impl Default for Column {
    fn default() -> Self {
        Self::I8(Vec::new())
    }
}

impl Columns {
    /// Where the next value of each column will go.
    pub fn ends(&self) -> Cursors {
        self.values().map(Column::len).collect()
    }
}
