//! Comparisons of parsed values.

use std::cmp::Ordering;

use super::{Comparison, Mismatch, describe_leftovers, is_close, leftovers};
use crate::model::site::Style;
use crate::model::value::{Value, as_calls, as_prefix, parse_values};
use crate::model::visible::{common_prefix, window};
use crate::model::wording::{clip, count};
use crate::problem::config::Checker;

/// Pairing off near-equal floats in any order is quadratic, so it is tried only below this.
const MAX_PAIRED_FLOATS: usize = 2000;

pub fn compare(
    how: &Comparison,
    input: &str,
    expected: &str,
    actual: &[u8],
) -> Result<(), Mismatch> {
    let mut expected = parse_values(expected).map_err(|error| error.to_string())?;
    let actual = str::from_utf8(actual).map_err(|_| "the answer is not UTF-8")?;
    let mut actual =
        parse_values(actual).map_err(|error| format!("the answer is no value: {error}"))?;
    for value in expected.iter_mut().chain(&mut actual) {
        tidy(value, how, true);
    }

    match (&expected[..], &actual[..]) {
        ([wanted], [got]) => match calls_behind(input, wanted, got) {
            Some(calls) => compare_calls(how, &calls, wanted, got),
            None => how.outermost(wanted, got),
        },
        _ if how.style == Style::Stdin => {
            how.outermost(&Value::List(expected), &Value::List(actual))
        }
        _ => match (as_prefix(&expected), as_prefix(&actual)) {
            (Some(wanted), Some(got)) => compare_prefixes(how, wanted, got),
            (Some(_), None) => Err("expected a length and an array, as in `2, [1,2]`".into()),
            _ => Err(format!("expected one value, got {}", actual.len())),
        },
    }
}

/// Removes what does not count: a tree's last `null`s, and if so asked the order of inner lists.
fn tidy(value: &mut Value, how: &Comparison, is_outermost: bool) {
    let Value::List(items) = value else { return };
    while how.has_trees && items.pop_if(|last| *last == Value::Null).is_some() {}
    items.iter_mut().for_each(|item| tidy(item, how, false));
    if how.checker == Checker::AnyOrderNested && !is_outermost {
        items.sort_by(order);
    }
}

/// The input of a design problem, which is told by its shape so that `--run` has it too.
fn calls_behind(input: &str, expected: &Value, actual: &Value) -> Option<Vec<Value>> {
    let results = expected.as_list().filter(|results| results.first() == Some(&Value::Null))?;
    let input = parse_values(input).ok()?;
    let lengths = [as_calls(&input)?.0.len(), actual.as_list()?.len()];
    (lengths == [results.len(); 2]).then_some(input)
}

/// Calls keep their order under every checker; `any-order` applies to each result.
fn compare_calls(
    how: &Comparison,
    input: &[Value],
    expected: &Value,
    actual: &Value,
) -> Result<(), Mismatch> {
    let (names, arguments) = as_calls(input).unwrap_or_default();
    let [expected, actual] =
        [expected, actual].map(|results| results.as_list().unwrap_or_default());
    expected.iter().zip(actual).enumerate().try_for_each(|(index, (wanted, got))| {
        how.outermost(wanted, got).map_err(|mismatch| {
            let given = arguments.get(index).copied().unwrap_or_default();
            let given = given.iter().map(Value::brief).collect::<Vec<_>>().join(", ");
            format!("call {}, {}({}): {mismatch}", index + 1, names[index], clip(&given, 60))
        })
    })
}

fn compare_prefixes(
    how: &Comparison,
    (wanted_length, wanted): (i128, &[Value]),
    (length, got): (i128, &[Value]),
) -> Result<(), Mismatch> {
    if length != wanted_length {
        return Err(format!("expected the length {wanted_length}, got {length}"));
    }
    let prefix =
        |items: &[Value]| Value::List(items.iter().take(length as usize).cloned().collect());
    how.outermost(&prefix(wanted), &prefix(got))
}

impl Comparison {
    fn outermost(&self, expected: &Value, actual: &Value) -> Result<(), Mismatch> {
        let any_order = matches!(self.checker, Checker::AnyOrder | Checker::AnyOrderNested);
        match (expected, actual) {
            (Value::List(wanted), Value::List(got)) if any_order => self.as_multisets(wanted, got),
            _ => match self.difference(expected, actual) {
                None => Ok(()),
                Some(Difference { path, cause }) if path.is_empty() => Err(cause),
                Some(Difference { path, cause }) => Err(format!("at {path}: {cause}")),
            },
        }
    }

    fn as_multisets(&self, expected: &[Value], actual: &[Value]) -> Result<(), Mismatch> {
        let same = |wanted: &Value, got: &Value| self.difference(wanted, got).is_none();
        let [mut expected, mut actual] = [expected, actual].map(Vec::from_iter);
        expected.sort_by(|a, b| order(a, b));
        actual.sort_by(|a, b| order(a, b));
        if expected.len() == actual.len() && expected.iter().zip(&actual).all(|(a, b)| same(a, b)) {
            return Ok(());
        }
        // Rounding can change where a list of floats sorts.
        let (mut missing, mut unexpected) = leftovers(expected, actual, |a, b| order(a, b));
        if missing.len().max(unexpected.len()) <= MAX_PAIRED_FLOATS {
            missing.retain(|wanted| {
                let partner = unexpected.iter().position(|got| same(wanted, got));
                partner.map(|index| unexpected.remove(index)).is_none()
            });
        }
        let [missing, unexpected] = [missing, unexpected].map(|left| Some(left.first()?.brief()));
        describe_leftovers(missing, unexpected)
    }

    fn difference(&self, expected: &Value, actual: &Value) -> Option<Difference> {
        let same = match (expected, actual) {
            (Value::List(wanted), Value::List(got)) => return self.list_difference(wanted, got),
            (Value::Int(wanted), Value::Int(got)) => wanted == got,
            _ => match expected.as_number().zip(actual.as_number()) {
                Some((wanted, got)) if wanted.is_finite() => is_close(wanted, got, self.tolerance),
                _ => order(expected, actual).is_eq(),
            },
        };
        (!same).then(|| {
            let [wanted, got] = [expected, actual].map(|value| value.to_line().into_bytes());
            let focus = common_prefix(&wanted, &got);
            let [wanted, got] = [wanted, got].map(|line| window(&line, focus, 60));
            Difference { path: String::new(), cause: format!("expected {wanted}, got {got}") }
        })
    }

    fn list_difference(&self, expected: &[Value], actual: &[Value]) -> Option<Difference> {
        (0..expected.len().max(actual.len())).find_map(|index| {
            let Difference { path, cause } = match (expected.get(index), actual.get(index)) {
                (Some(wanted), Some(got)) => self.difference(wanted, got)?,
                (wanted, got) => {
                    let [wanted, got] =
                        [wanted, got].map(|item| item.map_or("the end".into(), Value::brief));
                    let lengths =
                        format!("{}, not {}", count(actual.len(), "element"), expected.len());
                    Difference {
                        path: String::new(),
                        cause: format!("expected {wanted}, got {got} ({lengths})"),
                    }
                }
            };
            Some(Difference { path: format!("[{index}]{path}"), cause })
        })
    }
}

struct Difference {
    /// Such as `[2][0]`.
    path: String,
    cause: String,
}

/// A total order in which numbers sort by value.
fn order(a: &Value, b: &Value) -> Ordering {
    let rank = |value: &Value| match *value {
        Value::Null => (0, 0.0, 0),
        Value::Blank => (1, 0.0, 0),
        Value::Bool(flag) => (2, 0.0, i128::from(flag)),
        // Integers that round to one float are told apart by the last field.
        Value::Int(integer) => (3, integer as f64, integer),
        Value::Float(float) if float.is_nan() => (4, 0.0, 0),
        Value::Float(float) => (3, float, float as i128),
        Value::Text(_) => (5, 0.0, 0),
        Value::List(_) => (6, 0.0, 0),
    };
    match (a, b) {
        (Value::Text(a), Value::Text(b)) => a.cmp(b),
        (Value::List(a), Value::List(b)) => {
            let first_difference =
                a.iter().zip(b).map(|(a, b)| order(a, b)).find(|way| way.is_ne());
            first_difference.unwrap_or(a.len().cmp(&b.len()))
        }
        _ => rank(a).partial_cmp(&rank(b)).unwrap_or(Ordering::Equal),
    }
}
