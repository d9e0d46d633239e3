//! Expressions and paths, as they are written.

use std::fmt;

use anyhow::{Result, bail};

use super::tokens::{Token, Tokens};
use crate::range::{HUGE, Operator, Range};

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Integer(i128),
    Real {
        scaled: i128,
        decimals: u32,
    },
    Path(Path),
    Sum(Box<Term>),
    /// How often a design problem's method is called.
    Calls(String),
    Binary(Operator, Box<[Term; 2]>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub name: String,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// `[i]`, with its letter.
    Each(String),
    At(usize),
    Length,
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)?;
        self.steps.iter().try_for_each(|step| match step {
            Step::Each(letter) => write!(f, "[{letter}]"),
            Step::At(index) => write!(f, "[{index}]"),
            Step::Length => f.write_str(".length"),
        })
    }
}

impl Term {
    pub fn paths(&self) -> Vec<&Path> {
        match self {
            Self::Path(path) => vec![path],
            Self::Sum(term) => term.paths(),
            Self::Binary(_, terms) => terms.iter().flat_map(Self::paths).collect(),
            Self::Integer(_) | Self::Real { .. } | Self::Calls(_) => Vec::new(),
        }
    }

    /// The most decimals that any number in it was written with.
    pub fn decimals(&self) -> u32 {
        match self {
            Self::Real { decimals, .. } => *decimals,
            Self::Binary(_, terms) => terms.iter().map(Self::decimals).max().unwrap_or(0),
            _ => 0,
        }
    }
}

pub fn term(tokens: &mut Tokens) -> Result<Term> {
    let operators = [("+", Operator::Add), ("-", Operator::Subtract)];
    from_the_left(tokens, &operators, product)
}

fn product(tokens: &mut Tokens) -> Result<Term> {
    let operators =
        [("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)];
    from_the_left(tokens, &operators, signed_power)
}

fn from_the_left(
    tokens: &mut Tokens,
    operators: &[(&str, Operator)],
    operand: fn(&mut Tokens) -> Result<Term>,
) -> Result<Term> {
    let mut left = operand(tokens)?;
    while let Some(&(_, operator)) = operators.iter().find(|(symbol, _)| tokens.eat(symbol)) {
        left = combine(operator, left, operand(tokens)?)?;
    }
    Ok(left)
}

fn signed_power(tokens: &mut Tokens) -> Result<Term> {
    tokens.count_operand()?;
    if tokens.eat("-") {
        return combine(Operator::Subtract, Term::Integer(0), signed_power(tokens)?);
    }
    let base = atom(tokens)?;
    if tokens.eat("^") { combine(Operator::Power, base, signed_power(tokens)?) } else { Ok(base) }
}

/// Works out at once what has only numbers.
fn combine(operator: Operator, left: Term, right: Term) -> Result<Term> {
    let divides = matches!(operator, Operator::Divide | Operator::Remainder);
    match (&left, &right) {
        (_, Term::Integer(0)) if divides => bail!("it divides by zero"),
        (_, Term::Integer(..0)) if matches!(operator, Operator::Power | Operator::Remainder) => {
            bail!("`^` and `%` take no negative number; write a fraction as `0.001`")
        }
        (&Term::Integer(a), &Term::Integer(b)) => {
            let result = Range::point(a).apply(operator, Range::point(b)).lo;
            if result.abs() > HUGE { Err(super::too_large()) } else { Ok(Term::Integer(result)) }
        }
        _ => Ok(Term::Binary(operator, Box::new([left, right]))),
    }
}

fn atom(tokens: &mut Tokens) -> Result<Term> {
    let term = match tokens.peek() {
        Some(&Token::Integer(integer)) => Term::Integer(integer),
        Some(&Token::Real(scaled, decimals)) => Term::Real { scaled, decimals },
        Some(Token::Name(_)) => {
            let path = path(tokens)?;
            let is_call = path.steps.is_empty() && tokens.eat("(");
            return if is_call { call(&path.name, tokens) } else { Ok(Term::Path(path)) };
        }
        Some(Token::Symbol("(")) => {
            tokens.take();
            let inner = term(tokens)?;
            return tokens.expect(")").map(|()| inner);
        }
        _ => return Err(tokens.expected("a number or a name")),
    };
    tokens.take();
    Ok(term)
}

fn call(function: &str, tokens: &mut Tokens) -> Result<Term> {
    let mut arguments = tokens.list(term)?;
    tokens.expect(")")?;
    let first = arguments.remove(0);
    let fold = |operator, first| {
        arguments.iter().try_fold(first, |so_far, next| combine(operator, so_far, next.clone()))
    };
    match (function, first, arguments.is_empty()) {
        ("min", first, false) => fold(Operator::Min, first),
        ("max", first, false) => fold(Operator::Max, first),
        ("sum", first, true) => Ok(Term::Sum(first.into())),
        ("calls", Term::Path(path), true) => Ok(Term::Calls(path.to_string())),
        _ => bail!("the functions are `min(a, b)`, `max(a, b)`, `sum(path)` and `calls(method)`"),
    }
}

pub fn path(tokens: &mut Tokens) -> Result<Path> {
    let mut path = Path { name: tokens.name()?, steps: Vec::new() };
    loop {
        if tokens.eat(".") {
            tokens.expect("length")?;
            path.steps.push(Step::Length);
        } else if tokens.eat("[") {
            path.steps.push(match (tokens.take(), tokens.eat("]")) {
                (Some(Token::Name(letter)), true) => Step::Each(letter.into()),
                (Some(Token::Integer(index @ ..1_000_000)), true) => Step::At(index as usize),
                _ => bail!("an index is one letter or one number, as in `points[i][0]`"),
            });
        } else {
            return Ok(path);
        }
    }
}
