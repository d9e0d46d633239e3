//! A layout from AtCoder's picture of the input, as in `N`, `A_1 ... A_N`.

use xtask_constraints::syntax::Term;

use super::fit::SampleLines;
use super::{Kind, Layout, Row, Slot};
use crate::drafter::{lines, notation};
use crate::pattern::patterns;

patterns! {
    /// The groups are dots, a name, and the name's subscripts.
    TOKEN, like "A[1]":
        r"^\s*(?:(\.\.\.|:|\.)
          |\{?((?i:query|case|test(?:case)?)|[A-Za-z]+'?)\}?((?:\[[^\[\]]+\])*))";
    PLACEHOLDER, like "query": "(?i)query|case|test";
    PRODUCT_WITHOUT_SIGN, like "2N": r"(\d)([A-Za-z])|([A-Z])([A-Z])";
}

#[derive(Clone, PartialEq)]
enum Token {
    /// A name and its subscripts.
    Name(String, Vec<String>),
    Dots,
}

type Picture = Vec<Vec<Token>>;

fn tokens(plain: &str) -> Option<Vec<Token>> {
    let (mut tokens, mut rest) = (Vec::new(), plain.trim());
    while !rest.is_empty() {
        let found = TOKEN.captures(rest)?;
        rest = &rest[found[0].len()..];
        tokens.push(found.get(2).map_or(Token::Dots, |name| {
            let subscripts =
                found[3].split(['[', ']']).filter(|index| !index.is_empty()).map(Into::into);
            Token::Name(name.as_str().replace('\'', "2"), subscripts.collect())
        }));
    }
    tokens.dedup_by(|a, b| *a == Token::Dots && *b == Token::Dots);
    let is_word = |token: &&Token| {
        let Token::Name(name, subscripts) = token else { return false };
        name.len() > 2 && subscripts.is_empty() && !name.contains(char::is_uppercase)
    };
    let is_prose = tokens.iter().filter(is_word).count() >= 2 || plain.ends_with(['.', ':']);
    if is_prose && tokens.len() != 1 && !plain.ends_with("...") { None } else { Some(tokens) }
}

/// Whether a line of the input section is part of a picture.
pub fn is_picture(plain: &str) -> bool {
    tokens(plain).is_some()
}

/// The runs of lines that are pictures, in an input section's readable lines.
fn pictures(section: &[String]) -> Vec<Picture> {
    let lines = section.iter().filter(|line| !line.is_empty());
    let lines: Vec<_> = lines.map(|line| tokens(&notation::plain(line, true))).collect();
    let runs = lines.split(Option::is_none).filter(|run| !run.is_empty());
    runs.map(|run| run.iter().flatten().cloned().collect()).collect()
}

/// The names in the pictures, in order, for a layout that had to be found from the samples.
pub fn names_in(section: &[String]) -> Vec<String> {
    let mut all = Vec::new();
    for name in pictures(section).iter().flatten().flat_map(|line| names(line)) {
        if !is_placeholder(name) && !all.iter().any(|known| known == name) {
            all.push(name.to_owned());
        }
    }
    all
}

/// The first reading of the pictures that fits the samples. `kinds` are what a line such as
/// `query_1` may stand for.
pub fn read(section: &[String], kinds: &[Kind], samples: &[SampleLines]) -> Option<Layout> {
    let pictures = pictures(section);
    let (outer, inner) = pictures.split_first()?;
    // A row of cells may be copied with or without spaces, so the samples decide.
    for are_words in [false, true] {
        for mut layout in (Reader { inner, kinds, are_words }).layouts(outer) {
            if layout.fit(samples) {
                return Some(layout);
            }
        }
    }
    None
}

/// A name such as `case`, whose lines another picture gives.
fn is_placeholder(name: &str) -> bool {
    PLACEHOLDER.is_match(name)
}

struct Reader<'a> {
    /// The pictures of one test or one query.
    inner: &'a [Picture],
    kinds: &'a [Kind],
    /// A row such as `S_1 ... S_W` is one word, and not a list.
    are_words: bool,
}

fn names(line: &[Token]) -> Vec<&str> {
    let mut names = Vec::new();
    for token in line {
        if let Token::Name(name, _) = token {
            names.push(name.as_str());
        }
    }
    names.dedup();
    names
}

fn first_subscript(line: &[Token]) -> Option<&String> {
    if let Token::Name(_, subscripts) = line.first()? { subscripts.first() } else { None }
}

/// The number of subscripts from `first` to `last`.
fn count(first: &str, last: &str) -> Option<Term> {
    let last = PRODUCT_WITHOUT_SIGN.replace_all(last, "$1$3*$2$4");
    Some(lines::plus(last.parse().ok()?, 1 - i128::from(first.parse::<i32>().ok()?)))
}

impl Reader<'_> {
    /// The picture as it is, and then with the second picture repeated after it, as when the prose
    /// says "then T test cases follow".
    fn layouts(mut self, outer: &Picture) -> Vec<Layout> {
        let Some(rows) = self.rows(outer, false) else { return Vec::new() };
        let mut layouts = vec![Layout { rows: rows.clone() }];
        if let Some(body) = self.inner_rows() {
            for count in rows.iter().flat_map(Row::slots).rev().filter(|slot| slot.count.is_none())
            {
                let repeat = Row::repeat(lines::named(&count.variable.name), body.clone());
                layouts.push(Layout { rows: [&rows[..], &[repeat]].concat() });
            }
        }
        layouts
    }

    /// The rows of one test or one query. A second call gives `None`.
    fn inner_rows(&mut self) -> Option<Vec<Row>> {
        match (std::mem::take(&mut self.kinds), std::mem::take(&mut self.inner)) {
            ([], [picture]) => self.rows(picture, false),
            ([], _) => None,
            (kinds, _) => Some(vec![Row::OneOf(kinds.into())]),
        }
    }

    /// The rows of a picture. A line of dots makes a repeat of the lines that are drawn both above
    /// and below it.
    fn rows(&mut self, picture: &[Vec<Token>], is_repeated: bool) -> Option<Vec<Row>> {
        let Some(dots) = picture.iter().position(|line| names(line).is_empty()) else {
            let rows = picture.iter().map(|line| self.line(line, is_repeated));
            return Some(rows.collect::<Option<Vec<_>>>()?.concat());
        };
        let (above, below) = (&picture[..dots], &picture[dots..]);
        let below = &below[below.iter().position(|line| !names(line).is_empty())?..];
        let last = first_subscript(below.first()?)?;
        let is_in_block = |line: &&Vec<Token>| {
            first_subscript(line) == Some(last)
                && above.iter().any(|earlier| names(earlier) == names(line))
        };
        let block = &below[..below.iter().take_while(is_in_block).count()];
        let block_names = names(block.first()?);
        let start = above.iter().position(|line| names(line) == block_names)?;
        let first = first_subscript(&above[start])?;

        let mut rows = self.rows(&above[..start], is_repeated)?;
        let body = self.rows(block, true)?;
        rows.push(Row::Repeat { count: count(first, last)?, first: first.parse().ok()?, body });
        rows.extend(self.rows(&below[block.len()..], is_repeated)?);
        Some(rows)
    }

    fn line(&mut self, line: &[Token], is_repeated: bool) -> Option<Vec<Row>> {
        if let [Token::Name(name, _)] = line
            && is_placeholder(name)
        {
            return self.inner_rows();
        }
        let mut slots = Vec::new();
        for run in line.chunk_by(|a, b| match (a, b) {
            (Token::Name(a, _), Token::Name(b, _)) => a == b,
            _ => true,
        }) {
            let (Token::Name(name, first), Token::Name(other, last)) = (run.first()?, run.last()?)
            else {
                return None;
            };
            if name != other {
                return None;
            }
            if run.contains(&Token::Dots) || run.len() > 2 && (is_repeated || self.are_words) {
                slots.push(self.list(name, first.last()?, last.last()?)?);
                continue;
            }
            for token in run {
                let Token::Name(name, subscripts) = token else { continue };
                let own = subscripts.get(usize::from(is_repeated)..)?.concat();
                slots.push(Slot::new(&format!("{name}{own}"), None));
            }
        }
        Some(vec![Row::Line(slots)])
    }

    fn list(&self, name: &str, first: &str, last: &str) -> Option<Slot> {
        let count = Some(count(first, last)?);
        let mut slot = if self.are_words {
            Slot { letters: count, ..Slot::new(name, None) }
        } else {
            Slot::new(name, count)
        };
        slot.variable.is_text = self.are_words;
        slot.first = first.parse().ok()?;
        Some(slot)
    }
}
