//! Small tools for text.

use std::ops::Range;

use regex_lite::{Captures, Match};

use crate::pattern::patterns;

patterns! {
    pub WORD, like "nums": r"\w+";
    pub NAME, like "x1": r"[A-Za-z]\w*";
}

/// The groups that took part in a match, for a pattern with alternatives.
pub fn groups<'a>(found: &Captures<'a>) -> impl Iterator<Item = &'a str> {
    found.iter().skip(1).flatten().map(|group| group.as_str())
}

/// The first group that took part in a match.
pub fn first_group<'a>(found: &Captures<'a>) -> Option<Match<'a>> {
    found.iter().skip(1).flatten().next()
}

/// The position of that group among the pattern's groups, from 0.
pub fn first_group_index(found: &Captures) -> Option<usize> {
    found.iter().skip(1).position(|group| group.is_some())
}

/// Those of `names` that are words of `text`.
pub fn named_in<'a>(text: &str, names: impl IntoIterator<Item = &'a String>) -> Vec<&'a String> {
    let is_named = |name: &&String| WORD.find_iter(text).any(|word| word.as_str() == *name);
    names.into_iter().filter(is_named).collect()
}

pub fn is_hangul(letter: char) -> bool {
    ('가'..='힣').contains(&letter)
}

pub fn is_korean(text: &str) -> bool {
    text.contains(is_hangul)
}

/// Overwrites a phrase with spaces, so that the other phrases keep their offsets.
pub fn blank(text: &mut String, phrase: Range<usize>) {
    text.replace_range(phrase.clone(), &" ".repeat(phrase.len()));
}
