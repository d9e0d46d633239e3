//! The characters of a string, or the words that it is one of.

use std::ops::Range;

use regex_lite::Regex;
use xtask_constraints::syntax::{Comparison, Set, Statement, Term};

use super::cues::SYMBOL_NAMES;
use super::phrases::ALPHABETS;
use super::predicates::{Measure, Phrase, compile, phrase_span};
use super::stance::blank;
use super::subject::Subject;
use super::{Table, compiled};
use crate::drafter::{groups, lines};
use crate::regex;

pub static TABLE: Table<&str> = Table::new(|| compiled(ALPHABETS, compile));

const QUOTED: &str = r#"`'(.)'`|'(.)'|'([^\s',]+)'|`([^`]+)`|"([^"]+)""#;

/// What a text has in quotes.
pub fn quoted(text: &str) -> Vec<String> {
    regex!(QUOTED)
        .captures_iter(text)
        .filter_map(|found| Some(groups(&found).next()?.to_owned()))
        .collect()
}

/// Blanks the alphabet or the choice of words out of `text`.
pub fn take(text: &mut String, subject: &Subject) -> Option<Phrase> {
    if let Some(phrase) = take_exclusion(text, subject) {
        return Some(phrase);
    }
    let is_one = names_one_character(text) && !subject.names_items;
    let mut taken = Taken { text, spans: Vec::new(), characters: Vec::new() };
    taken.take_spans();
    let quoted = quoted(taken.text);
    if taken.take_all(regex!(QUOTED)) {
        taken.take_all(regex!(SYMBOL_NAMES));
        taken.take_all(regex!(r"\[[ ,]*\]"));
    }
    taken.take_classes(!quoted.is_empty());
    let span = taken.spans.iter().map(|span| span.start).min()?
        ..taken.spans.iter().map(|span| span.end).max()?;
    Some(Phrase { span, lines: lines_of(taken.characters, quoted, is_one, subject) })
}

/// "The first character is not `0`".
fn take_exclusion(text: &mut String, subject: &Subject) -> Option<Phrase> {
    let found = regex!(r#"^ ?(?:is|are) (not [`'"](.)[`'"])$"#).captures(text)?;
    let (span, character) = (found.get(1)?.range(), Term::Text(found[2].into()));
    let line =
        lines::chain(vec![subject.terms(Measure::Each)?, vec![character]], Comparison::Unequal);
    blank(text, span.clone());
    Some(Phrase { span, lines: Some(vec![line]) })
}

fn lines_of(
    mut characters: Vec<char>,
    quoted: Vec<String>,
    is_one: bool,
    subject: &Subject,
) -> Option<Vec<Statement>> {
    let paths = subject.each_path()?;
    // '()[]' is four characters, and "left" is a word.
    let is_word = |member: &String| {
        member.chars().count() > 1 && (is_one || member.contains(char::is_alphanumeric))
    };
    let has_words = quoted.iter().any(is_word);
    if let ([], [only]) = (&characters[..], &quoted[..])
        && subject.mentions.iter().all(|mention| mention.is_partial())
    {
        return Some(vec![lines::chain(
            vec![lines::terms(paths), vec![Term::Text(only.clone())]],
            Comparison::Equal,
        )]);
    }
    if characters.is_empty() && (is_one || has_words) {
        return Some(vec![Statement::In(paths, Set::Words(quoted))]);
    }
    if has_words {
        return None;
    }
    extend(&mut characters, quoted.concat().chars());
    if (' '..='~').all(|printable| characters.contains(&printable)) {
        characters.sort_unstable();
    }
    let mut lines = vec![Statement::In(paths, Set::Characters(characters))];
    if is_one
        && subject
            .mentions
            .iter()
            .all(|mention| mention.indexes.len() <= mention.variable.dimensions)
    {
        lines.push(lines::chain(
            vec![subject.terms(Measure::Length)?, vec![Term::Integer(1)]],
            Comparison::Equal,
        ));
    }
    Some(lines)
}

/// "Is a lowercase letter", as against "consists of lowercase letters".
fn names_one_character(text: &str) -> bool {
    let is_a = regex!(
        r"(?i)\b(?:is|are|be) (?:either |one of |an? |all )*(?:['`\x22]|(?:lower|upper|English|digit)[\w -]*$|(?:lower|upper|English|digit).* or )"
    );
    is_a.is_match(text) && !regex!(r"string|consist|contain").is_match(text)
        || text.contains("중 하나")
}

fn extend(characters: &mut Vec<char>, more: impl IntoIterator<Item = char>) {
    for character in more {
        if !characters.contains(&character) {
            characters.push(character);
        }
    }
}

/// The characters of `a-z0-9`.
fn spelled_out(ranges: &str) -> Vec<char> {
    let spelled: Vec<_> = ranges.chars().collect();
    let (mut rest, mut characters) = (&spelled[..], Vec::new());
    while let [first, later @ ..] = rest {
        let (last, later) =
            if let ['-', last, later @ ..] = later { (last, later) } else { (first, later) };
        characters.extend(*first..=*last);
        rest = later;
    }
    characters
}

/// A text, with the characters that have been blanked out of it.
struct Taken<'a> {
    text: &'a mut String,
    spans: Vec<Range<usize>>,
    characters: Vec<char>,
}

impl Taken<'_> {
    /// Whether there were any.
    fn blank_all(&mut self, spans: Vec<Range<usize>>) -> bool {
        spans.iter().for_each(|span| blank(self.text, span.clone()));
        self.spans.extend_from_slice(&spans);
        !spans.is_empty()
    }

    fn take_all(&mut self, pattern: &Regex) -> bool {
        self.blank_all(pattern.find_iter(self.text).map(|found| found.range()).collect())
    }

    /// "From 'a' to 'f'", "digits 1-9".
    fn take_spans(&mut self) {
        let span = regex!(
            r"(?x)(?:from\ |between\ )?['`](.)['`](?:,\ ?['`].['`])??\ ?(?:to|through|-|~|부터|,?\ ?\.\.\.,?)\ ?['`](.)['`]
            | in\ the\ range\ \['(.)',\ ?'(.)'\] | digits?\ \(?(?:from\ )?(\d)\ ?(?:-|to|through)\ ?(\d)\b\)?"
        );
        for found in span.captures_iter(self.text) {
            extend(
                &mut self.characters,
                spelled_out(&groups(&found).collect::<Vec<_>>().join("-")),
            );
        }
        self.take_all(span);
        // "Digits from '1' to '5'" are not all the digits.
        let classes = [
            (regex!("(?i)digits?"), '0'..='9'),
            (regex!("(?i)lowercase"), 'a'..='z'),
            (regex!("(?i)uppercase"), 'A'..='Z'),
        ];
        for (name, class) in classes {
            if self.characters.iter().any(|character| class.contains(character)) {
                self.take_all(name);
            }
        }
    }

    /// "Lowercase letters", "digits".
    fn take_classes(&mut self, has_quoted: bool) {
        for (pattern, ranges) in TABLE.iter() {
            let spans = pattern.captures_iter(self.text).map(|found| phrase_span(&found)).collect();
            if !self.blank_all(spans) {
                continue;
            }
            // "Lowercase English letters" are not all English letters.
            let is_narrowed = self.characters.iter().any(char::is_ascii_alphabetic)
                || has_quoted && !self.text.contains(',') && !self.text.contains(" and ");
            if **ranges != "a-zA-Z" || !is_narrowed {
                extend(&mut self.characters, spelled_out(ranges));
            }
        }
    }
}
