//! Finds where an argument or a word may be copied from, and which calls fill a structure.

use xtask_constraints_core::generate::{Filling, Plan, Sources};
use xtask_model::signature::same_name;

use crate::model::{Branch, Format, Kind, Model, Role, TOP, Var, arguments_of, branch_around};

/// Where a variable may be copied from. `None` unless it is an argument, or a word in a list.
pub fn find_sources(model: &Model, plan: &Plan, var: Var) -> Option<Sources> {
    let (letters, branch) = (model.letters_of(var), branch_around(model, var));
    let is_number = |var| model.role_of(var) == Role::Value && !model.is_selector(var);
    let kind = &model.variables[var].kind;
    let is_wanted = match letters {
        Some(_) => model.scope_of(var) != TOP,
        None => branch.is_some() && is_number(var) && !matches!(kind, Kind::Bool | Kind::Char),
    };
    if !is_wanted {
        return None;
    }
    let is_alike = |&other: &Var| {
        let is_of_its_kind = match letters {
            Some(_) => model.letters_of(other).is_some(),
            None => is_number(other) && model.variables[other].kind == *kind,
        };
        is_of_its_kind && !plan.ranges[other].intersect(plan.ranges[var]).is_empty()
    };
    let alike: Vec<_> = model.variables.ids().filter(is_alike).collect();
    let origin = branch.and_then(|branch| origin(model, var, branch, &alike));
    let name = name_of(model, var);
    let names_it = |line: &String| {
        let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
        line.trim_start().starts_with('?') && words.any(|word| same_name(word, name))
    };
    let is_promised = model.lines.iter().any(names_it);
    Some(Sources { letters, is_argument: branch.is_some(), origin, is_promised, alike })
}

/// The branch that most likely adds items: one that returns nothing, with the most values.
fn filler(model: &Model, selector: Var) -> Option<usize> {
    let rank = |&(number, branch): &(usize, &Branch)| {
        let values = arguments_of(model, branch).len();
        (values == 0, branch.has_result, std::cmp::Reverse(values), number)
    };
    model.branches_of(selector).iter().enumerate().min_by_key(rank).map(|(number, _)| number)
}

pub fn filling(model: &Model, var: Var) -> Option<Filling> {
    if let Some(filler) = filler(model, var) {
        let branches = model.branches_of(var).len() as i128;
        return Some(Filling::Selector { filler: filler as i128, branches });
    }
    let branch = branch_around(model, var)?;
    let filler = model.branches_of(branch.selector).get(filler(model, branch.selector)?)?;
    if arguments_of(model, filler).contains(&var) { Some(Filling::Argument) } else { None }
}

/// The variable that an argument most likely repeats: one of the constructor's lists, or an
/// argument of the filler.
fn origin(model: &Model, var: Var, branch: &Branch, alike: &[Var]) -> Option<Var> {
    let filler = model.branches_of(branch.selector).get(filler(model, branch.selector)?)?;
    let is_filler = filler.is_taken == branch.is_taken;
    let mut earlier = alike.to_vec();
    earlier.retain(|&other| match branch_around(model, other) {
        Some(own) => own.is_taken == filler.is_taken && !is_filler,
        None => model.scope_of(other) != TOP,
    });
    if let Some(&namesake) = earlier.iter().find(|&&other| have_related_names(model, var, other)) {
        return Some(namesake);
    }
    // Several numbers with new names, such as `left` and `right`, are seldom keys.
    let is_key = model.letters_of(var).is_some() || arguments_of(model, branch).len() == 1;
    if is_filler || !is_key {
        return None;
    }
    let of_filler = earlier.iter().find(|&&other| branch_around(model, other).is_some());
    match model.format {
        Format::Calls(_) => of_filler.or(earlier.first()).copied(),
        _ => of_filler.copied(),
    }
}

/// A variable's name, without its indexes and its `.length`.
fn name_of(model: &Model, var: Var) -> &str {
    model.variables[var].name.split(['[', '.']).next().unwrap_or_default()
}

/// Whether two variables have related names, such as `food` and `foods[i]`, or `id` and `userId`.
fn have_related_names(model: &Model, a: Var, b: Var) -> bool {
    let stem = |var| name_of(model, var).trim_end_matches('s').replace('_', "").to_lowercase();
    let (a, b) = (stem(a), stem(b));
    a == b || a.len().min(b.len()) > 1 && (a.ends_with(&b) || b.ends_with(&a))
}
