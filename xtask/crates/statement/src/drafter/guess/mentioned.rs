//! The numbers in the `?` lines, which are better guides to a missing bound than the samples are.

use xtask_constraints::syntax::{Path, Term};

use crate::drafter::claims::Claims;
use crate::drafter::vocabulary::Vocabulary;
use crate::drafter::{lines, notation};
use crate::pattern::patterns;
use crate::text::WORD;

/// A number goes to the value whose samples are nearest to it in size, and to each other value
/// that is at most this many times as far.
const NEARNESS_FACTOR: f64 = 4.0;

/// A number above this is not taken as the bound of a count or a length.
const MAX_SIZE: i128 = 200_000;

patterns! {
    SPEAKS_OF_LENGTH, like "up to 50 letters":
        "length|long|size|characters|letters|digits|길이|글자|자리|이하|넘지";
    /// Group 2 is there if the number is part of a word or of a decimal.
    NUMBER, like "up to 2 * 10^5":
        r"(?:^|[^\w.\[-])(-?(?:\d+ ?\* ?)?\d+(?:\^\d+(?: ?- ?1\b)?)?)(-?[A-Za-z]|\.\d)?";
}

/// The numbers that may be bounds of `path`, one of the `unbounded` values. A sentence's numbers
/// are for the values that it names, or for all if it names none. Of those, each number goes to the
/// ones whose samples are nearest to it in size.
pub fn numbers(path: &Path, unbounded: &[Path], input: &Vocabulary, claims: &Claims) -> Vec<i128> {
    let mut own = Vec::new();
    for sentence in claims.open_sentences() {
        let plain = notation::plain(sentence, input.is_stdin);
        let names_any = input.variables.iter().any(|variable| has_name(&plain, &variable.name));
        let mut candidates: Vec<_> = unbounded.iter().collect();
        candidates.retain(|other| !names_any || has_name(&plain, &other.name));
        // Unless the sentence speaks of length, its numbers are about a string's contents.
        if !SPEAKS_OF_LENGTH.is_match(&plain) {
            candidates.retain(|other| !is_length_of_text(other, input));
        }
        if !candidates.contains(&path) {
            continue;
        }
        let distance = |path: &Path, number: i128| {
            if !(1..=MAX_SIZE).contains(&number) && is_size(path, input) {
                f64::INFINITY
            } else {
                ratio(number, &claims.values_of(path), path, input)
            }
        };
        for number in numbers_in(&plain) {
            let distances = candidates.iter().map(|other| distance(other, number));
            let nearest = distances.fold(f64::MAX / NEARNESS_FACTOR, f64::min);
            if distance(path, number) <= nearest * NEARNESS_FACTOR {
                own.push(number);
            }
        }
    }
    own
}

fn has_name(sentence: &str, name: &str) -> bool {
    let is_name =
        |word: &str| word == name || name.len() > 1 && word.strip_suffix('s') == Some(name);
    WORD.find_iter(sentence).any(|word| is_name(word.as_str()))
}

/// The sentence's integers, with powers worked out. A part of a word, as in "32-bit", is left out.
fn numbers_in(sentence: &str) -> Vec<i128> {
    let whole = NUMBER.captures_iter(sentence).filter(|found| found.get(2).is_none());
    let values = whole.filter_map(|found| found[1].parse::<Term>().ok()?.constant());
    values.filter(|value| i64::try_from(*value).is_ok()).collect()
}

fn is_length_of_text(path: &Path, input: &Vocabulary) -> bool {
    let text = input.variable(&path.name).filter(|variable| variable.is_text);
    text.is_some_and(|text| path.steps.len() > text.dimensions)
}

fn is_size(path: &Path, input: &Vocabulary) -> bool {
    lines::is_length(path) || input.counts().flat_map(Term::paths).any(|count| count == path)
}

/// How many times as large or as small `number` is as the nearest sample.
fn ratio(number: i128, seen: &[i128], path: &Path, input: &Vocabulary) -> f64 {
    let unit = input.unit(path);
    let size = |value: i128| value.unsigned_abs().max(1) as f64;
    let to_each = seen.iter().map(|value| size(number) / size(value / unit));
    to_each.map(|ratio| ratio.max(1.0 / ratio)).fold(size(number), f64::min)
}
