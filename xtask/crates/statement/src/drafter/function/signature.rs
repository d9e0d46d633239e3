//! The signature that a statement's samples and story give.

use regex_lite::Captures;
use xtask_model::signature::{Design, Function, Method, Parameter, Passing, Signature, Type};
use xtask_model::value::{Value, as_calls};

use crate::pattern::patterns;

patterns! {
    PARAMETER_NAME, like "int key": r"([A-Za-z]\w*)(?:\[\])*\s*$";
    CALL, like "put(int key)": r"(\w+) ?\(([^()]*)\)";
    LENGTH_OF_LIST, like "nums.length": r"(\w+)\.length";
    METHOD_DECLARATION, like "void put(int key)":
        r"(?m)^(?:void|int|long|bool|boolean|double|char|[sS]tring|List<.*>)(?:\[\])* (\w+)\(
        ([^()]*)\)";
    TYPED_PARAMETER, like "int[] nums": r"^(\w+)((?:\[\])*) (\w+)$";
}

/// A function with these parameters, whose types are still to be filled in from samples.
pub fn untyped_signature(names: &[String]) -> Signature {
    Signature::Function(function("", names))
}

fn function(name: &str, parameters: &[String]) -> Function {
    let parameter =
        |name: &String| Parameter { name: name.clone(), ty: Type::Any, passing: Passing::Owned };
    Function {
        name: name.into(),
        parameters: parameters.iter().map(parameter).collect(),
        returns: Type::Unit,
    }
}

/// The signature of a design problem, from the calls in its samples and from declarations in its
/// story such as `void put(int key, int value)`.
pub fn design(samples: &[Vec<Value>], text: &str) -> Option<Signature> {
    let mut functions: Vec<Function> = Vec::new();
    for (names, arguments) in samples.iter().filter_map(|sample| as_calls(sample)) {
        for (name, arguments) in names.into_iter().zip(arguments) {
            if functions.iter().all(|known| known.name != name) {
                let count = arguments.iter().filter(|argument| **argument != Value::Null).count();
                let parameters = declared_parameters(name, count, text)
                    .unwrap_or_else(|| undeclared_parameters(count, text));
                functions.push(function(name, &parameters));
            }
        }
    }
    for declared in declared_methods(text) {
        if functions.iter().all(|known| known.name != declared.name) {
            functions.push(declared);
        }
    }
    let mut functions = functions.into_iter();
    let constructor = functions.next()?;
    let methods = functions
        .map(|function| Method { name: function.name.clone(), function: Ok(function) })
        .collect();
    Some(Signature::Design(Design { class: constructor.name.clone(), constructor, methods }))
}

fn declared_parameters(method: &str, count: usize, text: &str) -> Option<Vec<String>> {
    let last_word = |parameter: &str| Some(PARAMETER_NAME.captures(parameter)?[1].to_owned());
    let names = |found: Captures| -> Vec<_> { found[2].split(',').filter_map(last_word).collect() };
    let declarations = CALL.captures_iter(text).filter(|found| &found[1] == method);
    declarations.map(names).find(|names| names.len() == count)
}

/// Names for a method that the story does not declare. A lone parameter is taken to be the first
/// list whose length the statement gives.
fn undeclared_parameters(count: usize, text: &str) -> Vec<String> {
    match LENGTH_OF_LIST.captures(text) {
        Some(list) if count == 1 => vec![list[1].into()],
        _ => (1..=count).map(|number| format!("argument{number}")).collect(),
    }
}

/// The methods that the story declares. They keep their types, because a sample may not call
/// them.
fn declared_methods(text: &str) -> impl Iterator<Item = Function> {
    METHOD_DECLARATION.captures_iter(text).filter_map(|found| {
        let parameters =
            found[2].split(',').map(str::trim).filter(|parameter| !parameter.is_empty());
        let parameters = parameters.map(typed_parameter).collect::<Option<_>>()?;
        Some(Function { parameters, ..function(&found[1], &[]) })
    })
}

/// Reads a declaration such as `int[] nums`.
fn typed_parameter(declaration: &str) -> Option<Parameter> {
    let found = TYPED_PARAMETER.captures(declaration)?;
    let mut ty = match &found[1] {
        "int" | "long" => Type::I64,
        "string" | "String" => Type::String,
        "char" => Type::Char,
        "bool" | "boolean" => Type::Bool,
        _ => return None,
    };
    for _ in found[2].matches('[') {
        ty = Type::Vec(ty.into());
    }
    Some(Parameter { name: found[3].into(), ty, passing: Passing::Owned })
}
