//! Drafts `constraints.txt` from a statement.
//!
//! A wrong line is worse than a missing one. So a sentence gives lines only when it is
//! understood and the examples satisfy them, and any other that restricts the input becomes a
//! `?` line. What the statement leaves out, `guess` takes from the examples, as `~` lines.
//!
//! Take "`nums` is sorted, and it spells a word". `sections` finds it among the constraints.
//! `function` or `layout` has made a `Vocabulary`, in which `nums` is a list. `reading` gives the
//! sentence two meanings: the stated line `nums is sorted`, and an unmodelled rest. `Claims` tries
//! the line on the examples, and `print` writes it, and a `?` line for the rest.

mod claims;
mod function;
mod guess;
mod layout;
mod lines;
mod notation;
mod powers;
mod print;
mod reading;
mod sections;
mod stdin;
mod vocabulary;

use regex_lite::Captures;
use xtask_constraints::syntax::Line;
use xtask_constraints::unmodelled;
use xtask_model::signature::Signature;
use xtask_model::site::Style;

use self::sections::{MAX_SECTION, Sections};
use crate::{Powers, Sample, page};

pub use self::function::untyped_signature;

/// Every line is tried on every example, so only this many are used.
const MAX_EXAMPLES: usize = 10;

const NO_LAYOUT: &str =
    "# No sample confirms a layout. Write it here, as in:\n# input:\n#   N\n#   A[N]\n";

/// What the samples show.
struct Examples {
    inputs: Vec<String>,
    outputs: Vec<String>,
}

impl Examples {
    fn of<'a>(
        inputs: impl Iterator<Item = &'a String>,
        outputs: impl Iterator<Item = &'a String>,
    ) -> Self {
        let is_short = |text: &&String| text.len() < MAX_SECTION;
        Self {
            inputs: inputs.filter(is_short).take(MAX_EXAMPLES).cloned().collect(),
            outputs: outputs.filter(is_short).take(MAX_EXAMPLES).cloned().collect(),
        }
    }
}

/// How far a draft got.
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
pub fn sets_a_problem(lines: &[page::lines::Line], style: Style) -> bool {
    let Sections { constraints, input, .. } = Sections::of(lines, style, Powers::Written, &[]);
    constraints.iter().chain(&input).any(|line| !line.is_empty())
}

/// `names` are the arguments' in function style.
pub fn draft(
    lines: &[page::lines::Line],
    style: Style,
    powers: Powers,
    names: &[String],
    samples: &[Sample],
) -> String {
    let sections = Sections::of(lines, style, powers, samples);
    let examples = Examples::of(
        samples.iter().map(|sample| &sample.input),
        samples.iter().map(|sample| &sample.expected),
    );
    match style {
        Style::Function => {
            function::draft(&sections, names, &examples).unwrap_or_else(|| all_open(&sections))
        }
        Style::Stdin => stdin::draft(&sections, &examples)
            .unwrap_or_else(|| NO_LAYOUT.to_owned() + &all_open(&sections)),
    }
}

/// With no statement: the layout that the cases have, and bounds that are guessed from them.
pub fn outline(signature: Option<&Signature>, inputs: &[String]) -> String {
    let examples = Examples::of(inputs.iter(), [].iter());
    match signature {
        Some(signature) => function::outline(signature, &examples),
        None => stdin::draft(&Sections::default(), &examples).unwrap_or(NO_LAYOUT.into()),
    }
}

/// Where not even the form of the input is known, all that is said of it is left to the user.
fn all_open(sections: &Sections) -> String {
    let promises = sections.story.iter().filter(|sentence| reading::story::is_promise(sentence));
    let said = sections.constraints.iter().chain(&sections.input).chain(promises);
    let open = said.filter(|sentence| !sentence.is_empty()).cloned().map(Line::Unmodelled);
    open.map(|line| format!("{line}\n")).collect()
}

/// The groups that took part in a match, for a pattern with alternatives.
fn groups<'a>(found: &Captures<'a>) -> impl Iterator<Item = &'a str> {
    found.iter().skip(1).flatten().map(|group| group.as_str())
}

#[cfg(test)]
mod promise_tests;
#[cfg(test)]
mod tests;
