//! What is known while a file is compiled. Each of the other modules adds its methods.

use xtask_constraints_core::model::{
    BranchId, Count, Expr, Form, Kind, Model, Role, Rule, RuleId, RuleKind, Scope, Test, Var,
    Variable,
};
use xtask_constraints_core::range::Range;

use super::file::{File, Guesses};
use crate::model::new_relation;
use crate::syntax::Step;

pub struct Compiler<'a> {
    pub file: &'a File,
    pub guesses: Guesses,
    pub model: Model,
    /// The line being compiled.
    pub line: usize,
    pub names: Vec<Named>,
    /// The branch whose names are visible. Names outside all branches are always visible.
    pub branch: Option<BranchId>,
    /// The current line is a `before` line about `branch`.
    pub is_before: bool,
    /// The current comparison is between different rows, so a fixed position stands for its pin.
    pub uses_pins: bool,
    pub positions: Positions,
    /// Each expression that is summed, with its sum over the whole input.
    pub sums: Vec<(Expr, Var)>,
    pub counts: Vec<Count>,
    /// The lengths that the layout gives.
    pub counted: Vec<Counted>,
    /// The index variable of each list that is one row of a grid, as in `H times: row`.
    pub grid_rows: Vec<Var>,
    /// The variables of those words in a layout that a space would end.
    pub spaceless: Vec<Var>,
}

pub struct Named {
    pub name: String,
    pub form: Form,
    pub branch: Option<BranchId>,
}

/// One step into a list.
#[derive(Clone, PartialEq)]
pub struct Index {
    /// The variable that numbers the list's rows.
    pub var: Var,
    pub step: Step,
    /// An earlier index of its path with the same letter, as in `A[i][i]`.
    pub same_as: Option<Var>,
}

/// A length that the layout gives.
pub struct Counted {
    pub length: Var,
    /// The count as the file writes it, such as `N - 1`.
    pub count: String,
    /// The length counts repeated lines or calls, whose names are compared without an index.
    pub is_repeat: bool,
}

/// What `relate_to_positions` needs once all the lines have been read.
#[derive(Default)]
pub struct Positions {
    /// The elements that lines name, by their variable and their last index.
    pub named: Vec<(Var, Index)>,
    pub orders: Vec<Order>,
}

/// How a rule's earlier rows compare with its later ones.
pub struct Order {
    pub rule: RuleId,
    pub test: Test,
    pub is_reversed: bool,
}

/// The rows that a rule is about. The fields are those of a `Rule`.
pub struct Subject {
    pub scope: Scope,
    pub within: Scope,
    /// The variables of each row.
    pub keys: Vec<Var>,
}

impl Index {
    /// Whether the index means one element, not every element.
    pub fn is_fixed(&self) -> bool {
        !self.step.is_letter() || self.same_as.is_some()
    }
}

impl<'a> Compiler<'a> {
    pub fn new(file: &'a File, guesses: Guesses) -> Self {
        let mut compiler = Self {
            file,
            guesses,
            model: Model { lines: file.text.clone(), ..Model::default() },
            line: 0,
            names: Vec::new(),
            branch: None,
            is_before: false,
            uses_pins: false,
            positions: Default::default(),
            sums: Vec::new(),
            counts: Vec::new(),
            counted: Vec::new(),
            grid_rows: Vec::new(),
            spaceless: Vec::new(),
        };
        compiler.model.scopes.push(None);
        compiler
    }

    pub fn variable(&mut self, name: String, scope: Scope, kind: Kind, role: Role) -> Var {
        let (limits, line) = (Range::ALL, self.line);
        let (choices, fillable, is_nullable) = (None, None, false);
        let variable =
            Variable { name, scope, kind, role, limits, choices, fillable, is_nullable, line };
        self.model.variables.push(variable)
    }

    pub fn relate(&mut self, left: Expr, test: Test, right: Expr) {
        self.model.relations.push(new_relation(&self.model, self.line, left, test, right));
    }

    pub(super) fn add_rule(&mut self, subject: &Subject, kind: RuleKind) -> RuleId {
        let Subject { scope, within, ref keys } = *subject;
        let (id, line) = (self.model.rules.next_id(), self.line);
        self.model.rules.push(Rule { id, line, scope, within, keys: keys.clone(), kind })
    }
}
