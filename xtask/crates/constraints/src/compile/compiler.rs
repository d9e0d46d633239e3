//! The model that is being built, and what else is known while a file is compiled.

use xtask_constraints_core::range::Range;

use super::file::{File, Guesses};
use crate::model::{
    BranchId, Condition, Expr, Form, Kind, Link, Model, Role, Rule, RuleKind, Scope, Test, Var,
    Variable, relation_where,
};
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
    /// The elements that lines name by a fixed position: the variable, and its last index.
    pub fixed_elements: Vec<(Var, Index)>,
    /// Each expression that is summed, with its sum over the whole input.
    pub sums: Vec<(Expr, Var)>,
    /// The lengths that the layout gives, each with the text of its count, such as `N - 1`.
    pub counts: Vec<(Var, String)>,
    /// The lengths of repeated lines and of calls, whose names are compared without an index.
    pub repeats: Vec<Var>,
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
            fixed_elements: Vec::new(),
            sums: Vec::new(),
            counts: Vec::new(),
            repeats: Vec::new(),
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
        self.relate_where(self.line, Condition::new(left, test, right), Vec::new());
    }

    /// Adds a relation that holds only in the rows where `when` holds.
    pub fn relate_where(&mut self, line: usize, claim: Condition, when: Vec<Condition>) {
        self.model.relations.push(relation_where(&self.model, line, claim, when));
    }

    pub fn add_rule(&mut self, subject: &Subject, kind: RuleKind) {
        let Subject { scope, within, ref keys } = *subject;
        let (id, line) = (self.model.rules.next_id(), self.line);
        self.model.rules.push(Rule { id, line, scope, within, keys: keys.clone(), kind });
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

    /// Adds a scope. Returns the variable of its length, and the scope.
    pub fn scope(&mut self, length_name: String, parent: Scope) -> (Var, Scope) {
        let length = self.variable(length_name, parent, Kind::Integer, Role::Length);
        (length, self.model.scopes.push(Some(Link { parent, length })))
    }

    pub fn index(&mut self, scope: Scope) -> Var {
        self.variable("the index".into(), scope, Kind::Integer, Role::Index)
    }
}
