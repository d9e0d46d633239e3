//! What a problem's cases and programs tell of its inputs, beyond `constraints.txt`.

use std::collections::BTreeSet;
use std::sync::Arc;

use xtask_constraints::Generator;
use xtask_judge::Judge;
use xtask_language::Program;

use super::parents::MAX_PARENT;
use super::redigit::Promised;

/// A longer string in a source is a message, and no word of an input.
const LONGEST_LITERAL: usize = 30;

#[derive(Default)]
pub struct Hints {
    /// The short cases that the file allows, as it would write them.
    pub cases: Vec<Arc<str>>,
    /// The numbers and strings in the programs. A mistake often lies at one of them.
    pub literals: Vec<String>,
    pub promised: Promised,
}

impl Hints {
    pub fn gather<'a>(
        judge: &Judge,
        constraints: &Generator,
        programs: impl Iterator<Item = &'a Program>,
    ) -> Self {
        let mut literals = BTreeSet::new();
        for recipe in programs.filter_map(|program| program.recipe.as_ref()) {
            literals.extend(recipe.source.tokens().iter().filter_map(|token| literal(token.text)));
        }
        let mut cases = Vec::new();
        for input in judge.cases.iter().filter_map(|case| case.read_input().ok()) {
            if input.len() <= MAX_PARENT {
                cases.extend(constraints.respell(&input).map(Arc::from));
            }
        }
        let promised = Promised::of(&constraints.constraints().unmodelled());
        Self { cases, literals: literals.into_iter().collect(), promised }
    }

    /// How likely an input is to break a promise. A number outside a promised range counts for
    /// more than any likeness to a case.
    pub fn strangeness(&self, input: &str) -> usize {
        self.promised.breaches(input) * MAX_PARENT + self.distance_from_cases(input)
    }

    /// How many characters an input has gained or lost against the case that is most like it.
    /// Their order does not count, since most promises survive a swap.
    fn distance_from_cases(&self, input: &str) -> usize {
        let counts = byte_counts(input);
        let distance = |case: &Arc<str>| -> usize {
            byte_counts(case).iter().zip(counts).map(|(known, own)| known.abs_diff(own)).sum()
        };
        self.cases.iter().map(distance).min().unwrap_or(0)
    }
}

fn byte_counts(text: &str) -> [usize; 256] {
    let mut counts = [0; 256];
    for byte in text.bytes() {
        counts[usize::from(byte)] += 1;
    }
    counts
}

/// What a token stands for, if it is a whole number or a short string.
fn literal(token: &str) -> Option<String> {
    if token.starts_with(|first: char| first.is_ascii_digit()) {
        let digits = token.replace('_', "");
        let number: i64 = digits.split(char::is_alphabetic).next()?.parse().ok()?;
        return Some(number.to_string());
    }
    let text = token.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?;
    if (1..=LONGEST_LITERAL).contains(&text.len()) { Some(text.into()) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_short_strings_are_literals() {
        let tokens = ["1_000", "25LL", "\"the\"", "'x'", "name", "\"\"", "("];
        assert_eq!(
            tokens.map(|token| literal(token).unwrap_or("-".into())).join(" "),
            "1000 25 the x - - -"
        );
    }

    #[test]
    fn a_swap_is_no_distance_from_a_case() {
        let hints = Hints { cases: vec!["3 1 2".into(), "7".into()], ..Hints::default() };
        assert_eq!(
            ["1 3 2", "3 1 1", "77"].map(|input| hints.distance_from_cases(input)),
            [0, 2, 1]
        );
    }
}
