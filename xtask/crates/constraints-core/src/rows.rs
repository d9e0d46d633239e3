//! Finds the rows of a scope in the columns, which hold only values and lengths.

use crate::columns::{Column, Columns, Cursors, Span};
use crate::model::{Model, Ranges, Scope, Var};
use crate::range::Range;

/// The part of each column that belongs to one row, such as one test.
#[derive(Clone, Copy)]
pub struct Region<'a> {
    pub start: &'a Cursors,
    pub end: &'a Cursors,
}

impl Region<'_> {
    pub fn span(self, var: Var) -> Span {
        self.start[var]..self.end[var]
    }

    /// How many rows of an inner `scope` lie in the region.
    pub fn row_count(self, model: &Model, columns: &Columns, scope: Scope) -> usize {
        let length = model.length(scope);
        columns[length].sum(self.span(length))
    }
}

/// Where one variable's values are, for each row of a scope in turn.
pub struct Spans {
    /// The length of each list between the scope and the variable, from the outside in, with the
    /// next position in that length's column.
    lengths: Vec<(Var, usize)>,
    next: usize,
}

impl Spans {
    pub fn new(model: &Model, scope: Scope, var: Var, start: &Cursors) -> Self {
        let mut lengths = Vec::new();
        for inner in model.chain(model.scope_of(var)) {
            if inner == scope {
                break;
            }
            lengths.insert(0, (model.length(inner), start[model.length(inner)]));
        }
        Self { lengths, next: start[var] }
    }

    #[inline]
    pub fn next(&mut self, columns: &Columns) -> Span {
        let mut count = 1;
        for (length, position) in &mut self.lengths {
            let span = *position..*position + count;
            *position = span.end;
            count = columns[*length].sum(span);
        }
        self.next += count;
        self.next - count..self.next
    }

    /// Random access to the next `count` rows.
    pub fn indexed(mut self, columns: &Columns, count: usize) -> IndexedSpans {
        if self.lengths.is_empty() {
            return IndexedSpans::Single { first: self.next };
        }
        let mut starts = vec![self.next];
        for _ in 0..count {
            starts.push(self.next(columns).end);
        }
        IndexedSpans::Several { starts }
    }
}

pub enum IndexedSpans {
    /// Each row has exactly one value.
    Single { first: usize },
    /// Row `r` has the values from `starts[r]` up to `starts[r + 1]`.
    Several { starts: Vec<usize> },
}

impl IndexedSpans {
    pub fn of_row(&self, row: usize) -> Span {
        match self {
            Self::Single { first } => first + row..first + row + 1,
            Self::Several { starts } => starts[row]..starts[row + 1],
        }
    }

    /// The values that these rows have in `column`, in the order of `rows`.
    pub fn gather(&self, column: &Column, rows: &[u32]) -> Column {
        let mut gathered = Column::default();
        for &row in rows {
            gathered.append(column, self.of_row(row as usize));
        }
        gathered
    }
}

/// Steps through the rows of a scope inside one row, and puts each row's values in the ranges,
/// so that conditions can be tested there.
pub struct Walk<'a> {
    model: &'a Model,
    /// The scopes from the outside in, each with how many rows of its run have been entered.
    levels: Vec<(Scope, i128)>,
    depth: usize,
    cursors: Cursors,
    has_started: bool,
}

impl<'a> Walk<'a> {
    /// The ranges must hold the values of the row of `home` that begins at `start`.
    pub fn new(model: &'a Model, home: Scope, scope: Scope, start: &Cursors) -> Self {
        let mut levels = Vec::new();
        for level in model.descent(home, scope) {
            levels.push((level, 0));
        }
        let mut cursors = start.clone();
        for &var in &model.contents[home].stored {
            cursors[var] += 1;
        }
        Self { model, levels, depth: 0, cursors, has_started: false }
    }

    /// Moves to the next row. Returns false if there is none.
    pub fn advance(&mut self, columns: &Columns, ranges: &mut Ranges) -> bool {
        if self.levels.is_empty() {
            return !std::mem::replace(&mut self.has_started, true);
        }
        loop {
            let (scope, row) = self.levels[self.depth];
            if row == ranges[self.model.length(scope)].lo {
                if self.depth == 0 {
                    return false;
                }
                self.levels[self.depth].1 = 0;
                self.depth -= 1;
                continue;
            }
            self.levels[self.depth].1 += 1;
            let own = &self.model.contents[scope];
            for &index in &own.indexes {
                ranges[index] = Range::point(row);
            }
            for &var in &own.stored {
                ranges[var] = Range::point(columns[var].get(self.cursors[var]));
                self.cursors[var] += 1;
            }
            if self.depth + 1 == self.levels.len() {
                return true;
            }
            self.depth += 1;
        }
    }

    /// The position of the current row's value in the variable's column.
    pub fn position(&self, var: Var) -> usize {
        self.cursors[var] - 1
    }
}
