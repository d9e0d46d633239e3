//! How an answer differs from the expected one, put into words.

use xtask_model::cause::{Difference, Mismatch, Piece, Place};
use xtask_model::text::wording::count;

pub fn describe(Mismatch { places, difference }: &Mismatch) -> String {
    let (mut outer, mut indices) = (String::new(), String::new());
    for place in places {
        match place {
            Place::Line(line) => outer += &format!("line {line}: "),
            Place::Token { line, token } => outer += &format!("line {line}, token {token}: "),
            Place::Call { number, name, arguments } => {
                outer += &format!("call {number}, {name}({arguments}): ");
            }
            Place::Index(index) => indices += &format!("[{index}]"),
        }
    }
    let inner = if indices.is_empty() { indices } else { format!("at {indices}: ") };
    outer + &inner + &describe_difference(difference)
}

fn describe_difference(difference: &Difference) -> String {
    let contrast = |expected, actual| format!("expected {}, got {}", show(expected), show(actual));
    match difference {
        Difference::Unequal { expected, actual } => contrast(expected, actual),
        Difference::ListLength { expected, actual, lengths: [wanted, got] } => {
            format!("{} ({}, not {wanted})", contrast(expected, actual), count(*got, "element"))
        }
        Difference::Leftovers { missing, unexpected } => {
            let missing = missing.iter().map(|piece| show(piece) + " is missing");
            let extra = unexpected.iter().map(|piece| show(piece) + " is one too many");
            format!("in any order: {}", missing.chain(extra).collect::<Vec<_>>().join(", and "))
        }
        Difference::PrefixLength { expected, actual } => {
            format!("expected the length {expected}, got {actual}")
        }
        Difference::NotAPrefix => "expected a length and an array, as in `2, [1,2]`".into(),
        Difference::ValueCount(values) => format!("expected one value, got {values}"),
        Difference::NotUtf8 => "the answer is not UTF-8".into(),
        Difference::NotAValue(error) => format!("the answer is no value: {error}"),
    }
}

/// Text is in quotes if its edges might not show.
fn show(piece: &Piece) -> String {
    match piece {
        Piece::Text(text) if text.is_empty() => "a blank line".into(),
        Piece::Text(text) if text.contains(' ') => format!("\"{text}\""),
        Piece::Text(text) | Piece::Value(text) => text.clone(),
        Piece::EndOfOutput => "the end of the output".into(),
        Piece::EndOfList => "the end".into(),
    }
}

#[cfg(test)]
mod tests;
