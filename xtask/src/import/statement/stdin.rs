//! The samples of Baekjoon, AtCoder and Codeforces: blocks of text under headings.

use anyhow::{Context, Result, anyhow, ensure};

use super::lines::Line;
use crate::import::{Sample, regex};

#[derive(Clone, Copy, PartialEq)]
enum Heading {
    Input,
    Output,
    /// Codeforces' `Examples`, after which a bare `Input` is a sample and not the format.
    Examples,
    /// What follows the samples.
    End,
}

/// How a site sets prose apart from the sample above it.
#[derive(Clone, Copy, PartialEq)]
enum Prose {
    /// AtCoder.
    AfterBlankLine,
    /// Baekjoon, whose outputs may hold blank lines, so that only the language tells.
    Korean,
    /// Codeforces.
    UnderHeading,
}

struct Section<'a> {
    heading: Heading,
    prose: Prose,
    number: Option<String>,
    line: usize,
    body: &'a [Line],
}

fn heading<'a>(line: &Line, in_examples: bool) -> Option<Section<'a>> {
    let pattern = regex!(
        r"(?ix)^(?:
            (?: (예제\s*입력) | (예제\s*출력) | (sample\s*input|入力例) | (sample\s*output|出力例)
                | (input) | (output) ) \s*\#?(\d*)[\s:*]*(?:복사|copy)?
            | (examples?):?
            | 힌트|출처|노트|알고리즘\s*분류|예제\s*설명.*|notes?|explanation|source:?
        )$"
    );
    let text = line.bare();
    let found =
        (line.fence.is_none() && line.could_be_heading()).then(|| pattern.captures(text))??;
    let group = [1, 2, 3, 4, 5, 6, 8].into_iter().find(|&group| found.get(group).is_some());
    // In lower case these are more likely a sample's own words.
    if group.is_none_or(|group| group == 8) && text.starts_with(char::is_lowercase) {
        return None;
    }
    let (heading, prose) = match group {
        Some(1) => (Heading::Input, Prose::Korean),
        Some(2) => (Heading::Output, Prose::Korean),
        Some(3) => (Heading::Input, Prose::AfterBlankLine),
        Some(4) => (Heading::Output, Prose::AfterBlankLine),
        Some(5) if in_examples => (Heading::Input, Prose::UnderHeading),
        Some(6) if in_examples => (Heading::Output, Prose::UnderHeading),
        Some(8) => (Heading::Examples, Prose::UnderHeading),
        Some(_) => return None,
        None => (Heading::End, Prose::UnderHeading),
    };
    let number =
        found.get(7).map(|number| number.as_str().to_owned()).filter(|number| !number.is_empty());
    Some(Section { heading, prose, number, line: line.number, body: &[] })
}

fn sections(lines: &[Line]) -> Vec<Section<'_>> {
    let mut sections: Vec<Section> = Vec::new();
    for line in lines {
        let last = sections.last();
        let in_examples = last
            .is_some_and(|last| last.prose == Prose::UnderHeading && last.heading != Heading::End);
        // An input runs to its output, whatever words it holds.
        let in_input = last.is_some_and(|last| last.heading == Heading::Input);
        let ends_last = |found: &Section| {
            !in_input || matches!(found.heading, Heading::Input | Heading::Output)
        };
        match (heading(line, in_examples).filter(ends_last), sections.last_mut()) {
            (Some(section), _) => sections.push(section),
            (None, Some(last)) => last.body = &lines[last.line..line.number],
            (None, None) => {}
        }
    }
    sections
}

pub fn examples(lines: &[Line], warnings: &mut Vec<String>) -> Vec<Result<Sample>> {
    let mut examples = Vec::new();
    let mut sections = sections(lines).into_iter().peekable();
    while let Some(section) = sections.next() {
        let is_its_output =
            |next: &Section| next.heading == Heading::Output && next.number == section.number;
        let example = match section.heading {
            Heading::Input => {
                sections.next_if(is_its_output).context("it has no output").and_then(|output| {
                    let (input, expected) = (block(&section, warnings), block(&output, warnings));
                    let is_fenced = output.body.iter().any(|line| line.is_fence);
                    ensure!(is_fenced || !expected.is_empty(), "its output is empty");
                    Ok(Sample { input, expected })
                })
            }
            Heading::Output => Err(anyhow!("it has no input")),
            Heading::Examples | Heading::End => continue,
        };
        examples.push(example.with_context(|| format!("line {}", section.line)));
    }
    examples
}

/// The sample's own text in a section.
fn block(section: &Section, warnings: &mut Vec<String>) -> String {
    let mut body = trim_blank(section.body);
    let is_label = |line: &Line| line.fence.is_none() && matches!(line.bare(), "Copy" | "복사");
    while let [first, rest @ ..] = body
        && is_label(first)
    {
        body = trim_blank(rest);
    }
    let join =
        |lines: &[Line]| lines.iter().fold(String::new(), |text, line| text + &line.text + "\n");
    if let [opening, rest @ ..] = body
        && opening.is_fence
    {
        return join(&rest[..rest.iter().take_while(|line| line.fence == opening.fence).count()]);
    }

    if section.heading == Heading::Input {
        return join(body);
    }
    let data = without_prose(body, section.prose);
    if let Some(blank) = data.iter().find(|line| line.is_blank()) {
        warnings.push(format!(
            "line {}: what follows this blank line was taken as more output; check that it is no \
             prose",
            blank.number
        ));
    }
    join(data)
}

/// An output, up to the first later paragraph that reads as an explanation.
fn without_prose(body: &[Line], prose: Prose) -> &[Line] {
    let is_korean = |line: &Line| line.text.contains(|c| ('가'..='힣').contains(&c));
    let is_sentence = |line: &Line| {
        let text = line.text.trim();
        text.contains(char::is_alphabetic) && (text.contains(' ') || !text.is_ascii())
    };
    let mut paragraphs = body.split(Line::is_blank);
    let data_is_korean = paragraphs.next().unwrap_or_default().iter().any(is_korean);
    let is_prose = |line: &Line| match prose {
        Prose::AfterBlankLine => is_sentence(line),
        Prose::Korean => is_korean(line) && !data_is_korean,
        Prose::UnderHeading => line.text.starts_with("Codeforces (c)"),
    };
    match paragraphs.find(|paragraph| paragraph.iter().any(is_prose)) {
        Some(paragraph) => trim_blank(&body[..paragraph[0].number - body[0].number]),
        None => body,
    }
}

fn trim_blank(lines: &[Line]) -> &[Line] {
    let is_content = |line: &Line| line.is_fence || !line.is_blank();
    let start = lines.iter().position(is_content).unwrap_or(lines.len());
    &lines[start..lines.iter().rposition(is_content).map_or(start, |last| last + 1)]
}
