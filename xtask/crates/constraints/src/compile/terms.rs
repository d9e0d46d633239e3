//! Comparisons, and the expressions in them.

use anyhow::{Result, bail, ensure};
use xtask_constraints_core::model::{Condition, Expr, Form, Kind, Role, TOP, Test, Var};
use xtask_constraints_core::range::Operator;
use xtask_constraints_core::real::REAL_ONE;

use super::compiler::{Compiler, Index};
use super::file::{ANSWER, Guesses};
use crate::model::{deepest, relation_where};
use crate::syntax::{Chain, Comparison, Path, Step, Term};

/// A compiled term, with the indexes of the paths in it.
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

    /// The expression, converted to billionths if only `other` is a float.
    fn on_scale_of(&self, other: &Self) -> Expr {
        let expr = self.expr.clone();
        if other.is_real && !self.is_real { expr.times(Expr::Number(REAL_ONE)) } else { expr }
    }
}

impl Compiler<'_> {
    pub(super) fn compare(&mut self, left: &Term, link: Comparison, right: &Term) -> Result<()> {
        if link == Comparison::Unequal && !self.is_before && self.unequal_words(left, right)? {
            return Ok(());
        }
        self.uses_pins = self.needs_pins(&[left.paths(), right.paths()].concat())?;
        let conditions = self.conditions(left, link, right);
        self.uses_pins = false;
        conditions?.into_iter().try_for_each(|(claim, indexes)| self.add_claim(claim, &indexes))
    }

    /// Adds a relation that makes the claim hold in the rows that the indexes mean.
    pub(super) fn add_claim(&mut self, claim: Condition, indexes: &[Index]) -> Result<()> {
        let mut relation = relation_where(&self.model, self.line, claim, self.position_of(indexes));
        self.align(&relation.variables, indexes)?;
        let model = &self.model;
        relation.scope = deepest(model, &relation.variables);
        if self.is_before
            && let Some(scope) =
                self.branch.and_then(|branch| model.counted_by(model.branches[branch].is_taken))
            && !model.is_inside(relation.scope, scope)
        {
            ensure!(
                model.is_inside(scope, relation.scope),
                "`before` cannot be about another list's values"
            );
            relation.scope = scope;
        }
        let mut is_about_answer = false;
        for &var in &relation.variables {
            let is_running = model.running_totals.iter().any(|running| running.total == var);
            let is_in_time = model.scope_of(var) == relation.scope || is_running;
            match model.role_of(var) {
                Role::Total => ensure!(
                    is_in_time,
                    "a `sum` is over the whole input, so compare it with values that come once"
                ),
                Role::Count => ensure!(
                    is_in_time,
                    "a count is over a whole test, so compare it with values that a test has once"
                ),
                Role::Answer | Role::AnswerLength => {
                    ensure!(is_in_time, "compare the answer with values that come once");
                    is_about_answer = true;
                }
                _ => {}
            }
        }
        if is_about_answer {
            self.model.answer_relations.push(relation)
        } else {
            self.model.relations.push(relation)
        }
        Ok(())
    }

    /// The conditions of one comparison, each with the indexes of its paths. There are several if a
    /// path ranges over named parts.
    fn conditions(
        &mut self,
        left: &Term,
        link: Comparison,
        right: &Term,
    ) -> Result<Vec<(Condition, Vec<Index>)>> {
        let (left, test, right) = match link {
            Comparison::Less => (left, Test::Less, right),
            Comparison::AtMost => (left, Test::AtMost, right),
            Comparison::Equal => (left, Test::Equal, right),
            Comparison::Unequal => (left, Test::Unequal, right),
            Comparison::AtLeast => (right, Test::AtMost, left),
            Comparison::Greater => (right, Test::Less, left),
        };
        let mut conditions = Vec::new();
        if let Term::Text(text) = right {
            for value in self.operands(left)? {
                let constant = self.text_like(text, &value, test)?;
                conditions.push((Condition::new(value.expr, test, constant), value.indexes));
            }
        } else if let Term::Text(text) = left {
            for value in self.operands(right)? {
                let constant = self.text_like(text, &value, test)?;
                conditions.push((Condition::new(constant, test, value.expr), value.indexes));
            }
        } else {
            let (lefts, rights) = (self.operands(left)?, self.operands(right)?);
            for (left, right) in lefts.iter().flat_map(|a| rights.iter().map(move |b| (a, b))) {
                let sides = [self.side(left, right, test)?, self.side(right, left, test)?];
                conditions.push((
                    Condition { sides, test },
                    [&left.indexes[..], &right.indexes].concat(),
                ));
            }
        }
        for (condition, _) in &conditions {
            for side in &condition.sides {
                add_numbers(side, &mut self.model.constants);
            }
        }
        Ok(conditions)
    }

    fn kind_of(&self, operand: &Operand) -> &Kind {
        match operand.expr {
            Expr::Var(var) => &self.model.variables[var].kind,
            _ => &Kind::Integer,
        }
    }

    /// One side of a comparison, on the scale of the other.
    fn side(&self, own: &Operand, other: &Operand, test: Test) -> Result<Expr> {
        if !matches!(test, Test::Equal | Test::Unequal) || self.kind_of(own) != self.kind_of(other)
        {
            self.require_number(own)?;
        }
        // In a grid of digits, `grid[0][0] == 1` is about the character.
        if let (Expr::Number(digit @ 0..=9), &Expr::Var(var)) = (&own.expr, &other.expr)
            && self.is_digit(var)
        {
            return Ok(Expr::Number('0' as i128 + digit));
        }
        Ok(own.on_scale_of(other))
    }

    fn is_digit(&self, var: Var) -> bool {
        let variable = &self.model.variables[var];
        let is_digit = |&letter: &i128| ('0' as i128..='9' as i128).contains(&letter);
        let has_only_digits = match &variable.choices {
            Some(alphabet) => alphabet.values.iter().all(is_digit),
            // The alphabet may be one of the guesses.
            None => self.guesses == Guesses::Dropped,
        };
        variable.kind == Kind::Char && has_only_digits
    }

    fn require_number(&self, operand: &Operand) -> Result<()> {
        if let (Expr::Var(var), Kind::Word(_)) = (&operand.expr, self.kind_of(operand)) {
            let name = &self.model.variables[*var].name;
            bail!("`{name}` is a word, which can only be equal or unequal to one of its choices");
        }
        Ok(())
    }

    /// A quoted text, as the value that it is compared with would hold it.
    fn text_like(&self, text: &str, value: &Operand, test: Test) -> Result<Expr> {
        match (self.kind_of(value), text.parse::<char>()) {
            (Kind::Char, Ok(character)) => Ok(Expr::Number(character as i128)),
            (Kind::Char, Err(_)) => bail!("\"{text}\" is not one character"),
            (Kind::Word(words), _) if matches!(test, Test::Equal | Test::Unequal) => {
                let number = words.iter().position(|word| word == text);
                Ok(Expr::Number(number.map_or(-1, |number| number as i128)))
            }
            _ => {
                self.require_number(value)?;
                bail!(
                    "\"{text}\" is compared with a number; a word needs an alphabet, \
                     as in `s in \"a-z\"`"
                )
            }
        }
    }

    pub(super) fn whole_number(&mut self, term: &Term) -> Result<Expr> {
        let operand = self.operand(term)?;
        ensure!(!operand.is_real && operand.indexes.is_empty(), "this needs one whole number");
        Ok(operand.expr)
    }

    fn operand(&mut self, term: &Term) -> Result<Operand> {
        let mut operands = self.operands(term)?;
        ensure!(operands.len() == 1, "a list with parts needs their names in an expression");
        self.require_number(&operands[0])?;
        Ok(operands.remove(0))
    }

    /// Compiles a term. There are several operands if it is a path that ranges over named parts.
    fn operands(&mut self, term: &Term) -> Result<Vec<Operand>> {
        if let Some(constant) = term.constant() {
            return Ok(vec![Operand::whole(Expr::Number(constant))]);
        }
        Ok(vec![match term {
            Term::Integer(integer) => Operand::whole(Expr::Number(*integer)),
            Term::Real { scaled, .. } => {
                Operand { is_real: true, ..Operand::whole(Expr::Number(*scaled)) }
            }
            Term::Text(text) => bail!("\"{text}\" can only be compared with a character or a word"),
            Term::Path(path) => return self.values_at(path),
            Term::Negated(term) => self.arithmetic(Operator::Subtract, &Term::Integer(0), term)?,
            Term::Binary(operator, terms) => self.arithmetic(*operator, &terms[0], &terms[1])?,
            Term::Sum(term) => self.without_pins(|own| own.sum(term))?,
            Term::Count(chain) => {
                Operand::whole(Expr::Var(self.without_pins(|own| own.count(chain))?))
            }
            Term::Calls(name) => Operand::whole(Expr::Var(self.calls(name)?)),
        }])
    }

    fn sum(&mut self, term: &Term) -> Result<Operand> {
        let term = self.each_item(term)?;
        let Operand { expr, is_real, indexes } = self.operand(&term)?;
        ensure!(indexes.iter().all(|index| !index.is_fixed()), "a `sum` is over every element");
        let variables = expr.variables();
        for &var in &variables {
            let is_plain =
                !matches!(self.model.role_of(var), Role::Total | Role::Count | Role::Answer);
            ensure!(is_plain, "a `sum` cannot hold another, a count or the answer");
        }
        self.align(&variables, &indexes)?;
        let name = match expr {
            Expr::Var(var) => format!("sum({})", self.model.variables[var].name),
            _ => "the sum".into(),
        };
        let total = self.total(expr, name);
        if is_real {
            self.model.variables[total].kind = Kind::Real { decimals: 1 };
        }
        Ok(Operand { expr: Expr::Var(total), is_real, indexes: Vec::new() })
    }

    fn count(&mut self, chain: &Chain) -> Result<Var> {
        let (mut conditions, mut indexes) = (Vec::new(), Vec::new());
        for (left, link, right) in chain.comparisons() {
            let (left, right) = (self.each_item(left)?, self.each_item(right)?);
            let mut comparisons = self.conditions(&left, link, &right)?;
            ensure!(comparisons.len() == 1, "a list with parts needs their names in a `count`");
            let (condition, own) = comparisons.remove(0);
            conditions.push(condition);
            conditions.extend(self.position_of(&own));
            indexes.extend(own);
        }
        self.add_count(Term::Count(chain.clone().into()).to_string(), conditions, &indexes)
    }

    /// Turns `nums` into `nums[i]`, for a function that is over a whole list.
    fn each_item(&mut self, term: &Term) -> Result<Term> {
        let mut term = term.clone();
        while let Term::Path(path) = &mut term
            && self.is_known(&path.name)
            && matches!(self.resolve(path)?[0].form, Form::List(_))
        {
            path.steps.push(Step::Each(format!("i{}", path.steps.len())));
        }
        Ok(term)
    }

    fn without_pins<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let uses_pins = std::mem::take(&mut self.uses_pins);
        let compiled = work(self);
        self.uses_pins = uses_pins;
        compiled
    }

    fn arithmetic(&mut self, operator: Operator, left: &Term, right: &Term) -> Result<Operand> {
        let (left, right) = (self.operand(left)?, self.operand(right)?);
        let is_real = left.is_real || right.is_real;
        let expr = match operator {
            Operator::Add | Operator::Subtract | Operator::Min | Operator::Max => {
                left.on_scale_of(&right).with(operator, right.on_scale_of(&left))
            }
            Operator::Multiply if !(left.is_real && right.is_real) => left.expr.times(right.expr),
            _ if is_real => {
                bail!("a float or the answer can only be added, or multiplied by an integer")
            }
            _ => left.expr.with(operator, right.expr),
        };
        Ok(Operand { expr, is_real, indexes: [left.indexes, right.indexes].concat() })
    }

    fn values_at(&mut self, path: &Path) -> Result<Vec<Operand>> {
        if !self.is_known(&path.name) {
            if path.name == ANSWER && self.file.statement_on(self.line).is_some() {
                return Ok(vec![self.answer(path)?]);
            }
            if let Some(index) = self.index_named(path) {
                return Ok(vec![Operand {
                    expr: Expr::Var(index.var),
                    is_real: false,
                    indexes: vec![index],
                }]);
            }
        }
        let mut operands = Vec::new();
        for mut target in self.resolve(path)? {
            let Form::Scalar(var) = target.form else {
                bail!("`{path}` is no number; write `{path}[i]` or `{path}.length`")
            };
            let variable = &self.model.variables[var];
            let is_real = matches!(variable.kind, Kind::Real { .. });
            let expr = match variable.role {
                Role::Constant => Expr::Number(variable.limits.lo),
                _ => Expr::Var(self.element(path, var, &mut target.indexes)),
            };
            operands.push(Operand { expr, is_real, indexes: target.indexes });
        }
        Ok(operands)
    }

    /// The operand for a path into the answer. Its numbers are held as floats, since they may have
    /// decimals.
    fn answer(&mut self, path: &Path) -> Result<Operand> {
        let (name, kind, role) = match &path.steps[..] {
            [Step::Length] => ("answer.length", Kind::Integer, Role::AnswerLength),
            steps if steps.iter().all(Step::is_letter) => {
                (ANSWER, Kind::Real { decimals: 0 }, Role::Answer)
            }
            _ => bail!("a line can be about each number of the answer, or about `answer.length`"),
        };
        let known: Option<Var> = self.model.variables_where(|variable| variable.role == role).pop();
        let var = known.unwrap_or_else(|| self.variable(name.into(), TOP, kind, role));
        Ok(Operand { is_real: role == Role::Answer, ..Operand::whole(Expr::Var(var)) })
    }

    /// The index that a path on this line spells with this letter.
    fn index_named(&mut self, letter: &Path) -> Option<Index> {
        if !letter.steps.is_empty() {
            return None;
        }
        let (file, step) = (self.file, Step::Each(letter.name.clone()));
        let path = file
            .statement_on(self.line)?
            .paths()
            .into_iter()
            .find(|path| path.steps.contains(&step))?;
        self.resolve(path).ok()?.remove(0).indexes.into_iter().find(|index| index.step == step)
    }
}

fn add_numbers(expr: &Expr, numbers: &mut Vec<i128>) {
    match expr {
        Expr::Number(number) | Expr::Is(_, number) => numbers.push(*number),
        Expr::Var(_) => {}
        Expr::Binary(_, sides) => sides.iter().for_each(|side| add_numbers(side, numbers)),
    }
}
