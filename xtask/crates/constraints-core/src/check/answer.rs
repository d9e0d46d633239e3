//! The lines about the answer, such as `answer != -1`.

use xtask_model::value::{Value, parse_values};

use super::breach::Breach;
use crate::model::{Model, Ranges, Role};
use crate::range::Range;
use crate::real::{REAL_ONE, scaled};

/// Whether a line about the answer also names the input, as `answer <= n` does.
pub fn needs_input(model: &Model) -> bool {
    let mut variables = model.answer_relations.iter().flat_map(|relation| &relation.variables);
    variables.any(|&var| !matches!(model.role_of(var), Role::Answer | Role::AnswerLength))
}

/// Tests each number of the answer. `ranges` holds what is known of the input.
pub fn check(model: &Model, mut ranges: Ranges, answer: &str) -> Result<(), Breach> {
    for var in model.variables_where(|variable| variable.role == Role::AnswerLength) {
        ranges[var] = Range::point(length(answer) as i128);
    }
    let variables = model.variables_where(|variable| variable.role == Role::Answer);
    let words = answer.split(|c: char| c.is_whitespace() || "[],".contains(c));
    // The first round is for the length alone, since there may be no numbers.
    for number in [Range::ALL].into_iter().chain(words.filter_map(number)) {
        variables.iter().for_each(|&var| ranges[var] = number);
        if let Some(relation) =
            model.answer_relations.iter().find(|relation| relation.is_broken(&ranges))
        {
            return Err(Breach::with_values(relation.line, &relation.variables, &ranges));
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
