//! A source file, read once so that what is judged is what was read.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Language;
use super::rust::Rust;
use super::scan::{self, Token};
use crate::text;
use crate::text::wording::shown;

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
    pub fn solution(path: &Path) -> Result<Self> {
        let (text, path) = (text::read_exact(path)?, std::path::absolute(path)?);
        Ok(Self { path, text, language: &Rust, in_place: false })
    }

    pub fn helper(path: &Path) -> Result<Self> {
        Ok(Self { in_place: true, ..Self::solution(path)? })
    }

    pub fn label(&self) -> String {
        shown(&self.path)
    }

    pub fn tokens(&self) -> Vec<Token<'_>> {
        scan::tokens(&self.text, self.language.comments())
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
        message.replace(STAND_IN_NAME, &self.label())
    }
}
