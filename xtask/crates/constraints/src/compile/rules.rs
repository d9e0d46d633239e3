//! The lines with `is`.

use anyhow::{Context, Result, bail, ensure};

use super::Compiler;
use super::paths::Target;
use crate::model::{
    Expr, Form, GraphKind, Kind, Notation, Role, Rule, RuleKind, ScopeId, TOP, Test, Var,
};
use crate::range::Operator;
use crate::syntax::Property;
use crate::syntax::{Path, Term};

/// The list that a property is about.
struct Subject {
    scope: ScopeId,
    within: ScopeId,
    /// What each row of it holds.
    keys: Vec<Var>,
}

impl Compiler<'_> {
    pub(super) fn rule(&mut self, paths: &[Path], property: &Property) -> Result<()> {
        if matches!(property, Property::Real { .. } | Property::Word) {
            return self.resolve(&paths[0]).map(drop);
        }
        let mut targets = Vec::new();
        for path in paths {
            targets.extend(self.resolve(path)?);
        }
        if let [Target { form: Form::Tuple(parts), .. }] = &targets[..] {
            return self.relate_parts(parts, property);
        }
        let subject =
            self.subject(&paths[0], targets, matches!(property, Property::PermutationOf(_)))?;
        match property {
            Property::Distinct => self.add(&subject, RuleKind::Distinct),
            Property::Bst => {
                let is_depth = |var: &Var| self.model.scope_of(*var) == subject.scope;
                let is_tree =
                    self.model.variables_where(|it| it.role == Role::Depth).iter().any(is_depth);
                ensure!(is_tree, "`{}` is no binary tree", paths[0]);
                self.sort(subject, true, false);
            }
            Property::Sorted { strictly, descending } => self.sort(subject, *strictly, *descending),
            Property::PermutationOfRange(ends) => {
                let (length, ends) = (self.length(&subject, 1)?, self.bound(&subject, 1, ends)?);
                self.relate(length, Test::Equal, how_many(&ends));
                self.add(&subject, RuleKind::Distinct);
            }
            Property::PermutationOf(other) => {
                let targets = self.resolve(other)?;
                let other = self.subject(other, targets, true)?;
                self.permute(subject, other)?;
            }
            Property::Symmetric
            | Property::DisjointFrom(_)
            | Property::Balanced
            | Property::Real { .. }
            | Property::Word => bail!("this line is not supported"),
            Property::Graph(kind, ends) => self.graph(subject, *kind, ends)?,
        }
        Ok(())
    }

    fn subject(
        &mut self,
        path: &Path,
        targets: Vec<Target>,
        prefers_letters: bool,
    ) -> Result<Subject> {
        let indexes: Vec<_> = targets.iter().flat_map(|target| target.indexes.clone()).collect();
        ensure!(indexes.iter().all(|it| it.row().is_none()), "`{path}` is one element of a list");
        if let [Target { form: Form::List(list), .. }] = &targets[..] {
            // A word that repeats is one of many, as a number would be.
            let is_one_of_many = matches!(list.notation, Notation::Text)
                && path.steps.is_empty()
                && self.model.scope_of(list.length) != TOP;
            if prefers_letters || !is_one_of_many {
                let scope = self.model.scope_of(list.index);
                return Ok(Subject { scope, within: scope, keys: list.item.variables() });
            }
        }
        let firsts: Vec<_> =
            targets.iter().flat_map(|it| it.form.variables().first().copied()).collect();
        self.align(&firsts, &indexes)?;
        let scope = self.model.deepest(&firsts);
        ensure!(scope != TOP, "`{path}` is no list");
        let lettered = indexes.first().map(|index| self.model.scope_of(index.var));
        // A method's scope has one row at most. Its parameter is a list over all the calls.
        let calls = self.model.chain(scope).last().filter(|_| self.method.is_some());
        let keys = targets.iter().flat_map(|target| target.form.variables()).collect();
        Ok(Subject { scope, within: lettered.or(calls).unwrap_or(scope), keys })
    }

    fn add(&mut self, Subject { scope, within, keys }: &Subject, kind: RuleKind) {
        let (line, scope, within, keys) = (self.line, *scope, *within, keys.clone());
        self.model.rules.push(Rule { line, scope, within, keys, kind });
    }

    fn sort(&mut self, mut subject: Subject, strictly: bool, descending: bool) {
        if strictly {
            self.add(&subject, RuleKind::Distinct);
        }
        // Strings and lists are ordered by their elements, not by their lengths.
        if subject.keys.len() > 1 {
            subject.keys.retain(|&key| self.model.variables[key].role != Role::Length);
        }
        self.add(&subject, RuleKind::Sorted { descending });
    }

    /// `is` on the named parts of one element.
    fn relate_parts(&mut self, parts: &[Form], property: &Property) -> Result<()> {
        let number =
            |part: &Form| if let Form::Scalar(var) = part { Some(Expr::Var(*var)) } else { None };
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
                self.relate(left.clone(), test, right.clone());
            }
        }
        Ok(())
    }

    /// The length of a plain list with at least `width` values in each row.
    fn length(&self, subject: &Subject, width: usize) -> Result<Expr> {
        let is_plain = subject.within == subject.scope
            && (subject.keys.len() == width || width > 1 && subject.keys.len() > width)
            && subject.keys.iter().all(|&key| self.model.scope_of(key) == subject.scope);
        let link = self.model.scopes[subject.scope].filter(|_| is_plain);
        let wanted =
            if width == 1 { "one list of values" } else { "two named parts, as in `(u, v)`" };
        Ok(Expr::Var(link.with_context(|| format!("this needs {wanted}"))?.1))
    }

    /// Holds the first `width` values of each row between two ends.
    fn bound(&mut self, subject: &Subject, width: usize, ends: &[Term; 2]) -> Result<[Expr; 2]> {
        let [first, last] = [self.whole_number(&ends[0])?, self.whole_number(&ends[1])?];
        let is_outside = |var: &Var| {
            self.model
                .chain(subject.scope)
                .skip(1)
                .chain([TOP])
                .any(|it| it == self.model.scope_of(*var))
        };
        ensure!(
            [&first, &last].iter().flat_map(|end| end.variables()).all(|var| is_outside(&var)),
            "the range must be the same for the whole list"
        );
        for &key in &subject.keys[..width] {
            let variable = &self.model.variables[key];
            ensure!(variable.kind == Kind::Integer, "`{}` is no whole number", variable.name);
            self.relate(first.clone(), Test::AtMost, Expr::Var(key));
            self.relate(Expr::Var(key), Test::AtMost, last.clone());
        }
        Ok([first, last])
    }

    fn permute(&mut self, a: Subject, b: Subject) -> Result<()> {
        let lengths = (self.length(&a, 1)?, self.length(&b, 1)?);
        let [first, second] = if a.scope < b.scope { [a, b] } else { [b, a] };
        let [own, other] = [&first, &second].map(|it| {
            (self.model.scopes[it.scope].map(|link| link.0), &self.model.variables[it.keys[0]].kind)
        });
        ensure!(
            own == other && first.scope != second.scope,
            "these are not two lists of one kind, side by side"
        );
        self.relate(lengths.0, Test::Equal, lengths.1);
        self.add(&second, RuleKind::PermutationOf(first.keys[0]));
        Ok(())
    }

    fn graph(&mut self, mut subject: Subject, kind: GraphKind, ends: &[Term; 2]) -> Result<()> {
        let (edges, nodes) = (self.length(&subject, 2)?, self.bound(&subject, 2, ends)?);
        subject.keys.truncate(2);
        self.relate(Expr::Var(subject.keys[0]), Test::Unequal, Expr::Var(subject.keys[1]));
        let spanning = how_many(&nodes).plus(-1);
        match kind {
            GraphKind::Tree => self.relate(edges.clone(), Test::Equal, spanning.clone()),
            GraphKind::Connected => self.relate(spanning.clone(), Test::AtMost, edges.clone()),
            GraphKind::Simple | GraphKind::Dag => {}
        }
        let pairs = how_many(&nodes).times(spanning).with(Operator::Divide, Expr::Number(2));
        self.relate(edges, Test::AtMost, pairs);
        self.add(&subject, RuleKind::Graph { kind, nodes });
        Ok(())
    }
}

fn how_many([first, last]: &[Expr; 2]) -> Expr {
    last.clone().minus(first.clone()).plus(1)
}
