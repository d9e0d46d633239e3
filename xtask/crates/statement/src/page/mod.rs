//! Reads a statement as it was copied off a judge's page, or as Markdown or HTML.

mod explanation;
mod function;
mod header;
mod labels;
mod readme;
mod stdin;
mod table;
mod wording;

use anyhow::{Result, bail};
use xtask_model::limits::MIB;
use xtask_model::site::Style;

use crate::page_lines::{self, PageLine};
use crate::{Draft, Powers, Sample, called_names, drafter};

pub(crate) use self::function::sample as function_sample;

pub const MAX_SIZE: u64 = 4 * MIB;

/// Fails if the text has no example that can be read, and no other sign of being a statement.
pub fn read(text: &str, style: Style, powers: Powers) -> Result<Draft> {
    read_with_spares(text, style, powers, Vec::new)
}

/// As [`read`]. If no example can be read, the constraints are fitted to the samples from `spares`.
pub fn read_with_spares(
    text: &str,
    style: Style,
    powers: Powers,
    spares: impl FnOnce() -> Vec<Sample>,
) -> Result<Draft> {
    let from_html = readme::plain_text(text);
    let powers = if from_html.is_some() { Powers::Written } else { powers };
    let lines = page_lines::split(from_html.as_deref().unwrap_or(text));
    let mut draft = Draft { is_of_statement: true, ..Draft::default() };
    let prose = lines.iter().filter(|line| line.fence.is_none()).map(PageLine::bare);
    let prose: Vec<_> = prose.filter(|line| !line.is_empty()).collect();
    header::read(&lines, &prose, style, &mut draft);
    readme::read_front_matter(text, &mut draft);
    if draft.difficulty.is_none() && draft.tags.is_empty() {
        labels::read(&prose, &mut draft);
    }
    wording::read(&prose, style, &mut draft);
    if draft.interactive {
        draft.make_interactive();
        return Ok(draft);
    }
    read_examples(&lines, style, from_html.is_some(), &mut draft);
    if style == Style::Function {
        draft.calls = prose.iter().flat_map(|line| called_names(line)).collect();
    }

    let mut samples = draft.samples.clone();
    if samples.is_empty() {
        check_is_statement(&lines, style, &draft)?;
        draft.warnings.push("the statement has no example that can be read".into());
        samples = spares();
    }
    let constraints = drafter::draft(&lines, style, powers, &draft.parameters, &samples);
    draft.constraints = Some(constraints).filter(|text| !text.is_empty());
    wording::read_with_samples(&prose, &samples, &mut draft);
    if draft.many_answers {
        let advice = "the statement seems to allow several answers; `--helper checker` writes a \
            checker.rs for that";
        draft.checker_advice.push(advice.into());
    }
    Ok(draft)
}

fn read_examples(lines: &[PageLine], style: Style, was_html: bool, draft: &mut Draft) {
    let examples;
    (draft.parameters, examples) = match style {
        Style::Function => table::examples(lines)
            .unwrap_or_else(|| (function::argument_names(lines), function::examples(lines))),
        Style::Stdin => (Vec::new(), stdin::examples(lines, &mut draft.warnings)),
    };
    for (number, example) in (1..).zip(examples) {
        match example {
            Ok(sample) => draft.samples.push(sample),
            Err(why) => {
                // The outermost cause is a line's number, which does not hold for the HTML.
                let causes = why.chain().skip(usize::from(was_html)).map(ToString::to_string);
                let why = causes.collect::<Vec<_>>().join(": ");
                draft.unread_examples.push(number);
                draft.warnings.push(format!("example {number} was not saved: {why}"));
            }
        }
    }
}

/// Refuses a text with no sign of a statement. A clipboard may hold any text, and that must not
/// replace an earlier statement.
fn check_is_statement(lines: &[PageLine], style: Style, draft: &Draft) -> Result<()> {
    if draft.number.is_some() && draft.url.is_some() || drafter::sets_a_problem(lines, style) {
        return Ok(());
    }
    let headings = match style {
        Style::Function => "`Input:` and `Output:`, or the table under `입출력 예`",
        Style::Stdin => "`예제 입력 1`, `Sample Input 1`, or `Input` under `Examples`",
    };
    let reasons: String = draft.warnings.iter().map(|warning| format!("\n{warning}")).collect();
    bail!(
        "the statement has no example that can be read, and no constraints; copy it whole, with \
         {headings}{reasons}"
    )
}

#[cfg(test)]
mod tests;
