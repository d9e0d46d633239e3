//! Drafts `constraints.txt` from a statement.
//!
//! A wrong line is worse than a missing one. So a sentence gives lines only when it is
//! understood and the samples satisfy them. Any other sentence that restricts the input becomes a
//! `?` line, and is called *open*. What the statement leaves out is guessed, in `~` lines.
//!
//! Data flows one way, and no module uses a later one:
//!
//! 1. `sections` cuts the statement into sentences, in the forms that `notation` gives them.
//! 2. `reading` gives a sentence its `meaning`s, with the input's names from a `vocabulary`.
//! 3. `layout` finds the lines of a stdin-style input.
//! 4. `claims` keeps the meanings that the `samples` satisfy. `gather` passes each sentence to it.
//! 5. `guess` adds the bounds that are still missing.
//! 6. `print` writes the file.
//!
//! `function` and `stdin` run these steps for the two styles of problem.

mod claims;
mod function;
mod gather;
mod guess;
mod layout;
mod lines;
mod meaning;
mod notation;
mod powers;
mod print;
mod reading;
mod samples;
mod sections;
mod stdin;
mod vocabulary;

use xtask_constraints::syntax::Line;
use xtask_constraints::unmodelled;
use xtask_model::signature::Signature;
use xtask_model::site::Style;

use self::samples::Samples;
use self::sections::Sections;
use crate::page_lines::PageLine;
use crate::{Powers, Sample};

pub use self::function::untyped_signature;

const NO_LAYOUT: &str =
    "# No sample confirms a layout. Write it here, as in:\n# input:\n#   N\n#   A[N]\n";

/// How many lines of each kind a draft has.
pub struct Progress {
    pub modelled: usize,
    /// `?` lines.
    pub unmodelled: usize,
    /// `~` lines.
    pub guessed: usize,
    pub lacks_layout: bool,
}

impl Progress {
    pub fn of(text: &str) -> Self {
        let is_modelled = |line: &&str| {
            !line.starts_with(['#', '?', '~', ' '])
                && *line != "input:"
                && !line.starts_with("parameters")
        };
        Self {
            modelled: text.lines().filter(is_modelled).count(),
            unmodelled: unmodelled(text).len(),
            guessed: text.lines().filter(|line| line.starts_with('~')).count(),
            lacks_layout: text.starts_with(NO_LAYOUT),
        }
    }
}

/// Whether a text has a section for its constraints or its input, as only a statement does.
pub(crate) fn sets_a_problem(lines: &[PageLine], style: Style) -> bool {
    let Sections { constraints, input, .. } = Sections::of(lines, style, Powers::Written, &[]);
    constraints.iter().chain(&input).any(|line| !line.is_empty())
}

/// The text of `constraints.txt`. In function style, `names` are the names of the arguments.
pub(crate) fn draft(
    lines: &[PageLine],
    style: Style,
    powers: Powers,
    names: &[String],
    samples: &[Sample],
) -> String {
    let sections = Sections::of(lines, style, powers, samples);
    let samples = Samples::of(
        samples.iter().map(|sample| &sample.input).collect(),
        samples.iter().map(|sample| &sample.expected).collect(),
    );
    match style {
        Style::Function => {
            function::draft(&sections, names, &samples).unwrap_or_else(|| all_unmodelled(&sections))
        }
        Style::Stdin => stdin::draft(&sections, &samples)
            .unwrap_or_else(|| NO_LAYOUT.to_owned() + &all_unmodelled(&sections)),
    }
}

/// With no statement: the layout that the cases have, and bounds that are guessed from them.
pub fn outline(signature: Option<&Signature>, inputs: &[String]) -> String {
    let samples = Samples::of(inputs.iter().collect(), Vec::new());
    match signature {
        Some(signature) => function::outline(signature, &samples),
        None => stdin::draft(&Sections::default(), &samples).unwrap_or(NO_LAYOUT.into()),
    }
}

/// If the input's form is unknown, every sentence about the input becomes a `?` line.
fn all_unmodelled(sections: &Sections) -> String {
    let promises = sections.story.iter().filter(|sentence| gather::story::is_promise(sentence));
    let said = sections.constraints.iter().chain(&sections.input).chain(promises);
    let open = said.filter(|sentence| !sentence.is_empty()).cloned().map(Line::Unmodelled);
    open.map(|line| format!("{line}\n")).collect()
}

#[cfg(test)]
mod promise_tests;
#[cfg(test)]
mod tests;
