//! Small tools for text, which every step of the drafter uses.

use std::ops::Range;

use regex_lite::Captures;

use crate::pattern::patterns;

patterns! {
    pub WORD, like "nums": r"\w+";
    pub NAME, like "x1": r"[A-Za-z]\w*";
}

/// The groups that took part in a match, for a pattern with alternatives.
pub fn groups<'a>(found: &Captures<'a>) -> impl Iterator<Item = &'a str> {
    found.iter().skip(1).flatten().map(|group| group.as_str())
}

/// Those of `names` that are words of `text`.
pub fn named_in<'a>(text: &str, names: impl IntoIterator<Item = &'a String>) -> Vec<&'a String> {
    let is_named = |name: &&String| WORD.find_iter(text).any(|word| word.as_str() == *name);
    names.into_iter().filter(is_named).collect()
}

pub fn is_korean(text: &str) -> bool {
    text.contains(|letter| ('가'..='힣').contains(&letter))
}

/// Overwrites a phrase with spaces, so that the places of the others stay as they are.
pub fn blank(text: &mut String, phrase: Range<usize>) {
    text.replace_range(phrase.clone(), &" ".repeat(phrase.len()));
}
