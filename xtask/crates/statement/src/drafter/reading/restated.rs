//! A story often says in passing what the constraints say again, and that is no news.

use super::assertion::is_korean;
use super::grammar::{GIVEN, LIMIT};
use super::named_in;
use super::predicates::is_filler;
use crate::drafter::vocabulary::Vocabulary;
use crate::regex;

/// Whether the constraints on the same names have all that `said`, a part of `sentence`, has. Where
/// the sentence brings in the input, its other words only describe, so its limits and numbers do.
pub fn is_restated(said: &str, sentence: &str, constraints: &[String], words: &Vocabulary) -> bool {
    let names = named_in(said, words.variables.iter().map(|variable| &variable.name));
    let mut known = Vec::new();
    for constraint in constraints.iter().map(|text| in_common_words(text)) {
        let is_related = !named_in(&constraint, names.iter().copied()).is_empty();
        if is_related && regex!(LIMIT).is_match(&constraint) {
            known.extend(
                regex!(r"\w+").find_iter(&constraint).map(|word| word.as_str().to_lowercase()),
            );
        }
    }
    let said = in_common_words(said);
    let mut news = said.clone();
    if regex!(GIVEN).is_match(sentence) {
        let marks = regex!(LIMIT).find_iter(&said).chain(regex!(r"\b\d+\b").find_iter(&said));
        news = marks.map(|mark| mark.as_str()).collect::<Vec<_>>().join(" ");
    }
    let is_known =
        |word: &str| known.contains(&word.to_lowercase()) || word != "only" && is_filler(word);
    !known.is_empty()
        && !is_korean(&said)
        && regex!(r"\w+").find_iter(&news).all(|word| is_known(word.as_str()))
}

/// One word for each thing that has several.
fn in_common_words(text: &str) -> String {
    let mut text = text.to_owned();
    for (wordings, word) in [
        (regex!(r"[01]-indexed|\d[dD]\b|it holds"), ""),
        (regex!("unique|different|!="), "distinct"),
        (regex!("% 2 == 0"), "even"),
        (regex!("% 2 == 1"), "odd"),
        (regex!(r"% (\w+) == 0|multiple of"), "divisible $1"),
        (regex!(r"consist\w*|either"), "only"),
    ] {
        text = wordings.replace_all(&text, word).into();
    }
    text
}
