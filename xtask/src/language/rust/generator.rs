//! The template for a generator, fitted to a problem's cases and signature.

use anyhow::Result;

use crate::language::Source;
use crate::model::signature::{self, Clues, Function, Signature, Type};
use crate::workspace::{Problem, cases};

const TEMPLATE: &str = include_str!("../../../templates/generator.rs");
const LIST: &str = include_str!("../../../templates/generator-list.rs");

/// No template can know which inputs are legal, so it starts from the ones known to be.
pub fn template(problem: &Problem) -> Result<String> {
    let inputs = cases::find(problem)?.into_iter().filter_map(|case| case.read_input().ok());
    let known: Vec<_> = inputs.filter(|input| input.len() < 1000).take(3).collect();
    let (head, stdin_body) = TEMPLATE.split_at(TEMPLATE.find("    let count").unwrap_or_default());
    let body = entry(problem).map_or(stdin_body.into(), |function| function_body(&function));
    Ok(head.replacen("&[];", &format!("&{known:#?};"), 1) + &body)
}

pub fn only_repeats(generator: &str) -> bool {
    let list = generator.split_once("const KNOWN: &[&str] = &[");
    list.is_some_and(|(_, rest)| rest.trim_start().starts_with('"'))
}

fn entry(problem: &Problem) -> Option<Function> {
    let source = Source::solution(&problem.solution()).ok()?;
    let clues = Clues { entry: problem.config().ok()?.entry, class: None };
    match source.language.signature(&source, problem.site(), &clues).ok()? {
        Signature::Function(function) => Some(function),
        Signature::Design(_) => None,
    }
}

fn function_body(function: &Function) -> String {
    let line = |parameter: &signature::Parameter| {
        format!("        {}, // {}\n", random(&parameter.ty), parameter.name)
    };
    let arguments: String = function.parameters.iter().map(line).collect();
    let list = if arguments.contains("list(") {
        LIST.replacen("use crate::Rng;\n", "", 1)
    } else {
        String::new()
    };
    format!(
        "    let arguments: &[String] = &[\n{arguments}    ];\n    arguments.join(\"\\n\")\n}}\n{list}"
    )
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
        Type::Int { .. } | Type::Float { .. } | Type::Unit => "rng.int(1..=size).to_string()".into(),
    }
}
