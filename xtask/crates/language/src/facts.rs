//! What is known of a language without running anything.

use xtask_model::limits::Usage;

use crate::scan;

pub struct Facts<'a> {
    /// The name that `--lang` takes.
    pub name: &'a str,
    pub comments: scan::Comments,
    /// What a new stdin-style solution holds.
    pub template: &'a str,
    /// More time and memory than an empty program takes.
    pub start_up: Usage,
    /// No judge gives the language less memory than this.
    pub least_memory: u64,
    /// The exit codes by which a checker rejects an answer.
    pub rejections: &'a [i32],
    /// Whether integers may wrap, and no variant can detect that.
    pub hides_overflow: bool,
}

impl Facts<'_> {
    /// The facts of a compiled language whose checkers follow testlib.
    pub(crate) const USUAL: Self = Self {
        name: "",
        comments: scan::Comments::Slashes,
        template: "",
        start_up: Usage::new(0, 0),
        least_memory: 0,
        rejections: &[1, 2],
        hides_overflow: false,
    };
}
