//! Finds a parameter by its position, when the solution has renamed it.

use xtask_model::signature::{Function, Parameter, Signature, Type, same_name};

use super::file::{ANSWER, File, Guesses};
use crate::syntax::{Parameters, Path, Statement, Step, Term};

/// For each parameter, the names that lines may call it by.
pub fn names_for(file: &File, function: &Function, method: Option<&str>) -> Vec<Vec<String>> {
    let is_about_it = |line: &&Parameters| match (&line.method, method) {
        (Some(named), Some(method)) => same_name(named, method),
        (named, method) => named.is_none() && method.is_none(),
    };
    let drafted = file.parameters.iter().find(is_about_it).map_or(&[][..], |line| &line.names);
    let own = || function.parameters.iter().map(|parameter| parameter.name.clone());
    let is_renamed = |name: &String| !own().any(|own| same_name(&own, name));
    if drafted.len() != function.parameters.len() || !drafted.iter().any(is_renamed) {
        return own().map(|name| vec![name]).collect();
    }
    // The solution's own name works too, unless the file uses that name for something else.
    let mut taken = defined_names(file);
    taken.extend(file.parameters.iter().flat_map(|line| &line.names).map(String::as_str));
    let names = |(drafted, own): (&String, String)| {
        if has_name(&taken, &own) { vec![drafted.clone()] } else { vec![drafted.clone(), own] }
    };
    drafted.iter().zip(own()).map(names).collect()
}

/// The names that the file's lines may define: those of parts, and those beside a `==`.
fn defined_names(file: &File) -> Vec<&str> {
    let mut names = Vec::new();
    for statement in file.statements() {
        if let Statement::Parts(_, parts) = statement {
            names.extend(parts.iter().map(String::as_str));
        }
    }
    for (_, terms) in file.equalities() {
        let paths = terms.into_iter().flat_map(Term::paths);
        names.extend(paths.filter(|path| path.steps.is_empty()).map(|path| path.name.as_str()));
    }
    names
}

/// Every path in the file, except the letters of indexes.
fn value_paths(file: &File) -> Vec<&Path> {
    let mut paths = Vec::new();
    for (line, statement) in file.statements_in_force(Guesses::Kept) {
        let own = statement.paths().into_iter();
        paths.extend(own.filter(|path| !file.is_index_letter(&path.name, line)));
    }
    paths
}

fn has_name(names: &[&str], name: &str) -> bool {
    names.iter().any(|other| same_name(other, name))
}

/// Adds `parameters:` lines to a file that has none. This needs as many unknown names in the file
/// as there are parameters that it never mentions. They are paired by their shapes, and then in
/// order. Returns the added lines if they are a guess, because only the order decided a pair.
pub fn infer_parameters(file: &mut File, signature: &Signature) -> Vec<Parameters> {
    let functions = functions(signature);
    let Some(pairing) = pair_up(file, &functions) else { return Vec::new() };
    for (method, function) in functions {
        let drafted = |parameter: &Parameter| {
            let pair = pairing.pairs.iter().find(|(own, _)| *own == parameter.name);
            pair.map_or(&parameter.name, |(_, drafted)| drafted).clone()
        };
        let names: Vec<_> = function.parameters.iter().map(drafted).collect();
        if function.parameters.iter().zip(&names).any(|(parameter, name)| parameter.name != *name) {
            file.parameters.push(Parameters { method: method.map(Into::into), names });
        }
    }
    if pairing.is_guess { file.parameters.clone() } else { Vec::new() }
}

struct Pairing {
    /// Each parameter's name in the solution, with its name in the file.
    pairs: Vec<(String, String)>,
    is_guess: bool,
}

fn pair_up(file: &File, functions: &[(Option<&str>, &Function)]) -> Option<Pairing> {
    if !file.parameters.is_empty() {
        return None;
    }
    let paths = value_paths(file);
    let mentioned: Vec<_> = paths.iter().map(|path| path.name.as_str()).collect();
    let (mut known, mut unmentioned) = (defined_names(file), Vec::<&Parameter>::new());
    known.extend([ANSWER, "calls"]);
    for parameter in functions.iter().flat_map(|(_, function)| &function.parameters) {
        known.push(&parameter.name);
        let is_listed = unmentioned.iter().any(|other| other.name == parameter.name);
        if !has_name(&mentioned, &parameter.name) && parameter.ty != Type::Bool && !is_listed {
            unmentioned.push(parameter);
        }
    }
    let mut pairing = Pairing { pairs: Vec::new(), is_guess: false };
    for &name in &mentioned {
        if has_name(&known, name) {
            continue;
        }
        known.push(name);
        let own = || paths.iter().filter(|path| same_name(&path.name, name));
        let steps = own().map(|path| path.steps.len()).max().unwrap_or(0);
        let takes_length =
            own().any(|path| path.steps.len() == steps && path.steps.last() == Some(&Step::Length));
        // A path to a number has no steps, though a character may have `.length`. A path into a
        // list or a string has at most one step for each level.
        let fits = |parameter: &&Parameter| match depth(&parameter.ty) {
            0 => steps == 0 || steps == 1 && takes_length && parameter.ty == Type::Char,
            depth => steps > 0 && depth >= steps,
        };
        pairing.is_guess |= unmentioned.iter().copied().filter(fits).count() > 1;
        let parameter = unmentioned.remove(unmentioned.iter().position(fits)?);
        pairing.pairs.push((parameter.name.clone(), name.into()));
    }
    if unmentioned.is_empty() { Some(pairing) } else { None }
}

/// The signature's functions, each with the name that a `parameters of` line would give it.
fn functions(signature: &Signature) -> Vec<(Option<&str>, &Function)> {
    match signature {
        Signature::Function(function) => vec![(None, function)],
        Signature::Design(design) => {
            let methods = design.methods.iter().flat_map(|method| &method.function);
            let methods = methods.map(|function| (Some(function.name.as_str()), function));
            [(None, &design.constructor)].into_iter().chain(methods).collect()
        }
    }
}

fn depth(ty: &Type) -> usize {
    match ty {
        Type::Vec(item) => 1 + depth(item),
        Type::String | Type::List | Type::Tree => 1,
        _ => 0,
    }
}
