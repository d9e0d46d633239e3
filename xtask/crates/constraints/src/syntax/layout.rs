//! The lines under `input:`.

use anyhow::{Context, Result, ensure};

use super::term::{Term, term};
use super::tokens::{Token, Tokens};

const MAX_DEPTH: usize = 8;

pub struct Entry {
    pub line: usize,
    pub content: Content,
}

pub enum Content {
    Items(Vec<Item>),
    Repeat { count: Term, body: Vec<Entry> },
}

pub enum Item {
    One(String),
    /// `A[N]`.
    Many(String, Term),
    /// A number that is always there, such as a closing `0`.
    Fixed(i128),
}

/// Reads lines, each with its number, that are all at one level or below it.
pub fn block(mut lines: &[(usize, &str)], depth: usize) -> Result<Vec<Entry>> {
    let indent = |text: &str| text.chars().take_while(|c| c.is_whitespace()).count();
    let mut entries = Vec::new();
    while let [(line, text), rest @ ..] = lines {
        let deeper = rest.iter().take_while(|(_, next)| indent(next) > indent(text)).count();
        entries.push(entry(*line, text, &rest[..deeper], depth)?);
        lines = &rest[deeper..];
    }
    Ok(entries)
}

fn entry(line: usize, text: &str, below: &[(usize, &str)], depth: usize) -> Result<Entry> {
    let (counts, items) =
        repeats_and_items(text, depth, below.is_empty()).with_context(|| format!("line {line}"))?;
    let mut entries = match items.is_empty() {
        true => block(below, depth + counts.len())?,
        false => vec![Entry { line, content: Content::Items(items) }],
    };
    for count in counts.into_iter().rev() {
        entries = vec![Entry { line, content: Content::Repeat { count, body: entries } }];
    }
    Ok(entries.remove(0))
}

/// The `N` and `M`, and the `a b`, of `N times: M times: a b`.
fn repeats_and_items(text: &str, depth: usize, is_leaf: bool) -> Result<(Vec<Term>, Vec<Item>)> {
    let tokens = &mut Tokens::of(text)?;
    let (mut counts, mut items) = (Vec::new(), Vec::new());
    while tokens.has(":") {
        counts.push(term(tokens)?);
        tokens.expect("times")?;
        tokens.expect(":")?;
        ensure!(depth + counts.len() <= MAX_DEPTH, "a layout may be {MAX_DEPTH} levels deep");
    }
    while tokens.left() > 0 {
        items.push(item(tokens)?);
    }
    ensure!(!items.is_empty() || !is_leaf, "nothing is repeated; indent lines under it");
    ensure!(items.is_empty() || is_leaf, "the next line is indented, so this must end in `times:`");
    Ok((counts, items))
}

fn item(tokens: &mut Tokens) -> Result<Item> {
    let sign = if tokens.eat("-") { -1 } else { 1 };
    if let Some(&Token::Integer(number)) = tokens.peek() {
        tokens.take();
        return Ok(Item::Fixed(sign * number));
    }
    ensure!(sign == 1, "a line of a layout has names, as in `N M`, and lists, as in `A[N]`");
    let name = tokens.name()?;
    if !tokens.eat("[") {
        return Ok(Item::One(name));
    }
    let count = term(tokens)?;
    tokens.expect("]")?;
    Ok(Item::Many(name, count))
}
