mod errors;
mod exhaust;
mod files;
mod lines;
mod repeats;
mod shapes;
mod sweeps;

use xtask_model::signature::{Design, Function, Method, Parameter, Passing, Signature, Type};
use xtask_runtime::Rng;

use super::*;

/// A function from a spelling such as `nums:[i] s:s root:t`. The `match` below has the types'
/// letters.
fn function(name: &str, parameters: &str) -> Function {
    fn ty(spelling: &str) -> Type {
        match spelling {
            "i" => Type::I32,
            "s" => Type::String,
            "c" => Type::Char,
            "f" => Type::Float { name: "f64" },
            "b" => Type::Bool,
            "t" => Type::Tree,
            "l" => Type::List,
            "i?" => Type::Optional(Type::I32.into()),
            list => Type::Vec(ty(&list[1..list.len() - 1]).into()),
        }
    }
    let parameter = |word: &str| {
        let (name, spelling) = word.split_once(':').unwrap();
        Parameter { name: name.into(), ty: ty(spelling), passing: Passing::Owned }
    };
    let parameters = parameters.split_whitespace().map(parameter).collect();
    let returns = if name == "put" { Type::Unit } else { Type::I32 };
    Function { name: name.into(), parameters, returns }
}

/// Reads a file in which `;` ends a line. Empty `parameters` mean stdin style. For a design
/// problem, `|` separates those of the constructor, of `put` and of `get`.
fn parse(parameters: &str, text: &str) -> Result<Constraints, Error> {
    let signature = match parameters.split_once('|') {
        None => Signature::Function(function("f", parameters)),
        Some((constructor, methods)) => {
            let method = |(name, parameters): (&str, _)| Method {
                name: name.into(),
                function: Ok(function(name, parameters)),
            };
            let methods = ["put", "get"].into_iter().zip(methods.split('|')).map(method).collect();
            Signature::Design(Design {
                class: "Cache".into(),
                constructor: function("new", constructor),
                methods,
            })
        }
    };
    let signature = if parameters.is_empty() { None } else { Some(&signature) };
    Constraints::parse(&text.replace(';', "\n"), signature)
}

fn generator(parameters: &str, text: &str) -> Generator {
    Generator::new(parse(parameters, text).unwrap()).unwrap()
}

fn small_inputs(generator: &Generator, count: u64) -> Vec<String> {
    let input = |seed| generator.input(&mut Rng::from_seed(seed), 1 + seed as usize % 60);
    (0..count).map(|seed| input(seed).unwrap().text).collect()
}

fn largest(generator: &Generator, shape: u64) -> Generated {
    generator.input(&mut Rng::from_seed(Generator::seed_for_shape(shape).0), LARGEST_SIZE).unwrap()
}
