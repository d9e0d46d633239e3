//! What holds between rows, one module to a rule.
//!
//! Each module has the three sides of its rule: how a line becomes it (a method of `Compiler`), how
//! it is checked, and how an input is built to keep it (a [`RuleKind`]). For `nums is sorted`, the
//! check compares each row with the one before, and the construction sorts the finished list.

mod balanced;
mod count;
mod disjoint;
pub mod distinct;
mod graph;
mod member;
pub mod pattern;
mod permutation;
mod seen;
mod sentinel;
mod sorted;
mod subject;
mod symmetric;
mod unequal;

use anyhow::Result;

use crate::columns::{Column, Columns, Cursors};
use crate::compile::{Compiler, Target};
use crate::generate::{Facts, InputBuilder, Stuck};
use crate::model::{Expr, Form, Model, Ranges, Relation, RuleId, Scope, Var};
use crate::rows::Region;
use crate::syntax::{Path, Property};

pub use self::count::Count;
pub use self::seen::Seen;

pub struct Rule {
    pub id: RuleId,
    pub line: usize,
    /// It is about the rows of this scope.
    pub scope: Scope,
    /// It starts afresh with each run of this scope, which is its own or one around it. The scope
    /// around that is its *home*.
    pub within: Scope,
    /// What of a row it is about.
    pub keys: Vec<Var>,
    pub kind: Box<dyn RuleKind>,
}

/// A rule is built in up to three ways, in this order: its values are *preset* before a run, it
/// *admits* each new row or has it drawn again, and it *finishes* a row of its home.
pub trait RuleKind: Send + Sync {
    /// Tests one row of its home.
    fn check(&self, rule: &Rule, sample: &mut Sample) -> Result<(), Broken>;

    /// Relations that follow from it, so that a length is chosen that it can fill.
    fn implied(&self, _: &Rule, _: &Facts) -> Vec<Relation> {
        Vec::new()
    }

    /// The first values of its variables in a run of so many rows.
    fn preset(&self, _: &Rule, _: &mut InputBuilder, _rows: usize) -> Result<Presets, Stuck> {
        Ok(Vec::new())
    }

    /// Whether [`Self::admits`] has to be asked.
    fn tests_rows(&self, _: &Rule) -> bool {
        false
    }

    /// Whether the row that runs from `start` to the ends of the columns may stay.
    fn admits(&self, _: &Rule, _: &InputBuilder, _start: &Cursors) -> bool {
        true
    }

    /// Notes a row that all the rules have admitted.
    fn remember(&self, _: &Rule, _: &mut InputBuilder, _start: &Cursors) {}

    /// Changes the last row of its home until the rule holds there.
    fn finish(&self, _: &Rule, _: &mut InputBuilder, _: Region) -> Result<(), Stuck> {
        Ok(())
    }

    fn stage(&self) -> Stage {
        Stage::Repair
    }

    fn row_order(&self) -> RowOrder {
        RowOrder::Any
    }

    /// Whether no two rows have the same keys.
    fn forbids_repeats(&self) -> bool {
        false
    }

    /// The first and last node, if the rows are the edges of a graph.
    fn nodes(&self) -> Option<&[Expr; 2]> {
        None
    }
}

pub type Presets = Vec<(Var, Column)>;

/// When a rule finishes a row. A later stage builds on the earlier ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Repair,
    Mirror,
    Sort,
    Copy,
}

/// What becomes of the order in which rows were made. The last of these that any rule asks for wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum RowOrder {
    Any,
    /// Rows that were counted off would show it.
    ShuffledIfLarge,
    Shuffled,
    Kept,
}

/// One row of a rule's home, in an input that is being checked.
pub struct Sample<'a> {
    pub model: &'a Model,
    pub columns: &'a Columns,
    pub region: Region<'a>,
    pub ranges: &'a mut Ranges,
}

pub enum Broken {
    AtRow(usize),
    AsAWhole,
}

/// What a rule keeps while the rows of one run are made.
#[derive(Clone, Default)]
pub struct Memory {
    pub seen: Seen,
    /// Where the search for a new value or row goes on.
    pub cursor: i128,
    /// How many of the values in `seen` another list could have had.
    pub contested: i128,
}

impl Rule {
    pub fn stuck(&self) -> Stuck {
        Stuck { line: self.line }
    }

    pub fn home(&self, model: &Model) -> Scope {
        model.parent(self.within)
    }
}

impl Compiler<'_> {
    /// A line with `is`.
    pub fn property(&mut self, paths: &[Path], property: &Property) -> Result<()> {
        let mut targets = Vec::new();
        for path in paths {
            targets.extend(self.resolve(path)?);
        }
        let path = &paths[0];
        match (property, &targets[..]) {
            // These have had their say when the forms were made.
            (Property::Real { .. } | Property::Word, _) => Ok(()),
            (_, [Target { form: Form::Tuple(parts), .. }])
                if !matches!(property, Property::DisjointFrom(_)) =>
            {
                self.relate_parts(parts, property)
            }
            (Property::Symmetric, _) => self.symmetric(path, &targets),
            (Property::Balanced, _) => self.balanced(path, &targets),
            (Property::PermutationOf(other), _) => self.permutation_of(path, &targets, other),
            (Property::DisjointFrom(other), _) => self.disjoint(path, &targets, other),
            (Property::Distinct, _) => self.rows(path, &targets).map(|rows| self.distinct(&rows)),
            (Property::Sorted { strictly, descending }, _) => {
                self.rows(path, &targets).map(|rows| self.sorted(rows, *strictly, *descending))
            }
            (Property::Bst, _) => self.bst(path, &targets),
            (Property::PermutationOfRange(ends), _) => {
                self.permutation_of_range(path, &targets, ends)
            }
            (Property::Graph(kind, ends), _) => self.graph(path, &targets, *kind, ends),
        }
    }
}
