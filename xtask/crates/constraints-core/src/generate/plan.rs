//! What is known of a file before any input is made. The generator never changes a plan.

use super::solver::Solver;
use crate::model::{Model, Ranges, RelationId, RowOrder, RuleId, Scope, Table, Var};
use crate::range::Range;

pub struct Plan {
    pub solver: Solver,
    /// What each variable can be in any input.
    pub ranges: Ranges,
    pub variables: Table<Var, VarPlan>,
    pub scopes: Table<Scope, ScopePlan>,
    /// For each argument or word, where its values may be copied from.
    pub sources: Table<Var, Option<Sources>>,
    /// Some variable other than a size has enough values for a lattice.
    pub may_use_lattice: bool,
    /// The numbers that the file names, each once.
    pub constants: Vec<i128>,
    /// The variables whose values the palette `Echoes` may copy.
    pub echo_sources: Vec<Var>,
    /// About how many bytes the smallest input takes. `most_bytes` is the same for the largest.
    pub least_bytes: u128,
    pub most_bytes: u128,
}

/// How one variable gets its values.
#[derive(Clone, Copy)]
pub struct VarPlan {
    /// The variable decides how large the input is, so it is chosen first, from the requested size.
    pub is_size: bool,
    /// Any value in the variable's range is legal, and no other variable depends on it.
    pub is_free: bool,
    /// The rule that makes the variable's values distinct.
    pub distinct_rule: Option<RuleId>,
    /// About how many bytes one value takes.
    pub width: u128,
    /// For a *scalar*, which is a number beside the lists and not in one: its position among the
    /// scalars of its scope.
    pub scalar_rank: Option<usize>,
    /// The variable is a graph's number of nodes.
    pub counts_nodes: bool,
    pub vertex: Option<Vertex>,
    /// The variable has enough values for a lattice.
    pub fits_lattice: bool,
    pub filling: Option<Filling>,
}

/// A variable's role in the shape whose calls fill a structure. The *filler* is the branch that
/// adds items.
#[derive(Clone, Copy)]
pub enum Filling {
    Selector { filler: i128, branches: i128 },
    Argument,
}

/// A value that names one node of a graph.
#[derive(Clone, Copy, PartialEq)]
pub enum Vertex {
    Only,
    Source,
    Destination,
}

pub struct ScopePlan {
    /// The scope's variables, in the order in which they are chosen.
    pub order: Vec<Var>,
    /// About how many bytes a row takes without its lists. At least 1.
    pub width: u128,
    /// The indexes that some relation uses.
    pub indexes: Vec<Var>,
    /// The rules that must admit each row.
    pub row_tests: Vec<RuleId>,
    /// No line depends on where a row is in its run.
    pub rows_can_move: bool,
    /// The variables whose values move with a row. The inner ones come first, since their rows are
    /// found by the lengths around them.
    pub moved: Vec<Var>,
    pub row_order: RowOrder,
    /// A run is *plain* if each value may be anything in its range. A run of this scope is plain
    /// unless one of these relations applies to it, so `grid[0][0] == 0` slows down only the first
    /// row. `None` if no run is ever plain.
    pub plain_unless: Option<Vec<RelationId>>,
    /// The variable of the nodes' depths, if the rows are a binary tree's nodes.
    pub depth: Option<Var>,
    pub edges: Option<EdgeList>,
    /// The scope's one row holds a call's arguments.
    pub is_branch: bool,
}

/// A list whose rows are the edges of a graph.
pub struct EdgeList {
    /// The variables of an edge's two ends. Both are the same variable if an edge is a list of two.
    pub ends: [Var; 2],
    /// The variables that bound the ends, such as `n`.
    pub node_counts: Vec<Var>,
    /// The values beside the list that have the same bound, such as a source and a destination.
    pub vertices: Vec<Var>,
    /// No line forbids two edges with the same ends.
    pub may_repeat: bool,
}

/// Where a variable's values may be copied from. For a word, the variable is its length.
pub struct Sources {
    /// The variable of the letters, for a word.
    pub letters: Option<Var>,
    /// The variable is part of a call, or of a line under `one of:`.
    pub is_argument: bool,
    /// The likeliest source, as `foods[i]` is for `food`.
    pub origin: Option<Var>,
    /// A `?` line names the variable, so an input may be legal only if the value is a copy.
    pub is_promised: bool,
    /// Every variable of the same kind whose range overlaps, including this one.
    pub alike: Vec<Var>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Low,
    High,
}

impl Plan {
    /// The bytes in one row of a scope, if each list has its least or its greatest length.
    pub fn weight(&self, model: &Model, scope: Scope, ranges: &Ranges, end: End) -> u128 {
        let mut bytes = self.scopes[scope].width;
        for &(child, length) in &model.contents[scope].children {
            let rows = if end == End::Low { ranges[length].lo } else { ranges[length].hi };
            let list = (rows as u128).saturating_mul(self.weight(model, child, ranges, end));
            bytes = bytes.saturating_add(list);
        }
        bytes
    }
}

impl EdgeList {
    pub fn nodes(&self, ranges: &Ranges) -> Range {
        let (from, to) = (ranges[self.ends[0]], ranges[self.ends[1]]);
        Range { lo: from.lo.min(to.lo), hi: from.hi.max(to.hi) }
    }
}
