//! Programmers' examples: a table with a column for each parameter, and the answer in the last.

use anyhow::{Context, Result, ensure};
use xtask_model::text::wording::clip;
use xtask_model::value::{Value, parse_values, to_lines};

use crate::Sample;
use crate::page_lines::PageLine;
use crate::pattern::patterns;

patterns! {
    EXAMPLES_HEADING, like "입출력 예": r"^\[?(?:입출력 ?예제?|예제 ?입출력)\]?$";
    ITEM_WITHOUT_QUOTES, like "[red, blue]": r"[^\[\],\s][^\[\],]*";
}

/// A browser copies cells with tabs between them, and Markdown has bars.
fn cells(line: &PageLine) -> Vec<&str> {
    let text = line.text.trim_matches(' ');
    match text.strip_prefix('|').and_then(|rest| rest.strip_suffix('|')) {
        Some(inner) => inner.split('|').map(|cell| cell.trim().trim_matches('`')).collect(),
        None => text.trim_end().split('\t').map(str::trim).collect(),
    }
}

/// The parameters' names, and the examples. `None` if there is no such table.
pub fn examples(lines: &[PageLine]) -> Option<(Vec<String>, Vec<Result<Sample>>)> {
    let is_heading = |line: &PageLine| EXAMPLES_HEADING.is_match(line.bare());
    let mut rest =
        lines.iter().skip_while(|line| !is_heading(line)).skip_while(|line| cells(line).len() < 2);
    let names = cells(rest.next()?);
    let is_rule = |line: &&PageLine| {
        line.text.contains("--") && line.text.chars().all(|mark| "|-: ".contains(mark))
    };
    let rows: Vec<_> =
        rest.take_while(|line| cells(line).len() > 1).filter(|line| !is_rule(line)).collect();
    // If one cell is a word without quotes, the numbers in its column are strings too.
    let is_text = |column: usize| {
        rows.iter().any(|row| cells(row).get(column).is_some_and(|cell| is_bare_text(cell)))
    };
    let text_columns: Vec<_> = (0..names.len()).map(is_text).collect();
    let read = |row: &&PageLine| {
        sample(&cells(row), &text_columns).with_context(|| format!("line {}", row.number))
    };
    let parameters = names[..names.len() - 1].iter().map(|&name| name.into());
    Some((parameters.collect(), rows.iter().map(read).collect()))
}

fn value(cell: &str) -> Option<Value> {
    let mut values =
        parse_values(cell).or_else(|_| parse_values(&cell.replace(['“', '”', '\''], "\""))).ok()?;
    if values.len() == 1 { values.pop() } else { None }
}

fn is_bare_text(cell: &str) -> bool {
    let has_leading_zero = cell.len() > 1 && cell.starts_with('0') && !cell.contains('.');
    has_leading_zero || value(cell).is_none() && !cell.starts_with(['[', '"'])
}

fn sample(cells: &[&str], text_columns: &[bool]) -> Result<Sample> {
    ensure!(
        cells.len() == text_columns.len(),
        "it has {} cells, and the heading {}",
        cells.len(),
        text_columns.len()
    );
    let read = |(cell, is_text): (&&str, &bool)| {
        if *is_text && !cell.starts_with('"') {
            return Ok(Value::Text((*cell).into()));
        }
        let with_quotes = || {
            if cell.contains('"') {
                return None;
            }
            value(&ITEM_WITHOUT_QUOTES.replace_all(cell, "\"$0\""))
        };
        value(cell)
            .or_else(with_quotes)
            .with_context(|| format!("this is not one value: {}", clip(cell, 80)))
    };
    let values = cells.iter().zip(text_columns).map(read).collect::<Result<Vec<_>>>()?;
    let (arguments, answer) = values.split_at(values.len() - 1);
    Ok(Sample { input: to_lines(arguments), expected: to_lines(answer) })
}
