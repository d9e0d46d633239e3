//! What is known of one problem's folder in a repository.

use std::path::Path;

use jiff::civil::Date;
use xtask_model::text;
use xtask_practice::About;
use xtask_workspace::{Name, files};

pub struct Folder {
    pub name: Name,
    pub naming: Naming,
    pub about: About,
    pub date: Option<Date>,
}

/// How far the problem's name can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Naming {
    Sure,
    /// The number may be LeetCode's internal id.
    Doubtful,
    /// No usable number is known, so the name has the slug instead.
    BySlug,
}

impl Folder {
    /// Whether a file is named after the problem.
    pub fn is_title(&self, file: &Path) -> bool {
        let letters = |text: &str| tidy(text).replace(|c: char| !c.is_alphanumeric(), "");
        self.about.title.as_ref().is_some_and(|title| letters(title) == letters(&stem(file)))
    }
}

pub fn stem(file: &Path) -> String {
    files::name(&file.with_extension(""))
}

/// A name or a README as it would be typed: with plain spaces, and Hangul in whole syllables.
pub fn tidy(text: &str) -> String {
    text::composed(text).replace(|c: char| c.is_whitespace() && c != '\n', " ")
}
