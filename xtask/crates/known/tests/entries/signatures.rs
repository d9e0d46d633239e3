//! Reads `signatures.txt`, which stands in for the solutions that entries do not have.

use xtask_model::signature::{Design, Function, Method, Parameter, Passing, Signature, Type};

pub fn of(problem: &str) -> Signature {
    let prefix = format!("{problem} ");
    let line = include_str!("signatures.txt").lines().find_map(|line| line.strip_prefix(&prefix));
    let line = line.unwrap_or_else(|| panic!("signatures.txt lacks {problem}"));
    let mut functions = line.split("; ").map(function);
    let first = functions.next().unwrap();
    if first.name.is_empty() {
        return Signature::Function(first);
    }
    let method =
        |function: Function| Method { name: function.name.clone(), function: Ok(function) };
    let methods = functions.map(method).collect();
    Signature::Design(Design { class: first.name.clone(), constructor: first, methods })
}

fn function(text: &str) -> Function {
    let (name, parameters) = text.trim_end_matches(')').split_once('(').unwrap();
    let parameters = parameters.split_terminator(", ").map(parameter).collect();
    Function { name: name.into(), parameters, returns: Type::Unit }
}

fn parameter(text: &str) -> Parameter {
    let (name, ty) = text.split_once(": ").unwrap();
    Parameter { name: name.into(), ty: type_of(ty), passing: Passing::Owned }
}

fn type_of(text: &str) -> Type {
    match text {
        "int" => Type::I32,
        "int?" => Type::Optional(Type::I32.into()),
        "float" => Type::Float { name: "f64" },
        "char" => Type::Char,
        "string" => Type::String,
        "list" => Type::List,
        "tree" => Type::Tree,
        _ => Type::Vec(type_of(&text[1..text.len() - 1]).into()),
    }
}
