//! Turns declarations into an [`Outline`], in which the entry is then found.

use xtask_model::signature::{Function, Parameter, Passing, Signature, Type, same_name};

use super::declaration::Declaration;
use super::syntax::Syntax;
use crate::Source;
use crate::adapter::NEEDS_ADAPTER;
use crate::entry::{Access, CalledFrom, Candidate, Kind, Outline, SOLUTION};

pub fn of<S: Syntax>(all: &[Declaration]) -> Outline {
    let candidate = |declaration: &Declaration| Candidate {
        class: declaration.class.map(Into::into),
        name: declaration.name.into(),
        line: declaration.line,
        kind: if declaration.is_constructor { Kind::Constructor } else { Kind::FunctionOrMethod },
        access: declaration.access,
        called_from: called_from(declaration, all),
        parameter_count: declaration.parameters.len(),
        function: read::<S>(declaration),
    };
    let is_inner = |class: &&str| {
        let mut others = all.iter().filter(|other| other.class != Some(class));
        others.any(|other| other.body.iter().any(|token| token.text == *class))
    };
    let classes = all.iter().filter_map(|declaration| declaration.class);
    Outline {
        candidates: all.iter().map(candidate).collect(),
        inner_classes: classes.filter(is_inner).map(Into::into).collect(),
        advice: "a class `Solution` with a method, or a class with a constructor",
    }
}

fn called_from(callee: &Declaration, all: &[Declaration]) -> CalledFrom {
    let mut called_from = CalledFrom::Nowhere;
    // A call from the user's `main` does not count, since `main` calls the entry too.
    for caller in all.iter().filter(|caller| caller.name != callee.name && caller.name != "main") {
        // A variable may have the function's name.
        let calls_it = caller.body.windows(2).any(|pair| match [pair[0].text, pair[1].text] {
            [name, "("] => name == callee.name,
            ["." | ":", name] => name == callee.name,
            _ => false,
        });
        if calls_it && caller.class == callee.class {
            return CalledFrom::OwnClass;
        }
        if calls_it {
            called_from = CalledFrom::Outside;
        }
    }
    called_from
}

fn read<S: Syntax>(declaration: &Declaration) -> Result<Function, String> {
    let Declaration { name, line, .. } = declaration;
    let read_type = |spelled: &str, what: &str| {
        S::read_type(spelled).ok_or_else(|| {
            format!(
                "line {line}: {what} of `{name}`: the type `{spelled}` is not supported (only {} \
                 are); {NEEDS_ADAPTER}",
                S::SUPPORTED
            )
        })
    };
    let mut parameters = Vec::new();
    for (name, spelled) in &declaration.parameters {
        let ty = read_type(spelled, &format!("argument `{name}`"))?;
        parameters.push(Parameter { name: (*name).into(), ty, passing: Passing::Owned });
    }
    let returns = if declaration.is_constructor {
        Type::Unit
    } else {
        read_type(&declaration.returns, "the result")?
    };
    Ok(Function { name: (*name).into(), parameters, returns })
}

/// Marks the first list, tree or untyped parameter as one that the function may change. These
/// languages do not say which parameter holds the answer.
pub fn mark_changed_parameter(function: &mut Function) {
    let can_change = |parameter: &&mut Parameter| {
        matches!(parameter.ty, Type::Vec(_) | Type::List | Type::Tree | Type::Any)
    };
    if let Some(first) = function.parameters.iter_mut().find(can_change) {
        first.passing = Passing::Open;
    }
}

/// The declaration that a function of a signature was read from.
pub fn declaration_of<'a>(
    all: &'a [Declaration<'a>],
    class: &str,
    function: &Function,
) -> Option<&'a Declaration<'a>> {
    let matches = |each: &&Declaration| {
        same_name(each.name, &function.name) && each.parameters.len() == function.parameters.len()
    };
    all.iter().filter(matches).min_by_key(|each| (each.class != Some(class), each.access))
}

/// The declarations of a solution that its cases call, or that its adapter does.
pub fn called<'a>(
    all: &'a [Declaration<'a>],
    source: &Source,
    signature: &Signature,
) -> Vec<&'a Declaration<'a>> {
    if let Some(adapter) = source.adapter() {
        let tokens = adapter.tokens();
        let is_named = |name: &str| tokens.iter().any(|token| token.text == name);
        let is_called = |each: &&Declaration| {
            each.class.is_some_and(is_named)
                && each.access == Access::Public
                && (each.is_constructor || is_named(each.name))
        };
        return all.iter().filter(is_called).collect();
    }
    let (class, functions) = match signature {
        Signature::Function(function) => (SOLUTION, vec![function]),
        Signature::Design(design) => {
            let methods = design.methods.iter().flat_map(|method| &method.function);
            (&*design.class, [&design.constructor].into_iter().chain(methods).collect())
        }
    };
    functions.into_iter().filter_map(|function| declaration_of(all, class, function)).collect()
}
