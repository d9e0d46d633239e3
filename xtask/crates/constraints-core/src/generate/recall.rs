//! Copies an argument or a word from earlier in the input. A lookup with a fresh key nearly always
//! misses, and many methods may only be given a key that is present.

use super::partial::{Copied, Copying, PartialInput, Row};
use super::plan::Sources;
use super::shape::Values;
use crate::columns::{Column, Span};
use crate::model::Var;

/// An extreme word is at most this many letters longer than the shortest that is allowed.
const EXTREME_LETTERS: i128 = 24;

/// Copies an earlier number and returns it, or copies an earlier word and returns its length.
/// `None` if the value is to be a fresh one.
pub fn recall(input: &mut PartialInput, var: Var, sources: &Sources, row: &Row) -> Option<i128> {
    if let Some(letters) = sources.letters {
        input.next_words[input.model.scope_of(letters)] = None;
    }
    let copying = match input.variables[var].copying {
        Some(copying) => copying,
        None => draw_copying(input, sources),
    };
    input.variables[var].copying = Some(copying);
    if row.attempt > 0 || input.redrawing.serial.is_some() {
        return None;
    }
    let source = match copying {
        Copying::Always(source) => source,
        Copying::Sometimes(source) if input.rng.chance(0.5) => source,
        Copying::Extreme if input.rng.chance(0.5) => {
            return extreme_word(input, var, sources.letters?, row);
        }
        _ => return None,
    };
    let at = row_to_copy(input, source, row.place.row)?;
    let Some(letters) = sources.letters else {
        let value = input.columns[source].get(at);
        return if input.ranges.domain(var).contains(value) { Some(value) } else { None };
    };
    let original = input.model.letters_of(source)?;
    let span = word_span(input, source, original, at)?;
    adopt_word(input, var, letters, input.columns[original].part(span), row)
}

fn draw_copying(input: &mut PartialInput, sources: &Sources) -> Copying {
    let copies_origin = match input.request.shape {
        Some(shape) => shape.fills || sources.is_promised && shape.values == Values::Random,
        None => sources.is_promised && input.rng.chance(0.75),
    };
    if copies_origin && let Some(origin) = sources.origin {
        return Copying::Always(origin);
    }
    if input.request.shape.is_some() {
        return Copying::Fresh;
    }
    let copies = &mut input.copies_arguments;
    if sources.is_argument && *copies.get_or_insert_with(|| input.rng.chance(0.5)) {
        return match (input.rng.int(0..=7), sources.origin) {
            (3.., Some(origin)) => Copying::Always(origin),
            (1 | 3, _) => Copying::Sometimes(*input.rng.pick(&sources.alike)),
            (2, _) => Copying::Always(*input.rng.pick(&sources.alike)),
            _ => Copying::Fresh,
        };
    }
    if sources.letters.is_none() {
        return Copying::Fresh;
    }
    match input.rng.int(0..=5) {
        0..=3 => Copying::Fresh,
        4 => Copying::Sometimes(*input.rng.pick(&sources.alike)),
        _ => Copying::Extreme,
    }
}

/// The arguments of one call come from one row, so that a pair such as (shop, movie) exists.
fn row_to_copy(input: &mut PartialInput, source: Var, call: usize) -> Option<usize> {
    let last = input.columns[source].len().checked_sub(1)?;
    let is_beside = |copied: &Copied| {
        let is_same_list = input.model.scope_of(copied.source) == input.model.scope_of(source);
        copied.call == call && copied.source != source && is_same_list && copied.row <= last
    };
    let row = match input.latest_copy.filter(is_beside) {
        Some(copied) => copied.row,
        None => input.rng.int(0..=last),
    };
    input.latest_copy = Some(Copied { call, source, row });
    Some(row)
}

/// The span of a word's letters. `None` if they have not been made yet.
fn word_span(input: &mut PartialInput, length: Var, letters: Var, row: usize) -> Option<Span> {
    let ends = &mut input.variables[length].word_ends;
    while ends.len() <= row {
        ends.push(ends.last().unwrap_or(&0) + input.columns[length].get(ends.len()) as usize);
    }
    let start = if row == 0 { 0 } else { ends[row - 1] };
    if ends[row] <= input.columns[letters].len() { Some(start..ends[row]) } else { None }
}

fn extreme_word(input: &mut PartialInput, length: Var, letters: Var, row: &Row) -> Option<i128> {
    let (range, alphabet) = (input.ranges[length], input.ranges.domain(letters));
    let count = range.hi.min(range.lo + input.rng.int(0..=EXTREME_LETTERS));
    let letter = alphabet.value(*input.rng.pick(&[0, alphabet.last]));
    let mut word = Column::default();
    for _ in 0..count {
        word.push(letter);
    }
    adopt_word(input, length, letters, word, row)
}

/// Makes `word` the next run of the letters and returns its length, if the word is allowed here.
fn adopt_word(
    input: &mut PartialInput,
    length: Var,
    letters: Var,
    word: Column,
    row: &Row,
) -> Option<i128> {
    let (count, alphabet) = (word.len(), input.ranges.domain(letters));
    let fits = input.ranges[length].contains(count as i128) && count as u128 <= row.room;
    if !fits || !(0..count).all(|at| alphabet.contains(word.get(at))) {
        return None;
    }
    input.next_words[input.model.scope_of(letters)] = Some(word);
    Some(count as i128)
}
