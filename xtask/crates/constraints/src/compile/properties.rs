//! The lines with `is`. Each adds a rule, and the relations that go with it.

use anyhow::{Result, bail, ensure};
use xtask_constraints_core::model::{
    Brackets, Expr, Form, Graph, Id, Periodic, Role, RuleId, RuleKind, TOP, Test,
};

use super::compiler::{Compiler, Subject};
use super::paths::{Target, require_every_row};
use super::subject::range_size;
use crate::syntax::{GraphKind, Path, Property, Term};

const BRACKETS: [[char; 2]; 4] = [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>']];

impl Compiler<'_> {
    /// A line with `is`.
    pub(super) fn property(&mut self, paths: &[Path], property: &Property) -> Result<()> {
        let mut targets = Vec::new();
        for path in paths {
            targets.extend(self.resolve(path)?);
        }
        let path = &paths[0];
        match (property, &targets[..]) {
            // These only decide a value's type, which `hints` has already done.
            (Property::Real { .. } | Property::Word, _) => Ok(()),
            (_, [Target { form: Form::Tuple(parts), .. }])
                if !matches!(property, Property::DisjointFrom(_)) =>
            {
                self.relate_parts(parts, property)
            }
            (Property::Symmetric, _) => self.symmetric(path, &targets),
            (Property::Balanced, _) => self.balanced(path, &targets),
            (Property::PermutationOf(other), _) => self.permutation_of(path, &targets, other),
            (Property::DisjointFrom(other), _) => self.disjoint(path, &targets, other),
            (Property::Distinct, _) => self.rows(path, &targets).map(|rows| self.distinct(&rows)),
            (Property::Sorted { strictly, descending }, _) => {
                self.rows(path, &targets).map(|rows| self.sorted(rows, *strictly, *descending))
            }
            (Property::Bst, _) => self.bst(path, &targets),
            (Property::PermutationOfRange(ends), _) => {
                self.permutation_of_range(path, &targets, ends)
            }
            (Property::Graph(kind, ends), _) => self.graph(path, &targets, *kind, ends),
        }
    }

    fn balanced(&mut self, path: &Path, targets: &[Target]) -> Result<()> {
        let subject = self.characters(path, targets)?;
        let mut pairs: Vec<_> = BRACKETS.iter().map(|pair| pair.map(|c| c as i128)).collect();
        let mut others = Vec::new();
        if let Some(alphabet) = &self.model.variables[subject.keys[0]].choices {
            pairs.retain(|pair| pair.iter().all(|&bracket| alphabet.contains(bracket)));
            others.clone_from(&alphabet.values);
            others.retain(|other| !pairs.as_flattened().contains(other));
        }
        ensure!(!pairs.is_empty(), "the alphabet of `{path}` has no pair of brackets");
        if others.is_empty() {
            let even = Periodic { members: vec![true, false], cycle_start: 0 };
            self.restrict_length(&subject, even);
        }
        self.add_rule(&subject, RuleKind::Balanced(Brackets { pairs, others }));
        Ok(())
    }

    fn disjoint(&mut self, path: &Path, targets: &[Target], other: &Path) -> Result<()> {
        let others = self.resolve(other)?;
        let (mut a, mut b) = (self.rows(path, targets)?, self.rows(other, &others)?);
        // Two words of the same row are compared as lists of characters, as they are outside a
        // repeat.
        if a.scope == b.scope && a.keys.len() > 1 && path.steps.is_empty() {
            (a, b) = (self.items(path, targets)?, self.items(other, &others)?);
        }
        ensure!(
            self.are_alike(&a.keys, &b.keys),
            "`{path}` and `{other}` hold different kinds of values"
        );
        let are_side_by_side = self.model.parent(a.within) == self.model.parent(b.within);
        ensure!(are_side_by_side && a.keys != b.keys, "these are not two lists side by side");
        if let (&[x], &[y]) = (&a.keys[..], &b.keys[..])
            && a.scope == b.scope
        {
            self.relate(Expr::Var(x), Test::Unequal, Expr::Var(y));
        }
        let second = RuleId::from_index(self.model.rules.len() + 1);
        let first = self.add_rule(&a, RuleKind::Disjoint { partner: second });
        self.add_rule(&b, RuleKind::Disjoint { partner: first });
        Ok(())
    }

    fn distinct(&mut self, subject: &Subject) {
        let rule = self.add_rule(subject, RuleKind::Distinct);
        self.order_around_positions(rule, Test::Unequal, false);
    }

    fn graph(
        &mut self,
        path: &Path,
        targets: &[Target],
        kind: GraphKind,
        ends: &[Term; 2],
    ) -> Result<()> {
        let mut subject = self.rows(path, targets)?;
        let edges = self.plain_length(&subject, 2)?;
        subject.keys.truncate(2);
        let nodes = self.bound_keys(&subject, ends)?;
        let spanning = range_size(&nodes).plus(-1);
        match kind {
            GraphKind::Tree => self.relate(edges.clone(), Test::Equal, spanning.clone()),
            GraphKind::Connected | GraphKind::ConnectedMultigraph => {
                self.relate(spanning.clone(), Test::AtMost, edges.clone())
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
            self.relate(Expr::Var(subject.keys[0]), Test::Unequal, Expr::Var(subject.keys[1]));
            self.relate(edges, Test::AtMost, range_size(&graph.nodes).times(spanning).halved());
        }
        self.add_rule(&subject, RuleKind::Graph(graph));
        Ok(())
    }

    fn permutation_of_range(
        &mut self,
        path: &Path,
        targets: &[Target],
        ends: &[Term; 2],
    ) -> Result<()> {
        let subject = self.rows(path, targets)?;
        let length = self.plain_length(&subject, 1)?;
        let ends = self.bound_keys(&subject, ends)?;
        self.relate(length, Test::Equal, range_size(&ends));
        self.distinct(&subject);
        Ok(())
    }

    fn permutation_of(&mut self, path: &Path, targets: &[Target], other: &Path) -> Result<()> {
        let others = self.resolve(other)?;
        let (a, b) = (self.items(path, targets)?, self.items(other, &others)?);
        let lengths = (self.plain_length(&a, 1)?, self.plain_length(&b, 1)?);
        let [first, second] = if a.scope < b.scope { [a, b] } else { [b, a] };
        let are_side_by_side = first.scope != second.scope
            && self.model.parent(first.scope) == self.model.parent(second.scope);
        ensure!(
            are_side_by_side && self.are_alike(&first.keys, &second.keys),
            "these are not two lists of one kind, side by side"
        );
        self.relate(lengths.0, Test::Equal, lengths.1);
        let (original, copy) = (first.keys[0], second.keys[0]);
        self.model.subsets.extend([(copy, original), (original, copy)]);
        self.add_rule(&second, RuleKind::Permutation { original });
        Ok(())
    }

    fn sorted(&mut self, mut subject: Subject, strictly: bool, descending: bool) {
        if strictly {
            self.distinct(&subject);
        }
        // Strings and lists are ordered by their elements, not by their lengths.
        if subject.keys.len() > 1 {
            subject.keys.retain(|&key| self.model.role_of(key) != Role::Length);
        }
        let rule = self.add_rule(&subject, RuleKind::Sorted { descending });
        self.order_around_positions(rule, Test::AtMost, descending);
    }

    /// A tree's nodes are held from left to right, so they only have to increase.
    fn bst(&mut self, path: &Path, targets: &[Target]) -> Result<()> {
        let subject = self.rows(path, targets)?;
        let mut variables = self.model.variables.values();
        let is_tree = variables
            .any(|variable| variable.role == Role::Depth && variable.scope == subject.scope);
        ensure!(is_tree, "`{path}` is no binary tree");
        self.sorted(subject, true, false);
        Ok(())
    }

    pub(super) fn symmetric(&mut self, path: &Path, targets: &[Target]) -> Result<()> {
        require_every_row(path, targets)?;
        let mut form = &targets[0].form;
        while let Form::List(list) = form {
            form = &list.item;
        }
        let scope = self.model.scope_of(form.variables()[0]);
        let within = self.model.parent(scope);
        let cell = match *form {
            Form::Scalar(cell)
                if within != TOP
                    && targets.len() == 1
                    && self.model.role_of(cell) == Role::Value =>
            {
                cell
            }
            _ => bail!("`{path}` is no grid"),
        };
        let [width, height] = [scope, within].map(|scope| Expr::Var(self.model.length(scope)));
        self.relate(width, Test::Equal, height);
        self.add_rule(&Subject { scope, within, keys: vec![cell] }, RuleKind::Symmetric);
        Ok(())
    }
}
