//! The variables and scopes of a value, from its type.

use xtask_constraints_core::range::Range;
use xtask_constraints_core::real::USUAL_DECIMALS;
use xtask_model::signature::{Design, Function, Signature, Type};

use super::compiler::Compiler;
use super::hints::{is_one_node, parts_of, words_for};
use super::parameters::names_for;
use crate::model::{
    Branch, Calls, Choices, Expr, Form, Format, Kind, List, Notation, Role, Scope, TOP, Test, Var,
};
use crate::syntax::{Path, Step};

fn extended(spellings: &[Path], step: &Step) -> Vec<Path> {
    spellings.iter().map(|path| path.clone().with(step.clone())).collect()
}

/// The letter for the next step into a list.
pub fn next_letter(path: &Path) -> Step {
    Step::Each(["i", "j", "k", "l"][path.steps.len().min(3)].into())
}

pub fn signature_format(compiler: &mut Compiler, signature: &Signature) -> Format {
    match signature {
        Signature::Function(function) => {
            Format::Arguments(argument_forms(compiler, function, None, TOP))
        }
        Signature::Design(design) => Format::Calls(design_calls(compiler, design)),
    }
}

fn design_calls(compiler: &mut Compiler, design: &Design) -> Calls {
    let constructor = argument_forms(compiler, &design.constructor, None, TOP);
    let (count, scope) = compiler.scope("calls".into(), TOP);
    compiler.declare("calls", Form::Scalar(count));
    compiler.repeats.push(count);
    let functions: Vec<_> = design.methods.iter().flat_map(|method| &method.function).collect();
    let selector = add_selector(compiler, "the method", scope, functions.len());
    let mut methods = Vec::new();
    for function in functions {
        let own = enter_branch(compiler, selector, &function.name, function.returns != Type::Unit);
        methods.push(argument_forms(compiler, function, Some(&function.name), own));
    }
    compiler.branch = None;
    Calls { class: design.class.clone(), constructor, count, selector, methods }
}

/// Adds the variable that chooses one of the branches.
pub fn add_selector(compiler: &mut Compiler, name: &str, scope: Scope, branches: usize) -> Var {
    let selector = compiler.variable(name.into(), scope, Kind::Integer, Role::Value);
    let values = (0..branches as i128).collect();
    compiler.model.variables[selector].choices = Some(Choices { values, line: compiler.line });
    selector
}

/// Adds the selector's next branch, and returns the scope for its values.
pub fn enter_branch(compiler: &mut Compiler, selector: Var, name: &str, has_result: bool) -> Scope {
    let number = compiler.model.branches_of(selector).len() as i128;
    let (is_taken, scope) =
        compiler.scope(format!("calls({name})"), compiler.model.scope_of(selector));
    compiler.relate(Expr::Var(is_taken), Test::Equal, Expr::Is(selector, number));
    let branch = Branch { name: name.into(), selector, is_taken, has_result };
    compiler.branch = Some(compiler.model.branches.push(branch));
    scope
}

fn argument_forms(
    compiler: &mut Compiler,
    function: &Function,
    method: Option<&str>,
    scope: Scope,
) -> Vec<Form> {
    let mut forms = Vec::new();
    for (parameter, names) in
        function.parameters.iter().zip(names_for(compiler.file, function, method))
    {
        let spellings: Vec<_> =
            names.iter().map(|name| Path::named(name.trim_start_matches("r#"))).collect();
        let form = form_of(compiler, &parameter.ty, &spellings, scope);
        for path in &spellings {
            compiler.declare(&path.name, form.clone());
        }
        forms.push(form);
    }
    forms
}

pub fn form_of(compiler: &mut Compiler, ty: &Type, spellings: &[Path], scope: Scope) -> Form {
    let (kind, limits) = match ty {
        Type::Int { min, max, .. } => (Kind::Integer, Range::new(*min, *max)),
        Type::Float { .. } => (Kind::Real { decimals: USUAL_DECIMALS }, Range::ALL),
        Type::Bool => (Kind::Bool, Range::ALL),
        Type::Char => (Kind::Char, Range::ALL),
        Type::String => match words_for(compiler.file, spellings) {
            Some(words) => (Kind::Word(words), Range::ALL),
            None => return list_of(compiler, &Type::Char, spellings, scope, Notation::Text).into(),
        },
        Type::Vec(item) => {
            return match parts_of(compiler.file, compiler.guesses, spellings) {
                Some(names) => tuple_of(compiler, item, &names, spellings, scope),
                None => list_of(compiler, item, spellings, scope, Notation::Items).into(),
            };
        }
        Type::List => {
            return list_of(compiler, &Type::I32, spellings, scope, Notation::Items).into();
        }
        Type::Tree if is_one_node(compiler.file, spellings) => {
            return form_of(compiler, &Type::I32, spellings, scope);
        }
        Type::Tree => {
            // The next id is that of the scope which `list_of` adds below.
            let nodes = compiler.model.scopes.next_id();
            let depth = compiler.variable("the depth".into(), nodes, Kind::Integer, Role::Depth);
            return list_of(compiler, &Type::I32, spellings, scope, Notation::Tree { depth })
                .into();
        }
        Type::Optional(item) => {
            let form = form_of(compiler, item, spellings, scope);
            if let Form::Scalar(var) = form {
                compiler.model.variables[var].is_nullable = true;
            }
            return form;
        }
        Type::Unit | Type::Any => (Kind::Integer, Range::ALL),
    };
    let var = compiler.variable(spellings[0].to_string(), scope, kind, Role::Value);
    compiler.model.variables[var].limits = limits;
    Form::Scalar(var)
}

pub fn list_of(
    compiler: &mut Compiler,
    item: &Type,
    spellings: &[Path],
    scope: Scope,
    notation: Notation,
) -> List {
    let (length, inner) = compiler.scope(format!("{}.length", spellings[0]), scope);
    let index = compiler.index(inner);
    let item = form_of(compiler, item, &extended(spellings, &next_letter(&spellings[0])), inner);
    List { length, index, item, notation }
}

fn tuple_of(
    compiler: &mut Compiler,
    item: &Type,
    names: &[String],
    spellings: &[Path],
    scope: Scope,
) -> Form {
    let mut parts = Vec::new();
    for (position, name) in (0..).zip(names) {
        let mut own = extended(spellings, &Step::At(position));
        if !name.is_empty() {
            own.insert(0, Path::named(name));
        }
        let form = form_of(compiler, item, &own, scope);
        if !name.is_empty() {
            compiler.declare(name, form.clone());
        }
        parts.push(form);
    }
    Form::Tuple(parts)
}
