//! The lines about the answer, such as `answer != -1`.

use xtask_model::value::{Value, parse_values};

use super::breach::Breach;
use crate::model::{Model, Ranges, Role};
use crate::range::Range;
use crate::real::{REAL_ONE, scaled};

/// Tests each number of the answer. `ranges` holds what is known of the input.
pub fn check(model: &Model, mut ranges: Ranges, answer: &str) -> Result<(), Breach> {
    let mut each_number = None;
    for var in model.variables.ids() {
        match model.role_of(var) {
            Role::AnswerLength => ranges[var] = Range::point(length(answer) as i128),
            Role::Answer => each_number = Some(var),
            _ => {}
        }
    }
    // The length is tested alone first, since the answer may have no numbers.
    check_relations(model, &ranges)?;
    let Some(var) = each_number else { return Ok(()) };
    for word in answer.split(|c: char| c.is_whitespace() || matches!(c, '[' | ']' | ',')) {
        if let Some(number) = number(word) {
            ranges[var] = number;
            check_relations(model, &ranges)?;
        }
    }
    Ok(())
}

fn check_relations(model: &Model, ranges: &Ranges) -> Result<(), Breach> {
    for relation in &model.answer_relations {
        if relation.is_broken(ranges) {
            return Err(Breach::with_values(relation.line, &relation.variables, ranges));
        }
    }
    Ok(())
}

fn number(word: &str) -> Option<Range> {
    let value = match word.parse::<i128>() {
        Ok(integer) => integer.saturating_mul(REAL_ONE),
        // `inf` and `nan` would parse as floats, but they are words.
        Err(_) if word.ends_with(|c: char| c.is_ascii_digit()) => scaled(word.parse().ok()?),
        Err(_) => return None,
    };
    Some(Range::new(value, value))
}

/// The number of a list's items, of a string's characters, or else of the printed words.
fn length(answer: &str) -> usize {
    match parse_values(answer).as_deref() {
        Ok([Value::List(items)]) => items.len(),
        Ok([Value::Text(text)]) => text.chars().count(),
        Ok([Value::Null]) => 0,
        _ => answer.split_whitespace().count(),
    }
}
