//! What a path leads to, and how the paths of one comparison line up.

use anyhow::{Context, Result, bail, ensure};
use xtask_model::signature::same_name;
use xtask_model::text::wording::{clip, listed};

use super::Compiler;
use crate::model::{Expr, Form, Kind, Notation, Role, ScopeId, Test, Var};
use crate::range::Operator;
use crate::syntax::{Path, Step};

pub struct Named {
    pub name: String,
    pub form: Form,
    /// The method whose parameter it is, or is part of.
    pub method: Option<usize>,
}

#[derive(Clone)]
pub struct Target {
    pub form: Form,
    pub indexes: Vec<Index>,
}

/// One step into a list: the variable that numbers its rows, and how the step was written.
#[derive(Clone)]
pub struct Index {
    pub var: Var,
    pub step: Step,
}

impl Index {
    pub fn row(&self) -> Option<isize> {
        if let Step::At(row) = self.step { Some(row) } else { None }
    }
}

fn depth(form: &Form) -> usize {
    match form {
        Form::List(list) => 1 + depth(&list.item),
        Form::Tuple(parts) => 1 + parts.iter().map(depth).max().unwrap_or(0),
        Form::Scalar(_) | Form::Fixed(_) => 0,
    }
}

impl Compiler<'_> {
    pub(super) fn declare(&mut self, name: &str, form: Form) {
        let name = name.trim_start_matches("r#").into();
        self.names.push(Named { name, form, method: self.method });
    }

    /// A layout may well have both `n` and `N`.
    pub(super) fn is_same_name(&self, a: &str, b: &str) -> bool {
        if self.file.layout.is_some() { a == b } else { same_name(a, b) }
    }

    pub(super) fn is_known(&self, name: &str) -> bool {
        self.names.iter().any(|named| self.is_same_name(&named.name, name))
    }

    pub(super) fn is_index_letter(&self, name: &str, line: usize) -> bool {
        let statements = self.file.statements.iter().filter(|(own, _)| *own == line);
        let mut steps = statements.flat_map(|(_, it)| it.paths()).flat_map(|path| &path.steps);
        steps.any(|step| matches!(step, Step::Each(letter) if letter == name))
    }

    /// What the name means in a method, where its parameters hide the constructor's.
    pub(super) fn find(&self, name: &str, method: Option<usize>) -> Option<&Named> {
        let in_view =
            self.names.iter().filter(|named| named.method.is_none() || named.method == method);
        let matching = in_view.filter(|named| self.is_same_name(&named.name, name));
        matching.min_by_key(|named| (named.method.is_none(), named.name != name))
    }

    /// Several where a letter ranges over named parts.
    pub(super) fn resolve(&mut self, path: &Path) -> Result<Vec<Target>> {
        let Some(Named { form, .. }) = self.find(&path.name, self.method) else {
            let name = clip(&path.name, 40);
            ensure!(!self.is_known(&path.name), "no one method has `{name}` and the other names");
            let known = listed(self.names.iter().map(|named| &named.name).take(20));
            let kind = crate::ErrorKind::UnknownName(path.name.clone());
            bail!(crate::Error::new(
                0,
                kind,
                format!("there is no `{name}`; the input has {known}")
            ));
        };
        // Indexes that a value has no use for are those of the repeats around it.
        let is_word = |var: &Var| matches!(self.model.variables[*var].kind, Kind::Word(_));
        let has_words = path.steps.contains(&Step::Length) && form.variables().iter().any(is_word);
        let extra = path.steps.len().saturating_sub(depth(form) + usize::from(has_words));
        let around = self.model.chain(self.model.scope_of(form.variables()[0]));
        let around: Vec<_> = around.filter_map(|scope| self.index_of(scope)).take(extra).collect();
        let (outer, inner) = path.steps.split_at(around.len());
        ensure!(!outer.contains(&Step::Length), "`{path}`: a number has no length");
        let index = |(&var, step): (&Var, &Step)| Index { var, step: step.clone() };
        let indexes = around.iter().rev().zip(outer).map(index).collect();

        let mut targets = vec![Target { form: form.clone(), indexes }];
        for step in inner {
            let next = targets.into_iter().map(|target| self.follow(target, step));
            let next: Option<Vec<_>> = next.collect();
            targets = next.with_context(|| format!("the input has no `{path}`"))?.concat();
        }
        Ok(targets)
    }

    fn index_of(&self, scope: ScopeId) -> Option<Var> {
        self.model.variables.iter().position(|it| it.scope == scope && it.role == Role::Index)
    }

    fn follow(&mut self, Target { form, mut indexes }: Target, step: &Step) -> Option<Vec<Target>> {
        let forms = match (form, step) {
            (Form::List(list), Step::Length) => vec![Form::Scalar(list.length)],
            (Form::List(list), Step::At(_)) if matches!(list.notation, Notation::Tree { .. }) => {
                return None;
            }
            (Form::List(list), _) => {
                indexes.push(Index { var: list.index, step: step.clone() });
                vec![list.item]
            }
            (Form::Tuple(parts), Step::Length) => vec![Form::Fixed(parts.len() as i128)],
            (Form::Tuple(parts), Step::At(at)) => vec![parts.get(*at as usize)?.clone()],
            (Form::Tuple(parts), Step::Each(_)) => parts,
            (Form::Scalar(var), Step::Length) if self.model.variables[var].kind == Kind::Char => {
                vec![Form::Fixed(1)]
            }
            (Form::Scalar(var), Step::Length) => vec![Form::Scalar(self.length_of_word(var)?)],
            (Form::Scalar(_) | Form::Fixed(_), _) => return None,
        };
        Some(forms.into_iter().map(|form| Target { form, indexes: indexes.clone() }).collect())
    }

    fn length_of_word(&mut self, var: Var) -> Option<Var> {
        let word = &self.model.variables[var];
        let Kind::Word(words) = &word.kind else { return None };
        let share = |(at, word): (i128, &String)| {
            Expr::Is(var, at).times(Expr::Number(word.chars().count() as i128))
        };
        let shares = (0..).zip(words).map(share).filter(|_| words.len() <= 200);
        let value = shares.reduce(|sum, next| sum.with(Operator::Add, next))?;
        let name = format!("{}.length", word.name);
        let length = self.variable(name, word.scope, Kind::Integer, Role::Introduced);
        self.relate(Expr::Var(length), Test::Equal, value);
        Some(length)
    }

    /// Makes the variables lie on one chain of scopes, so that a row of the innermost gives each
    /// one value. Two lists that are compared element by element become one scope.
    pub(super) fn align(&mut self, variables: &[Var], indexes: &[Index]) -> Result<()> {
        loop {
            let model = &self.model;
            let deepest = model.deepest(variables);
            let mut scopes = variables.iter().map(|&var| model.scope_of(var));
            let Some(apart) = scopes.find(|&scope| !model.is_inside(deepest, scope)) else { break };
            let outermost_apart = |own, other| {
                model.chain(own).filter(|&scope| !model.is_inside(other, scope)).last()
            };
            let pair = outermost_apart(apart, deepest).zip(outermost_apart(deepest, apart));
            let (a, b) = pair.context("these cannot be compared")?;
            self.merge(a.min(b), a.max(b));
        }
        for (a, b) in indexes.iter().flat_map(|a| indexes.iter().map(move |b| (a, b))) {
            let is_one_list = self.model.scope_of(a.var) == self.model.scope_of(b.var);
            ensure!(
                !is_one_list || a.step == b.step,
                "only elements at the same index can be compared; see `is sorted` and `is distinct`"
            );
        }
        Ok(())
    }

    fn merge(&mut self, kept: ScopeId, gone: ScopeId) {
        let model = &mut self.model;
        let (Some((_, a)), Some((_, b))) = (model.scopes[kept], model.scopes[gone].take()) else {
            return;
        };
        let scopes = (model.variables.iter_mut().map(|variable| &mut variable.scope))
            .chain(model.scopes.iter_mut().flatten().map(|(parent, _)| parent))
            .chain(model.relations.iter_mut().map(|relation| &mut relation.scope))
            .chain(model.rules.iter_mut().flat_map(|rule| [&mut rule.scope, &mut rule.within]));
        scopes.filter(|scope| **scope == gone).for_each(|scope| *scope = kept);
        self.relate(Expr::Var(a), Test::Equal, Expr::Var(b));
    }
}
