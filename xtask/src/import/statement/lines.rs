//! A statement's lines, with what the web page and Markdown added taken off.

use crate::text::wording::is_zero_width;

pub struct Line {
    /// From 1.
    pub number: usize,
    pub text: String,
    /// Which code fence it is inside. A fence's opening counts as a line with `is_fence` set.
    pub fence: Option<usize>,
    pub is_fence: bool,
}

impl Line {
    /// The text without the Markdown that makes a heading of it.
    pub fn bare(&self) -> &str {
        self.text.trim_matches(|c: char| c.is_whitespace() || "#*_>".contains(c))
    }

    /// A cheap test, to spare the patterns the thousands of lines of a large sample.
    pub fn could_be_heading(&self) -> bool {
        self.text.trim_start().chars().take(20).any(char::is_alphabetic)
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

pub fn split(text: &str) -> Vec<Line> {
    let mut lines = Vec::new();
    // The opening's line number, indent and marks.
    let mut open: Option<(usize, usize, String)> = None;
    for (number, line) in (1..).zip(text.lines()) {
        let text = line.replace(['\u{a0}', '\u{202f}'], " ").replace(is_zero_width, "");
        let indent = text.len() - text.trim_start_matches(' ').len();
        let trimmed = text.trim();
        let is_fence = match &open {
            Some((_, _, marks)) => {
                trimmed.starts_with(marks) && trimmed.chars().all(|c| marks.contains(c))
            }
            None => opening_marks(trimmed).is_some(),
        };
        if is_fence {
            open = if open.is_some() {
                None
            } else {
                opening_marks(trimmed).map(|marks| (number, indent, marks.into()))
            };
        }
        let cut = open.as_ref().map_or(0, |(_, fence_indent, _)| indent.min(*fence_indent));
        let text = if is_fence { String::new() } else { text[cut..].to_owned() };
        lines.push(Line { number, text, fence: open.as_ref().map(|(start, ..)| *start), is_fence });
    }
    lines
}

/// Only backticks open a fence: rows of `~` are water in many a sample grid.
fn opening_marks(line: &str) -> Option<&str> {
    let info = line.trim_start_matches('`');
    let marks = &line[..line.len() - info.len()];
    (marks.len() >= 3 && !info.contains('`')).then_some(marks)
}
