//! From a statement's sentences to claims.
//!
//! There is one reader for each kind of text: `sentence` for an item of a list of constraints,
//! `prose` for an input section, and `story` for the rest. All use the same parts: `formula` and
//! `expression` for mathematics, `subject` for what a clause is about, and `predicates` and
//! `alphabet` for what it says, by the tables in `phrases`. `stance` tells whether the sentence
//! stands by a phrase, and `assertion` whether a sentence that no phrase fits is about the input.

mod alphabet;
mod assertion;
mod calls;
mod clause;
mod counted;
pub mod cues;
mod expression;
pub mod formula;
mod grammar;
pub mod graph;
mod occurrences;
mod phrases;
mod predicates;
pub mod prose;
mod restated;
mod sentence;
mod stance;
pub mod story;
mod subject;

use regex_lite::Regex;

/// A table of phrases, ready to be matched.
type Table<T> = std::sync::LazyLock<Vec<(Regex, &'static T)>>;

fn compiled<T>(
    phrases: &'static [(&str, T)],
    compile: fn(&str) -> Regex,
) -> Vec<(Regex, &'static T)> {
    phrases.iter().map(|(pattern, meaning)| (compile(pattern), meaning)).collect()
}

fn in_any_case(pattern: &str) -> Regex {
    Regex::new(&format!("(?i){pattern}")).expect("the phrase is valid")
}

/// Those of `names` that are words of `text`.
fn named_in<'a>(text: &str, names: impl IntoIterator<Item = &'a String>) -> Vec<&'a String> {
    let is_named =
        |name: &&String| crate::regex!(r"\w+").find_iter(text).any(|word| word.as_str() == *name);
    names.into_iter().filter(is_named).collect()
}

/// The patterns of all the tables.
#[cfg(test)]
pub fn patterns() -> Vec<&'static Regex> {
    fn of<T>(table: &'static Table<T>) -> Vec<&'static Regex> {
        table.iter().map(|(pattern, _)| pattern).collect()
    }
    [
        of(&predicates::TABLE),
        of(&alphabet::TABLE),
        of(&graph::TABLE),
        of(&story::TABLE),
        occurrences::PATTERNS.iter().collect(),
    ]
    .concat()
}
