//! A Rust file, read once so that what is judged is what was read.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::model::verdict::Failure;
use crate::model::wording::shown;
use crate::problem::text;

/// What rustc calls a file that it reads from stdin, in diagnostics and in panics.
pub const STDIN_NAME: &str = "<anon>";

#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    pub text: String,
    /// Whether it may load the files beside it. A solution may not: the judge gets one file.
    in_place: bool,
}

impl Source {
    pub fn solution(path: &Path) -> Result<Self> {
        Ok(Self {
            path: std::path::absolute(path)?,
            text: text::read_exact(path)?,
            in_place: false,
        })
    }

    pub fn helper(path: &Path) -> Result<Self> {
        Ok(Self { in_place: true, ..Self::solution(path)? })
    }

    pub fn label(&self) -> String {
        shown(&self.path)
    }

    pub(super) fn folder(&self) -> Option<&Path> {
        self.path.parent().filter(|_| self.in_place)
    }

    /// Puts this file's name into what rustc or the program said of it.
    pub fn relabel(&self, message: &str) -> String {
        message.replace(STDIN_NAME, &self.label())
    }

    pub fn relabel_failure(&self, failure: Failure) -> Failure {
        failure.verdict.because(self.relabel(&failure.message))
    }

    /// Whether one call might leave state for the next. It errs toward yes.
    pub fn may_keep_state(&self) -> bool {
        let has = |word: &&str| self.text.contains(word);
        let has_static = self.text.matches("static").count() > self.text.matches("'static").count();
        let mutable = ["static mut", "Atomic", "Cell", "Lock", "Mutex", "Once"];
        has(&"thread_local") || has_static && mutable.iter().any(has)
    }
}
