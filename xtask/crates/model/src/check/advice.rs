//! Which change to `problem.toml` would accept an answer that was refused.

use super::Comparison;
use crate::checker::Checker;
use crate::site::Style;
use crate::value::{Value, parse_values};

/// A change to `problem.toml` that accepts more answers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Looser {
    Checker(Checker),
    IgnoreCase,
}

impl Comparison {
    /// The strictest change that would accept the answer. `could_suit` says whether a checker
    /// could be the problem's at all.
    pub fn looser_match(
        &self,
        input: &str,
        expected: &str,
        actual: &[u8],
        could_suit: impl Fn(Checker) -> bool,
    ) -> Option<Looser> {
        use Checker::*;
        let accepts = |how: Self| how.compare(input, expected, actual).is_ok();
        // LeetCode never ignores case.
        if self.style == Style::Stdin && accepts(Self { ignore_case: true, ..*self }) {
            return Some(Looser::IgnoreCase);
        }
        let in_order: &[_] = match self.style {
            Style::Stdin => &[JoinedLines, Tokens, Float],
            Style::Function => &[Values, Float],
        };
        let &checker = in_order
            .iter()
            .chain(&[AnyOrderInner, AnyOrder, AnyOrderNested])
            .find(|&&checker| checker != self.checker && accepts(Self { checker, ..*self }))?;
        // Whoever chose `any-order-inner` has said that the outer order is fixed.
        if self.checker == AnyOrderInner && checker.frees_outer_order() {
            return None;
        }
        if checker.frees_inner_order() && self.has_rearranged_items(expected) {
            return None;
        }
        if could_suit(checker) { Some(Looser::Checker(checker)) } else { None }
    }

    /// Whether two items of the answer differ only in their inner order, as permutations do.
    fn has_rearranged_items(&self, expected: &str) -> bool {
        let mut items: Vec<Vec<String>> = Vec::new();
        if self.is_by_value() {
            let values = parse_values(expected).unwrap_or_default();
            for item in values.iter().filter_map(Value::as_list).flatten() {
                if let Value::List(inner) = item {
                    items.push(inner.iter().map(Value::to_line).collect());
                }
            }
        } else {
            for line in expected.lines() {
                items.push(line.split_whitespace().map(Into::into).collect());
            }
        }
        let (mut as_written, mut sorted) = (Vec::new(), Vec::new());
        for item in &items {
            let mut parts: Vec<_> = item.iter().map(String::as_bytes).collect();
            as_written.push(parts.join(&b'\n'));
            parts.sort_unstable();
            sorted.push(parts.join(&b'\n'));
        }
        count_distinct(&sorted) < count_distinct(&as_written)
    }
}

fn count_distinct(texts: &[Vec<u8>]) -> usize {
    let mut texts: Vec<_> = texts.iter().map(Vec::as_slice).collect();
    texts.sort_unstable();
    texts.dedup();
    texts.len()
}
