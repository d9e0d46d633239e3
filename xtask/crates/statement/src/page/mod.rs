//! Reads a statement as it was copied off a judge's page, or as Markdown.

mod explanation;
mod function;
mod header;
mod labels;
pub mod lines;
mod stdin;
mod table;
mod wording;

use anyhow::{Result, bail};
use xtask_model::limits::MIB;
use xtask_model::site::Style;

use super::{Draft, Powers};

pub use function::sample as function_sample;

pub const MAX_SIZE: u64 = 4 * MIB;

/// Fails if there is no example that can be read.
pub fn read(text: &str, style: Style, powers: Powers) -> Result<Draft> {
    let lines = lines::split(text);
    let mut draft = Draft { is_of_statement: true, ..Draft::default() };
    let prose = lines.iter().filter(|line| line.fence.is_none()).map(lines::Line::bare);
    let prose: Vec<_> = prose.filter(|line| !line.is_empty()).collect();
    header::read(&lines, &prose, style, &mut draft);
    labels::read(&prose, &mut draft);
    wording::read(&prose, style, &mut draft);
    if draft.interactive {
        draft.make_interactive();
        return Ok(draft);
    }
    let (names, examples) = match style {
        Style::Function => table::examples(&lines)
            .unwrap_or_else(|| (function::argument_names(&lines), function::examples(&lines))),
        Style::Stdin => (Vec::new(), stdin::examples(&lines, &mut draft.warnings)),
    };
    for (number, example) in (1..).zip(examples) {
        match example {
            Ok(sample) => draft.samples.push(sample),
            Err(why) => {
                draft.unread_examples.push(number);
                draft.warnings.push(format!("example {number} was not saved: {why:#}"));
            }
        }
    }
    if draft.samples.is_empty() {
        let headings = match style {
            Style::Function => "`Input:` and `Output:`, or the table under `입출력 예`",
            Style::Stdin => "`예제 입력 1`, `Sample Input 1`, or `Input` under `Examples`",
        };
        let reasons: String = draft.warnings.iter().map(|warning| format!("\n{warning}")).collect();
        bail!(
            "the statement has no example that can be read; copy it whole, with {headings}{reasons}"
        );
    }
    draft.constraints = Some(crate::drafter::draft(&lines, style, powers, &names, &draft.samples));
    draft.parameters = names;
    wording::read_with_samples(&prose, &mut draft);
    if draft.many_answers {
        draft.checker_advice.push("the statement seems to allow several answers; `--helper checker` writes a checker.rs for that".into());
    }
    Ok(draft)
}

#[cfg(test)]
mod tests;
