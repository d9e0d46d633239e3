//! The lines under `input:`.

use anyhow::{Result, bail, ensure};

use super::source::SourceLine;
use super::term::{Term, term};
use super::tokens::{Token, Tokens};
use crate::error::Error;

const MAX_DEPTH: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// The layout has a `~`, so a case need not fit it.
    pub is_guess: bool,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// The entry's line in the file, or 0 if a program built the entry.
    pub line: usize,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// One line of the input, or the lines of a grid.
    Items(Vec<Item>),
    /// `N times:`.
    Repeat { count: Term, body: Vec<Entry> },
    /// `T times until end:`. The input does not hold `count`.
    Until { count: String, ending: Ending, body: Vec<Entry> },
    /// `one of:`. Each entry is a line that starts with a literal.
    OneOf(Vec<Entry>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    EndOfFile,
    /// A line such as `0 0`.
    Line(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    One(String),
    /// `A[N]`.
    Many(String, Term),
    /// `A[N][M]`, which stands alone on its line.
    Grid(String, Term, Term),
    /// A word or a number that is always there, such as `"push"` or a closing `0`.
    Literal(String),
}

impl From<Content> for Entry {
    fn from(content: Content) -> Self {
        Self { line: 0, content }
    }
}

/// What comes before a `:`.
enum Heading {
    Repeat(Term),
    Until(String, Ending),
    OneOf,
}

/// Reads the entries of one level, each with the lines that are indented below it.
pub(super) fn block(mut lines: &[SourceLine], depth: usize) -> Result<Vec<Entry>, Error> {
    let mut entries = Vec::new();
    while let [line, rest @ ..] = lines {
        let deeper = rest.iter().take_while(|next| next.indent > line.indent).count();
        entries.push(entry(line, &rest[..deeper], depth)?);
        lines = &rest[deeper..];
    }
    Ok(entries)
}

fn entry(source: &SourceLine, below: &[SourceLine], depth: usize) -> Result<Entry, Error> {
    let (headings, items) = headings_and_items(source.text, depth, below.is_empty())
        .map_err(|why| source.error(why))?;
    let line = source.number;
    let mut body = if items.is_empty() {
        block(below, depth + headings.len())?
    } else {
        vec![Entry { line, content: Content::Items(items) }]
    };
    for heading in headings.into_iter().rev() {
        let content = match heading {
            Heading::Repeat(count) => Content::Repeat { count, body },
            Heading::Until(count, ending) => Content::Until { count, ending, body },
            Heading::OneOf => Content::OneOf(body),
        };
        body = vec![Entry { line, content }];
    }
    Ok(body.remove(0))
}

/// Splits a line such as `N times: M times: a b` into its two headings and its items, `a b`.
fn headings_and_items(
    text: &str,
    depth: usize,
    is_leaf: bool,
) -> Result<(Vec<Heading>, Vec<Item>)> {
    let tokens = &mut Tokens::of(text)?;
    let (mut headings, mut items) = (Vec::new(), Vec::new());
    while tokens.has(":") {
        headings.push(heading(tokens)?);
        tokens.expect(":")?;
        ensure!(depth + headings.len() <= MAX_DEPTH, "a layout may be {MAX_DEPTH} levels deep");
    }
    while tokens.left() > 0 {
        items.push(item(tokens)?);
    }
    ensure!(!items.is_empty() || !is_leaf, "nothing is repeated; indent lines under it");
    ensure!(items.is_empty() || is_leaf, "the next line is indented, so this must end in `times:`");
    let has_grid = items.iter().any(|item| matches!(item, Item::Grid(..)));
    ensure!(!has_grid || items.len() == 1, "a grid takes several lines, so it stands alone");
    Ok((headings, items))
}

fn heading(tokens: &mut Tokens) -> Result<Heading> {
    let count = term(tokens)?;
    let name = match &count {
        Term::Path(path) if path.steps.is_empty() => Some(path.name.clone()),
        _ => None,
    };
    if name.as_deref() == Some("one") && tokens.eat("of") {
        return Ok(Heading::OneOf);
    }
    tokens.expect("times")?;
    if !tokens.eat("until") {
        return Ok(Heading::Repeat(count));
    }
    let Some(name) = name else { bail!("the count is a new name, as in `T times until end:`") };
    match tokens.take() {
        Some(Token::Name("end")) => Ok(Heading::Until(name, Ending::EndOfFile)),
        Some(Token::Text(line)) if !line.trim().is_empty() && !line.contains('\n') => {
            Ok(Heading::Until(name, Ending::Line(line)))
        }
        _ => bail!("after `until` comes `end`, or the last line in quotes, as in `until \"0 0\":`"),
    }
}

fn item(tokens: &mut Tokens) -> Result<Item> {
    if !matches!(tokens.peek(), Some(Token::Name(_))) {
        let Ok(word) = tokens.label() else {
            bail!("a line of a layout has names, as in `N M`, and lists, as in `A[N]`")
        };
        let is_one_word = !word.is_empty() && !word.contains(char::is_whitespace);
        ensure!(is_one_word, "a literal is one word; put each word in quotes of its own");
        return Ok(Item::Literal(word));
    }
    let name = tokens.name()?;
    let mut counts = Vec::new();
    while tokens.eat("[") {
        counts.push(term(tokens)?);
        tokens.expect("]")?;
    }
    Ok(match &counts[..] {
        [] => Item::One(name),
        [count] => Item::Many(name, count.clone()),
        [rows, columns] => Item::Grid(name, rows.clone(), columns.clone()),
        _ => bail!("a grid has two counts; write more as in `H times: A[N][M]`"),
    })
}
