//! What a path leads to, and how the paths of one comparison line up.

use anyhow::{Context, Result, bail, ensure};
use xtask_constraints_core::range::Range;
use xtask_model::text::wording::{clip, listed};

use super::compiler::{Compiler, Index, Named};
use crate::error::{Error, ErrorKind};
use crate::model::{Expr, Form, Kind, Notation, Role, Scope, TOP, Test, Var, deepest, index_of};
use crate::syntax::{Path, Step};

/// A choice of words has a `.length` only up to this many words, since that is an expression with a
/// term for each.
const MAX_MEASURED_WORDS: usize = 200;

/// What a path leads to, with the steps into lists that it takes on the way.
#[derive(Clone)]
pub struct Target {
    pub form: Form,
    pub indexes: Vec<Index>,
}

impl Target {
    fn step_into(&mut self, var: Var, step: &Step) {
        let same = self.indexes.iter().find(|index| step.is_letter() && index.step == *step);
        self.indexes.push(Index { var, step: step.clone(), same_as: same.map(|index| index.var) });
    }
}

/// What a path leads to. There are several targets if a letter ranges over named parts.
pub fn resolve(compiler: &mut Compiler, path: &Path) -> Result<Vec<Target>> {
    let Some(Named { form, .. }) = compiler.find(&path.name, compiler.branch) else {
        return Err(unknown_name(compiler, &path.name));
    };
    // If the path has more steps than the value has levels, the first steps index the repeats
    // around the value.
    let is_word = |&var: &Var| matches!(compiler.model.variables[var].kind, Kind::Word(_));
    let has_words = path.steps.contains(&Step::Length) && form.variables().iter().any(is_word);
    let extra = path.steps.len().saturating_sub(depth(form) + usize::from(has_words));
    let around = compiler.model.chain(compiler.model.scope_of(form.variables()[0]));
    let around: Vec<_> =
        around.filter_map(|scope| index_of(&compiler.model, scope)).take(extra).collect();
    let (outer, inner) = path.steps.split_at(around.len());
    ensure!(!outer.contains(&Step::Length), "`{path}`: a number has no length");

    let mut targets = vec![Target { form: form.clone(), indexes: Vec::new() }];
    for (&var, step) in around.iter().rev().zip(outer) {
        targets[0].step_into(var, step);
    }
    for step in inner {
        let next: Option<Vec<_>> =
            targets.into_iter().map(|target| follow(compiler, target, step)).collect();
        targets = next.with_context(|| format!("the input has no `{path}`"))?.concat();
    }
    Ok(targets)
}

fn unknown_name(compiler: &Compiler, name: &str) -> anyhow::Error {
    let shown = clip(name, 40);
    if compiler.is_known(name) {
        let branch = if compiler.file.layout.is_some() { "kind of line" } else { "method" };
        return anyhow::anyhow!("no one {branch} has `{shown}` and the other names");
    }
    let known = listed(compiler.names.iter().map(|named| &named.name).take(20));
    let message = format!("there is no `{shown}`; the input has {known}");
    Error::new(0, ErrorKind::UnknownName(name.into()), message).into()
}

fn follow(compiler: &mut Compiler, mut target: Target, step: &Step) -> Option<Vec<Target>> {
    let forms = match (target.form.clone(), step) {
        (Form::List(list), Step::Length) => vec![Form::Scalar(list.length)],
        (Form::List(list), Step::At(_)) if matches!(list.notation, Notation::Tree { .. }) => {
            return None;
        }
        (Form::List(list), _) => {
            target.step_into(list.index, step);
            vec![list.item]
        }
        (Form::Tuple(parts), Step::Length) => vec![constant_length(compiler, parts.len())],
        (Form::Tuple(parts), &Step::At(at)) => {
            let at = if at < 0 { parts.len().checked_add_signed(at)? } else { at as usize };
            vec![parts.get(at)?.clone()]
        }
        (Form::Tuple(parts), Step::Each(_)) => parts,
        (Form::Scalar(var), Step::Length) if compiler.model.variables[var].kind == Kind::Char => {
            vec![constant_length(compiler, 1)]
        }
        (Form::Scalar(var), Step::Length) => vec![Form::Scalar(length_of_word(compiler, var)?)],
        (Form::Scalar(_), _) => return None,
    };
    Some(forms.into_iter().map(|form| Target { form, indexes: target.indexes.clone() }).collect())
}

fn constant_length(compiler: &mut Compiler, length: usize) -> Form {
    let var = compiler.variable("the length".into(), TOP, Kind::Integer, Role::Constant);
    compiler.model.variables[var].limits = Range::point(length as i128);
    Form::Scalar(var)
}

fn length_of_word(compiler: &mut Compiler, var: Var) -> Option<Var> {
    let word = &compiler.model.variables[var];
    let Kind::Word(words) = &word.kind else { return None };
    if words.len() > MAX_MEASURED_WORDS {
        return None;
    }
    let share = |(number, word): (i128, &String)| {
        Expr::Is(var, number).times(Expr::Number(word.chars().count() as i128))
    };
    let value = Expr::sum((0..).zip(words).map(share));
    let name = format!("{}.length", word.name);
    let length = compiler.variable(name, word.scope, Kind::Integer, Role::Introduced);
    compiler.relate(Expr::Var(length), Test::Equal, value);
    Some(length)
}

/// Makes the variables lie on one chain of scopes, so that a row of the innermost gives each
/// one value. Two lists that are compared element by element become one scope.
pub fn align(compiler: &mut Compiler, variables: &[Var], indexes: &[Index]) -> Result<()> {
    loop {
        let model = &compiler.model;
        let deepest = deepest(model, variables);
        let is_apart = |&&var: &&Var| !model.is_inside(deepest, model.scope_of(var));
        let Some(&apart) = variables.iter().find(is_apart) else { break };
        let outermost_apart =
            |own, other| model.chain(own).filter(|&scope| !model.is_inside(other, scope)).last();
        let scope = model.scope_of(apart);
        let pair = outermost_apart(scope, deepest).zip(outermost_apart(deepest, scope));
        let (a, b) = pair.context("these cannot be compared")?;
        if !can_be_paired(compiler, model.length(a), model.length(b)) {
            let other =
                variables.iter().find(|&&var| model.scope_of(var) == deepest).unwrap_or(&apart);
            let [x, y] =
                [apart.min(*other), apart.max(*other)].map(|var| &model.variables[var].name);
            bail!(
                "`{x}` and `{y}` are in repeats whose counts may differ, so they cannot be \
                 paired; if they share no value, write `{} is disjoint from {}`",
                x.trim_end_matches("[i]"),
                y.trim_end_matches("[i]")
            );
        }
        merge_scopes(compiler, a.min(b), a.max(b));
    }
    for (a, b) in indexes.iter().flat_map(|a| indexes.iter().map(move |b| (a, b))) {
        let is_one_list = compiler.model.scope_of(a.var) == compiler.model.scope_of(b.var);
        ensure!(
            !is_one_list || a.step == b.step,
            "only elements at the same index can be compared; see `is sorted` and `is distinct`"
        );
    }
    Ok(())
}

/// Whether two lengths may be taken as equal. A shared index is enough for two lists. The count
/// of a repeat needs a chain of `==` to the other length.
fn can_be_paired(compiler: &Compiler, a: Var, b: Var) -> bool {
    if compiler.model.is_branch(a) || compiler.model.is_branch(b) {
        return false;
    }
    if !compiler.repeats.contains(&a) && !compiler.repeats.contains(&b) {
        return true;
    }
    let count_of = |length: Var| match compiler.counts.iter().find(|(own, _)| *own == length) {
        Some((_, count)) => count,
        None => &compiler.model.variables[length].name,
    };
    let mut equal = vec![count_of(a).clone()];
    let equalities = compiler.file.equalities();
    let mut next = 0;
    while let Some(known) = equal.get(next).cloned() {
        for (_, terms) in &equalities {
            let mut terms: Vec<_> = terms.iter().map(|term| term.to_string()).collect();
            if terms.contains(&known) {
                terms.retain(|term| !equal.contains(term));
                equal.extend(terms);
            }
        }
        next += 1;
    }
    equal.contains(count_of(b))
}

fn merge_scopes(compiler: &mut Compiler, kept: Scope, gone: Scope) {
    let model = &mut compiler.model;
    let (a, b) = (model.length(kept), model.length(gone));
    model.scopes[gone] = None;
    let scopes = (model.variables.values_mut().map(|variable| &mut variable.scope))
        .chain(model.scopes.values_mut().flatten().map(|link| &mut link.parent))
        .chain(model.relations.iter_mut().map(|relation| &mut relation.scope))
        .chain(model.rules.values_mut().flat_map(|rule| [&mut rule.scope, &mut rule.within]));
    scopes.filter(|scope| **scope == gone).for_each(|scope| *scope = kept);
    if model.variables[a].legal_lengths.is_none() {
        model.variables[a].legal_lengths = model.variables[b].legal_lengths.clone();
    }
    compiler.relate(Expr::Var(a), Test::Equal, Expr::Var(b));
}

pub fn require_every_row(path: &Path, targets: &[Target]) -> Result<()> {
    let is_fixed = targets.iter().flat_map(|target| &target.indexes).any(|index| index.is_fixed());
    ensure!(!is_fixed, "`{path}` is one element of a list");
    Ok(())
}

/// How many steps a path can take into the form.
fn depth(form: &Form) -> usize {
    match form {
        Form::Scalar(_) => 0,
        Form::List(list) => 1 + depth(&list.item),
        Form::Tuple(parts) => 1 + parts.iter().map(depth).max().unwrap_or(0),
    }
}
