//! What a clone has for starting a problem: its statement, and its solutions' signature.

use anyhow::{Context, Result};
use xtask_language::{Source, Wanted};
use xtask_model::signature::Clues;
use xtask_model::text;
use xtask_model::text::wording::shown;
use xtask_model::value::{as_calls, parse_values};
use xtask_statement::{Draft, Powers, Sample, called_names, page};
use xtask_workspace::{Problem, cases};

use crate::starter::Starter;

/// A draft is fitted to at most this many samples from elsewhere, of at most this size.
const SPARE_SAMPLES: usize = 10;
const SPARE_SIZE: u64 = 1 << 16;

pub struct Borrowed {
    pub draft: Draft,
}

impl Borrowed {
    /// `None` if no clone has the problem's statement.
    pub fn of(problem: &Problem) -> Result<Option<Self>> {
        let Some(path) = problem.borrowed_statement() else { return Ok(None) };
        let text = text::normalize(text::read_argument(&path, page::MAX_SIZE)?);
        let draft = page::read(&text, problem.site().style, Powers::Written);
        Ok(Some(Self { draft: draft.with_context(|| shown(&path))? }))
    }

    /// Blank code with the signature of the clone's solutions, if they have one for `language`.
    pub fn starter(&self, problem: &Problem, language: &str) -> Option<Starter> {
        let (mut clues, mut names) = (Clues::default(), self.draft.calls.clone());
        for sample in &self.draft.samples {
            let Ok(values) = parse_values(&sample.input) else { continue };
            clues.arguments.get_or_insert(values.len());
            if let Some((called, _)) = as_calls(&values) {
                clues.class = clues.class.or(called.first().map(|&class| class.into()));
                names.extend(called.into_iter().map(String::from));
            }
        }
        // Some functions are called only by the adapter, and are named in no case.
        for file in xtask_known::files(problem.name.as_str()) {
            if file.name.starts_with("adapter.") {
                names.extend(called_names(file.text));
            }
        }
        let paths = problem.borrowed_references();
        let solutions: Vec<_> =
            paths.iter().filter_map(|path| Source::solution(&problem.root, path).ok()).collect();
        Starter::derived(problem, language, &solutions, &Wanted { clues, names: Some(names) })
    }
}

/// The cases that a problem has or can borrow, for drafting from a statement that has none.
pub fn spare_samples(problem: &Problem) -> Vec<Sample> {
    let mut samples = Vec::new();
    let is_small = |path: &std::path::Path| path.metadata().is_ok_and(|own| own.len() < SPARE_SIZE);
    for case in cases::find(problem).unwrap_or_default() {
        if case.input.as_deref().is_none_or(is_small)
            && let Ok(input) = case.read_input()
        {
            samples.push(Sample { input, expected: case.read_expected().unwrap_or_default() });
        }
    }
    for fixed in problem.fixed_inputs() {
        if is_small(&fixed.input)
            && let Ok(input) = text::read(&fixed.input)
        {
            let expected = fixed.expected.and_then(|path| text::read(&path).ok());
            samples.push(Sample { input, expected: expected.unwrap_or_default() });
        }
    }
    samples.truncate(SPARE_SAMPLES);
    samples
}
