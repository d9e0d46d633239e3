//! Cuts a statement into the parts that speak of its input.

use xtask_constraints::syntax::Term;
use xtask_model::site::Style;
use xtask_model::text::composed;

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
    /// The powers that were put back, and could as well be the plain numbers that the page had.
    pub doubtful_powers: Vec<Term>,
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
        let mut doubtful_powers = Vec::new();
        let mut by_line = |part: Part| readable(&texts[part as usize], style, &mut doubtful_powers);
        let by_sentence =
            |lines: Vec<String>| lines.iter().flat_map(|line| notation::sentences(line)).collect();
        let story = by_sentence([by_line(Part::Story), by_line(Part::Output)].concat());
        let (constraints, input) = (by_sentence(by_line(Part::Constraints)), by_line(Part::Input));
        Self { story, constraints, input, doubtful_powers }
    }

    pub fn all_text(&self) -> String {
        [&self.story[..], &self.input, &self.constraints].concat().join("\n")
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
            text.push_str(&composed(&line.text));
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
            | (?:example|sample|예제|입출력\ ?예|示例|入力例|пример|follow[\ -]?up|进阶|힌트|출처|테스트\ 케이스\ 구성|서브태스크).{0,24} )[\s*]*[:：]?$
        | ^(?:follow[\ -]?up|input:|example\ \d|※\ 공지|custom\ judge)"
    );
    let found = pattern.captures(line.bare())?;
    let mut parts = (1..).zip([Part::Story, Part::Constraints, Part::Input, Part::Output]);
    Some(parts.find(|(group, _)| found.get(*group).is_some()).map_or(Part::Other, |(_, part)| part))
}

fn readable(text: &str, style: Style, doubtful_powers: &mut Vec<Term>) -> Vec<String> {
    let text = notation::upright(text);
    let text = if style == Style::Stdin { notation::rejoined(&text) } else { text };
    // Where one power has survived, none was lost. A `^` in an alphabet is no power.
    let has_powers = regex!(r"[\w)}] ?\^ ?[-\d{(]|<sup>").is_match(&text)
        || text.contains('$') && style == Style::Stdin;
    let lines = text.lines().map(notation::readable);
    if has_powers {
        return lines.collect();
    }
    lines.map(|line| notation::with_powers(&line, doubtful_powers)).collect()
}
