//! Expressions, paths and chains of comparisons, as they are written.

use anyhow::{Result, bail};
use xtask_constraints_core::range::{HUGE, Operator, Range};

use super::tokens::{Token, Tokens, too_large};

const MAX_POSITION: i128 = 1_000_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Integer(i128),
    /// A float in billionths, with the number of decimals that were written.
    Real {
        scaled: i128,
        decimals: u32,
    },
    /// A character or a word, such as `"#"`.
    Text(String),
    Path(Path),
    Negated(Box<Term>),
    Binary(Operator, Box<[Term; 2]>),
    Sum(Box<Term>),
    /// How many values satisfy a comparison, within one test.
    Count(Box<Chain>),
    /// How often a method is called, or a kind of line comes.
    Calls(String),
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
    /// A fixed position. A negative one counts from the end.
    At(isize),
    Length,
}

/// `1 <= a, b < n`: groups of terms, with a comparison between each two.
#[derive(Clone, Debug, PartialEq)]
pub struct Chain {
    pub groups: Vec<Vec<Term>>,
    pub links: Vec<Comparison>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Step {
    pub fn is_letter(&self) -> bool {
        matches!(self, Self::Each(_))
    }
}

impl Path {
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), steps: Vec::new() }
    }

    pub fn each(self, letter: &str) -> Self {
        self.with(Step::Each(letter.into()))
    }

    pub fn at(self, position: isize) -> Self {
        self.with(Step::At(position))
    }

    pub fn length(self) -> Self {
        self.with(Step::Length)
    }

    pub fn with(mut self, step: Step) -> Self {
        self.steps.push(step);
        self
    }
}

impl Term {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }

    pub fn paths(&self) -> Vec<&Path> {
        match self {
            Self::Path(path) => vec![path],
            Self::Negated(term) | Self::Sum(term) => term.paths(),
            Self::Binary(_, terms) => [terms[0].paths(), terms[1].paths()].concat(),
            Self::Count(chain) => chain.paths(),
            Self::Integer(_) | Self::Real { .. } | Self::Text(_) | Self::Calls(_) => Vec::new(),
        }
    }

    /// The term's value, if the term has only whole numbers.
    pub fn constant(&self) -> Option<i128> {
        match self {
            Self::Integer(integer) => Some(*integer),
            Self::Negated(term) => Some(-term.constant()?),
            Self::Binary(operator, terms) => {
                let (left, right) = (terms[0].constant()?, terms[1].constant()?);
                Some(Range::new(left, left).apply(*operator, Range::new(right, right)).lo)
            }
            _ => None,
        }
    }

    /// The most decimals that any number in the term was written with.
    pub fn decimals(&self) -> u32 {
        match self {
            Self::Real { decimals, .. } => *decimals,
            Self::Negated(term) => term.decimals(),
            Self::Binary(_, terms) => terms[0].decimals().max(terms[1].decimals()),
            _ => 0,
        }
    }
}

impl Chain {
    pub fn of(left: Term, link: Comparison, right: Term) -> Self {
        Self { groups: vec![vec![left], vec![right]], links: vec![link] }
    }

    /// `least <= a, b <= most`.
    pub fn between(least: Term, terms: Vec<Term>, most: Term) -> Self {
        Self { groups: vec![vec![least], terms, vec![most]], links: vec![Comparison::AtMost; 2] }
    }

    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.groups.iter().flatten()
    }

    pub fn paths(&self) -> Vec<&Path> {
        let mut paths = Vec::new();
        for term in self.terms() {
            paths.extend(term.paths());
        }
        paths
    }

    /// The single comparisons that the chain stands for.
    pub fn comparisons(&self) -> impl Iterator<Item = (&Term, Comparison, &Term)> {
        self.groups.windows(2).zip(&self.links).flat_map(|(pair, &link)| {
            pair[0]
                .iter()
                .flat_map(move |left| pair[1].iter().map(move |right| (left, link, right)))
        })
    }
}

impl Comparison {
    const ALL: [Self; 6] =
        [Self::Less, Self::AtMost, Self::Equal, Self::Unequal, Self::AtLeast, Self::Greater];

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Equal => "==",
            Self::Unequal => "!=",
            Self::AtLeast => ">=",
            Self::Greater => ">",
        }
    }
}

pub(super) fn chain(tokens: &mut Tokens) -> Result<Chain> {
    let (mut groups, mut links) = (vec![tokens.list(term)?], Vec::new());
    while let Some(link) = Comparison::ALL.into_iter().find(|link| tokens.eat(link.symbol())) {
        links.push(link);
        groups.push(tokens.list(term)?);
    }
    if links.is_empty() {
        return Err(tokens.expected("a comparison such as `<=`, or `in`, or `is`"));
    }
    Ok(Chain { groups, links })
}

pub(super) fn term(tokens: &mut Tokens) -> Result<Term> {
    let operators = [("+", Operator::Add), ("-", Operator::Subtract)];
    left_associative(tokens, &operators, product)
}

fn product(tokens: &mut Tokens) -> Result<Term> {
    let operators =
        [("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)];
    left_associative(tokens, &operators, signed_power)
}

fn left_associative(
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
        return Ok(match signed_power(tokens)? {
            Term::Integer(integer) => Term::Integer(-integer),
            Term::Real { scaled, decimals } => Term::Real { scaled: -scaled, decimals },
            term => Term::Negated(term.into()),
        });
    }
    let base = atom(tokens)?;
    if tokens.eat("^") { combine(Operator::Power, base, signed_power(tokens)?) } else { Ok(base) }
}

/// Joins two terms. Fails if the result is undefined or too large.
fn combine(operator: Operator, left: Term, right: Term) -> Result<Term> {
    match (operator, right.constant()) {
        (Operator::Divide | Operator::Remainder, Some(0)) => bail!("it divides by zero"),
        (Operator::Power | Operator::Remainder, Some(..0)) => {
            bail!("`^` and `%` take no negative number; write a fraction as `0.001`")
        }
        _ => {}
    }
    let term = Term::binary(operator, left, right);
    if term.constant().is_some_and(|value| value.abs() > HUGE) {
        return Err(too_large());
    }
    Ok(term)
}

fn atom(tokens: &mut Tokens) -> Result<Term> {
    let term = match tokens.peek() {
        Some(&Token::Integer(integer)) => Term::Integer(integer),
        Some(&Token::Real(scaled, decimals)) => Term::Real { scaled, decimals },
        Some(Token::Text(text)) => Term::Text(text.clone()),
        Some(Token::Name(_)) => {
            let path = path(tokens)?;
            if !path.steps.is_empty() || !tokens.eat("(") {
                return Ok(Term::Path(path));
            }
            let call = call(&path.name, tokens)?;
            tokens.expect(")")?;
            return Ok(call);
        }
        Some(Token::Symbol("(")) => {
            tokens.take();
            let inner = term(tokens)?;
            tokens.expect(")")?;
            return Ok(inner);
        }
        _ => return Err(tokens.expected("a number or a name")),
    };
    tokens.take();
    Ok(term)
}

/// Reads what is between a function's brackets.
fn call(function: &str, tokens: &mut Tokens) -> Result<Term> {
    let operator = match function {
        "sum" => return Ok(Term::Sum(term(tokens)?.into())),
        "count" => return Ok(Term::Count(chain(tokens)?.into())),
        "calls" => return Ok(Term::Calls(tokens.label()?)),
        "min" => Operator::Min,
        "max" => Operator::Max,
        _ => bail!(
            "the functions are `min(a, b)`, `max(a, b)`, `sum(path)`, `count(comparison)` and \
             `calls(method)`"
        ),
    };
    let first = term(tokens)?;
    if !tokens.eat(",") {
        bail!("`{function}` takes two values or more, as in `{function}(a, b)`");
    }
    tokens.list(term)?.into_iter().try_fold(first, |so_far, next| combine(operator, so_far, next))
}

pub(super) fn path(tokens: &mut Tokens) -> Result<Path> {
    let mut path = Path::named(&tokens.name()?);
    loop {
        if tokens.eat(".") {
            tokens.expect("length")?;
            path.steps.push(Step::Length);
        } else if tokens.eat("[") {
            path.steps.push(index(tokens)?);
        } else {
            return Ok(path);
        }
    }
}

fn index(tokens: &mut Tokens) -> Result<Step> {
    let sign = if tokens.eat("-") { -1 } else { 1 };
    match (tokens.take(), tokens.eat("]")) {
        (Some(Token::Name(letter)), true) if sign == 1 => Ok(Step::Each(letter.into())),
        (Some(Token::Integer(at @ ..MAX_POSITION)), true) => Ok(Step::At(sign * at as isize)),
        _ => bail!("an index is one letter or one number, as in `points[i][0]` or `nums[-1]`"),
    }
}
