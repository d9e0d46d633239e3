//! The lines with `is`. Each adds a rule, and the relations that go with it.

use anyhow::{Result, ensure};

use super::compiler::{Compiler, Subject};
use super::paths::{Target, require_every_row, resolve};
use super::subject::{
    are_alike, bound_keys, characters_of, items_of, plain_length, range_size, relate_parts,
    restrict_length, rows_of,
};
use crate::model::{
    Brackets, Expr, Form, Graph, Id, Periodic, Role, RuleId, RuleKind, TOP, Test, depth_in,
};
use crate::syntax::{GraphKind, Path, Property, Term};

const BRACKETS: [[char; 2]; 4] = [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>']];

/// A line with `is`.
pub fn add_property(compiler: &mut Compiler, paths: &[Path], property: &Property) -> Result<()> {
    let mut targets = Vec::new();
    for path in paths {
        targets.extend(resolve(compiler, path)?);
    }
    let (path, targets) = (&paths[0], &targets[..]);
    if let [Target { form: Form::Tuple(parts), .. }] = targets
        && !matches!(property, Property::Real { .. } | Property::Word | Property::DisjointFrom(_))
    {
        return relate_parts(compiler, parts, property);
    }
    match property {
        // These only decide a value's type, which `hints` has already done.
        Property::Real { .. } | Property::Word => {}
        Property::Symmetric => add_symmetric(compiler, path, targets)?,
        Property::Balanced => add_balanced(compiler, path, targets)?,
        Property::PermutationOf(other) => add_permutation(compiler, path, targets, other)?,
        Property::DisjointFrom(other) => add_disjoint(compiler, path, targets, other)?,
        Property::Graph(kind, ends) => add_graph(compiler, path, targets, *kind, ends)?,
        Property::Distinct => {
            let rows = rows_of(compiler, path, targets)?;
            compiler.add_rule(&rows, RuleKind::Distinct);
        }
        Property::Sorted { strictly, descending } => {
            let rows = rows_of(compiler, path, targets)?;
            add_sorted(compiler, rows, *strictly, *descending);
        }
        // A tree's nodes are held from left to right, so they only have to increase.
        Property::Bst => {
            let rows = rows_of(compiler, path, targets)?;
            ensure!(depth_in(&compiler.model, rows.scope).is_some(), "`{path}` is no binary tree");
            add_sorted(compiler, rows, true, false);
        }
        Property::PermutationOfRange(ends) => {
            let rows = rows_of(compiler, path, targets)?;
            let length = plain_length(&compiler.model, &rows, 1)?;
            let ends = bound_keys(compiler, &rows, ends)?;
            compiler.relate(length, Test::Equal, range_size(&ends));
            compiler.add_rule(&rows, RuleKind::Distinct);
        }
    }
    Ok(())
}

fn add_balanced(compiler: &mut Compiler, path: &Path, targets: &[Target]) -> Result<()> {
    let subject = characters_of(compiler, path, targets)?;
    let mut pairs: Vec<_> = BRACKETS.iter().map(|pair| pair.map(|c| c as i128)).collect();
    let mut others = Vec::new();
    if let Some(alphabet) = &compiler.model.variables[subject.keys[0]].choices {
        pairs.retain(|pair| pair.iter().all(|&bracket| alphabet.contains(bracket)));
        others.clone_from(&alphabet.values);
        others.retain(|other| !pairs.as_flattened().contains(other));
    }
    ensure!(!pairs.is_empty(), "the alphabet of `{path}` has no pair of brackets");
    if others.is_empty() {
        let even = Periodic { members: vec![true, false], cycle_start: 0 };
        restrict_length(compiler, &subject, even);
    }
    compiler.add_rule(&subject, RuleKind::Balanced(Brackets { pairs, others }));
    Ok(())
}

fn add_disjoint(
    compiler: &mut Compiler,
    path: &Path,
    targets: &[Target],
    other: &Path,
) -> Result<()> {
    let others = resolve(compiler, other)?;
    let (mut a, mut b) = (rows_of(compiler, path, targets)?, rows_of(compiler, other, &others)?);
    // Two words of the same row are compared as lists of characters, as they are outside a
    // repeat.
    if a.scope == b.scope && a.keys.len() > 1 && path.steps.is_empty() {
        (a, b) = (items_of(compiler, path, targets)?, items_of(compiler, other, &others)?);
    }
    let is_one_kind = are_alike(&compiler.model, &a.keys, &b.keys);
    ensure!(is_one_kind, "`{path}` and `{other}` hold different kinds of values");
    let are_side_by_side = compiler.model.parent(a.within) == compiler.model.parent(b.within);
    ensure!(are_side_by_side && a.keys != b.keys, "these are not two lists side by side");
    if let (&[x], &[y]) = (&a.keys[..], &b.keys[..])
        && a.scope == b.scope
    {
        compiler.relate(Expr::Var(x), Test::Unequal, Expr::Var(y));
    }
    let first = compiler.model.rules.next_id();
    let second = RuleId::from_index(first.index() + 1);
    compiler.add_rule(&a, RuleKind::Disjoint { partner: second });
    compiler.add_rule(&b, RuleKind::Disjoint { partner: first });
    Ok(())
}

fn add_graph(
    compiler: &mut Compiler,
    path: &Path,
    targets: &[Target],
    kind: GraphKind,
    ends: &[Term; 2],
) -> Result<()> {
    let mut subject = rows_of(compiler, path, targets)?;
    let edges = plain_length(&compiler.model, &subject, 2)?;
    subject.keys.truncate(2);
    let nodes = bound_keys(compiler, &subject, ends)?;
    let spanning = range_size(&nodes).plus(-1);
    match kind {
        GraphKind::Tree => compiler.relate(edges.clone(), Test::Equal, spanning.clone()),
        GraphKind::Connected | GraphKind::ConnectedMultigraph => {
            compiler.relate(spanning.clone(), Test::AtMost, edges.clone())
        }
        GraphKind::Simple | GraphKind::Dag => {}
    }
    let graph = Graph {
        nodes,
        is_simple: kind != GraphKind::ConnectedMultigraph,
        is_connected: !matches!(kind, GraphKind::Simple | GraphKind::Dag),
        is_dag: kind == GraphKind::Dag,
    };
    if graph.is_simple {
        compiler.relate(Expr::Var(subject.keys[0]), Test::Unequal, Expr::Var(subject.keys[1]));
        compiler.relate(edges, Test::AtMost, range_size(&graph.nodes).times(spanning).halved());
    }
    compiler.add_rule(&subject, RuleKind::Graph(graph));
    Ok(())
}

fn add_permutation(
    compiler: &mut Compiler,
    path: &Path,
    targets: &[Target],
    other: &Path,
) -> Result<()> {
    let others = resolve(compiler, other)?;
    let (a, b) = (items_of(compiler, path, targets)?, items_of(compiler, other, &others)?);
    let lengths = (plain_length(&compiler.model, &a, 1)?, plain_length(&compiler.model, &b, 1)?);
    let [first, second] = if a.scope < b.scope { [a, b] } else { [b, a] };
    let are_side_by_side = first.scope != second.scope
        && compiler.model.parent(first.scope) == compiler.model.parent(second.scope);
    ensure!(
        are_side_by_side && are_alike(&compiler.model, &first.keys, &second.keys),
        "these are not two lists of one kind, side by side"
    );
    compiler.relate(lengths.0, Test::Equal, lengths.1);
    let (original, copy) = (first.keys[0], second.keys[0]);
    compiler.model.subsets.extend([(copy, original), (original, copy)]);
    compiler.add_rule(&second, RuleKind::Permutation { original });
    Ok(())
}

fn add_sorted(compiler: &mut Compiler, mut subject: Subject, strictly: bool, descending: bool) {
    if strictly {
        compiler.add_rule(&subject, RuleKind::Distinct);
    }
    // Strings and lists are ordered by their elements, not by their lengths.
    if subject.keys.len() > 1 {
        subject.keys.retain(|&key| compiler.model.role_of(key) != Role::Length);
    }
    compiler.add_rule(&subject, RuleKind::Sorted { descending });
}

pub fn add_symmetric(compiler: &mut Compiler, path: &Path, targets: &[Target]) -> Result<()> {
    require_every_row(path, targets)?;
    let mut form = &targets[0].form;
    while let Form::List(list) = form {
        form = &list.item;
    }
    let cell = form.variables()[0];
    let scope = compiler.model.scope_of(cell);
    let within = compiler.model.parent(scope);
    let is_value = matches!(form, Form::Scalar(_)) && compiler.model.role_of(cell) == Role::Value;
    ensure!(is_value && within != TOP && targets.len() == 1, "`{path}` is no grid");
    let [width, height] = [scope, within].map(|scope| Expr::Var(compiler.model.length(scope)));
    compiler.relate(width, Test::Equal, height);
    compiler.add_rule(&Subject { scope, within, keys: vec![cell] }, RuleKind::Symmetric);
    Ok(())
}
