//! The model that is being built, and what else is known while a file is compiled.

use xtask_constraints_core::model::{
    BranchId, Count, Expr, Form, Kind, Link, Model, Role, Rule, RuleId, RuleKind, Scope, TOP, Test,
    Var, Variable,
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
    pub layout_lengths: Vec<LayoutLength>,
    /// The index variable of each list that is one row of a grid, as in `H times: row`.
    pub grid_rows: Vec<Var>,
    /// The variables of the words in a layout that cannot hold a space.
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
pub struct LayoutLength {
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
            layout_lengths: Vec::new(),
            grid_rows: Vec::new(),
            spaceless: Vec::new(),
        };
        compiler.model.scopes.push(None);
        compiler
    }

    pub fn variable(&mut self, name: String, scope: Scope, kind: Kind, role: Role) -> Var {
        let (limits, line) = (Range::ALL, self.line);
        let (choices, legal_lengths, is_nullable) = (None, None, false);
        let variable =
            Variable { name, scope, kind, role, limits, choices, legal_lengths, is_nullable, line };
        self.model.variables.push(variable)
    }

    pub fn relate(&mut self, left: Expr, test: Test, right: Expr) {
        self.model.relations.push(new_relation(&self.model, self.line, left, test, right));
    }

    pub fn add_rule(&mut self, subject: &Subject, kind: RuleKind) -> RuleId {
        let Subject { scope, within, ref keys } = *subject;
        let (id, line) = (self.model.rules.next_id(), self.line);
        self.model.rules.push(Rule { id, line, scope, within, keys: keys.clone(), kind })
    }

    pub fn declare(&mut self, name: &str, form: Form) {
        self.names.push(Named { name: name.into(), form, branch: self.branch });
    }

    pub fn is_known(&self, name: &str) -> bool {
        self.names.iter().any(|named| self.file.is_same_name(&named.name, name))
    }

    /// What the name means in a branch, where a method's parameters hide the constructor's.
    pub fn find(&self, name: &str, branch: Option<BranchId>) -> Option<&Named> {
        let visible =
            self.names.iter().filter(|named| named.branch.is_none() || named.branch == branch);
        let matching = visible.filter(|named| self.file.is_same_name(&named.name, name));
        matching.min_by_key(|named| (named.branch.is_none(), named.name != name))
    }

    pub fn index_of(&self, scope: Scope) -> Option<Var> {
        let mut variables = self.model.variables.iter();
        variables.find(|(_, own)| own.scope == scope && own.role == Role::Index).map(|(var, _)| var)
    }

    /// The nearest scope, from this one outwards, that is not a branch.
    pub fn nearest_repeat(&self, scope: Scope) -> Scope {
        let mut chain = self.model.chain(scope);
        chain.find(|&scope| !self.model.is_branch(self.model.length(scope))).unwrap_or(TOP)
    }

    /// Adds a scope. Returns the variable of its length, and the scope.
    pub fn scope(&mut self, length_name: String, parent: Scope) -> (Var, Scope) {
        let length = self.variable(length_name, parent, Kind::Integer, Role::Length);
        (length, self.model.scopes.push(Some(Link { parent, length })))
    }

    pub fn index(&mut self, scope: Scope) -> Var {
        self.variable("the index".into(), scope, Kind::Integer, Role::Index)
    }
}
