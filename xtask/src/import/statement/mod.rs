//! Reads a statement as it was copied off a judge's page, or as Markdown.

mod function;
pub mod lines;
mod prose;
mod stdin;

use anyhow::{Result, bail};
pub use function::sample as function_sample;

use super::Draft;
use crate::model::limits::MIB;
use crate::model::site::Style;

pub const MAX_SIZE: u64 = 4 * MIB;

/// Fails if there is no example that can be read.
pub fn read(text: &str, style: Style) -> Result<Draft> {
    let lines = lines::split(text);
    let mut draft = Draft::default();
    let examples = match style {
        Style::Function => function::examples(&lines),
        Style::Stdin => stdin::examples(&lines, &mut draft.warnings),
    };
    for (number, example) in (1..).zip(examples) {
        match example {
            Ok(sample) => draft.samples.push(sample),
            Err(why) => draft.warnings.push(format!("example {number} was not saved: {why:#}")),
        }
    }
    if draft.samples.is_empty() {
        let headings = match style {
            Style::Function => "`Input:` and `Output:`",
            Style::Stdin => "`예제 입력 1`, `Sample Input 1`, or `Input` under `Examples`",
        };
        let reasons: String = draft.warnings.iter().map(|warning| format!("\n{warning}")).collect();
        bail!(
            "the statement has no example that can be read; copy it whole, with {headings}{reasons}"
        );
    }
    prose::read(&lines, style, &mut draft);
    Ok(draft)
}

#[cfg(test)]
mod tests;
