//! Drafts `constraints.txt` from a statement.
//!
//! A wrong line is worse than a missing one. So a sentence gives lines only when it is
//! understood and the examples satisfy them, and any other that restricts the input becomes a
//! `?` line.

mod format;
mod formula;
mod function;
mod graph;
mod layout;
mod naming;
mod notation;
mod phrases;
mod predicates;
mod prose;
mod samples;
mod sentence;
mod sheet;
mod stdin;
mod story;
mod vocabulary;

use regex_lite::Captures;
use xtask_constraints::unmodelled;
use xtask_model::signature::Signature;
use xtask_model::site::Style;
use xtask_model::text::hangul;

pub use self::function::untyped_signature;
use self::sheet::{Sheet, TO_FILL_IN};
use crate::page::lines::Line;
use crate::regex;

/// More text than this in one section is no statement's, and the patterns would be slow on it.
const MAX_SECTION: usize = 20_000;

const NO_LAYOUT: &str = "# The samples fit no layout that was tried. Write it here, as in:\n# input:\n#   N\n#   A[N]\n";

/// A statement's parts in readable text: the input section by line, the others by sentence.
#[derive(Default)]
struct Sections {
    story: Vec<String>,
    constraints: Vec<String>,
    input: Vec<String>,
}

/// How far a draft got.
pub struct Progress {
    pub modelled: usize,
    pub unmodelled: usize,
    pub unbounded: usize,
    pub lacks_layout: bool,
}

impl Progress {
    pub fn of(text: &str) -> Self {
        let is_modelled = |line: &&str| !line.starts_with(['#', '?', ' ']) && *line != "input:";
        Self {
            modelled: text.lines().filter(is_modelled).count(),
            unmodelled: unmodelled(text).len(),
            unbounded: text.matches(TO_FILL_IN).count(),
            lacks_layout: text.starts_with(NO_LAYOUT),
        }
    }
}

/// `names` are the arguments' in function style.
pub fn draft(lines: &[Line], style: Style, names: &[String], inputs: &[String]) -> String {
    let sections = sections(lines, style);
    let inputs: Vec<_> =
        inputs.iter().filter(|input| input.len() < MAX_SECTION).take(10).cloned().collect();
    let (drafted, head) = match style {
        Style::Function => (function::draft(&sections, names, &inputs), ""),
        Style::Stdin => (stdin::draft(&sections, &inputs), NO_LAYOUT),
    };
    drafted.unwrap_or_else(|| {
        let promises = sections.story.iter().filter(|it| regex!(phrases::PROMISE).is_match(it));
        let all = sections
            .constraints
            .iter()
            .chain(&sections.input)
            .chain(promises)
            .filter(|it| !it.is_empty());
        all.fold(head.to_owned(), |text, line| format!("{text}? {line}\n"))
    })
}

/// With no statement: the layout that the cases have, and the bounds left for the user.
pub fn outline(signature: Option<&Signature>, inputs: &[String]) -> String {
    match signature {
        Some(_) => Sheet::new(signature, inputs, String::new(), String::new()).finish(),
        None => stdin::draft(&Sections::default(), inputs).unwrap_or(NO_LAYOUT.into()),
    }
}

fn sections(lines: &[Line], style: Style) -> Sections {
    const STORY: usize = 0;
    const CONSTRAINTS: usize = 1;
    const INPUT: usize = 2;
    const OUTPUT: usize = 3;
    let heading = regex!(
        r"(?ix)^(?: (문제(?:\ ?설명)?|problem(?:\ statement)?|notes?) | (constraints?|제한(?:\ ?사항|\ ?조건)?|制約|提示)
            | (입력|input(?:\ format)?|входные\ данные) | (출력|output(?:\ format)?|выходные\ данные)
            | (?:example|sample|예제|입출력\ ?예|示例|入力例|пример|follow[\ -]?up|进阶|힌트|출처).{0,24} )[\s*]*[:：]?$
        | ^(?:follow[\ -]?up|input:|example\ \d)"
    );
    let (mut texts, mut current, mut has_examples) =
        ([const { String::new() }; 4], Some(STORY), false);
    for line in lines {
        match line
            .could_be_heading()
            .then(|| heading.captures(line.bare()))
            .flatten()
            .filter(|_| line.fence.is_none())
        {
            Some(found) => {
                // After the examples, `Input` heads a sample, and a note only explains one.
                current = (0..4).find(|at| found.get(at + 1).is_some()).filter(|&at| {
                    at == CONSTRAINTS
                        || at == STORY && style == Style::Function
                        || !has_examples && (at == STORY || style == Style::Stdin)
                });
                has_examples |= current.is_none();
            }
            None => {
                let is_note = current == Some(CONSTRAINTS) && line.bare().starts_with("Note");
                let text = current.map(|at| &mut texts[if is_note { STORY } else { at }]);
                if let Some(text) = text.filter(|text| text.len() + line.text.len() < MAX_SECTION) {
                    *text += &(hangul::composed(&line.text) + "\n");
                }
            }
        }
    }
    let readable = |at: usize| -> Vec<String> {
        let text =
            if style == Style::Stdin { notation::rejoined(&texts[at]) } else { texts[at].clone() };
        // Where one power has survived, none was lost.
        let has_powers = text.contains('^')
            || text.contains('$') && style == Style::Stdin
            || text.contains("<sup>");
        let lines = text.lines().map(notation::readable);
        lines
            .map(|line| if has_powers || at == STORY { line } else { notation::with_powers(&line) })
            .collect()
    };
    let by_sentence =
        |at| readable(at).iter().flat_map(|line| notation::sentences(line)).collect::<Vec<_>>();
    Sections {
        story: [by_sentence(STORY), by_sentence(OUTPUT)].concat(),
        constraints: by_sentence(CONSTRAINTS),
        input: readable(INPUT),
    }
}

/// The groups that took part in a match, for a pattern with alternatives.
fn groups<'a>(found: &Captures<'a>) -> impl Iterator<Item = &'a str> {
    found.iter().skip(1).flatten().map(|group| group.as_str())
}
