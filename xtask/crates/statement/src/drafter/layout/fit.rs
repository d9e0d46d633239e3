//! Reads the samples with a layout, and learns from them what each of its names holds.
//!
//! The `constraints` crate can also tell whether an input fits. But that crate needs the types
//! first, and is too slow for the thousands of layouts that the search tries.

use xtask_constraints::syntax::{Ending, Term};

use super::{Kind, Layout, Row, Slot};
use crate::drafter::lines::for_each_leaf;
use crate::drafter::vocabulary::Variable;

/// The name of a repeat's index in a count, as in `N times: A[i + 1]`.
pub const INDEX: &str = "i";

/// The most digits and decimals that the `constraints` crate can hold.
const MAX_DIGITS: usize = 30;
const MAX_DECIMALS: usize = 9;

/// The words of each line of an input that is not blank.
pub struct SampleLines<'a> {
    pub lines: Vec<Vec<&'a str>>,
}

impl<'a> SampleLines<'a> {
    pub fn of(input: &'a str) -> Self {
        let lines = input.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
        Self { lines: lines.filter(|line| !line.is_empty()).collect() }
    }
}

impl Layout {
    /// Whether every sample can be read. On the way, this marks the words and the floats.
    pub fn fit(&mut self, samples: &[SampleLines]) -> bool {
        samples.iter().all(|sample| {
            let mut reader = Reader { rest: &sample.lines, numbers: Vec::new() };
            reader.rows(&mut self.rows) && reader.rest.is_empty()
        })
    }
}

/// Reads one sample. Each method returns whether the sample has what the layout asks for.
struct Reader<'a> {
    rest: &'a [Vec<&'a str>],
    /// The last value of each name that could be a count.
    numbers: Vec<(String, i128)>,
}

impl<'a> Reader<'a> {
    fn rows(&mut self, rows: &mut [Row]) -> bool {
        rows.iter_mut().all(|row| match row {
            Row::Line(slots) => self.line(slots),
            Row::Repeat { count, body, .. } => self.repeat(count, body),
            Row::Until { ending, body, .. } => self.until(ending, body),
            Row::OneOf(kinds) => self.one_of(kinds),
        })
    }

    fn next_line(&mut self) -> Option<&'a [&'a str]> {
        Some(self.rest.split_off_first()?)
    }

    fn set(&mut self, name: &str, value: i128) {
        match self.numbers.iter_mut().find(|(known, _)| known == name) {
            Some((_, known)) => *known = value,
            None => self.numbers.push((name.into(), value)),
        }
    }

    fn value(&self, count: &Term) -> Option<usize> {
        let mut count = count.clone();
        for_each_leaf(&mut count, &mut |leaf| {
            if let Term::Path(path) = leaf
                && let Some((_, value)) = self.numbers.iter().find(|(name, _)| *name == path.name)
            {
                *leaf = Term::Integer(*value);
            }
        });
        count.constant()?.try_into().ok()
    }

    fn repeat(&mut self, count: &Term, body: &mut [Row]) -> bool {
        let Some(count) = self.value(count).filter(|&count| count <= self.rest.len()) else {
            return false;
        };
        (0..count).all(|index| {
            self.set(INDEX, index as i128);
            self.rows(body)
        })
    }

    fn until(&mut self, ending: &Ending, body: &mut [Row]) -> bool {
        while let Some(next) = self.rest.first() {
            if matches!(ending, Ending::Line(last) if *last == next.join(" ")) {
                self.next_line();
                return true;
            }
            let lines_left = self.rest.len();
            if !self.rows(body) || self.rest.len() == lines_left {
                return false;
            }
        }
        *ending == Ending::EndOfFile
    }

    fn one_of(&mut self, kinds: &mut [Kind]) -> bool {
        let Some([literal, words @ ..]) = self.next_line() else { return false };
        let kind = kinds.iter_mut().find(|kind| kind.literal == *literal);
        kind.is_some_and(|kind| self.words(&mut kind.slots, words))
    }

    fn line(&mut self, slots: &mut [Slot]) -> bool {
        // The line of an empty list is blank.
        let is_empty =
            |slot: &Slot| slot.count.as_ref().is_some_and(|count| self.value(count) == Some(0));
        slots.iter().all(is_empty) || self.next_line().is_some_and(|words| self.words(slots, words))
    }

    fn words(&mut self, slots: &mut [Slot], mut words: &[&str]) -> bool {
        for slot in slots {
            let count = match &slot.count {
                Some(count) => self.value(count),
                None if slot.variable.has_spaces => Some(words.len()),
                None => Some(1),
            };
            let Some(own) = count.and_then(|count| words.split_off(..count)) else { return false };
            slot.longest = slot.longest.max(own.len());
            own.iter().for_each(|word| learn_type(&mut slot.variable, word));
            if let (None, [word]) = (&slot.count, own) {
                // A word that cannot be a count sets -1, so that an earlier value is not used
                // again.
                self.set(&slot.variable.name, word.parse::<u32>().map_or(-1, i128::from));
            }
        }
        words.is_empty()
    }
}

fn learn_type(variable: &mut Variable, word: &str) {
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let is_number = (1..=MAX_DIGITS).contains(&whole.len())
        && whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit())
        && (whole == "0" || !whole.starts_with('0'))
        && !word.ends_with('.');
    variable.is_text |= !is_number;
    variable.decimals = if variable.is_text {
        0
    } else {
        variable.decimals.max(fraction.len().min(MAX_DECIMALS) as u32)
    };
}
