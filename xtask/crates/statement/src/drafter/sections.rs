//! Cuts a statement into the parts that speak of its input.

use xtask_model::site::Style;
use xtask_model::text::hangul;

use super::notation;
use crate::page::lines::Line;
use crate::regex;

/// More text than this in one section is no statement's, and the patterns would be slow on it.
pub const MAX_SECTION: usize = 20_000;

/// A statement's parts in readable text: the input section by line, the others by sentence.
#[derive(Default)]
pub struct Sections {
    /// With what is said of the output.
    pub story: Vec<String>,
    pub constraints: Vec<String>,
    pub input: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Story,
    Constraints,
    Input,
    Output,
    /// The examples, and whatever else says nothing of the input.
    Other,
}

impl Sections {
    pub fn of(lines: &[Line], style: Style) -> Self {
        let texts = texts(lines, style);
        let by_line = |part| readable(&texts[part as usize], part, style);
        let by_sentence = |part| -> Vec<_> {
            by_line(part).iter().flat_map(|line| notation::sentences(line)).collect()
        };
        Self {
            story: [by_sentence(Part::Story), by_sentence(Part::Output)].concat(),
            constraints: by_sentence(Part::Constraints),
            input: by_line(Part::Input),
        }
    }
}

/// The text of each part.
fn texts(lines: &[Line], style: Style) -> [String; 4] {
    let mut texts = [const { String::new() }; 4];
    let (mut current, mut is_past_examples) = (Part::Story, false);
    for line in lines {
        if let Some(part) = heading(line) {
            // After the examples, `Input` heads a sample, and a note only explains one.
            let is_taken = match (part, style) {
                (Part::Constraints, _) | (Part::Story, Style::Function) => true,
                (_, Style::Stdin) => !is_past_examples,
                (_, Style::Function) => false,
            };
            current = if is_taken { part } else { Part::Other };
            is_past_examples |= current == Part::Other;
            continue;
        }
        let is_note = current == Part::Constraints && line.bare().starts_with("Note");
        let part = if is_note { Part::Story } else { current };
        if let Some(text) = texts.get_mut(part as usize)
            && text.len() + line.text.len() < MAX_SECTION
        {
            text.push_str(&hangul::composed(&line.text));
            text.push('\n');
        }
    }
    texts
}

fn heading(line: &Line) -> Option<Part> {
    if !line.could_be_heading() || line.fence.is_some() {
        return None;
    }
    let pattern = regex!(
        r"(?ix)^(?: (문제(?:\ ?설명)?|problem(?:\ statement)?|notes?) | (constraints?|제한(?:\ ?사항|\ ?조건)?|制約|提示)
            | (입력|input(?:\ format)?|входные\ данные) | (출력|output(?:\ format)?|выходные\ данные)
            | (?:example|sample|예제|입출력\ ?예|示例|入力例|пример|follow[\ -]?up|进阶|힌트|출처).{0,24} )[\s*]*[:：]?$
        | ^(?:follow[\ -]?up|input:|example\ \d)"
    );
    let found = pattern.captures(line.bare())?;
    let mut parts = (1..).zip([Part::Story, Part::Constraints, Part::Input, Part::Output]);
    Some(parts.find(|(group, _)| found.get(*group).is_some()).map_or(Part::Other, |(_, part)| part))
}

fn readable(text: &str, part: Part, style: Style) -> Vec<String> {
    let text = if style == Style::Stdin { notation::rejoined(text) } else { text.into() };
    // Where one power has survived, none was lost.
    let has_powers =
        text.contains('^') || text.contains('$') && style == Style::Stdin || text.contains("<sup>");
    let lines = text.lines().map(notation::readable);
    if has_powers || part == Part::Story {
        return lines.collect();
    }
    lines.map(|line| notation::with_powers(&line)).collect()
}
