//! Chooses the comparison that a checker stands for.

use anyhow::{Result, bail, ensure};

use super::{Comparison, text, values};
use crate::cause::Mismatch;
use crate::checker::Checker;
use crate::site::Style;
use crate::value::{as_prefix, parse_values};

impl Comparison {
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
                bail!("the answer is a prefix, so write it as in `2, nums = [1,2,_]`")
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
