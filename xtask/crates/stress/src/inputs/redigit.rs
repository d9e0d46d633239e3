//! Edits that keep an input's format digit for digit, as from `"1999-02-01"` to `"1900-03-01"`.
//!
//! A *field* is a short run of digits. These edits change the fields that a draft cannot model:
//! those inside a word, and those that only a `?` line bounds.

use std::ops::{Range, RangeInclusive};

use xtask_runtime::Rng;

/// A longer run of digits is treated as a string, and not as a field.
const WIDEST_FIELD: usize = 9;

const MOST_CHANGES: usize = 3;

/// The numbers that the `?` lines mention. Among the numbers with the same count of digits, the
/// least and the greatest are taken as the ends of a range.
#[derive(Default)]
pub struct Promised(Vec<u32>);

impl Promised {
    pub fn of(lines: &[String]) -> Self {
        let text = lines.join("\n");
        Self(fields(&text).into_iter().filter_map(|field| text[field].parse().ok()).collect())
    }

    fn range(&self, width: usize) -> Option<RangeInclusive<u32>> {
        let digits = |number: u32| number.checked_ilog10().unwrap_or(0) as usize + 1;
        let numbers = self.0.iter().filter(|&&number| digits(number) == width);
        let (&least, &most) = (numbers.clone().min()?, numbers.max()?);
        if least < most { Some(least..=most) } else { None }
    }

    /// How many numbers of an input lie outside the range for their width.
    pub fn breaches(&self, input: &str) -> usize {
        let is_outside = |field: &Range<usize>| match input[field.clone()].parse() {
            Ok(number) => self.range(field.len()).is_some_and(|range| !range.contains(&number)),
            Err(_) => false,
        };
        fields(input).into_iter().filter(is_outside).count()
    }
}

/// `None` if the text has nothing that such an edit may change.
pub fn edit(text: &str, promised: &Promised, rng: &mut Rng) -> Option<String> {
    let mut editable = fields(text);
    editable.retain(|field| is_inside_a_word(text, field) || promised.range(field.len()).is_some());
    if editable.is_empty() {
        return None;
    }
    let mut edited = text.to_owned();
    for _ in 0..rng.int(1..=MOST_CHANGES) {
        let field = rng.pick(&editable).clone();
        let width = field.len();
        let range = promised.range(width).unwrap_or(0..=10_u32.pow(width as u32) - 1);
        let number = another(edited[field.clone()].parse().ok()?, range, rng);
        edited.replace_range(field, &format!("{number:0width$}"));
    }
    if edited == text { None } else { Some(edited) }
}

/// An end of the range, a step from `number`, a round number, or any other.
fn another(number: u32, range: RangeInclusive<u32>, rng: &mut Rng) -> u32 {
    let (least, most) = range.clone().into_inner();
    let (step, any) = (rng.int(1..=9), rng.int(range));
    let round = 10_u32.pow(rng.int(1..=3));
    let choices = [
        least,
        most,
        number + 1,
        number + step,
        number.saturating_sub(step),
        any - any % round,
        any,
    ];
    (*rng.pick(&choices)).clamp(least, most)
}

/// Each run of digits that is short enough to be a field.
fn fields(text: &str) -> Vec<Range<usize>> {
    let (mut fields, mut start) = (Vec::new(), 0);
    for run in text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() && run.len() <= WIDEST_FIELD {
            fields.push(start..start + run.len());
        }
        start += run.len();
    }
    fields
}

/// Whether a separator joins the field to another, as in a date or a time of day.
fn is_inside_a_word(text: &str, field: &Range<usize>) -> bool {
    let joins = |separator: &u8, digit: &u8| b"-:./".contains(separator) && digit.is_ascii_digit();
    let (before, after) = (&text.as_bytes()[..field.start], &text.as_bytes()[field.end..]);
    matches!(before, [.., digit, separator] if joins(separator, digit))
        || matches!(after, [separator, digit, ..] if joins(separator, digit))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn edits(text: &str, promise: &str) -> BTreeSet<String> {
        let promised = Promised::of(&[promise.into()]);
        (0..4000).filter_map(|seed| edit(text, &promised, &mut Rng::from_seed(seed))).collect()
    }

    #[test]
    fn the_fields_of_a_word_keep_their_widths_and_a_promised_range() {
        let found = edits("\"1987-02-05\"\n7\n", "The year is from 1800 to 2050.");
        assert!(found.contains("\"1800-03-05\"\n7\n") && found.contains("\"1900-02-05\"\n7\n"));
        for input in found {
            let year: u32 = input[1..5].parse().unwrap();
            assert!(input.len() == 15 && input.ends_with("\"\n7\n"), "{input}");
            assert!((1800..=2050).contains(&year), "{input}");
        }
    }

    #[test]
    fn a_plain_number_changes_only_within_a_promised_range() {
        assert!(edits("5 1987\n", "The year is from 1800 to 2050.").contains("5 2050\n"));
        assert!(edits("5 1987 -3\n", "The year is after 1800.").is_empty());
    }

    #[test]
    fn a_number_outside_its_range_is_a_breach() {
        let promised = Promised::of(&["from 1800 to 2050".into()]);
        assert_eq!(
            ["1800 7", "2051 7", "0100 9999"].map(|text| promised.breaches(text)),
            [0, 1, 2]
        );
    }
}
