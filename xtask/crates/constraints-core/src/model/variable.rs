//! One value of each row, and what it may be.

use super::ids::Scope;
use crate::range::Range;

pub struct Variable {
    /// The variable's path, as a user would write it.
    pub name: String,
    pub scope: Scope,
    pub kind: Kind,
    pub role: Role,
    /// The values that its type in the signature can hold.
    pub limits: Range,
    /// A string's alphabet, or the numbers of `in {0, 1}`.
    pub choices: Option<Choices>,
    /// For a length: the values at which a rule can hold, such as the even ones for brackets.
    pub legal_lengths: Option<Periodic>,
    /// A case may have `null` for this variable, which is read as 0.
    pub is_nullable: bool,
    /// The line that declared the variable or set `legal_lengths`, or 0.
    pub line: usize,
}

#[derive(Clone, PartialEq)]
pub enum Kind {
    Integer,
    Real {
        decimals: u32,
    },
    Bool,
    Char,
    /// One of these words, which are sorted. A column holds the word's position among them.
    Word(Vec<String>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Value,
    Length,
    /// A name that only the file has, such as the `n` of `n == grid.length`.
    Introduced,
    /// A length that the type fixes: the number of a tuple's parts, or 1 for a character.
    Constant,
    /// See [`super::Pin`].
    Pin,
    /// The number of the current row, from 0.
    Index,
    /// A `sum`.
    Total,
    /// A `count`, or a number of calls.
    Count,
    /// A tree's nodes are held in order from left to right. Their depths give its shape.
    Depth,
    /// One number of the answer.
    Answer,
    AnswerLength,
}

#[derive(Clone)]
pub struct Choices {
    /// Sorted.
    pub values: Vec<i128>,
    /// The last line that narrowed the choices.
    pub line: usize,
}

/// A set of natural numbers that repeats from some point on.
#[derive(Clone)]
pub struct Periodic {
    pub members: Vec<bool>,
    /// After the last entry of `members`, the set repeats from this entry.
    pub cycle_start: usize,
}

impl Variable {
    /// The range with its ends moved in to values that the variable can have.
    #[inline]
    pub fn snapped(&self, range: Range) -> Range {
        let range = match &self.legal_lengths {
            Some(lengths) => lengths.snapped(range),
            None => range,
        };
        match self.choices.as_ref().map(|choices| choices.within(range)) {
            None => range,
            Some([]) => Range::EMPTY,
            Some(values) => Range { lo: values[0], hi: values[values.len() - 1] },
        }
    }
}

impl Choices {
    pub fn contains(&self, value: i128) -> bool {
        self.values.binary_search(&value).is_ok()
    }

    pub fn within(&self, range: Range) -> &[i128] {
        let values = &self.values[..];
        if values.first() >= Some(&range.lo) && values.last() <= Some(&range.hi) {
            return values;
        }
        let start = values.partition_point(|&value| value < range.lo);
        &values[start..values.partition_point(|&value| value <= range.hi).max(start)]
    }
}

impl Periodic {
    /// The entry of `members` that says whether `number` is in the set.
    pub fn slot(&self, number: i128) -> usize {
        let (start, end) = (self.cycle_start as i128, self.members.len() as i128);
        (if number < end { number } else { start + (number - start) % (end - start) }) as usize
    }

    /// The range with its ends moved in to members of the set.
    fn snapped(&self, range: Range) -> Range {
        let mut range = range.intersect(Range::NATURAL);
        if !self.members[self.cycle_start..].contains(&true) {
            range.hi = range.hi.min(self.cycle_start as i128);
        }
        while !range.is_empty() && !self.members[self.slot(range.lo)] {
            range.lo += 1;
        }
        while !range.is_empty() && !self.members[self.slot(range.hi)] {
            range.hi -= 1;
        }
        if range.is_empty() { Range::EMPTY } else { range }
    }
}
