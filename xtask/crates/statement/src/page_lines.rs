//! A statement's lines, with what the web page and Markdown added taken off.

use std::borrow::Cow;

use xtask_model::text::wording::is_zero_width;

use crate::pattern::patterns;

patterns! {
    SUBSCRIPT_ON_ITS_OWN_LINE, like "A \ni\n\u{200b}\n":
        r"[ \xa0]?\n([^\n]+)\n\u200b[ \xa0]*\n[ \xa0]?";
}

pub struct PageLine {
    /// From 1.
    pub number: usize,
    pub text: String,
    /// The number of the line that opened the code fence which this line is in.
    pub fence: Option<usize>,
    /// The line opens or closes a fence, and its text is empty.
    pub is_fence: bool,
}

impl PageLine {
    /// The text without the Markdown that makes a heading of it.
    pub fn bare(&self) -> &str {
        self.text.trim_matches(|c: char| c.is_whitespace() || "#*_>".contains(c))
    }

    /// A cheap first test, so that no pattern is tried on the thousands of lines of a large sample.
    pub fn could_be_heading(&self) -> bool {
        self.text.trim_start().chars().take(20).any(char::is_alphabetic)
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

pub fn split(text: &str) -> Vec<PageLine> {
    let mut lines = Vec::new();
    // The line number, the indent and the backticks that opened the current fence.
    let mut open: Option<(usize, usize, String)> = None;
    let text = rejoin_subscripts(text);
    for (number, line) in (1..).zip(unquoted(&text)) {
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
        lines.push(PageLine {
            number,
            text,
            fence: open.as_ref().map(|(start, ..)| *start),
            is_fence,
        });
    }
    lines
}

/// Only backticks open a fence, because a sample's grid may have rows of `~`.
fn opening_marks(line: &str) -> Option<&str> {
    let info = line.trim_start_matches('`');
    let marks = &line[..line.len() - info.len()];
    if marks.len() >= 3 && !info.contains('`') { Some(marks) } else { None }
}

/// A browser copies `A_i` as `A`, `i` and a zero-width space, each on a line of its own.
fn rejoin_subscripts(text: &str) -> Cow<'_, str> {
    if !text.contains("\n\u{200b}") {
        return text.into();
    }
    SUBSCRIPT_ON_ITS_OWN_LINE.replace_all(text, "_{$1}")
}

/// The line inside a Markdown quote, if it is in one.
pub fn inside_quote(line: &str) -> Option<&str> {
    if line == ">" { Some("") } else { line.strip_prefix("> ") }
}

/// The lines, without the `>` of a quote that holds a heading or a fence. Any other `>` may be part
/// of a sample.
fn unquoted(text: &str) -> Vec<&str> {
    const SIGNS: [&str; 8] = ["```", "예제", "Input", "Output", "力例", "输入", "输出", "данные"];
    let mut lines: Vec<_> = text.lines().collect();
    let mut in_fence = false;
    for run in lines.chunk_by_mut(|a, b| inside_quote(a).and(inside_quote(b)).is_some()) {
        in_fence ^= run[0].trim_start().starts_with("```");
        if !in_fence && run.iter().any(|line| SIGNS.iter().any(|sign| line.contains(sign))) {
            run.iter_mut().for_each(|line| *line = inside_quote(line).unwrap_or(line));
        }
    }
    lines
}

pub fn trim_blank(lines: &[PageLine]) -> &[PageLine] {
    let is_content = |line: &PageLine| line.is_fence || !line.is_blank();
    let start = lines.iter().position(is_content).unwrap_or(lines.len());
    &lines[start..lines.iter().rposition(is_content).map_or(start, |last| last + 1)]
}
