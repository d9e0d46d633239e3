//! The characters of a string, or the words that it is one of.

use std::ops::Range;

use regex_lite::Regex;
use xtask_constraints::syntax::{Comparison, Set, Statement, Term};

use super::operands::phrase_span;
use super::phrases::ALPHABETS;
use super::says::Phrase;
use super::subject::{Measure, Subject};
use crate::drafter::lines;
use crate::drafter::vocabulary::Mention;
use crate::pattern::patterns;
use crate::text::{blank, groups};

patterns! {
    QUOTED, like "'a'": r#"`'(.)'`|'(.)'|'([^\s',]+)'|`([^`]+)`|"([^"]+)""#;
    /// What a quoted character may be called, as in "a period '.'".
    SYMBOL_NAMES, like "a period":
        r"(?i)\b(?:(?:square |curly |round |open |close )?(?:brackets?|parenthes[ie]s|braces)
          |periods?|dots?|slash(?:es)?|commas?|hyphens?|dash(?:es)?|underscores?|stars?
          |asterisks?|plus|minus|signs?|question marks?)\b";
    EMPTIED_BRACKETS, like "[ , ]": r"\[[ ,]*\]";
    IS_A_CHARACTER, like "is a lowercase letter":
        r"(?i)\b(?:is|are|be) (?:either |one of |an? |all )*
        (?:['`\x22]|(?:lower|upper|English|digit)[\w -]*$|(?:lower|upper|English|digit).* or )";
    SPEAKS_OF_STRING, like "consists of": r"string|consist|contain";
    CHARACTER_RANGE, like "from 'a' to 'f'":
        r"(?:from |between )?['`](.)['`](?:, ?['`].['`])?? ?(?:to|through|-|~|부터|,? ?\.\.\.,?)
          [ ]?['`](.)['`]
        |in the range \['(.)', ?'(.)'\]|digits? \(?(?:from )?(\d) ?(?:-|to|through) ?(\d)\b\)?";
    DIGITS, like "digits": "(?i)digits?";
    LOWERCASE, like "lowercase": "(?i)lowercase";
    UPPERCASE, like "uppercase": "(?i)uppercase";
}

/// The parts of a text that are in quotes.
pub fn quoted(text: &str) -> Vec<String> {
    QUOTED.captures_iter(text).filter_map(|found| Some(groups(&found).next()?.to_owned())).collect()
}

/// Blanks the alphabet or the choice of words out of `text`.
pub fn take(text: &mut String, subject: &Subject) -> Option<Phrase> {
    let is_one_character = names_one_character(text) && !subject.names_items;
    let mut reader = AlphabetReader { text, spans: Vec::new(), characters: Vec::new() };
    reader.take_ranges();
    let quoted = quoted(reader.text);
    if reader.take_all(&QUOTED) {
        reader.take_all(&SYMBOL_NAMES);
        reader.take_all(&EMPTIED_BRACKETS);
    }
    reader.take_classes(!quoted.is_empty());
    let span = reader.spans.iter().map(|span| span.start).min()?
        ..reader.spans.iter().map(|span| span.end).max()?;
    Some(Phrase { span, lines: lines_of(reader.characters, quoted, is_one_character, subject) })
}

fn lines_of(
    mut characters: Vec<char>,
    quoted: Vec<String>,
    is_one_character: bool,
    subject: &Subject,
) -> Option<Vec<Statement>> {
    let paths = subject.each_path()?;
    // '()[]' is four characters, and "left" is a word.
    let is_word = |member: &String| {
        member.chars().count() > 1 && (is_one_character || member.contains(char::is_alphanumeric))
    };
    let has_words = quoted.iter().any(is_word);
    if let ([], [only]) = (&characters[..], &quoted[..])
        && subject.mentions.iter().all(|mention| mention.is_partial())
    {
        let text = vec![Term::Text(only.clone())];
        return Some(vec![lines::relate(lines::terms(paths), Comparison::Equal, text)]);
    }
    if characters.is_empty() && (is_one_character || has_words) {
        return Some(vec![Statement::In(paths, Set::Words(quoted))]);
    }
    if has_words {
        return None;
    }
    extend(&mut characters, quoted.concat().chars().collect());
    if (' '..='~').all(|printable| characters.contains(&printable)) {
        characters.sort_unstable();
    }
    let mut lines = vec![Statement::In(paths, Set::Characters(characters))];
    let is_whole_string = |mention: &Mention| mention.indexes.len() <= mention.variable.dimensions;
    if is_one_character && subject.mentions.iter().all(is_whole_string) {
        let lengths = subject.terms(Measure::Length)?;
        lines.push(lines::relate(lengths, Comparison::Equal, vec![Term::Integer(1)]));
    }
    Some(lines)
}

/// True for "is a lowercase letter", and false for "consists of lowercase letters".
fn names_one_character(text: &str) -> bool {
    IS_A_CHARACTER.is_match(text) && !SPEAKS_OF_STRING.is_match(text) || text.contains("중 하나")
}

/// Adds the characters that are not there yet.
fn extend(characters: &mut Vec<char>, more: Vec<char>) {
    for character in more {
        if !characters.contains(&character) {
            characters.push(character);
        }
    }
}

/// The characters of `a-z0-9`.
fn spelled_out(ranges: &str) -> Vec<char> {
    if let Ok(Set::Characters(all)) = Set::characters(ranges) { all } else { Vec::new() }
}

/// A text, with the places that were blanked out of it and the characters that those named.
struct AlphabetReader<'a> {
    text: &'a mut String,
    spans: Vec<Range<usize>>,
    characters: Vec<char>,
}

impl AlphabetReader<'_> {
    /// Blanks the spans out of the text. Returns whether there was any.
    fn blank_all(&mut self, spans: Vec<Range<usize>>) -> bool {
        spans.iter().for_each(|span| blank(self.text, span.clone()));
        self.spans.extend_from_slice(&spans);
        !spans.is_empty()
    }

    fn take_all(&mut self, pattern: &Regex) -> bool {
        self.blank_all(pattern.find_iter(self.text).map(|found| found.range()).collect())
    }

    /// Takes ranges such as "from 'a' to 'f'" and "digits 1-9".
    fn take_ranges(&mut self) {
        for found in CHARACTER_RANGE.captures_iter(self.text) {
            let range = groups(&found).collect::<Vec<_>>().join("-");
            extend(&mut self.characters, spelled_out(&range));
        }
        self.take_all(&CHARACTER_RANGE);
        // "Digits from '1' to '5'" are not all the digits.
        let classes = [(&DIGITS, '0'..='9'), (&LOWERCASE, 'a'..='z'), (&UPPERCASE, 'A'..='Z')];
        for (name, class) in classes {
            if self.characters.iter().any(|character| class.contains(character)) {
                self.take_all(name);
            }
        }
    }

    /// Takes classes such as "lowercase letters" and "digits".
    fn take_classes(&mut self, has_quoted: bool) {
        for (pattern, ranges) in ALPHABETS.iter() {
            let spans = pattern.captures_iter(self.text).map(|found| phrase_span(&found)).collect();
            if !self.blank_all(spans) {
                continue;
            }
            // "Lowercase English letters" are not all English letters.
            let is_narrowed = self.characters.iter().any(char::is_ascii_alphabetic)
                || has_quoted && !self.text.contains(',') && !self.text.contains(" and ");
            if *ranges != "a-zA-Z" || !is_narrowed {
                extend(&mut self.characters, spelled_out(ranges));
            }
        }
    }
}
