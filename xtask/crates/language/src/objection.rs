//! What the paste check finds.

/// Something that works here and may fail on the judge.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Objection {
    pub line: Option<usize>,
    pub reason: String,
    /// Whether the source is refused. If not, this is only a warning.
    pub refuses: bool,
}

impl Objection {
    pub(crate) fn warning(reason: String) -> Self {
        Self { line: None, reason, refuses: false }
    }

    pub fn at(line: usize, reason: String) -> Self {
        Self { line: Some(line), reason, refuses: true }
    }
}
