//! A source file, read once so that what is judged is what was read.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xtask_model::cause::Cause;
use xtask_model::signature::{Clues, Signature};
use xtask_model::site::Site;
use xtask_model::text;
use xtask_model::text::wording::shown;
use xtask_workspace::Root;
use xtask_workspace::languages::{RUST, SETTINGS_FILE};

use super::scan::{self, Token};
use super::{FunctionStyle, Language};

/// What a compiler calls the source that it is given in place of the user's file.
pub const STAND_IN_NAME: &str = "<anon>";

#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    pub text: String,
    pub language: &'static dyn Language,
    /// Whether it may load the files beside it. A solution may not: the judge gets one file.
    in_place: bool,
}

impl Source {
    pub fn solution(root: &Root, path: &Path) -> Result<Self> {
        Self::of_text(root, path, text::read_exact(path)?)
    }

    pub fn helper(root: &Root, path: &Path) -> Result<Self> {
        Ok(Self { in_place: true, ..Self::solution(root, path)? })
    }

    /// A solution that is not, or no longer, at `path`.
    pub fn of_text(root: &Root, path: &Path, text: String) -> Result<Self> {
        // A file with no extension, such as a pipe, is in the language that was chosen.
        let unmarked = || root.languages.chosen.as_deref().unwrap_or(RUST);
        let is_unmarked = path.extension().is_none_or(|it| it == "txt")
            || text.contains("fn main()")
            || text.contains("impl Solution");
        let name = root.languages.of(path).or_else(|| is_unmarked.then(unmarked));
        let language = name.and_then(|name| super::named(root, name)).with_context(|| {
            format!(
                "{} is in no language that is known here; three lines of {SETTINGS_FILE} add one",
                shown(path)
            )
        })?;
        Ok(Self { path: std::path::absolute(path)?, text, language, in_place: false })
    }

    pub fn language_name(&self) -> &'static str {
        self.language.facts().name
    }

    pub fn function_style(&self) -> Result<&'static dyn FunctionStyle> {
        self.language.function_style().with_context(|| {
            format!(
                "{}: this problem calls a function, which works in Rust, C++, Python and Java",
                self.label()
            )
        })
    }

    pub fn signature(&self, site: &Site, clues: &Clues) -> Result<Signature, Cause> {
        self.function_style()?.signature(self, site, clues)
    }

    pub fn awaits_starter(&self) -> bool {
        self.function_style().is_ok_and(|style| self.text == style.placeholder())
    }

    pub fn label(&self) -> String {
        shown(&self.path)
    }

    pub fn tokens(&self) -> Vec<Token<'_>> {
        scan::tokens(&self.text, self.language.facts().comments)
    }

    /// Whether the two differ only in comments and spacing.
    pub fn is_same_code(&self, other: &Self) -> bool {
        let [own, other] = [self, other].map(Self::tokens);
        own.iter().map(|token| token.text).eq(other.iter().map(|token| token.text))
    }

    pub(super) fn folder(&self) -> Option<&Path> {
        self.path.parent().filter(|_| self.in_place)
    }

    /// Puts this file's name into what the compiler or the program said of it.
    pub fn relabel(&self, message: &str) -> String {
        if message.is_empty() {
            return String::new();
        }
        let label = self.label();
        message.replace(&*self.path.to_string_lossy(), &label).replace(STAND_IN_NAME, &label)
    }
}
