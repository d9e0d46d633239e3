//! From a statement's sentences to claims.
//!
//! There is one reader for each kind of text: `sentence` for an item of a list of constraints,
//! `prose` for an input section, and `story` for the rest. All use the same parts: `formula` and
//! `expression` for mathematics, `subject` for what a clause is about, and `predicates` and
//! `alphabet` for what it says, by the tables in `phrases`.

mod alphabet;
mod counted;
mod expression;
mod formula;
pub mod graph;
pub mod phrases;
mod predicates;
pub mod prose;
mod sentence;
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

/// The patterns of all the tables.
#[cfg(test)]
pub fn patterns() -> Vec<&'static Regex> {
    fn of<T>(table: &'static Table<T>) -> Vec<&'static Regex> {
        table.iter().map(|(pattern, _)| pattern).collect()
    }
    [of(&predicates::TABLE), of(&alphabet::TABLE), of(&sentence::TABLE), of(&story::TABLE)].concat()
}
