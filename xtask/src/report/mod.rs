//! Views of results: for a terminal, as JSON and as Markdown. All printing goes through here.

pub mod cause;
pub mod changes;
pub mod json;
pub mod log;
mod mismatch;
pub mod paste;
pub mod post;
pub mod stress;
pub mod terminal;
pub mod test;
pub mod ticker;
pub mod units;

use std::path::PathBuf;

use xtask_model::text::wording::{shell_word, tool};

/// How the user started xtask, so that a report can print the next command to paste.
#[derive(Clone)]
pub struct CommandLine {
    /// `--root`, if it was given.
    pub root: Option<PathBuf>,
    /// `--lang`, if it was given.
    pub language: Option<String>,
}

impl CommandLine {
    pub fn with(&self, words: &[&str]) -> String {
        let root = self.root.as_ref().map(|root| root.to_string_lossy());
        let root = root.iter().flat_map(|root| ["--root", root]);
        let language = self.language.iter().flat_map(|language| ["--lang", language]);
        let words = root.chain(words.iter().copied()).chain(language).map(shell_word);
        words.fold(tool().to_owned(), |command, word| format!("{command} {word}"))
    }
}
