//! Patterns in which `#` stands for a number or an expression.

use std::ops::Range;

use regex_lite::Captures;

use crate::text::groups;

/// One term of an expression: `2N`, `|S|`, `min(a, b)` or `a[i].length`.
const OPERAND: &str = r"(?:\d+(?:\.\d+)?[A-Za-z]?\b|\|\w+\||(?:min|max)? ?\([^()]+\)
    |[A-Za-z]\w*(?:\[[^\[\]]+\])*(?:\.length)?)";

/// The pattern with a group for an expression at each `#`. A match never starts inside a word.
pub fn with_operands(pattern: &str) -> String {
    let expression = format!(r"(-?{OPERAND}(?: ?[-+*/^] ?{OPERAND})*)");
    format!("(?i)(?:^|[^A-Za-z0-9^.-])({})", pattern.replace('#', &expression))
}

/// Where the phrase is, in a match of such a pattern.
pub fn phrase_span(found: &Captures) -> Range<usize> {
    found.get(1).map_or(0..0, |phrase| phrase.range())
}

/// What the `#`s matched.
pub fn operands<'a>(found: &Captures<'a>) -> impl Iterator<Item = &'a str> {
    groups(found).skip(1)
}
