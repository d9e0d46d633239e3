//! The samples of Baekjoon, AtCoder and Codeforces: blocks of text under headings.

use anyhow::{Context, Result, anyhow, ensure};

use super::explanation::{self, Prose};
use crate::Sample;
use crate::page_lines::{PageLine, inside_quote, trim_blank};
use crate::pattern::patterns;

patterns! {
    /// A heading that matches no named group ends the samples.
    HEADING, like "Sample Input 1 Copy":
        r"(?i)^(?:(?:(?<korean_input>예제\s*입력)|(?<korean_output>예제\s*출력)
              |(?<sample_input>sample\s*input|入力例)
              |(?<sample_output>sample\s*output|output for (?:the )?sample input|出力例)
              |(?<input>input|[Вв]ходные данные)|(?<output>output|[Вв]ыходные данные))\s*#?
            (?<number>\d*)[\s:*]*(?:복사|copy|Скопировать)?
          |(?<examples>examples?|Примеры?):?|힌트|출처|노트|알고리즘\s*분류|예제\s*설명.*|notes?
          |explanation|source:?|Примечание)$";
}

#[derive(Clone, Copy, PartialEq)]
enum Heading {
    Input,
    Output,
    /// Codeforces' `Examples`, after which a bare `Input` is a sample and not the format.
    Examples,
    /// What follows the samples.
    End,
}

struct Section<'a> {
    heading: Heading,
    prose: Prose,
    /// Empty if the heading has none.
    number: String,
    line: usize,
    body: &'a [PageLine],
}

fn heading<'a>(line: &PageLine, in_examples: bool) -> Option<Section<'a>> {
    if line.fence.is_some() || !line.could_be_heading() {
        return None;
    }
    let text = line.bare();
    // An old AtCoder page heads an output "the output for 入力例 1", which becomes "出力例 1".
    let text = &*match text.split_once("に対する出力例") {
        Some((input, rest)) => {
            format!("{}{rest}", input.trim_end().replacen("入力例", "出力例", 1))
        }
        None => text.into(),
    };
    let found = HEADING.captures(text)?;
    let group = HEADING.capture_names().flatten().find(|name| found.name(name).is_some());
    // A lowercase `examples` or `note` is more likely a word of a sample than a heading.
    if matches!(group, None | Some("examples")) && text.starts_with(char::is_lowercase) {
        return None;
    }
    let (heading, prose) = match group {
        Some("korean_input") => (Heading::Input, Prose::Korean),
        Some("korean_output") => (Heading::Output, Prose::Korean),
        Some("sample_input") => (Heading::Input, Prose::Sentences),
        Some("sample_output") => (Heading::Output, Prose::Sentences),
        Some("input") if in_examples => (Heading::Input, Prose::UnderHeading),
        Some("output") if in_examples => (Heading::Output, Prose::UnderHeading),
        Some("examples") => (Heading::Examples, Prose::UnderHeading),
        Some(_) => return None,
        None => (Heading::End, Prose::UnderHeading),
    };
    let number = found.name("number").map_or("", |number| number.as_str()).to_owned();
    Some(Section { heading, prose, number, line: line.number, body: &[] })
}

fn sections(lines: &[PageLine]) -> Vec<Section<'_>> {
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

pub fn examples(lines: &[PageLine], warnings: &mut Vec<String>) -> Vec<Result<Sample>> {
    let mut examples = Vec::new();
    let mut sections = sections(lines).into_iter().peekable();
    while let Some(section) = sections.next() {
        let is_its_output =
            |next: &Section| next.heading == Heading::Output && next.number == section.number;
        let example = match section.heading {
            Heading::Input => match sections.next_if(is_its_output) {
                Some(output) => sample(&section, &output, warnings),
                None => Err(anyhow!("it has no output")),
            },
            Heading::Output => Err(anyhow!("it has no input")),
            Heading::Examples | Heading::End => continue,
        };
        examples.push(example.with_context(|| format!("line {}", section.line)));
    }
    examples
}

fn sample(input: &Section, output: &Section, warnings: &mut Vec<String>) -> Result<Sample> {
    // Blank lines that the input has too are the page's spacing.
    let blank = leading_blank_lines(output).saturating_sub(leading_blank_lines(input));
    let (mut input, mut expected) = (block(input, warnings), block(output, warnings));
    if let (Some(plain_input), Some(plain_expected)) = (unquote(&input), unquote(&expected)) {
        (input, expected) = (plain_input, plain_expected);
    }
    if blank > 0 && !input.is_empty() && !expected.is_empty() {
        let line = output.line;
        warnings.push(format!("line {line}: this output was taken to start with a blank line"));
        expected.insert_str(0, &"\n".repeat(blank));
    }
    let is_fenced = output.body.iter().any(|line| line.is_fence);
    ensure!(is_fenced || !expected.is_empty(), "its output is empty");
    Ok(Sample { input, expected })
}

/// The sample's own text in a section.
fn block(section: &Section, warnings: &mut Vec<String>) -> String {
    let body = trim_blank(after_labels(section.body));
    let join = |lines: &[PageLine]| {
        lines.iter().fold(String::new(), |text, line| text + &line.text + "\n")
    };
    if let [opening, rest @ ..] = body
        && opening.is_fence
    {
        return join(&rest[..rest.iter().take_while(|line| line.fence == opening.fence).count()]);
    }

    if section.heading == Heading::Input {
        return join(body);
    }
    join(explanation::strip(body, section.prose, warnings))
}

/// The body without the labels of the page's copy buttons.
fn after_labels(mut body: &[PageLine]) -> &[PageLine] {
    while let Some(first) = body.iter().position(|line| !line.is_blank())
        && body[first].fence.is_none()
        && matches!(body[first].bare(), "Copy" | "복사" | "Скопировать")
    {
        body = &body[first + 1..];
    }
    body
}

/// Blank lines before a code fence do not count, because the fence holds the whole sample.
fn leading_blank_lines(section: &Section) -> usize {
    let body = after_labels(section.body);
    let blank = body.iter().take_while(|line| line.is_blank()).count();
    if body[..blank].iter().any(|line| line.is_fence) { 0 } else { blank }
}

/// The text of a block that is all one Markdown quote.
fn unquote(block: &str) -> Option<String> {
    let lines = block.lines().map(|line| Some(inside_quote(line)?.to_owned() + "\n"));
    lines.collect::<Option<String>>().filter(|text| !text.trim().is_empty())
}
