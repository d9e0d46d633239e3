//! The lines with `in`.

use anyhow::{Result, bail, ensure};

use super::compiler::Compiler;
use super::paths::{Target, require_every_row, resolve};
use super::positions::position_of;
use super::subject::{are_alike, items_of, rows_of};
use super::terms::add_claim;
use crate::model::{
    Choices, Condition, Expr, Form, Kind, Model, Role, RuleKind, Test, Var, branch_around, text_of,
};
use crate::syntax::{Path, Set};

/// A choice for one element becomes an expression, which may be only so deep.
const MAX_CHOICES_OF_ELEMENT: usize = 200;

/// Restricts every value that the path leads to, or that is inside it.
pub fn add_choices(compiler: &mut Compiler, path: &Path, set: &Set) -> Result<()> {
    if let Set::ValuesOf(list) = set {
        return add_member(compiler, path, list);
    }
    for target in resolve(compiler, path)? {
        for var in target.form.variables() {
            let variable = &compiler.model.variables[var];
            if variable.role == Role::Length && !matches!(target.form, Form::Scalar(_)) {
                continue;
            }
            let Some(values) = members(set, &variable.kind) else {
                bail!("`{}` cannot be one of these, because of its type", variable.name);
            };
            if position_of(&compiler.model, &target.indexes).is_empty() {
                ensure!(
                    narrow_choices(compiler, var, values),
                    "an earlier line allows `{path}` none of these"
                );
            } else {
                restrict_element(compiler, var, &target, values)?;
            }
        }
    }
    Ok(())
}

/// Keeps only these values among a variable's choices. Returns whether any choice is left.
pub fn narrow_choices(compiler: &mut Compiler, var: Var, mut values: Vec<i128>) -> bool {
    let variable = &mut compiler.model.variables[var];
    values.sort_unstable();
    values.dedup();
    if let Some(earlier) = &variable.choices {
        values.retain(|&value| earlier.contains(value));
    }
    if variable.kind == Kind::Char && compiler.spaceless.contains(&var) {
        values.retain(|&value| value != ' ' as i128);
    }
    !variable.choices.insert(Choices { values, line: compiler.line }).values.is_empty()
}

/// Adds the rule for a line such as `target in nums`.
fn add_member(compiler: &mut Compiler, path: &Path, list: &Path) -> Result<()> {
    let sources = resolve(compiler, list)?;
    for target in resolve(compiler, path)? {
        require_every_row(path, std::slice::from_ref(&target))?;
        let mut subject = rows_of(compiler, list, &sources)?;
        let mut form = &target.form;
        if form.variables().len() < subject.keys.len() {
            subject = items_of(compiler, list, &sources)?;
        }
        // If the path leads to a whole list, each of its items is a member.
        while let Form::List(items) = form
            && form.variables().len() > subject.keys.len()
        {
            form = &items.item;
        }
        let keys = form.variables();
        ensure!(
            are_alike(&compiler.model, &keys, &subject.keys),
            "`{list}` holds no values like `{path}`"
        );
        let (scope, home) =
            (compiler.model.scope_of(keys[0]), compiler.model.parent(subject.within));
        ensure!(
            compiler.model.is_inside(scope, home),
            "`{list}` comes several times for one `{path}`"
        );
        ensure!(keys != subject.keys, "`{path}` is `{list}` itself");
        compiler.model.subsets.extend(keys.iter().copied().zip(subject.keys.iter().copied()));
        compiler.add_rule(&subject, RuleKind::Member { member: keys });
    }
    Ok(())
}

/// Restricts one element, as in `s[0] in "1-9"`.
fn restrict_element(
    compiler: &mut Compiler,
    var: Var,
    target: &Target,
    values: Vec<i128>,
) -> Result<()> {
    ensure!(
        values.len() <= MAX_CHOICES_OF_ELEMENT,
        "one element may have {MAX_CHOICES_OF_ELEMENT} choices"
    );
    let matches = Expr::sum(values.into_iter().map(|value| Expr::Is(var, value)));
    add_claim(compiler, Condition::new(Expr::Number(1), Test::AtMost, matches), &target.indexes)
}

/// A permutation of a string needs no alphabet of its own, and nor does a member of a list.
pub fn share_choices(model: &mut Model) {
    let variables = &mut model.variables;
    for &(part, whole) in &model.subsets {
        if variables[part].choices.is_none() {
            variables[part].choices = variables[whole].choices.clone();
        }
    }
}

/// Replaces an argument's guessed alphabet with a stated one that contains it. Otherwise few of
/// the earlier words could be passed as that argument.
pub fn widen_guessed_alphabets(compiler: &mut Compiler) {
    let model = &mut compiler.model;
    let (mut guessed, mut stated) = (Vec::new(), Vec::new());
    for var in model.variables_where(&|variable| variable.kind == Kind::Char) {
        let Some(choices) = &model.variables[var].choices else { continue };
        if !text_of(model, choices.line).starts_with('~') {
            stated.push(choices.clone());
        } else if branch_around(model, var).is_some() && !compiler.spaceless.contains(&var) {
            guessed.push(var);
        }
    }
    for var in guessed {
        let Some(own) = &mut model.variables[var].choices else { continue };
        let holds_it = |wider: &&Choices| own.values.iter().all(|&value| wider.contains(value));
        if let Some(wider) = stated.iter().find(holds_it) {
            own.values = wider.values.clone();
        }
    }
}

/// A set's members, as a variable of this kind holds them.
fn members(set: &Set, kind: &Kind) -> Option<Vec<i128>> {
    let numbers_of = |all: &[String], wanted: &dyn Fn(&String) -> bool| {
        Some((0..).zip(all).filter(|(_, word)| wanted(word)).map(|(number, _)| number).collect())
    };
    match (set, kind) {
        (Set::Numbers(numbers), Kind::Integer) => Some(numbers.clone()),
        (Set::Characters(all), Kind::Char) => Some(all.iter().map(|&c| c as i128).collect()),
        (Set::Words(words), Kind::Char) => {
            words.iter().map(|word| Some(word.parse::<char>().ok()? as i128)).collect()
        }
        (Set::Words(words), Kind::Word(all)) => numbers_of(all, &|word| words.contains(word)),
        (Set::Characters(allowed), Kind::Word(all)) => {
            numbers_of(all, &|word| word.chars().all(|c| allowed.contains(&c)))
        }
        _ => None,
    }
}
