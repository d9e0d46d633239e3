//! A typed `checker.rs`: one function over the arguments, the answer and the expected answer.
//!
//! The checker is built like a function-style solution, with an entry that calls `check`.

use anyhow::{Context, Result, ensure};
use xtask_model::checker::Answer;
use xtask_model::signature::{Function, Parameter, Passing, Signature, Type};
use xtask_model::site::{Site, Style};
use xtask_workspace::languages::RUST;

use super::driver::{TYPE_IMPORTS, borrow};
use super::messages::DRIVER_MARK;
use super::syntax::{active_items, find_function, find_main};
use super::types::{INTEGERS, read_parameters, spelled};
use crate::{Recipe, Role, Source};

const CHECK: &str = "check";

/// How to build a typed checker, or `None` if the source is a program of its own.
///
/// The built function returns its reasons to reject the answer: none, or one.
pub fn recipe(source: &Source, site: &'static Site) -> Result<Option<Recipe>> {
    if site.style != Style::Function || source.language_name() != RUST {
        return Ok(None);
    }
    let items = active_items(&source.text, site).unwrap_or_default();
    let (Some(check), None) = (find_function(&items, CHECK), find_main(&items)) else {
        return Ok(None);
    };
    let mut function = read_parameters(check, &items).with_context(|| source.label())?;
    ensure!(
        function.parameters.len() >= 2,
        "{}: `{CHECK}` takes the case's values, then the answer, then the expected answer",
        source.label()
    );
    let mut source = source.clone();
    source.text += DRIVER_MARK;
    source.text += &entry(&function);
    function.returns = Type::Vec(Box::new(Type::String));
    for parameter in &mut function.parameters {
        parameter.passing = Passing::Owned;
    }
    Ok(Some(Recipe { source, site, role: Role::Function(Signature::Function(function)) }))
}

fn entry(check: &Function) -> String {
    let (mut parameters, mut arguments) = (String::new(), String::new());
    for (index, parameter) in check.parameters.iter().enumerate() {
        parameters += &format!("mut a{index}: {}, ", spelled(&parameter.ty));
        arguments += &format!("{}a{index}, ", borrow(parameter.passing));
    }
    format!(
        "
#[allow(unused)] mod xtask_checker {{
    {TYPE_IMPORTS}
    impl crate::Solution {{
        pub fn {CHECK}({parameters}) -> Vec<String> {{
            CheckResult::reasons(crate::{CHECK}({arguments}))
        }}
    }}
}}
"
    )
}

/// A checker for this signature that accepts only the expected answer.
pub fn template(signature: &Signature, answer: Answer) -> String {
    let list_of = |item| Type::Vec(Box::new(item));
    let (mut parameters, answer_type) = match signature {
        Signature::Function(function) => (
            function.parameters.iter().map(as_in_rust).collect(),
            in_rust(answer.type_in(function)),
        ),
        Signature::Design(_) => {
            let methods = ("methods".to_owned(), list_of(Type::String));
            let arguments = ("arguments".to_owned(), list_of(list_of(Type::Any)));
            (vec![methods, arguments], list_of(Type::Any))
        }
    };
    let answer_type = match answer {
        Answer::NodeValue => Type::Optional(Box::new(Type::I32)),
        _ => answer_type,
    };
    let differs = match answer_type {
        Type::Float { .. } => "(answer - expected).abs() > 1e-5",
        _ => "answer != expected",
    };
    parameters.extend(["answer", "expected"].map(|name| (name.to_owned(), answer_type.clone())));

    let has_trees = parameters.iter().any(|(_, ty)| *ty.innermost() == Type::Tree);
    let imports = if has_trees { "use std::cell::RefCell;\nuse std::rc::Rc;\n\n" } else { "" };
    let lines: String =
        parameters.iter().map(|(name, ty)| format!("    {name}: {},\n", spelled(ty))).collect();
    format!(
        "{imports}/// Accept every right answer here. As it stands, only the expected one is.
pub fn {CHECK}(
{lines}) -> Result<(), String> {{
    if {differs} {{
        return Err(format!(\"expected {{expected:?}}, got {{answer:?}}\"));
    }}
    Ok(())
}}
"
    )
}

/// A parameter's name and type in Rust, whatever language the solution is in.
fn as_in_rust(parameter: &Parameter) -> (String, Type) {
    let name = &parameter.name;
    let is_free = syn::parse_str::<syn::Ident>(name).is_ok()
        && !["answer", "expected", "gen"].contains(&name.as_str());
    let plain: String = name.chars().filter(|letter| letter.is_alphanumeric()).collect();
    (if is_free { name.clone() } else { format!("the_{plain}") }, in_rust(&parameter.ty))
}

fn in_rust(ty: &Type) -> Type {
    match ty {
        Type::Int { .. } if INTEGERS.contains(ty) => ty.clone(),
        Type::Int { min, max, .. } if (*min, *max) == (i32::MIN.into(), i32::MAX.into()) => {
            Type::I32
        }
        Type::Int { .. } => Type::I64,
        Type::Float { .. } => Type::Float { name: "f64" },
        Type::Vec(item) => Type::Vec(Box::new(in_rust(item))),
        Type::Optional(item) => Type::Optional(Box::new(in_rust(item))),
        other => other.clone(),
    }
}
