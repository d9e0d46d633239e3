//! The numbers in the `?` lines, which are better guides to a missing bound than the samples are.

use xtask_constraints::syntax::{Path, Step, Term};

use crate::drafter::claims::Claims;
use crate::drafter::notation;
use crate::drafter::vocabulary::Vocabulary;
use crate::regex;

/// A number goes to each value that is at most this many times as far from it as the nearest is.
const AS_NEAR: f64 = 4.0;

/// A larger number is no count and no length.
const MAX_SIZE: i128 = 200_000;

/// The numbers that may be bounds of `path`, one of the `unbounded` values. A sentence's numbers
/// are for the values that it names, or for all if it names none. Of those, each number goes to the
/// ones whose samples are nearest to it in size.
pub fn numbers(path: &Path, unbounded: &[Path], words: &Vocabulary, claims: &Claims) -> Vec<i128> {
    let mut own = Vec::new();
    for sentence in claims.open_sentences() {
        let plain = notation::plain(sentence, words.is_stdin);
        let names_any = words.variables.iter().any(|variable| names(&plain, &variable.name));
        let mut rivals: Vec<_> = unbounded.iter().collect();
        rivals.retain(|rival| !names_any || names(&plain, &rival.name));
        // The numbers of a sentence on a string are most often what it spells.
        if !regex!("length|long|size|characters|letters|digits|길이|글자|자리|이하|넘지")
            .is_match(&plain)
        {
            rivals.retain(|rival| !is_length_of_text(rival, words));
        }
        if !rivals.contains(&path) {
            continue;
        }
        let distance = |path: &Path, number: i128| {
            if !(1..=MAX_SIZE).contains(&number) && is_size(path, words) {
                f64::INFINITY
            } else {
                ratio(number, &claims.values_of(path), path, words)
            }
        };
        for number in numbers_in(&plain) {
            let nearest = rivals
                .iter()
                .map(|rival| distance(rival, number))
                .fold(f64::MAX / AS_NEAR, f64::min);
            if distance(path, number) <= nearest * AS_NEAR {
                own.push(number);
            }
        }
    }
    own
}

fn names(sentence: &str, name: &str) -> bool {
    let is_it = |word: &str| word == name || name.len() > 1 && word.strip_suffix('s') == Some(name);
    // A value that is called `a` is not named by an article.
    let sentence = regex!(r"\b[Aa] [a-z]{3}").replace_all(sentence, "");
    regex!(r"\w+").find_iter(&sentence).any(|word| is_it(word.as_str()))
}

/// With powers worked out, and without a number that is part of a word, such as "32-bit".
fn numbers_in(sentence: &str) -> Vec<i128> {
    let number =
        regex!(r"(?:^|[^\w.\[-])(-?(?:\d+ ?\* ?)?\d+(?:\^\d+(?: ?- ?1\b)?)?)(-?[A-Za-z]|\.\d)?");
    let whole = number.captures_iter(sentence).filter(|found| found.get(2).is_none());
    let values = whole.filter_map(|found| found[1].parse::<Term>().ok()?.constant());
    values.filter(|value| i64::try_from(*value).is_ok()).collect()
}

fn is_length_of_text(path: &Path, words: &Vocabulary) -> bool {
    let text = words.variable(&path.name).filter(|variable| variable.is_text);
    text.is_some_and(|text| path.steps.len() > text.dimensions)
}

fn is_size(path: &Path, words: &Vocabulary) -> bool {
    let counts =
        words.variables.iter().flat_map(|variable| &variable.axes).flat_map(|axis| &axis.count);
    path.steps.last() == Some(&Step::Length)
        || counts.flat_map(Term::paths).any(|count| count == path)
}

/// How many times as large or as small `number` is as the nearest sample.
fn ratio(number: i128, seen: &[i128], path: &Path, words: &Vocabulary) -> f64 {
    let unit = super::bounds::unit(path, words);
    let size = |value: i128| value.unsigned_abs().max(1) as f64;
    let to_each = seen.iter().map(|value| size(number) / size(value / unit));
    to_each.map(|ratio| ratio.max(1.0 / ratio)).fold(size(number), f64::min)
}
