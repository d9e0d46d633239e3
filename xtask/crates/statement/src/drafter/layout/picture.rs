//! A layout from AtCoder's picture of the input, as in `N`, `A_1 ... A_N`.

use xtask_constraints::syntax::{Path, Statement, Term};

use super::{Layout, Row, Slot};
use crate::drafter::lines;
use crate::regex;

#[derive(Clone, PartialEq)]
enum Token {
    /// A name and its subscripts.
    Name(String, Vec<String>),
    Dots,
}

type Picture = Vec<Vec<Token>>;

pub struct Pictured {
    pub layout: Layout,
    /// The lengths of the words that the picture spells out letter by letter.
    pub lines: Vec<Statement>,
}

fn tokens(plain: &str) -> Option<Vec<Token>> {
    let token = regex!(
        r"^\s*(?:(\.\.\.|:|\.)|\{?((?i:query|case|test(?:case)?)|[A-Za-z]+'?)\}?((?:\[[^\[\]]+\])*))"
    );
    let (mut tokens, mut rest) = (Vec::new(), plain.trim());
    while !rest.is_empty() {
        let found = token.captures(rest)?;
        rest = &rest[found[0].len()..];
        tokens.push(found.get(2).map_or(Token::Dots, |name| {
            let subscripts =
                found[3].split(['[', ']']).filter(|index| !index.is_empty()).map(Into::into);
            Token::Name(name.as_str().replace('\'', "2"), subscripts.collect())
        }));
    }
    tokens.dedup_by(|a, b| *a == Token::Dots && *b == Token::Dots);
    let is_word = |token: &&Token| matches!(token, Token::Name(name, subscripts) if name.len() > 2 && subscripts.is_empty());
    let is_prose = tokens.iter().filter(is_word).count() >= 2 || plain.ends_with(['.', ':']);
    if is_prose && tokens.len() != 1 && !plain.ends_with("...") { None } else { Some(tokens) }
}

/// Whether a line of the input section is part of a picture.
pub fn is_picture(plain: &str) -> bool {
    tokens(plain).is_some()
}

/// `lines` are the input section's, in plain notation.
pub fn read(lines: &[String], inputs: &[String]) -> Option<Pictured> {
    let lines: Vec<_> =
        lines.iter().filter(|line| !line.is_empty()).map(|line| tokens(line)).collect();
    let pictures = lines.split(Option::is_none).filter(|run| !run.is_empty());
    let pictures: Vec<Picture> =
        pictures.map(|run| run.iter().flatten().cloned().collect()).collect();
    // A row of cells may be copied with or without spaces, so the examples decide.
    let (outer, inner) = pictures.split_first()?;
    for are_words in [false, true] {
        let mut reader = Reader { inner, are_words, lines: Vec::new() };
        let Some(rows) = reader.rows(outer, false) else { continue };
        let mut layout = Layout { rows };
        if layout.fit(inputs) {
            return Some(Pictured { layout, lines: reader.lines });
        }
    }
    None
}

struct Reader<'a> {
    /// The pictures of one test or one query.
    inner: &'a [Picture],
    are_words: bool,
    lines: Vec<Statement>,
}

fn names(line: &[Token]) -> Vec<&str> {
    let mut names: Vec<_> = line
        .iter()
        .filter_map(|token| if let Token::Name(name, _) = token { Some(&**name) } else { None })
        .collect();
    names.dedup();
    names
}

fn first_subscript(line: &[Token]) -> Option<&String> {
    if let Token::Name(_, subscripts) = line.first()? { subscripts.first() } else { None }
}

/// How many there are from one subscript to another.
fn count(first: &str, last: &str) -> Option<Term> {
    let last = regex!(r"(\d)([A-Za-z])|([A-Z])([A-Z])").replace_all(last, "$1$3*$2$4");
    Some(lines::plus(last.parse().ok()?, 1 - i128::from(first.parse::<i32>().ok()?)))
}

impl Reader<'_> {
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
        let start = above
            .iter()
            .position(|line| Some(names(line)) == block.first().map(|first| names(first)))?;
        let first = first_subscript(&above[start])?;

        let mut rows = self.rows(&above[..start], is_repeated)?;
        let mut body = Layout { rows: self.rows(block, true)? };
        for slot in body.slots_mut().filter(|slot| slot.count.is_none()) {
            slot.variable.first_index = first.parse().ok()?;
        }
        rows.push(Row::Repeat { count: count(first, last)?, body: body.rows });
        rows.extend(self.rows(&below[block.len()..], is_repeated)?);
        Some(rows)
    }

    fn line(&mut self, line: &[Token], is_repeated: bool) -> Option<Vec<Row>> {
        if let [Token::Name(name, _)] = line
            && regex!("(?i)query|case|test").is_match(name)
        {
            // Queries of several kinds are more than a layout can say.
            let [picture] = std::mem::take(&mut self.inner) else { return None };
            return self.rows(picture, false);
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
                slots.push(Slot::new(
                    &(name.clone() + &subscripts.get(usize::from(is_repeated)..)?.concat()),
                    None,
                ));
            }
        }
        Some(vec![Row::Line(slots)])
    }

    fn list(&mut self, name: &str, first: &str, last: &str) -> Option<Slot> {
        let count = count(first, last)?;
        let mut slot = if self.are_words {
            self.lines.push(lines::all_equal(vec![Term::Path(Path::named(name).length()), count]));
            Slot::new(name, None)
        } else {
            Slot::new(name, Some(count))
        };
        slot.variable.is_text = self.are_words;
        slot.variable.first_index = first.parse().ok()?;
        Some(slot)
    }
}
