//! The lines that say something about values.

use anyhow::{Result, bail, ensure};
use xtask_constraints_core::real::USUAL_DECIMALS;

use super::term::{Chain, Path, Term, chain, path, term};
use super::tokens::{Token, Tokens};

const MAX_ALPHABET: usize = 1 << 17;

#[derive(Clone, Debug, PartialEq)]
pub enum Statement {
    Chain(Chain),
    /// `edges[i] = [u, v]`.
    Parts(Path, Vec<String>),
    In(Vec<Path>, Set),
    /// Each subject is one path, or several in brackets.
    Is(Vec<Vec<Path>>, Property),
    /// `s matches "0|[1-9][0-9]*"`.
    Matches(Vec<Path>, String),
    /// `before pop, top: calls(pop) < calls(push)`.
    Before(Vec<String>, Chain),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Set {
    /// `"a-z"`, with its ranges spelled out.
    Characters(Vec<char>),
    Numbers(Vec<i128>),
    Words(Vec<String>),
    /// The `nums` of `target in nums`.
    ValuesOf(Path),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Property {
    Sorted {
        strictly: bool,
        descending: bool,
    },
    Distinct,
    Bst,
    PermutationOfRange([Term; 2]),
    PermutationOf(Path),
    Graph(GraphKind, [Term; 2]),
    Symmetric,
    DisjointFrom(Path),
    Balanced,
    /// `x is real with 4 decimals`: a layout's name is a float, whatever its bounds look like.
    Real {
        decimals: u32,
    },
    /// A layout's name is a word, though no other line shows it.
    Word,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GraphKind {
    Simple,
    Connected,
    /// `connected` alone, which may have loops and repeated edges.
    ConnectedMultigraph,
    Tree,
    Dag,
}

impl Statement {
    /// Every path in the statement, from left to right.
    pub fn paths(&self) -> Vec<&Path> {
        match self {
            Self::Chain(chain) | Self::Before(_, chain) => chain.paths(),
            Self::Parts(path, _) => vec![path],
            Self::In(paths, Set::ValuesOf(list)) => paths.iter().chain([list]).collect(),
            Self::In(paths, _) | Self::Matches(paths, _) => paths.iter().collect(),
            Self::Is(subjects, property) => {
                subjects.iter().flatten().chain(property.paths()).collect()
            }
        }
    }
}

impl Property {
    fn paths(&self) -> Vec<&Path> {
        match self {
            Self::PermutationOf(other) | Self::DisjointFrom(other) => vec![other],
            Self::PermutationOfRange(ends) | Self::Graph(_, ends) => {
                [ends[0].paths(), ends[1].paths()].concat()
            }
            _ => Vec::new(),
        }
    }
}

pub(super) fn statement(tokens: &mut Tokens) -> Result<Statement> {
    if tokens.has(":") && tokens.eat("before") {
        let kinds = tokens.list(Tokens::label)?;
        tokens.expect(":")?;
        return Ok(Statement::Before(kinds, chain(tokens)?));
    }
    if tokens.has("is") {
        let subjects = tokens.list(subject)?;
        tokens.expect("is")?;
        return Ok(Statement::Is(subjects, property(tokens)?));
    }
    if tokens.has("in") {
        let paths = tokens.list(path)?;
        tokens.expect("in")?;
        return Ok(Statement::In(paths, set(tokens)?));
    }
    // A value may be named `matches` too.
    if tokens.has_before_text("matches") {
        let paths = tokens.list(path)?;
        tokens.expect("matches")?;
        return Ok(Statement::Matches(paths, tokens.text()?));
    }
    if tokens.has("=") {
        let whole = path(tokens);
        let names_parts = whole.is_ok() && tokens.eat("=") && tokens.eat("[");
        ensure!(names_parts, "`=` names parts, as in `edges[i] = [u, v]`, and `==` compares");
        let parts = tokens.list(Tokens::name)?;
        tokens.expect("]")?;
        return Ok(Statement::Parts(whole?, parts));
    }
    ensure!(!tokens.has_grouped_digits(), "write numbers without commas");
    Ok(Statement::Chain(chain(tokens)?))
}

fn subject(tokens: &mut Tokens) -> Result<Vec<Path>> {
    if !tokens.eat("(") {
        return Ok(vec![path(tokens)?]);
    }
    let paths = tokens.list(path)?;
    tokens.expect(")")?;
    Ok(paths)
}

fn property(tokens: &mut Tokens) -> Result<Property> {
    let sorted = |strictly, descending| Property::Sorted { strictly, descending };
    Ok(match tokens.name().unwrap_or_default().as_str() {
        "sorted" => sorted(false, tokens.eat("downward")),
        "increasing" => sorted(true, false),
        "decreasing" => sorted(true, true),
        "distinct" => Property::Distinct,
        "bst" => Property::Bst,
        "symmetric" => Property::Symmetric,
        "balanced" => Property::Balanced,
        "real" => Property::Real { decimals: decimals(tokens)? },
        "word" => Property::Word,
        "disjoint" if tokens.eat("from") => Property::DisjointFrom(path(tokens)?),
        "permutation" if tokens.eat("of") => {
            if tokens.has("..") {
                Property::PermutationOfRange(ends(tokens)?)
            } else {
                Property::PermutationOf(path(tokens)?)
            }
        }
        "tree" => graph(GraphKind::Tree, tokens)?,
        "graph" => graph(GraphKind::Simple, tokens)?,
        "dag" => graph(GraphKind::Dag, tokens)?,
        "connected" if tokens.eat("graph") => graph(GraphKind::Connected, tokens)?,
        "connected" => graph(GraphKind::ConnectedMultigraph, tokens)?,
        _ => bail!(
            "after `is` comes `sorted`, `sorted downward`, `increasing`, `decreasing`, `distinct`, \
             `bst`, `symmetric`, `balanced`, `real`, `word`, `disjoint from`, `permutation of`, or \
             `tree`, `graph`, `connected`, `connected graph` or `dag` with `on 1..n`"
        ),
    })
}

fn decimals(tokens: &mut Tokens) -> Result<u32> {
    if !tokens.eat("with") {
        return Ok(USUAL_DECIMALS);
    }
    match (tokens.take(), tokens.eat("decimals") || tokens.eat("decimal")) {
        (Some(Token::Integer(count @ 1..=9)), true) => Ok(count as u32),
        _ => bail!("a float has 1 to 9 decimals, as in `x is real with 2 decimals`"),
    }
}

fn graph(kind: GraphKind, tokens: &mut Tokens) -> Result<Property> {
    tokens.expect("on")?;
    Ok(Property::Graph(kind, ends(tokens)?))
}

fn ends(tokens: &mut Tokens) -> Result<[Term; 2]> {
    let first = term(tokens)?;
    tokens.expect("..")?;
    Ok([first, term(tokens)?])
}

fn set(tokens: &mut Tokens) -> Result<Set> {
    match tokens.peek() {
        Some(Token::Text(_)) => return Set::characters(&tokens.text()?),
        Some(Token::Name(_)) => return Ok(Set::ValuesOf(path(tokens)?)),
        _ => {}
    }
    ensure!(
        tokens.eat("{"),
        "after `in` come characters, as in \"a-z\", a choice, as in {{0, 1}}, or a list's name"
    );
    let number = |tokens: &mut Tokens| match term(tokens.forget_operands())?.constant() {
        Some(integer) => Ok(integer),
        None => bail!("a choice has only whole numbers, or only strings"),
    };
    let set = match tokens.peek() {
        Some(Token::Text(_)) => Set::Words(tokens.list(Tokens::text)?),
        _ => Set::Numbers(tokens.list(number)?),
    };
    tokens.expect("}")?;
    Ok(set)
}

impl Set {
    /// The characters that a spelling such as `a-z0-9_` stands for.
    pub fn characters(spelling: &str) -> Result<Self> {
        let spelled: Vec<_> = spelling.chars().collect();
        let (mut rest, mut characters) = (&spelled[..], Vec::new());
        while let Some(&first) = rest.first() {
            let (last, used) = if let [_, '-', last, ..] = rest { (*last, 3) } else { (first, 1) };
            ensure!(
                first <= last,
                "the range {first}-{last} is backwards; `-` itself goes at an end"
            );
            characters.extend(first..=last);
            ensure!(characters.len() <= MAX_ALPHABET, "there are too many characters");
            rest = &rest[used..];
        }
        ensure!(!characters.is_empty(), "there are no characters between the quotes");
        Ok(Self::Characters(characters))
    }
}
