//! Comparisons of parsed values.

use std::cmp::Ordering;

use super::comparison::{Comparison, PIECE_WIDTH, is_close, leftovers, none_left};
use crate::cause::{Difference, Mismatch, Piece, Place};
use crate::checker::Checker;
use crate::site::Style;
use crate::text::visible::{common_prefix, window};
use crate::text::wording::clip;
use crate::value::{Value, as_calls, as_prefix, parse_values};

/// Pairing off near-equal floats in any order is quadratic, so it is tried only below this.
const MAX_PAIRED_FLOATS: usize = 2000;

pub fn compare(
    how: &Comparison,
    input: &str,
    expected: &str,
    actual: &[u8],
) -> Result<(), Mismatch> {
    let parse = |text| parse_values(text).map_err(|error| Difference::NotAValue(error.to_string()));
    let mut expected = parse(expected)?;
    let mut actual = parse(str::from_utf8(actual).map_err(|_| Difference::NotUtf8)?)?;
    if how.has_trees {
        expected.iter_mut().chain(&mut actual).for_each(drop_last_nulls);
    }

    match (&expected[..], &actual[..]) {
        ([wanted], [got]) => match design_input(input, wanted, got) {
            Some(calls) => compare_calls(how, &calls, wanted, got),
            None => how.outermost(wanted, got),
        },
        _ if how.style == Style::Stdin => {
            how.outermost(&Value::List(expected), &Value::List(actual))
        }
        _ => match (as_prefix(&expected), as_prefix(&actual)) {
            (Some(wanted), Some(got)) => compare_prefixes(how, wanted, got),
            (Some(_), None) => Err(Difference::NotAPrefix.into()),
            _ => Err(Difference::ValueCount(actual.len()).into()),
        },
    }
}

/// A tree's level order may end in any number of `null`s.
fn drop_last_nulls(value: &mut Value) {
    let Value::List(items) = value else { return };
    while items.pop_if(|last| *last == Value::Null).is_some() {}
    items.iter_mut().for_each(drop_last_nulls);
}

/// The same value with each list inside it sorted, at every depth.
fn with_inner_lists_sorted(value: &Value) -> Value {
    let Value::List(items) = value else { return value.clone() };
    let mut items: Vec<_> = items.iter().map(with_inner_lists_sorted).collect();
    for item in &mut items {
        if let Value::List(inner) = item {
            inner.sort_by(order);
        }
    }
    Value::List(items)
}

/// The parsed input, if the input and both answers have the shape of a design problem's. The shape
/// decides, because under `--run` there is no signature.
pub fn design_input(input: &str, expected: &Value, actual: &Value) -> Option<Vec<Value>> {
    let results = expected.as_list().filter(|results| results.first() == Some(&Value::Null))?;
    let input = parse_values(input).ok()?;
    let lengths = [as_calls(&input)?.0.len(), actual.as_list()?.len()];
    if lengths == [results.len(); 2] { Some(input) } else { None }
}

/// Calls keep their order under every checker; `any-order` applies to each result.
fn compare_calls(
    how: &Comparison,
    input: &[Value],
    expected: &Value,
    actual: &Value,
) -> Result<(), Mismatch> {
    let (names, arguments) = as_calls(input).unwrap_or_default();
    let results = expected.as_list().unwrap_or_default().iter();
    for (index, (wanted, got)) in results.zip(actual.as_list().unwrap_or_default()).enumerate() {
        let Err(mismatch) = how.outermost(wanted, got) else { continue };
        let given = arguments.get(index).copied().unwrap_or_default();
        let given = given.iter().map(Value::brief).collect::<Vec<_>>().join(", ");
        let (name, arguments) = (names[index].into(), clip(&given, PIECE_WIDTH).into());
        return Err(mismatch.at(Place::Call { number: index + 1, name, arguments }));
    }
    Ok(())
}

fn compare_prefixes(
    how: &Comparison,
    (wanted_length, wanted): (i128, &[Value]),
    (length, got): (i128, &[Value]),
) -> Result<(), Mismatch> {
    if length != wanted_length {
        return Err(Difference::PrefixLength { expected: wanted_length, actual: length }.into());
    }
    let prefix =
        |items: &[Value]| Value::List(items.iter().take(length as usize).cloned().collect());
    how.outermost(&prefix(wanted), &prefix(got))
}

impl Comparison {
    fn outermost(&self, expected: &Value, actual: &Value) -> Result<(), Mismatch> {
        if !self.checker.frees_inner_order() {
            return self.outer_items(expected, actual);
        }
        self.outer_items(&with_inner_lists_sorted(expected), &with_inner_lists_sorted(actual))
    }

    fn outer_items(&self, expected: &Value, actual: &Value) -> Result<(), Mismatch> {
        let any_order = self.checker.frees_outer_order();
        match (expected, actual) {
            (Value::List(wanted), Value::List(got)) if any_order => self.as_multisets(wanted, got),
            _ => self.difference(expected, actual).map_or(Ok(()), Err),
        }
    }

    fn as_multisets(&self, expected: &[Value], actual: &[Value]) -> Result<(), Mismatch> {
        let same = |wanted: &Value, got: &Value| self.difference(wanted, got).is_none();
        let (expected, actual) = (sorted(expected), sorted(actual));
        if expected.len() == actual.len() && expected.iter().zip(&actual).all(|(a, b)| same(a, b)) {
            return Ok(());
        }
        let (mut missing, mut unexpected) =
            leftovers(expected.len(), actual.len(), &|a, b| order(expected[a], actual[b]));
        // Rounding can change where a list of floats sorts, so the leftovers may still pair off.
        if missing.len().max(unexpected.len()) <= MAX_PAIRED_FLOATS {
            missing.retain(|&wanted| {
                let partner =
                    unexpected.iter().position(|&got| same(expected[wanted], actual[got]));
                partner.map(|index| unexpected.remove(index)).is_none()
            });
        }
        none_left(
            missing.first().map(|&index| piece(expected[index])),
            unexpected.first().map(|&index| piece(actual[index])),
        )
    }

    pub(super) fn difference(&self, expected: &Value, actual: &Value) -> Option<Mismatch> {
        let same = match (expected, actual) {
            (Value::List(wanted), Value::List(got)) => return self.list_difference(wanted, got),
            (Value::Int(wanted), Value::Int(got)) => wanted == got,
            (Value::Int(_), Value::Float(_))
                if !self.has_floats && self.checker != Checker::Float =>
            {
                order(expected, actual).is_eq()
            }
            _ => match expected.as_number().zip(actual.as_number()) {
                Some((wanted, got)) if wanted.is_finite() => is_close(wanted, got, self.tolerance),
                _ => order(expected, actual).is_eq(),
            },
        };
        if same {
            return None;
        }
        let (wanted, got) = (expected.to_line(), actual.to_line());
        let focus = common_prefix(wanted.as_bytes(), got.as_bytes());
        let quote = |line: &str| Piece::Value(window(line.as_bytes(), focus, PIECE_WIDTH));
        Some(Difference::Unequal { expected: quote(&wanted), actual: quote(&got) }.into())
    }

    fn list_difference(&self, expected: &[Value], actual: &[Value]) -> Option<Mismatch> {
        let lengths = [expected.len(), actual.len()];
        for (index, (wanted, got)) in expected.iter().zip(actual).enumerate() {
            if let Some(mismatch) = self.difference(wanted, got) {
                return Some(mismatch.at(Place::Index(index)));
            }
        }
        if expected.len() == actual.len() {
            return None;
        }
        let end = expected.len().min(actual.len());
        let at_end = |items: &[Value]| items.get(end).map_or(Piece::EndOfList, piece);
        let difference =
            Difference::ListLength { expected: at_end(expected), actual: at_end(actual), lengths };
        Some(Mismatch::from(difference).at(Place::Index(end)))
    }
}

fn sorted(items: &[Value]) -> Vec<&Value> {
    let mut sorted = Vec::from_iter(items);
    sorted.sort_by(|a, b| order(a, b));
    sorted
}

fn piece(value: &Value) -> Piece {
    Piece::Value(value.brief())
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
