//! `generator.rs`: what it offers, and a template that is fitted to a problem's signature.

use xtask_model::signature::{Function, Signature, Type};
use xtask_model::site::Site;

use super::syntax;
use crate::Source;

const TEMPLATE: &str = include_str!("../../templates/generator.rs");
const LIST: &str = include_str!("../../templates/generator-list.rs");

/// Whether a generator has `pub fn largest(rng: &mut Rng) -> String`.
pub fn has_largest(source: &Source, site: &Site) -> bool {
    let items = syntax::active_items(&source.text, site).unwrap_or_default();
    // A `largest` with other parameters is only for the generator's own use.
    syntax::find_function(&items, "largest").is_some_and(|largest| {
        let result = syntax::words(&largest.output);
        largest.inputs.len() == 1
            && syntax::words(&largest.inputs).contains(&"Rng".into())
            && result.contains(&"String".into())
    })
}

/// `signature` is `None` in stdin style.
pub fn template(signature: Option<&Signature>) -> String {
    let body = match signature {
        None => return TEMPLATE.into(),
        Some(Signature::Function(function)) => {
            format!("    {}.join(\"\\n\")\n", arguments(function, "    "))
        }
        Some(Signature::Design(design)) => {
            let call = |function: &Function, name: &str, indent: &str| {
                format!("(\"\\\"{name}\\\"\", {}.join(\",\"))", arguments(function, indent))
            };
            let methods: Vec<_> =
                design.methods.iter().flat_map(|method| &method.function).collect();
            let arm = |(index, method): (usize, &&Function)| {
                let pattern =
                    if index + 1 < methods.len() { index.to_string() } else { "_".into() };
                format!(
                    "            {pattern} => {},\n",
                    call(method, &method.name, "            ")
                )
            };
            format!(
                "    let mut calls = vec![{}];\n    \
                 for _ in 0..rng.int(1..=size) {{\n        \
                 calls.push(match rng.int(0..={}) {{\n{}        }});\n    }}\n    \
                 let (names, arguments): (Vec<_>, Vec<_>) = calls.into_iter().unzip();\n    \
                 format!(\"[{{}}]\\n[[{{}}]]\", names.join(\",\"), arguments.join(\"],[\"))\n",
                call(&design.constructor, &design.class, "    "),
                methods.len().saturating_sub(1),
                methods.iter().enumerate().map(arm).collect::<String>(),
            )
        }
    };
    let head = &TEMPLATE[..TEMPLATE.find("    let count").unwrap_or_default()];
    let list = if body.contains("list(") {
        LIST.replacen("use crate::Rng;\n", "", 1)
    } else {
        String::new()
    };
    format!("{head}{body}}}\n{list}")
}

/// An array of the arguments' texts.
fn arguments(function: &Function, indent: &str) -> String {
    if function.parameters.is_empty() {
        return "[\"\"]".into();
    }
    let lines = function
        .parameters
        .iter()
        .map(|parameter| format!("{indent}    {}, // {}\n", random(&parameter.ty), parameter.name));
    format!("[\n{}{indent}]", lines.collect::<String>())
}

/// An expression for the text of a random value.
fn random(ty: &Type) -> String {
    match ty {
        Type::Bool => "rng.chance(0.5).to_string()".into(),
        Type::Char => r#"format!("\"{}\"", rng.pick(&['a', 'b', 'c']))"#.into(),
        Type::String => {
            r#"format!("{:?}", (0..rng.int(1..=size)).map(|_| *rng.pick(&['a', 'b', 'c'])).collect::<String>())"#.into()
        }
        Type::Vec(item) => format!("list(rng, size, |rng| {})", random(item)),
        Type::List | Type::Tree => format!("list(rng, size, |rng| {})", random(&Type::Unit)),
        _ => "rng.int(1..=size).to_string()".into(),
    }
}
