//! Finds the sentences of a story that only repeat the constraints. Those need no `?` line.

use super::filler::is_filler;
use super::grammar::{GIVEN, LIMIT};
use crate::drafter::vocabulary::Vocabulary;
use crate::pattern::patterns;
use crate::text::{WORD, is_korean, named_in};

patterns! {
    INTEGER, like "12": r"\b\d+\b";
    WORDS_TO_IGNORE, like "0-indexed": r"[01]-indexed|\d[dD]\b|it holds";
    DISTINCT, like "unique": "unique|different|!=";
    EVEN, like "n % 2 == 0": "% 2 == 0";
    ODD, like "n % 2 == 1": "% 2 == 1";
    DIVISIBLE, like "n % 3 == 0": r"% (\w+) == 0|multiple of";
    ONLY, like "consists": r"consist\w*|either";
}

/// Whether the constraints on the same names have every word of `said`, a part of `sentence`. If
/// the sentence introduces the input, only its limits and its numbers are compared.
pub fn is_restated(said: &str, sentence: &str, constraints: &[String], input: &Vocabulary) -> bool {
    let names = named_in(said, input.variables.iter().map(|variable| &variable.name));
    let mut known = Vec::new();
    for constraint in constraints.iter().map(|text| in_common_words(text)) {
        let is_related = !named_in(&constraint, names.iter().copied()).is_empty();
        if is_related && LIMIT.is_match(&constraint) {
            known.extend(WORD.find_iter(&constraint).map(|word| word.as_str().to_lowercase()));
        }
    }
    let said = in_common_words(said);
    let mut compared = said.clone();
    if GIVEN.is_match(sentence) {
        let marks = LIMIT.find_iter(&said).chain(INTEGER.find_iter(&said));
        compared = marks.map(|mark| mark.as_str()).collect::<Vec<_>>().join(" ");
    }
    let is_known =
        |word: &str| known.contains(&word.to_lowercase()) || word != "only" && is_filler(word);
    !known.is_empty()
        && !is_korean(&said)
        && WORD.find_iter(&compared).all(|word| is_known(word.as_str()))
}

/// The text with one word for each set of synonyms, such as "distinct" for "unique".
fn in_common_words(text: &str) -> String {
    let mut text = text.to_owned();
    for (wordings, word) in [
        (&WORDS_TO_IGNORE, ""),
        (&DISTINCT, "distinct"),
        (&EVEN, "even"),
        (&ODD, "odd"),
        (&DIVISIBLE, "divisible $1"),
        (&ONLY, "only"),
    ] {
        text = wordings.replace_all(&text, word).into();
    }
    text
}
