//! Comparisons of plain text. They work on bytes, since an answer need not be UTF-8.

use super::comparison::{PIECE_WIDTH, is_close, leftovers, none_left};
use crate::cause::{Difference, Mismatch, Piece, Place};
use crate::text::visible::{common_prefix, window};

/// The lines, without the spaces and CR that end each or the blank lines that end the text.
pub fn trimmed_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    fn trim_end<'a>(text: &'a [u8], padding: &[u8]) -> &'a [u8] {
        &text[..text.iter().rposition(|byte| !padding.contains(byte)).map_or(0, |last| last + 1)]
    }
    let lines = trim_end(text, b" \r\n").split_inclusive(|&byte| byte == b'\n');
    lines.map(|line| trim_end(line, b" \r\n"))
}

pub fn tokens(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

fn sorted_tokens(line: &[u8]) -> Vec<&[u8]> {
    let mut tokens: Vec<_> = tokens(line).collect();
    tokens.sort_unstable();
    tokens
}

fn piece(text: Option<&[u8]>, focus: usize) -> Piece {
    text.map_or(Piece::EndOfOutput, |text| Piece::Text(window(text, focus, PIECE_WIDTH)))
}

fn unequal(expected: Option<&[u8]>, actual: Option<&[u8]>) -> Mismatch {
    let focus = common_prefix(expected.unwrap_or_default(), actual.unwrap_or_default());
    Difference::Unequal { expected: piece(expected, focus), actual: piece(actual, focus) }.into()
}

pub fn by_lines(expected: &[u8], actual: &[u8]) -> Result<(), Mismatch> {
    let (mut expected, mut actual) = (trimmed_lines(expected), trimmed_lines(actual));
    for number in 1.. {
        match (expected.next(), actual.next()) {
            (None, None) => break,
            (wanted, got) if wanted != got => {
                return Err(unequal(wanted, got).at(Place::Line(number)));
            }
            _ => {}
        }
    }
    Ok(())
}

/// As [`by_lines`], except that a space and a line break are alike.
pub fn by_joined_lines(expected: &[u8], actual: &[u8]) -> Result<(), Mismatch> {
    let Err(in_lines) = by_lines(expected, actual) else { return Ok(()) };
    let trimmed = |text| trimmed_lines(text).collect::<Vec<_>>().join(&b'\n');
    let (wanted, got) = (trimmed(expected), trimmed(actual));
    let are_alike = |(a, b): &(&u8, &u8)| a == b || matches!([a, b], [b' ' | b'\n', b' ' | b'\n']);
    let alike = wanted.iter().zip(&got).take_while(are_alike).count();
    if alike == wanted.len() && alike == got.len() {
        return Ok(());
    }
    // If the line breaks differ before the fault, a line number would mislead, so name the token.
    if wanted[..alike] != got[..alike] {
        by_tokens(expected, actual, None)?;
    }
    Err(in_lines)
}

/// The lines in order, and the tokens of each as a multiset.
pub fn by_token_sets(expected: &[u8], actual: &[u8]) -> Result<(), Mismatch> {
    let (mut expected, mut actual) = (trimmed_lines(expected), trimmed_lines(actual));
    for number in 1.. {
        let compared = match (expected.next(), actual.next()) {
            (None, None) => break,
            (Some(wanted), Some(got)) => {
                let (wanted, got) = (sorted_tokens(wanted), sorted_tokens(got));
                let (missing, unexpected) =
                    leftovers(wanted.len(), got.len(), &|a, b| wanted[a].cmp(got[b]));
                none_left(
                    missing.first().map(|&index| piece(Some(wanted[index]), 0)),
                    unexpected.first().map(|&index| piece(Some(got[index]), 0)),
                )
            }
            (wanted, got) => Err(unequal(wanted, got)),
        };
        compared.map_err(|mismatch| mismatch.at(Place::Line(number)))?;
    }
    Ok(())
}

/// With a tolerance, numbers are compared as numbers.
pub fn by_tokens(expected: &[u8], actual: &[u8], tolerance: Option<f64>) -> Result<(), Mismatch> {
    let same = |wanted, got| {
        wanted == got || tolerance.is_some_and(|tolerance| same_number(wanted, got, tolerance))
    };
    let mut expected = tokens(expected);
    let mut place = (1, 1);
    for (line, text) in (1..).zip(trimmed_lines(actual)) {
        for (token, got) in (1..).zip(tokens(text)) {
            let wanted = expected.next();
            if !wanted.is_some_and(|wanted| same(wanted, got)) {
                return Err(unequal(wanted, Some(got)).at(Place::Token { line, token }));
            }
            place = (line, token + 1);
        }
    }
    let (line, token) = place;
    expected
        .next()
        .map_or(Ok(()), |wanted| Err(unequal(Some(wanted), None).at(Place::Token { line, token })))
}

/// `None` also for `nan` and `inf`, which may be words.
pub fn number(token: &[u8]) -> Option<f64> {
    let is_numeric = token.iter().any(u8::is_ascii_digit);
    if is_numeric { str::from_utf8(token).ok()?.parse().ok() } else { None }
}

fn same_number(expected: &[u8], actual: &[u8], tolerance: f64) -> bool {
    let is_integer = |token: &[u8]| token.iter().all(|byte| b"+-0123456789".contains(byte));
    let integer = |token| str::from_utf8(token).ok()?.parse::<i128>().ok();
    if is_integer(expected) && is_integer(actual) {
        return integer(expected).is_some_and(|wanted| Some(wanted) == integer(actual));
    }
    let numbers = number(expected).zip(number(actual));
    numbers.is_some_and(|(wanted, got)| is_close(wanted, got, tolerance))
}

/// The lines as a multiset, and if `nested` the tokens of each line too.
pub fn by_line_set(expected: &[u8], actual: &[u8], nested: bool) -> Result<(), Mismatch> {
    let sorted_lines = |text| {
        let mut lines = Vec::new();
        for line in trimmed_lines(text) {
            let key = if nested { sorted_tokens(line) } else { vec![line] };
            lines.push((key, line));
        }
        lines.sort_by(|a, b| a.0.cmp(&b.0));
        lines
    };
    let (wanted, got) = (sorted_lines(expected), sorted_lines(actual));
    let (missing, unexpected) =
        leftovers(wanted.len(), got.len(), &|a, b| wanted[a].0.cmp(&got[b].0));
    none_left(
        missing.first().map(|&index| piece(Some(wanted[index].1), 0)),
        unexpected.first().map(|&index| piece(Some(got[index].1), 0)),
    )
}
