//! The variables and scopes of a value, from its type.

use xtask_constraints_core::model::{
    Branch, Calls, Choices, Expr, Form, Format, Kind, Link, List, Notation, Role, Scope, TOP, Test,
    Var,
};
use xtask_constraints_core::range::Range;
use xtask_constraints_core::real::USUAL_DECIMALS;
use xtask_model::signature::{Design, Function, Signature, Type};

use super::compiler::{Compiler, Counted};
use crate::syntax::{Path, Step};

fn extended(spellings: &[Path], step: &Step) -> Vec<Path> {
    spellings.iter().map(|path| path.clone().with(step.clone())).collect()
}

/// The letter for the next step into a list.
pub fn next_letter(path: &Path) -> Step {
    Step::Each(["i", "j", "k", "l"][path.steps.len().min(3)].into())
}

impl Compiler<'_> {
    pub(super) fn signature(&mut self, signature: &Signature) -> Format {
        match signature {
            Signature::Function(function) => Format::Arguments(self.arguments(function, None, TOP)),
            Signature::Design(design) => Format::Calls(self.design(design)),
        }
    }

    fn design(&mut self, design: &Design) -> Calls {
        let constructor = self.arguments(&design.constructor, None, TOP);
        let (count, scope) = self.scope("calls".into(), TOP);
        self.declare("calls", Form::Scalar(count));
        self.counted.push(Counted { length: count, count: "calls".into(), is_repeat: true });
        let functions: Vec<_> = design.methods.iter().flat_map(|method| &method.function).collect();
        let selector = self.selector("the method", scope, functions.len());
        let mut methods = Vec::new();
        for function in functions {
            let own = self.enter_branch(selector, &function.name, function.returns != Type::Unit);
            methods.push(self.arguments(function, Some(&function.name), own));
        }
        self.branch = None;
        Calls { class: design.class.clone(), constructor, count, selector, methods }
    }

    /// Adds the variable that chooses one of the branches.
    pub(super) fn selector(&mut self, name: &str, scope: Scope, branches: usize) -> Var {
        let selector = self.variable(name.into(), scope, Kind::Integer, Role::Value);
        let values = (0..branches as i128).collect();
        self.model.variables[selector].choices = Some(Choices { values, line: self.line });
        selector
    }

    /// Adds the selector's next branch, and returns the scope for its values.
    pub(super) fn enter_branch(&mut self, selector: Var, name: &str, has_result: bool) -> Scope {
        let number = self.model.branches_of(selector).len() as i128;
        let (is_taken, scope) = self.scope(format!("calls({name})"), self.model.scope_of(selector));
        self.relate(Expr::Var(is_taken), Test::Equal, Expr::Is(selector, number));
        let branch = Branch { name: name.into(), selector, is_taken, has_result };
        self.branch = Some(self.model.branches.push(branch));
        scope
    }

    fn arguments(&mut self, function: &Function, method: Option<&str>, scope: Scope) -> Vec<Form> {
        let mut forms = Vec::new();
        for (parameter, names) in
            function.parameters.iter().zip(self.file.names_for(function, method))
        {
            let spellings: Vec<_> =
                names.iter().map(|name| Path::named(name.trim_start_matches("r#"))).collect();
            let form = self.form(&parameter.ty, &spellings, scope);
            for path in &spellings {
                self.declare(&path.name, form.clone());
            }
            forms.push(form);
        }
        forms
    }

    /// Adds a scope. Returns the variable of its length, and the scope.
    pub(super) fn scope(&mut self, length_name: String, parent: Scope) -> (Var, Scope) {
        let length = self.variable(length_name, parent, Kind::Integer, Role::Length);
        (length, self.model.scopes.push(Some(Link { parent, length })))
    }

    pub(super) fn index(&mut self, scope: Scope) -> Var {
        self.variable("the index".into(), scope, Kind::Integer, Role::Index)
    }

    pub(super) fn form(&mut self, ty: &Type, spellings: &[Path], scope: Scope) -> Form {
        let (kind, limits) = match ty {
            Type::Int { min, max, .. } => (Kind::Integer, Range::new(*min, *max)),
            Type::Float { .. } => (Kind::Real { decimals: USUAL_DECIMALS }, Range::ALL),
            Type::Bool => (Kind::Bool, Range::ALL),
            Type::Char => (Kind::Char, Range::ALL),
            Type::String => match self.words_for(spellings) {
                Some(words) => (Kind::Word(words), Range::ALL),
                None => return self.list(&Type::Char, spellings, scope, Notation::Text).into(),
            },
            Type::Vec(item) => {
                return match self.parts_of(spellings) {
                    Some(names) => self.tuple(item, &names, spellings, scope),
                    None => self.list(item, spellings, scope, Notation::Items).into(),
                };
            }
            Type::List => return self.list(&Type::I32, spellings, scope, Notation::Items).into(),
            Type::Tree if self.is_one_node(spellings) => {
                return self.form(&Type::I32, spellings, scope);
            }
            Type::Tree => {
                // The next id is that of the scope which `list` adds below.
                let nodes = self.model.scopes.next_id();
                let depth = self.variable("the depth".into(), nodes, Kind::Integer, Role::Depth);
                return self.list(&Type::I32, spellings, scope, Notation::Tree { depth }).into();
            }
            Type::Optional(item) => {
                let form = self.form(item, spellings, scope);
                if let Form::Scalar(var) = form {
                    self.model.variables[var].is_nullable = true;
                }
                return form;
            }
            Type::Unit | Type::Any => (Kind::Integer, Range::ALL),
        };
        let var = self.variable(spellings[0].to_string(), scope, kind, Role::Value);
        self.model.variables[var].limits = limits;
        Form::Scalar(var)
    }

    pub(super) fn list(
        &mut self,
        item: &Type,
        spellings: &[Path],
        scope: Scope,
        notation: Notation,
    ) -> List {
        let (length, inner) = self.scope(format!("{}.length", spellings[0]), scope);
        let index = self.index(inner);
        let item = self.form(item, &extended(spellings, &next_letter(&spellings[0])), inner);
        List { length, index, item, notation }
    }

    fn tuple(&mut self, item: &Type, names: &[String], spellings: &[Path], scope: Scope) -> Form {
        let mut parts = Vec::new();
        for (position, name) in (0..).zip(names) {
            let mut own = extended(spellings, &Step::At(position));
            if !name.is_empty() {
                own.insert(0, Path::named(name));
            }
            let form = self.form(item, &own, scope);
            if !name.is_empty() {
                self.declare(name, form.clone());
            }
            parts.push(form);
        }
        Form::Tuple(parts)
    }
}
