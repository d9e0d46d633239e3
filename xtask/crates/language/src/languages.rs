//! The list of languages, and reading a file as a source in one of them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xtask_model::site::Style;
use xtask_model::text;
use xtask_model::text::wording::shown;
use xtask_workspace::archive::Dialect;
use xtask_workspace::languages::{RUST, SETTINGS_FILE};
use xtask_workspace::{Problem, Root};

use crate::cpp::plain_c::PlainC;
use crate::{Language, Source, cpp, java, python, rust};

pub const BUILT_IN: [&dyn Language; 4] = [&rust::Rust, &java::Java, &cpp::Cpp, &python::Python];

pub fn named(root: &Root, name: &str) -> Option<&'static dyn Language> {
    let declared = root.languages.declared.iter().map(|declared| declared as &dyn Language);
    BUILT_IN.into_iter().chain(declared).find(|language| language.facts().name == name)
}

impl Source {
    pub fn solution(root: &Root, path: &Path) -> Result<Self> {
        Ok(Self::of_text(root, path, text::read_exact(path)?)?.marked_part())
    }

    pub fn helper(root: &Root, path: &Path) -> Result<Self> {
        let mut source = match root.dialect_of(path) {
            Some(Dialect::C) => Self::new(path, text::read_exact(path)?, &PlainC)?,
            _ => Self::solution(root, path)?,
        };
        source.is_helper = true;
        Ok(source)
    }

    /// A solution with this text, whatever the file at `path` holds.
    pub fn of_text(root: &Root, path: &Path, text: String) -> Result<Self> {
        // A file with no extension, such as a pipe, is in the language that was chosen.
        let takes_default = path.extension().is_none_or(|extension| extension == "txt")
            || text.contains("fn main()")
            || text.contains("impl Solution");
        let in_lower_case = PathBuf::from(path.as_os_str().to_ascii_lowercase());
        let name = match root.languages.of(path).or(root.languages.of(&in_lower_case)) {
            None if takes_default => Some(root.languages.chosen.as_deref().unwrap_or(RUST)),
            name => name,
        };
        let language = name.and_then(|name| named(root, name)).with_context(|| {
            format!(
                "{} is in no language that is known here; three lines of {SETTINGS_FILE} add one",
                shown(path)
            )
        })?;
        Self::new(path, without_bare_returns(&text), language)
    }

    /// The same source, to be called through the problem's adapter if it has one in this language.
    pub fn with_adapter_of(mut self, problem: &Problem) -> Result<Self> {
        if problem.site().style == Style::Function
            && let Some(path) = problem.adapter(self.language_name())
        {
            self.adapter = Some(Self::solution(&problem.root, &path)?.into());
        }
        Ok(self)
    }
}

/// A carriage return alone ends a line for compilers and for a judge's editor.
fn without_bare_returns(text: &str) -> String {
    let pieces: Vec<_> = text.split("\r\n").map(|piece| piece.replace('\r', "\n")).collect();
    pieces.join("\r\n")
}
