//! The input that is being made, with all that is remembered along the way.

use xtask_runtime::Rng;

use super::lattice::Lattice;
use super::live_ranges::LiveRanges;
use super::palette::{Palette, Place};
use super::plan::Plan;
use super::redraw::Redrawing;
use super::request::Request;
use crate::columns::{Column, Columns};
use crate::model::{Model, Ranges, RuleId, Scope, Table, Var};
use crate::seen::Seen;

/// The row that is being made.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// The row's number in its run, from 0.
    pub number: usize,
    /// How many rows the run has.
    pub count: usize,
    /// The row's place in the shape's pattern. The arguments of a call have the place of that call.
    pub place: Place,
    /// The one value that breaks the shape's pattern is in this row, or in a row inside it.
    pub is_flawed: bool,
    /// How many attempts at this row have failed.
    pub attempt: usize,
    /// How many bytes the row may take.
    pub room: u128,
    /// Each of the scope's totals over the earlier rows, and then each of its running totals.
    pub sums: &'a [i128],
    /// The ranges before the run began.
    pub entry: &'a Ranges,
    /// Each variable of the row may take any value in its range.
    pub is_plain: bool,
}

pub struct PartialInput<'a> {
    pub model: &'a Model,
    pub plan: &'a Plan,
    pub rng: &'a mut Rng,
    pub request: Request,
    pub ranges: LiveRanges<'a>,
    pub columns: Columns,
    pub memory: Table<RuleId, RuleMemory>,
    pub variables: Table<Var, VarMemory>,
    pub lattice: Option<Lattice>,
    /// Whether this input copies any arguments. This is drawn when the first argument is made.
    pub copies_arguments: Option<bool>,
    pub latest_copy: Option<Copied>,
    /// For a scope of letters, the copied word that its next run spells.
    pub next_words: Table<Scope, Option<Column>>,
    pub redrawing: Redrawing,
    /// About how many bytes the values so far will take.
    pub bytes_used: u128,
}

/// For each of some variables, its first values in a run.
pub type Presets = Vec<(Var, Column)>;

/// Values that are decided before their run is made, such as the edges of a tree.
pub struct Preset {
    /// The position of the first value in the variable's column.
    pub start: usize,
    pub values: Column,
}

/// What a rule keeps while the rows of one run are made.
#[derive(Default)]
pub struct RuleMemory {
    pub seen: Seen,
    /// The number at which the search for an unused value or row goes on.
    pub cursor: i128,
    /// For a disjoint list: how many of the values in `seen` the other list could have had.
    pub taken_from_partner: i128,
}

/// What is kept about one variable while one input is made. Each part is filled on demand.
#[derive(Default)]
pub struct VarMemory {
    pub palette: Option<Palette>,
    pub copying: Option<Copying>,
    pub preset: Option<Preset>,
    /// For the variable of a word's length: where each word ends in the column of letters.
    pub word_ends: Vec<usize>,
}

/// Whether a variable copies earlier values in one input, and from which variable.
#[derive(Clone, Copy)]
pub enum Copying {
    Fresh,
    Always(Var),
    Sometimes(Var),
    /// Half of the words are long, and repeat the first or the last letter of the alphabet.
    Extreme,
}

/// The row of `source` that an argument of the call numbered `call` was copied from.
#[derive(Clone, Copy)]
pub struct Copied {
    pub call: usize,
    pub source: Var,
    pub row: usize,
}

impl<'a> PartialInput<'a> {
    pub fn new(model: &'a Model, plan: &'a Plan, rng: &'a mut Rng, request: Request) -> Self {
        let is_small = request.shape.is_none();
        let lattice = if is_small && plan.may_use_lattice { Lattice::draw(rng) } else { None };
        Self {
            model,
            plan,
            rng,
            request,
            ranges: LiveRanges::new(model, plan),
            columns: model.variables.defaults(),
            memory: model.rules.defaults(),
            variables: model.variables.defaults(),
            lattice,
            copies_arguments: None,
            latest_copy: None,
            next_words: model.scopes.defaults(),
            redrawing: Redrawing::new(model),
            bytes_used: 0,
        }
    }

    /// Removes a variable's values from `start` on.
    pub fn truncate(&mut self, var: Var, start: usize) {
        self.columns[var].truncate(start);
        self.variables[var].word_ends.truncate(start);
    }

    /// The preset value for this position of the variable's column.
    #[inline]
    pub fn preset_at(&self, var: Var, position: usize) -> Option<i128> {
        let Preset { start, values } = self.variables[var].preset.as_ref()?;
        if position - start < values.len() { Some(values.get(position - start)) } else { None }
    }
}
