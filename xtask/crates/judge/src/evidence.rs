//! The few lines of a failed case that are worth keeping, so that results stay small.

use std::borrow::Cow;

use diffy::{DiffOptions, Hunk, Line};
use xtask_model::cause::{Cause, Difference, Mismatch, Piece};
use xtask_model::check::{Comparison, trimmed_lines};
use xtask_model::text::visible::{common_prefix, window};
use xtask_model::text::wording::count;
use xtask_model::value::{as_prefix, parse_values};
use xtask_process::{End, Side};
use xtask_workspace::cases::CaseText;

use crate::run::Run;

const WIDTH: usize = 80;
const EXCERPT_LINES: usize = 10;
/// How many of an excerpt's lines are from the end.
const TAIL_LINES: usize = 3;
const CONTEXT_LINES: usize = 2;
/// How many lines are diffed, from the first difference on.
const DIFFED_LINES: usize = 200;
/// How many lines of each kind a diff shows.
const SHOWN_CHANGES: usize = 6;

/// What a diff does with a line.
#[derive(Clone, Copy, PartialEq)]
pub enum DiffTag {
    Equal,
    Delete,
    Insert,
}

impl DiffTag {
    pub fn of<'a, T: ?Sized>(line: &Line<'a, T>) -> (Self, &'a T) {
        match *line {
            Line::Context(text) => (Self::Equal, text),
            Line::Delete(text) => (Self::Delete, text),
            Line::Insert(text) => (Self::Insert, text),
        }
    }
}

/// Excerpts of a run. Every line is safe to print.
#[derive(Default)]
pub struct Evidence {
    pub input: Vec<String>,
    pub diff: Vec<(DiffTag, String)>,
    /// The last lines of an interaction.
    pub exchanges: Vec<(Side, String)>,
    /// What a function returned, where there is no diff to show it.
    pub returned: Vec<String>,
    pub prints: Vec<String>,
    pub stderr: Vec<String>,
}

impl Evidence {
    /// The debug prints of a run that passed, if it has any.
    pub fn of_pass(run: &Run) -> Option<Self> {
        if run.prints.is_empty() && run.stderr.is_empty() {
            return None;
        }
        let (prints, stderr) = (excerpt(&run.prints), excerpt(run.stderr.as_bytes()));
        Some(Self { prints, stderr, ..Self::default() })
    }

    pub fn gather(
        case: &CaseText,
        run: &Run,
        cause: Option<&Cause>,
        comparison: Comparison,
    ) -> Self {
        let mut evidence = Self {
            input: excerpt(case.input.as_bytes()),
            diff: Vec::new(),
            exchanges: last_exchanges(&run.transcript),
            returned: Vec::new(),
            prints: excerpt(&run.prints),
            stderr: excerpt(run.stderr.as_bytes()),
        };
        // An adapter or an interactor that refuses leaves no answer to compare with the expected one.
        let has_answer = match cause {
            Some(Cause::Mismatch(_)) => true,
            Some(Cause::Refused { .. }) => run.end == End::Exited(0) && run.transcript.is_empty(),
            Some(Cause::KeptState { cause, .. }) => cause.is_some(),
            _ => false,
        };
        match &case.expected {
            Some(expected) if has_answer => {
                let expected = respell(expected.as_bytes(), comparison);
                evidence.diff = diff(&expected, &respell(&run.answer, comparison));
                let is_repeated = |(tag, line): &(DiffTag, String)| {
                    *tag != DiffTag::Equal && cause.is_some_and(|cause| quotes_whole(cause, line))
                };
                if evidence.diff.len() <= 2 && evidence.diff.iter().all(is_repeated) {
                    evidence.diff.clear();
                }
            }
            _ if comparison.is_by_value() => evidence.returned = excerpt(&run.answer),
            _ if run.prints.is_empty() => evidence.prints = excerpt(&run.answer),
            _ => {}
        }
        evidence
    }
}

/// Whether a cause already shows all of a line, as "expected 2, got 3" does.
fn quotes_whole(cause: &Cause, line: &str) -> bool {
    let is_line =
        |piece: &Piece| matches!(piece, Piece::Text(text) | Piece::Value(text) if text == line);
    match cause {
        // An escaped character is easier to find when one line is above the other.
        _ if line.contains('\\') => false,
        Cause::Mismatch(Mismatch {
            difference: Difference::Unequal { expected, actual }, ..
        }) => is_line(expected) || is_line(actual),
        Cause::KeptState { cause: Some(cause), .. } => quotes_whole(cause, line),
        _ => false,
    }
}

fn last_exchanges(transcript: &[(Side, Vec<u8>)]) -> Vec<(Side, String)> {
    let mut lines = Vec::new();
    for (side, said) in transcript.iter().rev().take(EXCERPT_LINES) {
        let own = said.trim_ascii_end().rsplit(|&byte| byte == b'\n').take(EXCERPT_LINES);
        lines.extend(own.map(|line| (*side, window(line, 0, WIDTH))));
    }
    lines.truncate(EXCERPT_LINES);
    lines.reverse();
    lines
}

/// A value in one spelling, so that the diff shows no difference that the checker ignores.
fn respell(text: &[u8], comparison: Comparison) -> Cow<'_, [u8]> {
    if comparison.is_by_value()
        && let Ok(text) = str::from_utf8(text)
        && let Ok(values) = parse_values(text)
    {
        let separator = if as_prefix(&values).is_some() { ", " } else { "\n" };
        let lines: Vec<_> = values.iter().map(ToString::to_string).collect();
        return lines.join(separator).into_bytes().into();
    }
    text.into()
}

/// The first lines, and the last few.
fn excerpt(text: &[u8]) -> Vec<String> {
    let total = trimmed_lines(text).count();
    let show = |line| window(line, 0, 2 * WIDTH);
    if total <= EXCERPT_LINES + 1 {
        return trimmed_lines(text).map(show).collect();
    }
    let head = trimmed_lines(text).take(EXCERPT_LINES - TAIL_LINES).map(show);
    let gap = format!("... {}", count(total - EXCERPT_LINES, "more line"));
    head.chain([gap]).chain(trimmed_lines(text).skip(total - TAIL_LINES).map(show)).collect()
}

fn diff(expected: &[u8], actual: &[u8]) -> Vec<(DiffTag, String)> {
    let equal =
        trimmed_lines(expected).zip(trimmed_lines(actual)).take_while(|(a, b)| a == b).count();
    let start = equal.saturating_sub(CONTEXT_LINES);
    let [old, new] = [expected, actual]
        .map(|text| trimmed_lines(text).skip(start).take(DIFFED_LINES).collect::<Vec<_>>());
    let first_pair = old.get(equal - start).zip(new.get(equal - start));
    let focus = first_pair.map_or(0, |(a, b)| common_prefix(a, b));

    let mut lines = Vec::new();
    let mut shown = [0; 3];
    let [old, new] = [old, new]
        .map(|lines| lines.iter().flat_map(|line| [line, &b"\n"[..]]).collect::<Vec<_>>().concat());
    let patch = DiffOptions::new().set_context_len(DIFFED_LINES).create_patch_bytes(&old, &new);
    for (tag, line) in patch.hunks().iter().flat_map(Hunk::lines).map(DiffTag::of) {
        shown[tag as usize] += 1;
        if shown[tag as usize] <= SHOWN_CHANGES {
            lines.push((tag, window(line.strip_suffix(b"\n").unwrap_or(line), focus, WIDTH)));
        } else if shown[tag as usize] == SHOWN_CHANGES + 1 {
            lines.push((tag, "...".into()));
        }
        if shown[DiffTag::Equal as usize] > SHOWN_CHANGES {
            break;
        }
    }
    lines
}
