//! Whether an answer that differs from the expected one could be right, in a problem that has many.
//!
//! Right answers to one input agree on whether there is a solution, on what kind of thing it is,
//! and on any quantity that a tolerance decides.

use super::comparison::{Comparison, is_close};
use super::text::{number, tokens, trimmed_lines};
use super::values::design_input;
use crate::checker::Checker;
use crate::value::{Value, parse_values};

/// A problem may be marked as having many answers only because it has a tolerance. If that
/// tolerance is unknown, it is assumed to be at most this.
const LOOSEST_TOLERANCE: f64 = 1e-2;

const VERDICT_WORDS: [&str; 4] = ["yes", "no", "possible", "impossible"];

impl Comparison {
    pub fn could_be_another_answer(&self, input: &str, expected: &str, actual: &[u8]) -> bool {
        if !self.is_by_value() {
            return self.could_be_another_text(expected.as_bytes(), actual);
        }
        let Ok(actual) = str::from_utf8(actual) else { return false };
        let (Ok(expected), Ok(actual)) = (parse_values(expected), parse_values(actual)) else {
            return false;
        };
        if let ([wanted], [got]) = (&expected[..], &actual[..])
            && design_input(input, wanted, wanted).is_some()
        {
            // A call that draws at random may give any number, so only its kind is known.
            let wanted = wanted.as_list().unwrap_or_default();
            return all_pairs(wanted, got.as_list().unwrap_or_default(), is_alike);
        }
        all_pairs(&expected, &actual, |wanted, got| self.could_be_another_value(wanted, got))
    }

    fn could_be_another_value(&self, expected: &Value, actual: &Value) -> bool {
        let is_quantity = self.checker == Checker::Float
            || matches!(expected, Value::Float(_))
            || (self.has_floats && expected.as_number().is_some());
        if is_quantity {
            return self.difference(expected, actual).is_none();
        }
        is_alike(expected, actual) && is_minus_one(expected) == is_minus_one(actual)
    }

    fn could_be_another_text(&self, expected: &[u8], actual: &[u8]) -> bool {
        let (wanted, got) = (Vec::from_iter(tokens(expected)), Vec::from_iter(tokens(actual)));
        let (Some(first_wanted), Some(first_got)) = (wanted.first(), got.first()) else {
            return false;
        };
        if number(first_wanted).is_some() != number(first_got).is_some()
            || verdicts(&wanted) != verdicts(&got)
            || !self.quantities_agree(expected, &got)
        {
            return false;
        }
        if wanted.len() == got.len() {
            return (wanted == [b"-1"]) == (got == [b"-1"]);
        }
        // The expected answer is a list of 0 steps. A right answer may be a count and a longer list.
        if wanted == [b"0"] {
            return trimmed_lines(actual).count() > 1;
        }
        let is_cut_short = wanted.starts_with(&got) || got.starts_with(&wanted);
        wanted.len() > 1 && got.len() > 1 && !is_cut_short
    }

    /// A quantity is a number with a fraction, or under `float` one that has a line to itself.
    fn quantities_agree(&self, expected: &[u8], actual: &[&[u8]]) -> bool {
        let knows_tolerance = self.checker == Checker::Float;
        let tolerance = if knows_tolerance { self.tolerance } else { LOOSEST_TOLERANCE };
        let has_fraction = |token: &[u8]| token.contains(&b'.') && number(token).is_some();
        let mut actual = actual.iter().copied();
        for line in trimmed_lines(expected) {
            let is_alone = tokens(line).count() == 1;
            for token in tokens(line) {
                let got = actual.next().unwrap_or_default();
                let Some(wanted) = number(token) else { continue };
                let is_quantity =
                    has_fraction(token) || has_fraction(got) || (knows_tolerance && is_alone);
                if is_quantity && !number(got).is_some_and(|got| is_close(wanted, got, tolerance)) {
                    return false;
                }
            }
        }
        true
    }
}

fn all_pairs(expected: &[Value], actual: &[Value], test: impl Fn(&Value, &Value) -> bool) -> bool {
    expected.len() == actual.len() && expected.iter().zip(actual).all(|(a, b)| test(a, b))
}

/// Whether the two are of one type, and agree on being empty or on being true.
fn is_alike(expected: &Value, actual: &Value) -> bool {
    match (expected, actual) {
        (Value::Bool(wanted), Value::Bool(got)) => wanted == got,
        (Value::Text(wanted), Value::Text(got)) => wanted.is_empty() == got.is_empty(),
        (Value::List(wanted), Value::List(got)) if wanted.is_empty() != got.is_empty() => false,
        _ => has_same_type(expected, actual),
    }
}

fn has_same_type(expected: &Value, actual: &Value) -> bool {
    let (Value::List(wanted), Value::List(got)) = (expected, actual) else {
        let are_numbers = expected.as_number().is_some() && actual.as_number().is_some();
        return are_numbers || std::mem::discriminant(expected) == std::mem::discriminant(actual);
    };
    let has_type = |item: &&Value| !matches!(item, Value::Null | Value::Blank);
    let Some(first) = wanted.iter().find(has_type) else { return true };
    got.iter().filter(has_type).all(|item| has_same_type(first, item))
}

/// `-1`, `[-1]` and `[-1,-1]` say that there is no solution.
fn is_minus_one(value: &Value) -> bool {
    match value {
        Value::List(items) => items.iter().all(|item| *item == Value::Int(-1)),
        _ => *value == Value::Int(-1),
    }
}

fn verdicts(tokens: &[&[u8]]) -> Vec<&'static str> {
    let mut found = Vec::new();
    for token in tokens {
        found.extend(VERDICT_WORDS.iter().find(|word| token.eq_ignore_ascii_case(word.as_bytes())));
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::site::Style;

    fn doubted(style: Style, checker: Checker, expected: &str, actual: &str) -> bool {
        let comparison = Comparison::new(style, checker, 1e-6);
        comparison.could_be_another_answer("", expected, actual.as_bytes())
    }

    #[test]
    fn a_text_could_be_right_only_in_the_expected_shape() {
        for (expected, actual, could_be) in [
            ("4", "3", true),
            ("1 2 3", "3 1 2", true),
            ("3\n1 2 3", "2\n1 3", true),
            ("4\nACAK", "4\nACAP", true),
            ("YES\n1 2", "Yes\n2 1", true),
            ("0", "2\n1 2\n1 2", true),
            ("0.333333333333", "0.3333333", true),
            ("2", "2.000", true),
            ("2.5\n1 2", "2.50\n2 3 1", true),
            ("1 2 3", "", false),
            ("1 2 3", " \n", false),
            ("1 2 3", "7", false),
            ("3\n1 2 3", "0", false),
            ("3\n1 2 3", "3\n1 2", false),
            ("1 2 3", "a b c", false),
            ("5", "-1", false),
            ("-1", "1 2", false),
            ("YES\n1 2\nNO", "NO\nYES\n1 2", false),
            ("0.333333333333", "0", false),
            ("0.333333333333", "nan", false),
            ("2", "2.5", false),
        ] {
            let found = doubted(Style::Stdin, Checker::Lines, expected, actual);
            assert_eq!(found, could_be, "{expected:?} and {actual:?}");
        }
    }

    #[test]
    fn a_known_tolerance_leaves_no_doubt_of_a_quantity() {
        assert!(!doubted(Style::Stdin, Checker::Float, "0.333333", "0.333"));
        assert!(!doubted(Style::Stdin, Checker::Float, "2", "3"));
        assert!(doubted(Style::Stdin, Checker::Float, "0.5\n1 2", "0.5\n2 1"));
    }

    #[test]
    fn a_value_could_be_right_only_in_the_expected_type() {
        for (expected, actual, could_be) in [
            ("[0,1,2]", "[0,2,1]", true),
            ("[0,-3,9]", "[0,null,5,9]", true),
            ("\"bab\"", "\"aba\"", true),
            ("1", "5", true),
            ("[0,1]", "[]", false),
            ("[]", "[0,1]", false),
            ("[0,1]", "[[0,1]]", false),
            ("[0,1]", "[-1,-1]", false),
            ("[0,1]", "null", false),
            ("[0,1]", "", false),
            ("\"bab\"", "\"\"", false),
            ("true", "false", false),
            ("0.33333", "0", false),
        ] {
            let found = doubted(Style::Function, Checker::Values, expected, actual);
            assert_eq!(found, could_be, "{expected} and {actual}");
        }
    }

    #[test]
    fn a_design_could_be_right_call_by_call() {
        let comparison = Comparison::new(Style::Function, Checker::Values, 1e-5);
        let doubted = |actual: &str| {
            let input = r#"["Bag","put","draw"] [[],[2],[]]"#;
            comparison.could_be_another_answer(input, "[null,true,2]", actual.as_bytes())
        };
        assert!(doubted("[null,true,-1]"));
        assert!(!doubted("[null,false,2]") && !doubted("[null,true]"));
    }
}
