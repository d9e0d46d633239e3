//! Comparisons, and the expressions in them.

use anyhow::{Result, bail, ensure};
use xtask_constraints_core::range::Operator;
use xtask_constraints_core::real::REAL_ONE;

use super::compiler::{Compiler, Index};
use super::count::{add_count, has_aggregate};
use super::file::{ANSWER, Guesses};
use super::paths::{align, resolve};
use super::positions::{element_variable, needs_pins, position_of};
use super::totals::{calls_variable, sum_variable};
use super::words::add_unequal_words;
use crate::model::{
    Condition, Expr, Form, Kind, Model, Role, TOP, Test, Var, deepest, relation_where,
};
use crate::syntax::{Chain, Comparison, Path, Step, Term};

/// A compiled term, with the indexes of the paths in it.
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

pub fn add_comparison(
    compiler: &mut Compiler,
    left: &Term,
    link: Comparison,
    right: &Term,
) -> Result<()> {
    if link == Comparison::Unequal
        && !compiler.is_before
        && add_unequal_words(compiler, left, right)?
    {
        return Ok(());
    }
    compiler.uses_pins = needs_pins(compiler, &[left.paths(), right.paths()].concat())?;
    let conditions = conditions_of(compiler, left, link, right);
    compiler.uses_pins = false;
    conditions?.into_iter().try_for_each(|(claim, indexes)| add_claim(compiler, claim, &indexes))
}

/// Adds a relation that makes the claim hold in the rows that the indexes mean.
pub fn add_claim(compiler: &mut Compiler, claim: Condition, indexes: &[Index]) -> Result<()> {
    let when = position_of(&compiler.model, indexes);
    let mut relation = relation_where(&compiler.model, compiler.line, claim, when);
    align(compiler, &relation.variables, indexes)?;
    let model = &compiler.model;
    relation.scope = deepest(model, &relation.variables);
    if compiler.is_before
        && let Some(scope) =
            compiler.branch.and_then(|branch| model.counted_by(model.branches[branch].is_taken))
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
        let is_known_there = model.scope_of(var) == relation.scope || is_running;
        match model.role_of(var) {
            Role::Total => ensure!(
                is_known_there,
                "a `sum` is over the whole input, so compare it with values that come once"
            ),
            Role::Count => ensure!(
                is_known_there,
                "a count is over a whole test, so compare it with values that a test has once"
            ),
            Role::Answer | Role::AnswerLength => {
                ensure!(is_known_there, "compare the answer with values that come once");
                is_about_answer = true;
            }
            _ => {}
        }
    }
    if is_about_answer {
        compiler.model.answer_relations.push(relation)
    } else {
        compiler.model.relations.push(relation)
    }
    Ok(())
}

/// The conditions of one comparison, each with the indexes of its paths. There are several if a
/// path ranges over named parts.
fn conditions_of(
    compiler: &mut Compiler,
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
    if let (term, Term::Text(text)) | (Term::Text(text), term) = (left, right) {
        for value in operands_of(compiler, term)? {
            let constant = text_like(&compiler.model, text, &value, test)?;
            let mut sides = [value.expr, constant];
            if !matches!(right, Term::Text(_)) {
                sides.reverse();
            }
            conditions.push((Condition { sides, test }, value.indexes));
        }
    } else {
        let (lefts, rights) = (operands_of(compiler, left)?, operands_of(compiler, right)?);
        for (left, right) in lefts.iter().flat_map(|a| rights.iter().map(move |b| (a, b))) {
            let sides = [
                side_against(compiler, left, right, test)?,
                side_against(compiler, right, left, test)?,
            ];
            let indexes = [&left.indexes[..], &right.indexes].concat();
            conditions.push((Condition { sides, test }, indexes));
        }
    }
    for (condition, _) in &conditions {
        for side in &condition.sides {
            add_numbers(side, &mut compiler.model.constants);
        }
    }
    Ok(conditions)
}

fn kind_of<'a>(model: &'a Model, operand: &Operand) -> &'a Kind {
    match operand.expr {
        Expr::Var(var) => &model.variables[var].kind,
        _ => &Kind::Integer,
    }
}

/// One side of a comparison, on the scale of the other.
fn side_against(compiler: &Compiler, own: &Operand, other: &Operand, test: Test) -> Result<Expr> {
    if !matches!(test, Test::Equal | Test::Unequal)
        || kind_of(&compiler.model, own) != kind_of(&compiler.model, other)
    {
        require_number(&compiler.model, own)?;
    }
    // In a grid of digits, `grid[0][0] == 1` is about the character.
    if let (Expr::Number(digit @ 0..=9), &Expr::Var(var)) = (&own.expr, &other.expr)
        && is_digit(compiler, var)
    {
        return Ok(Expr::Number('0' as i128 + digit));
    }
    Ok(own.on_scale_of(other))
}

fn is_digit(compiler: &Compiler, var: Var) -> bool {
    let variable = &compiler.model.variables[var];
    let is_digit = |&letter: &i128| ('0' as i128..='9' as i128).contains(&letter);
    let has_only_digits = match &variable.choices {
        Some(alphabet) => alphabet.values.iter().all(is_digit),
        // The alphabet may be one of the guesses.
        None => compiler.guesses == Guesses::Dropped,
    };
    variable.kind == Kind::Char && has_only_digits
}

fn require_number(model: &Model, operand: &Operand) -> Result<()> {
    if let (Expr::Var(var), Kind::Word(_)) = (&operand.expr, kind_of(model, operand)) {
        let name = &model.variables[*var].name;
        bail!("`{name}` is a word, which can only be equal or unequal to one of its choices");
    }
    Ok(())
}

/// A quoted text, as the value that it is compared with would hold it.
fn text_like(model: &Model, text: &str, value: &Operand, test: Test) -> Result<Expr> {
    match (kind_of(model, value), text.parse::<char>()) {
        (Kind::Char, Ok(character)) => Ok(Expr::Number(character as i128)),
        (Kind::Char, Err(_)) => bail!("\"{text}\" is not one character"),
        (Kind::Word(words), _) if matches!(test, Test::Equal | Test::Unequal) => {
            let number = words.iter().position(|word| word == text);
            Ok(Expr::Number(number.map_or(-1, |number| number as i128)))
        }
        _ => {
            require_number(model, value)?;
            bail!(
                "\"{text}\" is compared with a number; a word needs an alphabet, \
                 as in `s in \"a-z\"`"
            )
        }
    }
}

pub fn whole_number(compiler: &mut Compiler, term: &Term) -> Result<Expr> {
    let operand = operand_of(compiler, term)?;
    ensure!(!operand.is_real && operand.indexes.is_empty(), "this needs one whole number");
    Ok(operand.expr)
}

fn operand_of(compiler: &mut Compiler, term: &Term) -> Result<Operand> {
    let mut operands = operands_of(compiler, term)?;
    ensure!(operands.len() == 1, "a list with parts needs their names in an expression");
    require_number(&compiler.model, &operands[0])?;
    Ok(operands.remove(0))
}

/// Compiles a term. There are several operands if it is a path that ranges over named parts.
fn operands_of(compiler: &mut Compiler, term: &Term) -> Result<Vec<Operand>> {
    if let Some(constant) = term.constant() {
        return Ok(vec![Operand::whole(Expr::Number(constant))]);
    }
    Ok(vec![match term {
        Term::Integer(integer) => Operand::whole(Expr::Number(*integer)),
        Term::Real { scaled, .. } => {
            Operand { is_real: true, ..Operand::whole(Expr::Number(*scaled)) }
        }
        Term::Text(text) => bail!("\"{text}\" can only be compared with a character or a word"),
        Term::Path(path) => return values_at(compiler, path),
        Term::Negated(term) => arithmetic(compiler, Operator::Subtract, &Term::Integer(0), term)?,
        Term::Binary(operator, terms) => arithmetic(compiler, *operator, &terms[0], &terms[1])?,
        // A sum or a count is over every row, so no position inside it stands for a pin.
        Term::Sum(_) | Term::Count(_) if compiler.uses_pins => {
            compiler.uses_pins = false;
            let operands = operands_of(compiler, term);
            compiler.uses_pins = true;
            return operands;
        }
        Term::Sum(term) => sum_operand(compiler, term)?,
        Term::Count(chain) => Operand::whole(Expr::Var(count_variable(compiler, chain)?)),
        Term::Calls(name) => Operand::whole(Expr::Var(calls_variable(compiler, name)?)),
    }])
}

fn sum_operand(compiler: &mut Compiler, term: &Term) -> Result<Operand> {
    let term = each_item(compiler, term)?;
    let Operand { expr, is_real, indexes } = operand_of(compiler, &term)?;
    ensure!(indexes.iter().all(|index| !index.is_fixed()), "a `sum` is over every element");
    let variables = expr.variables();
    let is_nested = has_aggregate(&compiler.model, &variables);
    ensure!(!is_nested, "a `sum` cannot hold another, a count or the answer");
    align(compiler, &variables, &indexes)?;
    let name = match expr {
        Expr::Var(var) => format!("sum({})", compiler.model.variables[var].name),
        _ => "the sum".into(),
    };
    let total = sum_variable(compiler, expr, name);
    if is_real {
        compiler.model.variables[total].kind = Kind::Real { decimals: 1 };
    }
    Ok(Operand { expr: Expr::Var(total), is_real, indexes: Vec::new() })
}

fn count_variable(compiler: &mut Compiler, chain: &Chain) -> Result<Var> {
    let (mut conditions, mut indexes) = (Vec::new(), Vec::new());
    for (left, link, right) in chain.comparisons() {
        let (left, right) = (each_item(compiler, left)?, each_item(compiler, right)?);
        let mut comparisons = conditions_of(compiler, &left, link, &right)?;
        ensure!(comparisons.len() == 1, "a list with parts needs their names in a `count`");
        let (condition, own) = comparisons.remove(0);
        conditions.push(condition);
        conditions.extend(position_of(&compiler.model, &own));
        indexes.extend(own);
    }
    add_count(compiler, Term::Count(chain.clone().into()).to_string(), conditions, &indexes)
}

/// Turns `nums` into `nums[i]`, for a function that is over a whole list.
fn each_item(compiler: &mut Compiler, term: &Term) -> Result<Term> {
    let mut term = term.clone();
    while let Term::Path(path) = &mut term
        && compiler.is_known(&path.name)
        && matches!(resolve(compiler, path)?[0].form, Form::List(_))
    {
        path.steps.push(Step::Each(format!("i{}", path.steps.len())));
    }
    Ok(term)
}

fn arithmetic(
    compiler: &mut Compiler,
    operator: Operator,
    left: &Term,
    right: &Term,
) -> Result<Operand> {
    let (left, right) = (operand_of(compiler, left)?, operand_of(compiler, right)?);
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

fn values_at(compiler: &mut Compiler, path: &Path) -> Result<Vec<Operand>> {
    if !compiler.is_known(&path.name) {
        if path.name == ANSWER && compiler.file.statement_on(compiler.line).is_some() {
            return Ok(vec![answer_operand(compiler, path)?]);
        }
        if let Some(index) = index_named(compiler, path) {
            let expr = Expr::Var(index.var);
            return Ok(vec![Operand { expr, is_real: false, indexes: vec![index] }]);
        }
    }
    let mut operands = Vec::new();
    for mut target in resolve(compiler, path)? {
        let Form::Scalar(var) = target.form else {
            bail!("`{path}` is no number; write `{path}[i]` or `{path}.length`")
        };
        let variable = &compiler.model.variables[var];
        let is_real = matches!(variable.kind, Kind::Real { .. });
        let expr = match variable.role {
            Role::Constant => Expr::Number(variable.limits.lo),
            _ => Expr::Var(element_variable(compiler, path, var, &mut target.indexes)),
        };
        operands.push(Operand { expr, is_real, indexes: target.indexes });
    }
    Ok(operands)
}

/// The operand for a path into the answer. Its numbers are held as floats, since they may have
/// decimals.
fn answer_operand(compiler: &mut Compiler, path: &Path) -> Result<Operand> {
    let (name, kind, role) = match &path.steps[..] {
        [Step::Length] => ("answer.length", Kind::Integer, Role::AnswerLength),
        steps if steps.iter().all(Step::is_letter) => {
            (ANSWER, Kind::Real { decimals: 0 }, Role::Answer)
        }
        _ => bail!("a line can be about each number of the answer, or about `answer.length`"),
    };
    let known = compiler.model.variables_where(&|variable| variable.role == role).pop();
    let var = known.unwrap_or_else(|| compiler.variable(name.into(), TOP, kind, role));
    Ok(Operand { is_real: role == Role::Answer, ..Operand::whole(Expr::Var(var)) })
}

/// The index that a path on this line spells with this letter.
fn index_named(compiler: &mut Compiler, letter: &Path) -> Option<Index> {
    if !letter.steps.is_empty() {
        return None;
    }
    let (file, step) = (compiler.file, Step::Each(letter.name.clone()));
    let paths = file.statement_on(compiler.line)?.paths();
    let path = paths.into_iter().find(|path| path.steps.contains(&step))?;
    resolve(compiler, path).ok()?.remove(0).indexes.into_iter().find(|index| index.step == step)
}

fn add_numbers(expr: &Expr, numbers: &mut Vec<i128>) {
    match expr {
        Expr::Number(number) | Expr::Is(_, number) => numbers.push(*number),
        Expr::Var(_) => {}
        Expr::Binary(_, sides) => sides.iter().for_each(|side| add_numbers(side, numbers)),
    }
}
