//! The list that a line with `is` is about.

use anyhow::{Context, Result, bail, ensure};

use super::compiler::{Compiler, Subject};
use super::paths::{Target, align, require_every_row};
use super::terms::whole_number;
use crate::model::{
    Expr, Form, Kind, Model, Notation, Periodic, Role, TOP, Test, Var, deepest, nearest_repeat,
};
use crate::syntax::{Path, Property, Term};

/// The rows that `is` is about: a list's items. A word inside a repeat is one such row, as a
/// number would be.
pub fn rows_of(compiler: &mut Compiler, path: &Path, targets: &[Target]) -> Result<Subject> {
    if let [Target { form: Form::List(list), .. }] = targets
        && list.notation == Notation::Text
        && path.steps.is_empty()
        && compiler.model.scope_of(list.length) != TOP
    {
        return occurrences_of(compiler, path, targets);
    }
    items_of(compiler, path, targets)
}

/// A list's items, or a word's characters.
pub fn items_of(compiler: &mut Compiler, path: &Path, targets: &[Target]) -> Result<Subject> {
    let [Target { form: Form::List(list), .. }] = targets else {
        return occurrences_of(compiler, path, targets);
    };
    require_every_row(path, targets)?;
    let scope = compiler.model.scope_of(list.index);
    Ok(Subject { scope, within: scope, keys: list.item.variables() })
}

/// The values that a name has in its repeat, or that a path with letters ranges over.
pub fn occurrences_of(compiler: &mut Compiler, path: &Path, targets: &[Target]) -> Result<Subject> {
    require_every_row(path, targets)?;
    let (mut indexes, mut firsts, mut keys) = (Vec::new(), Vec::new(), Vec::new());
    for target in targets {
        indexes.extend_from_slice(&target.indexes);
        firsts.push(target.form.variables()[0]);
        keys.extend(target.form.variables());
    }
    align(compiler, &firsts, &indexes)?;
    let scope = deepest(&compiler.model, &firsts);
    let within = match indexes.first() {
        Some(index) => compiler.model.scope_of(index.var),
        None => nearest_repeat(&compiler.model, scope),
    };
    ensure!(within != TOP, "`{path}` is no list");
    keys.retain(|&key| compiler.model.is_inside(compiler.model.scope_of(key), scope));
    Ok(Subject { scope, within, keys })
}

/// The characters of each word that the path leads to.
pub fn characters_of(compiler: &mut Compiler, path: &Path, targets: &[Target]) -> Result<Subject> {
    require_every_row(path, targets)?;
    let mut lists = targets.iter().flat_map(|target| target.form.variables());
    let letter = lists.find(|&var| compiler.model.variables[var].kind == Kind::Char);
    let scope = letter.map_or(TOP, |var| compiler.model.scope_of(var));
    ensure!(scope != TOP && targets.len() == 1, "`{path}` is no string");
    Ok(Subject { scope, within: scope, keys: Vec::from_iter(letter) })
}

/// The length of a list of single values (`width` 1), or of rows with at least two values
/// (`width` 2). Any other list is an error.
pub fn plain_length(model: &Model, subject: &Subject, width: usize) -> Result<Expr> {
    let is_plain = subject.within == subject.scope
        && (subject.keys.len() == width || width > 1 && subject.keys.len() > width)
        && subject.keys.iter().all(|&key| model.scope_of(key) == subject.scope);
    let wanted = if width == 1 { "one list of values" } else { "two named parts, as in `(u, v)`" };
    ensure!(is_plain, "this needs {wanted}");
    Ok(Expr::Var(model.length(subject.scope)))
}

/// Makes the generator choose only the lengths at which the rule can hold.
pub fn restrict_length(compiler: &mut Compiler, subject: &Subject, legal_lengths: Periodic) {
    let length = compiler.model.length(subject.scope);
    let length = &mut compiler.model.variables[length];
    (length.legal_lengths, length.line) = (Some(legal_lengths), compiler.line);
}

/// Adds relations that keep each key between the two ends, and returns the ends.
pub fn bound_keys(
    compiler: &mut Compiler,
    subject: &Subject,
    ends: &[Term; 2],
) -> Result<[Expr; 2]> {
    let [first, last] = [whole_number(compiler, &ends[0])?, whole_number(compiler, &ends[1])?];
    let home = compiler.model.parent(subject.scope);
    for var in [first.variables(), last.variables()].concat() {
        let is_outside = compiler.model.is_inside(home, compiler.model.scope_of(var));
        ensure!(is_outside, "the range must be the same for the whole list");
    }
    for &key in &subject.keys {
        let variable = &compiler.model.variables[key];
        ensure!(variable.kind == Kind::Integer, "`{}` is no whole number", variable.name);
        compiler.relate(first.clone(), Test::AtMost, Expr::Var(key));
        compiler.relate(Expr::Var(key), Test::AtMost, last.clone());
    }
    Ok([first, last])
}

/// Whether two rows with these keys can be equal.
pub fn are_alike(model: &Model, a: &[Var], b: &[Var]) -> bool {
    let is_alike = |(&a, &b): (&Var, &Var)| {
        let (a, b) = (&model.variables[a], &model.variables[b]);
        let are_reals = matches!((&a.kind, &b.kind), (Kind::Real { .. }, Kind::Real { .. }));
        (a.kind == b.kind || are_reals) && (a.role == Role::Length) == (b.role == Role::Length)
    };
    a.len() == b.len() && a.iter().zip(b).all(is_alike)
}

/// Adds the relations for an `is` that is about the named parts of one element.
pub fn relate_parts(compiler: &mut Compiler, parts: &[Form], property: &Property) -> Result<()> {
    let number = |part: &Form| match part {
        Form::Scalar(var) => Some(Expr::Var(*var)),
        _ => None,
    };
    let parts: Vec<_> =
        parts.iter().map(number).collect::<Option<_>>().context("its parts are no numbers")?;
    let (test, is_reversed) = match *property {
        Property::Distinct => (Test::Unequal, false),
        Property::Sorted { strictly: true, descending } => (Test::Less, descending),
        Property::Sorted { strictly: false, descending } => (Test::AtMost, descending),
        _ => bail!("this is about a whole list, so leave out the index"),
    };
    for (at, later) in parts.iter().enumerate() {
        for earlier in &parts[..at] {
            let (left, right) = if is_reversed { (later, earlier) } else { (earlier, later) };
            compiler.relate(left.clone(), test, right.clone());
        }
    }
    Ok(())
}

/// How many whole numbers there are from one end to the other.
pub fn range_size([first, last]: &[Expr; 2]) -> Expr {
    last.clone().minus(first.clone()).plus(1)
}
