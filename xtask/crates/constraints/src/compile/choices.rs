//! The lines with `in`.

use anyhow::{Result, bail, ensure};

use super::{Compiler, Target};
use crate::model::{Choices, Condition, Expr, Form, Kind, Role, Test, Var};
use crate::syntax::{Path, Set};

/// A choice for one element becomes an expression, which may be only so deep.
const MAX_CHOICES_OF_ELEMENT: usize = 200;

impl Compiler<'_> {
    /// For every value below the path.
    pub(super) fn restrict(&mut self, path: &Path, set: &Set) -> Result<()> {
        if let Set::ValuesOf(list) = set {
            return self.member(path, list);
        }
        for target in self.resolve(path)? {
            for var in target.form.variables() {
                let variable = &self.model.variables[var];
                if variable.role == Role::Length && !matches!(target.form, Form::Scalar(_)) {
                    continue;
                }
                let Some(values) = members(set, &variable.kind) else {
                    bail!("`{}` cannot be one of these, because of its type", variable.name);
                };
                if self.position_of(&target.indexes).is_empty() {
                    ensure!(
                        self.narrow_choices(var, values),
                        "an earlier line allows `{path}` none of these"
                    );
                } else {
                    self.restrict_element(var, &target, values)?;
                }
            }
        }
        Ok(())
    }

    /// Returns whether any are left.
    pub fn narrow_choices(&mut self, var: Var, mut values: Vec<i128>) -> bool {
        let variable = &mut self.model.variables[var];
        values.sort_unstable();
        values.dedup();
        if let Some(earlier) = &variable.choices {
            values.retain(|&value| earlier.contains(value));
        }
        if variable.kind == Kind::Char && self.spaceless.contains(&var) {
            values.retain(|&value| value != ' ' as i128);
        }
        !variable.choices.insert(Choices { values, line: self.line }).values.is_empty()
    }

    /// As in `s[0] in "1-9"`.
    fn restrict_element(&mut self, var: Var, target: &Target, values: Vec<i128>) -> Result<()> {
        ensure!(
            values.len() <= MAX_CHOICES_OF_ELEMENT,
            "one element may have {MAX_CHOICES_OF_ELEMENT} choices"
        );
        let matches = Expr::sum(values.into_iter().map(|value| Expr::Is(var, value)));
        self.add_claim(Condition::new(Expr::Number(1), Test::AtMost, matches), &target.indexes)
    }

    /// A permutation of a string needs no alphabet of its own, and nor does a member of a list.
    pub(super) fn share_choices(&mut self) {
        let variables = &mut self.model.variables;
        for &(part, whole) in &self.model.subsets {
            if variables[part].choices.is_none() {
                variables[part].choices = variables[whole].choices.clone();
            }
        }
    }

    /// An argument's alphabet that was guessed from the samples grows to a stated one that holds
    /// it. Otherwise few of the earlier words could be passed as that argument.
    pub(super) fn widen_guessed_alphabets(&mut self) {
        let model = &mut self.model;
        let (mut guessed, mut stated) = (Vec::new(), Vec::new());
        for var in model.variables_where(|variable| variable.kind == Kind::Char) {
            let Some(choices) = &model.variables[var].choices else { continue };
            if !model.text_of(choices.line).starts_with('~') {
                stated.push(choices.clone());
            } else if model.branch_around(var).is_some() && !self.spaceless.contains(&var) {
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
