//! The built-in checkers: pure comparisons of an answer with the expected one.

mod advice;
mod doubt;
mod text;
mod values;

use anyhow::{Result, ensure};

use crate::cause::{Difference, Mismatch, Piece};
use crate::checker::Checker;
use crate::site::Style;
use crate::value::{as_prefix, parse_values};

pub use advice::Looser;
pub use text::trimmed_lines;

/// How much of an answer a mismatch quotes.
const PIECE_WIDTH: usize = 60;

#[derive(Clone, Copy)]
pub struct Comparison {
    pub checker: Checker,
    pub tolerance: f64,
    pub style: Style,
    /// Whether the answer holds trees, whose level order may end in any number of `null`s.
    pub has_trees: bool,
    /// Whether the answer holds floats, which an expected output may write as integers.
    pub has_floats: bool,
    pub ignore_case: bool,
}

impl Comparison {
    pub fn new(style: Style, checker: Checker, tolerance: f64) -> Self {
        Self { checker, tolerance, style, has_trees: false, has_floats: false, ignore_case: false }
    }

    pub fn is_by_value(&self) -> bool {
        match self.checker {
            Checker::Lines | Checker::JoinedLines | Checker::Tokens => false,
            Checker::Values => true,
            _ => self.style == Style::Function,
        }
    }

    /// Refuses an expected output that no answer could match.
    pub fn vet(&self, expected: &str, wants_prefix: Option<bool>) -> Result<()> {
        if !self.is_by_value() {
            return Ok(());
        }
        let values = parse_values(expected)?;
        match (as_prefix(&values), wants_prefix) {
            (Some((length, items)), None | Some(true)) => ensure!(
                (0..=items.len() as i128).contains(&length),
                "the length {length} does not fit the array after it"
            ),
            (None, Some(true)) => {
                anyhow::bail!("the answer is a prefix, so write it as in `2, nums = [1,2,_]`")
            }
            _ => ensure!(
                values.len() == 1 || self.style == Style::Stdin,
                "it holds {} values; write the one that is returned, or set `answer` in \
                 problem.toml",
                values.len()
            ),
        }
        Ok(())
    }

    pub fn compare(&self, input: &str, expected: &str, actual: &[u8]) -> Result<(), Mismatch> {
        if self.ignore_case
            && let Ok(actual) = str::from_utf8(actual)
        {
            let exact = Self { ignore_case: false, ..*self };
            return exact.compare(
                input,
                &expected.to_lowercase(),
                actual.to_lowercase().as_bytes(),
            );
        }
        let expected_bytes = expected.as_bytes();
        match self.checker {
            _ if self.is_by_value() => values::compare(self, input, expected, actual),
            Checker::Tokens => text::by_tokens(expected_bytes, actual, None),
            Checker::Float => text::by_tokens(expected_bytes, actual, Some(self.tolerance)),
            Checker::AnyOrder => text::by_line_set(expected_bytes, actual, false),
            Checker::AnyOrderInner => text::by_token_sets(expected_bytes, actual),
            Checker::AnyOrderNested => text::by_line_set(expected_bytes, actual, true),
            Checker::JoinedLines => text::by_joined_lines(expected_bytes, actual),
            Checker::Lines | Checker::Values => text::by_lines(expected_bytes, actual),
        }
    }
}

/// Within `tolerance`, absolute or relative. Nothing is close to `nan` or `inf`.
fn is_close(expected: f64, actual: f64, tolerance: f64) -> bool {
    // Decimal text is rounded on its way to binary, which must not tip an error of exactly
    // the tolerance over it.
    let allowed = tolerance * expected.abs().max(1.0) * (1.0 + 1e-9);
    expected.is_finite() && actual.is_finite() && (expected - actual).abs() <= allowed
}

/// What is left of two multisets once equal items cancel: the missing and the unexpected.
fn leftovers<T>(
    mut expected: Vec<T>,
    mut actual: Vec<T>,
    order: impl Fn(&T, &T) -> std::cmp::Ordering,
) -> (Vec<T>, Vec<T>) {
    expected.sort_by(&order);
    actual.sort_by(&order);
    let (mut missing, mut unexpected) = (Vec::new(), Vec::new());
    let mut actual = actual.into_iter().peekable();
    for wanted in expected {
        unexpected.extend(std::iter::from_fn(|| actual.next_if(|got| order(got, &wanted).is_lt())));
        if actual.next_if(|got| order(got, &wanted).is_eq()).is_none() {
            missing.push(wanted);
        }
    }
    unexpected.extend(actual);
    (missing, unexpected)
}

fn none_left(missing: Option<Piece>, unexpected: Option<Piece>) -> Result<(), Mismatch> {
    if missing.is_none() && unexpected.is_none() {
        return Ok(());
    }
    Err(Difference::Leftovers { missing, unexpected }.into())
}

#[cfg(test)]
mod tests;
