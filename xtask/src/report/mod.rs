//! Views of results: for a terminal, as JSON and as Markdown. All printing goes through here.

pub mod changes;
pub mod json;
pub mod log;
pub mod post;
pub mod stress;
pub mod terminal;
pub mod test;
mod units;

use std::path::PathBuf;

use crate::model::wording::{shell_word, tool};

/// Writes commands that the user can paste to take the next step.
#[derive(Clone)]
pub struct Prompter {
    /// `--root`, if it was given.
    pub root: Option<PathBuf>,
}

impl Prompter {
    pub fn command(&self, words: &[&str]) -> String {
        let root = self.root.as_ref().map(|root| root.to_string_lossy());
        let root = root.iter().flat_map(|root| ["--root", root]);
        let words = root.chain(words.iter().copied()).map(shell_word);
        words.fold(tool().to_owned(), |command, word| format!("{command} {word}"))
    }
}
