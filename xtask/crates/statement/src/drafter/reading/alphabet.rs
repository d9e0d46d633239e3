//! The characters of a string, or the words that it is one of.

use xtask_constraints::syntax::{Comparison, Set, Statement, Term};

use super::phrases::ALPHABETS;
use super::predicates::{Measure, Said, compile};
use super::subject::Subject;
use super::{Table, compiled};
use crate::drafter::{groups, lines};
use crate::regex;

pub static TABLE: Table<&str> = Table::new(|| compiled(ALPHABETS, compile));

/// Takes the alphabet or the choice of words out of `said.rest`.
pub fn take(said: &mut Said, subject: &Subject) {
    let is_one = names_one_character(&said.rest) && !subject.names_items;
    let mut characters = take_spans(&mut said.rest);
    let quoted = take_quoted(&mut said.rest);
    take_classes(&mut said.rest, &mut characters, !quoted.is_empty());
    if characters.is_empty() && quoted.is_empty() {
        return;
    }
    let Some(paths) = subject.each_path() else {
        said.is_partial = true;
        return;
    };
    let has_words = quoted.iter().any(|member| member.chars().count() > 1);
    if characters.is_empty() && (is_one || has_words) {
        said.lines.push(Statement::In(paths, Set::Words(quoted)));
        return;
    }
    said.is_partial |= has_words;
    extend(&mut characters, quoted.concat().chars());
    said.lines.push(Statement::In(paths, Set::Characters(characters)));
    let is_whole =
        subject.mentions.iter().all(|mention| mention.indexes.len() <= mention.variable.dimensions);
    if is_one
        && is_whole
        && let Some(lengths) = subject.terms(Measure::Length)
    {
        said.lines.push(lines::chain(vec![lengths, vec![Term::Integer(1)]], Comparison::Equal));
    }
}

/// "Is a lowercase letter", as against "consists of lowercase letters".
fn names_one_character(text: &str) -> bool {
    let is_a = regex!(
        r"(?i)\b(?:is|are|be) (?:either |one of |an? |all )*(?:['`\x22]|(?:lower|upper|English|digit)[\w -]*$|(?:lower|upper|English|digit).* or )"
    );
    is_a.is_match(text) && !regex!(r"string|consist|contain").is_match(text)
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

/// "From 'a' to 'f'".
fn take_spans(text: &mut String) -> Vec<char> {
    let span =
        regex!(r"(?:from |between )?['`](.)['`] ?(?:to|through|-|,? ?\.\.\.,?) ?['`](.)['`]");
    let characters: Vec<_> = span
        .captures_iter(text)
        .flat_map(|found| spelled_out(&format!("{}-{}", &found[1], &found[2])))
        .collect();
    if !characters.is_empty() {
        *text = regex!(r"(?i)digits?|(?:lower|upper)case")
            .replace_all(&span.replace_all(text, " "), " ")
            .into();
    }
    characters
}

fn take_quoted(text: &mut String) -> Vec<String> {
    let quoted = regex!(r#"'(.)'|'(\w+)'|`([^`]+)`|"([^"]+)""#);
    let members = quoted
        .captures_iter(text)
        .filter_map(|found| Some(groups(&found).next()?.to_owned()))
        .collect();
    *text = quoted.replace_all(text, " ").into();
    members
}

/// "Lowercase letters", "digits".
fn take_classes(text: &mut String, characters: &mut Vec<char>, has_quoted: bool) {
    for (pattern, ranges) in TABLE.iter() {
        if !pattern.is_match(text) {
            continue;
        }
        *text = pattern.replace_all(text, " ").into();
        // "Lowercase English letters" are not all English letters.
        let is_narrowed =
            characters.iter().any(char::is_ascii_alphabetic) || has_quoted && !text.contains(',');
        if **ranges != "a-zA-Z" || !is_narrowed {
            extend(characters, spelled_out(ranges));
        }
    }
}
