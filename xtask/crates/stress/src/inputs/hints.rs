//! What a problem's cases and programs tell of its inputs, beyond `constraints.txt`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use xtask_constraints::Generator;
use xtask_judge::Judge;
use xtask_language::Program;

use super::parents::MAX_PARENT;
use super::redigit::Promised;

/// A longer string in a source is taken to be a message, and not a word of an input.
const LONGEST_LITERAL: usize = 30;

#[derive(Default)]
pub struct Hints {
    /// The short cases that `constraints.txt` allows, with the spacing of generated inputs.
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
        for input in judge.task.cases.iter().filter_map(|case| case.read_input().ok()) {
            if input.len() <= MAX_PARENT {
                cases.extend(constraints.respell(&input).map(Arc::from));
            }
        }
        let promised = Promised::of(&constraints.constraints().unmodelled());
        Self { cases, literals: literals.into_iter().collect(), promised }
    }

    /// How likely an input is to break a promise. Numbers outside a promised range count most.
    /// Then comes the difference from the cases in `form`, and last that in `characters`.
    pub fn strangeness(&self, input: &str) -> usize {
        if input.len() > MAX_PARENT {
            return usize::MAX;
        }
        let coarse =
            self.promised.breaches(input) * MAX_PARENT + self.distance_from_cases(input, form);
        coarse * MAX_PARENT + self.distance_from_cases(input, characters)
    }

    /// How many features an input has gained or lost against the case that is most like it. Their
    /// order does not count, since most promises still hold after a swap.
    fn distance_from_cases(&self, input: &str, features: fn(&str) -> Vec<[u8; 2]>) -> usize {
        let own = features(input);
        let distance = |case: &Arc<str>| {
            let mut surplus: BTreeMap<[u8; 2], isize> = BTreeMap::new();
            for (features, sign) in [(&own, 1), (&features(case), -1)] {
                for &feature in features {
                    *surplus.entry(feature).or_default() += sign;
                }
            }
            surplus.values().map(|count| count.unsigned_abs()).sum()
        };
        self.cases.iter().map(distance).min().unwrap_or(0)
    }
}

fn characters(text: &str) -> Vec<[u8; 2]> {
    text.bytes().map(|byte| [byte, byte]).collect()
}

/// The kind and the length of each run of digits, of letters, or of another character.
fn form(text: &str) -> Vec<[u8; 2]> {
    let kind = |byte: u8| match byte {
        b'0'..=b'9' => b'0',
        b'a'..=b'z' | b'A'..=b'Z' => b'a',
        other => other,
    };
    let runs = text.as_bytes().chunk_by(|&left, &right| kind(left) == kind(right));
    runs.map(|run| [kind(run[0]), run.len().try_into().unwrap_or(u8::MAX)]).collect()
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
            ["1 3 2", "3 1 1", "77"].map(|input| hints.distance_from_cases(input, characters)),
            [0, 2, 1]
        );
    }

    #[test]
    fn other_digits_in_the_same_form_are_less_strange_than_another_form() {
        let hints = Hints { cases: vec!["11-02".into()], ..Hints::default() };
        assert!(hints.strangeness("97-85") < hints.strangeness("1102-"));
    }
}
