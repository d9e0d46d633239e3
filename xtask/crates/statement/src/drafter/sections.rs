//! Cuts a statement into its parts. The samples and the page's credits are left out.

use std::collections::HashSet;

use xtask_constraints::syntax::Term;
use xtask_model::site::Style;
use xtask_model::text::composed;

use super::{notation, powers};
use crate::page_lines::PageLine;
use crate::pattern::patterns;
use crate::text::{first_group_index, is_hangul};
use crate::{Powers, Sample};

/// No real section is longer than this, and the patterns would be slow on more.
pub const MAX_SECTION: usize = 20_000;

patterns! {
    GAP_BEFORE_ITEM, like "a\n\n- b": r"\n\s*\n( *[-*•] )";
    /// The six groups are the headings of the first six `Part`s, in order.
    HEADING, like "Constraints:":
        r"(?i)^(?:(문제(?: ?설명)?|problem(?: statement)?)
          |(constraints?|제한(?: ?사항| ?조건)?|制約|提示)
          |(입력|input(?: format)?|входные данные)|(출력|output(?: format)?|выходные данные)
          |(notes?|hints?(?: \d+)?|노트|힌트|참고(?: ?사항)?|примечание)
          |((?:example|sample|예제|입출력 ?예|示例|[入出]力例|пример)(?:.{0,23}[^.])?)
          |(?:출처|알고리즘 분류|테스트 케이스 구성|서브태스크).{0,24})[\s*]*[:：]?$";
    START_OF_EXAMPLE, like "Input: n = 1": r"(?i)^(?:(?:input|输入)\**[:：]|example \d)";
    START_OF_OUTPUT, like "Output: 1": r"^(?:Output|输出)\**[:：]";
    START_OF_FOLLOW_UP, like "Follow-up: Can you":
        r"(?i)^(?:follow[ -]?up|进阶|custom judge)[\s*:：]*";
}

/// A statement's parts in readable text. `input` and `explanations` hold lines, and the others hold
/// sentences.
#[derive(Default)]
pub struct Sections {
    /// The story, and then the output section. An empty sentence ends a paragraph.
    pub story: Vec<String>,
    pub constraints: Vec<String>,
    pub input: Vec<String>,
    /// Notes and hints below the examples, and follow-ups.
    pub notes: Vec<String>,
    /// The prose among the examples. Most of it is about one example only.
    pub explanations: Vec<String>,
    /// The powers that were put back, and could as well be the plain numbers that the page had.
    pub doubtful_powers: Vec<Term>,
    /// Some of the text was left out for its length.
    is_cut_short: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Story,
    Constraints,
    Input,
    Output,
    Notes,
    Examples,
    /// Credits, tags, and the narrower bounds of subtasks.
    Other,
}

impl Sections {
    pub fn of(lines: &[PageLine], style: Style, powers: Powers, samples: &[Sample]) -> Self {
        let (texts, is_cut_short) = texts(lines, style, samples);
        let texts = texts.map(|text| {
            // A list is one paragraph, however its items are spaced.
            let text = GAP_BEFORE_ITEM.replace_all(&text, "\n$1");
            let text = notation::upright(&text);
            if style == Style::Stdin { notation::rejoined(&text) } else { text }
        });
        let is_written_out = texts.iter().any(|text| powers::are_written_in(text));
        let powers = if is_written_out { Powers::Written } else { powers };
        let mut doubtful_powers = Vec::new();
        let mut by_line = |part: Part| -> Vec<String> {
            let text = &texts[part as usize];
            // TeX never loses a power, so a part in TeX needs no written power to prove that.
            let is_tex = style == Style::Stdin && text.contains('$');
            let powers = if is_tex { Powers::Written } else { powers };
            let lines = text.lines().map(notation::readable);
            lines.map(|line| powers::restored(&line, powers, &mut doubtful_powers)).collect()
        };
        let mut story = Vec::new();
        for paragraph in
            [by_line(Part::Story), by_line(Part::Output)].concat().split(String::is_empty)
        {
            story.extend(by_sentence(paragraph));
            story.push(String::new());
        }
        let constraints = by_sentence(&by_line(Part::Constraints));
        let input = by_line(Part::Input);
        let notes = by_sentence(&by_line(Part::Notes));
        let explanations = by_line(Part::Examples);
        Self { story, constraints, input, notes, explanations, doubtful_powers, is_cut_short }
    }

    /// What to tell the user if some of the prose could not be searched for promises.
    pub fn unread(&self) -> Option<&'static str> {
        let text = self.all_text();
        let letters = text.chars().filter(|letter| letter.is_alphabetic());
        let is_known = |letter: &char| letter.is_ascii() || is_hangul(*letter);
        let (known, foreign): (Vec<_>, Vec<_>) = letters.partition(is_known);
        if self.is_cut_short {
            Some("The statement is too long to read whole. Look for promises in its last part.")
        } else if foreign.len() * 4 > known.len() {
            Some("Only English and Korean prose is read. Look for promises in the statement.")
        } else {
            None
        }
    }

    /// The story, the input section and the constraints, as one text.
    pub fn all_text(&self) -> String {
        [&self.story[..], &self.input, &self.constraints].concat().join("\n")
    }
}

fn by_sentence(lines: &[String]) -> Vec<String> {
    lines.iter().flat_map(|line| notation::sentences(line)).collect()
}

/// The text of each part, and whether any was too long.
fn texts(lines: &[PageLine], style: Style, samples: &[Sample]) -> ([String; 6], bool) {
    let halves = samples.iter().flat_map(|sample| [&sample.input, &sample.expected]);
    let sample_lines: HashSet<_> = halves.flat_map(|half| half.lines()).map(str::trim).collect();
    let mut texts = [const { String::new() }; 6];
    let (mut current, mut is_past_examples, mut is_cut_short) = (Part::Story, false, false);
    for line in lines {
        let mut text = line.text.as_str();
        if let Some((part, rest)) = heading(line) {
            // A heading ends the story's paragraph, and so ends any list of conditions.
            texts[Part::Story as usize].push('\n');
            current = match (part, style) {
                (Part::Notes, _) if !is_past_examples => Part::Story,
                (Part::Story, Style::Stdin) if is_past_examples => Part::Notes,
                // Here `Input` heads a sample.
                (Part::Input | Part::Output, Style::Function) => Part::Examples,
                (Part::Input | Part::Output, Style::Stdin) if is_past_examples => Part::Examples,
                _ => part,
            };
            is_past_examples |= current == Part::Examples;
            text = rest;
            if text.is_empty() {
                continue;
            }
        }
        let is_note = current == Part::Constraints && line.bare().starts_with("Note");
        let part = if is_note { Part::Story } else { current };
        let Some(all) = texts.get_mut(part as usize) else { continue };
        if part == Part::Examples && is_data(line, &sample_lines) {
            continue;
        }
        if all.len() + text.len() < MAX_SECTION {
            all.push_str(&composed(text));
            all.push('\n');
        } else {
            is_cut_short = true;
        }
    }
    (texts, is_cut_short)
}

/// Whether a line among the examples belongs to a sample or a table, and so is not prose.
fn is_data(line: &PageLine, sample_lines: &HashSet<&str>) -> bool {
    line.fence.is_some()
        || line.text.trim().contains('\t')
        || line.text.len() >= MAX_SECTION
        || sample_lines.contains(line.text.trim())
        || sample_lines.contains(line.bare())
        || line.bare().starts_with(['[', '|'])
}

/// The part that a line starts, and any text of that part on the same line.
fn heading(line: &PageLine) -> Option<(Part, &str)> {
    if !line.could_be_heading() || line.fence.is_some() {
        return None;
    }
    let text = line.bare();
    if let Some(found) = HEADING.captures(text) {
        use Part::{Constraints, Examples, Input, Notes, Other, Output, Story};
        let parts = [Story, Constraints, Input, Output, Notes, Examples];
        return Some((first_group_index(&found).map_or(Other, |index| parts[index]), ""));
    }
    if START_OF_EXAMPLE.is_match(text) {
        return Some((Part::Examples, ""));
    }
    if START_OF_OUTPUT.is_match(text) {
        return Some((Part::Output, ""));
    }
    let label = START_OF_FOLLOW_UP.find(text)?;
    Some((Part::Notes, &text[label.end()..]))
}
