//! Comparisons, and the expressions in them.

use anyhow::{Context, Result, bail, ensure};
use xtask_model::signature::same_name;
use xtask_model::text::wording::listed;

use super::Compiler;
use super::paths::Index;
use crate::model::{Expr, Form, Kind, REAL_ONE, Role, TOP, Test, Total, Var, Whole};
use crate::range::Operator;
use crate::syntax::Comparison;
use crate::syntax::{Path, Step, Term};

#[derive(Clone)]
struct Operand {
    expr: Expr,
    is_real: bool,
    indexes: Vec<Index>,
}

impl Operand {
    fn whole(expr: Expr) -> Self {
        Self { expr, is_real: false, indexes: Vec::new() }
    }

    /// On the scale of a float, if `other` is one.
    fn like(&self, other: &Self) -> Expr {
        let expr = self.expr.clone();
        if other.is_real && !self.is_real { expr.times(Expr::Number(REAL_ONE)) } else { expr }
    }
}

impl Compiler<'_> {
    pub(super) fn compare(&mut self, left: &Term, link: Comparison, right: &Term) -> Result<()> {
        let (left, test, right) = match link {
            Comparison::Less => (left, Test::Less, right),
            Comparison::AtMost => (left, Test::AtMost, right),
            Comparison::Equal => (left, Test::Equal, right),
            Comparison::Unequal => (left, Test::Unequal, right),
            Comparison::AtLeast => (right, Test::AtMost, left),
            Comparison::Greater => (right, Test::Less, left),
        };
        let (lefts, rights) = (self.operands(left)?, self.operands(right)?);
        for (left, right) in lefts.iter().flat_map(|a| rights.iter().map(move |b| (a, b))) {
            let indexes = [&left.indexes[..], &right.indexes].concat();
            let rows: Vec<_> =
                indexes.iter().filter_map(|it| Some((it.var, it.row()? as i128))).collect();
            let mut relation =
                self.model.relation(self.line, left.like(right), test, right.like(left));
            relation.variables.extend(rows.iter().map(|(index, _)| index));
            self.align(&relation.variables, &indexes)?;
            relation.scope = self.model.deepest(&relation.variables);
            relation.rows = rows;
            let is_sum = |var: &Var| self.model.variables[*var].role == Role::Total;
            ensure!(
                relation.scope == TOP || !relation.variables.iter().any(is_sum),
                "a `sum` is over the whole input, so compare it with values that come once"
            );
            self.model.relations.push(relation);
        }
        Ok(())
    }

    pub(super) fn whole_number(&mut self, term: &Term) -> Result<Expr> {
        let operand = self.operand(term)?;
        ensure!(!operand.is_real && operand.indexes.is_empty(), "this needs one whole number");
        Ok(operand.expr)
    }

    fn operand(&mut self, term: &Term) -> Result<Operand> {
        let mut operands = self.operands(term)?;
        ensure!(operands.len() == 1, "a list with parts needs their names in an expression");
        Ok(operands.remove(0))
    }

    /// Several for a path that ranges over named parts.
    fn operands(&mut self, term: &Term) -> Result<Vec<Operand>> {
        if let Some(constant) = term.constant() {
            return Ok(vec![Operand::whole(Expr::Number(constant))]);
        }
        Ok(vec![match term {
            Term::Negated(term) => {
                self.operand(&Term::binary(Operator::Subtract, Term::Integer(0), (**term).clone()))?
            }
            Term::Text(_) | Term::Count(_) => bail!("this line is not supported"),
            Term::Integer(integer) => Operand::whole(Expr::Number(*integer)),
            Term::Real { scaled, .. } => {
                Operand { is_real: true, ..Operand::whole(Expr::Number(*scaled)) }
            }
            Term::Path(path) => return self.values_at(path),
            Term::Sum(term) => self.sum(term)?,
            Term::Calls(name) => {
                let Whole::Calls(calls) = &self.model.whole else {
                    bail!("only a design problem has calls")
                };
                let method = calls.methods.iter().find(|method| same_name(&method.name, name));
                let names = listed(calls.methods.iter().map(|method| &method.name));
                let method = method.with_context(|| format!("the methods are {names}"))?;
                let name = format!("calls({name})");
                Operand::whole(Expr::Var(self.total(Expr::Var(method.is_called), name)))
            }
            Term::Binary(operator, terms) => {
                let (left, right) = (self.operand(&terms[0])?, self.operand(&terms[1])?);
                let is_real = left.is_real || right.is_real;
                let expr = match operator {
                    Operator::Add | Operator::Subtract | Operator::Min | Operator::Max => {
                        left.like(&right).with(*operator, right.like(&left))
                    }
                    Operator::Multiply if !(left.is_real && right.is_real) => {
                        left.expr.times(right.expr)
                    }
                    _ if is_real => bail!("a float can only be added, or multiplied by an integer"),
                    _ => left.expr.with(*operator, right.expr),
                };
                Operand { expr, is_real, indexes: [left.indexes, right.indexes].concat() }
            }
        }])
    }

    fn values_at(&mut self, path: &Path) -> Result<Vec<Operand>> {
        if path.steps.is_empty()
            && !self.is_known(&path.name)
            && let Some(index) = self.index_named(&path.name)
        {
            return Ok(vec![Operand {
                indexes: vec![index.clone()],
                ..Operand::whole(Expr::Var(index.var))
            }]);
        }
        let mut operands = Vec::new();
        for target in self.resolve(path)? {
            let (expr, is_real) = match target.form {
                Form::Fixed(number) => (Expr::Number(number), false),
                Form::Scalar(var) => match self.model.variables[var].kind {
                    Kind::Word(_) => bail!("`{path}` is a word, which cannot be compared"),
                    ref kind => (Expr::Var(var), matches!(kind, Kind::Real { .. })),
                },
                _ => bail!("`{path}` is no number; write `{path}[i]` or `{path}.length`"),
            };
            operands.push(Operand { expr, is_real, indexes: target.indexes });
        }
        Ok(operands)
    }

    /// The index that a path on this line spells with this letter.
    fn index_named(&mut self, letter: &str) -> Option<Index> {
        let (file, step) = (self.file, Step::Each(letter.into()));
        let (_, statement) = file.statements.iter().find(|(line, _)| *line == self.line)?;
        let path = statement.paths().into_iter().find(|path| path.steps.contains(&step))?;
        self.resolve(path).ok()?.remove(0).indexes.into_iter().find(|index| index.step == step)
    }

    fn sum(&mut self, term: &Term) -> Result<Operand> {
        let mut term = term.clone();
        // `sum(nums)` is `sum(nums[i])`.
        while let Term::Path(path) = &mut term
            && matches!(self.resolve(path)?[0].form, Form::List(_))
        {
            path.steps.push(Step::Each(format!("i{}", path.steps.len())));
        }
        let Operand { expr, is_real, indexes } = self.operand(&term)?;
        ensure!(indexes.iter().all(|it| it.row().is_none()), "a `sum` is over every element");
        let variables = expr.variables();
        let is_sum = |var: &Var| self.model.variables[*var].role == Role::Total;
        ensure!(!variables.iter().any(is_sum), "a `sum` cannot hold another");
        self.align(&variables, &indexes)?;
        let name = match &expr {
            Expr::Var(var) => format!("sum({})", self.model.variables[*var].name),
            _ => "the sum".into(),
        };
        let total = self.total(expr, name);
        if is_real {
            self.model.variables[total].kind = Kind::Real { decimals: 1 };
        }
        Ok(Operand { expr: Expr::Var(total), is_real, indexes: Vec::new() })
    }

    /// Sums one scope at a time, up to the whole input.
    fn total(&mut self, expr: Expr, name: String) -> Var {
        if let Some((_, total)) = self.sums.iter().find(|(known, _)| *known == expr) {
            return *total;
        }
        let scope = self.model.deepest(&expr.variables());
        let mut item = match expr {
            Expr::Var(var) => var,
            _ => {
                let item = self.variable("the term".into(), scope, Kind::Integer, Role::Introduced);
                self.relate(Expr::Var(item), Test::Equal, expr.clone());
                item
            }
        };
        while let Some((parent, _)) = self.model.scopes[self.model.scope_of(item)] {
            let total = self.variable(name.clone(), parent, Kind::Integer, Role::Total);
            self.model.totals.push(Total { item, total, line: self.line });
            item = total;
        }
        self.sums.push((expr, item));
        item
    }
}
