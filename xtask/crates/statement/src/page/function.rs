//! LeetCode's examples: `Input:` and `Output:`, in English or Chinese.

use anyhow::{Context, Result, anyhow, ensure};
use xtask_model::text::wording::clip;
use xtask_model::value::{Value, as_prefix, parse_values, to_lines};

use crate::Sample;
use crate::page_lines::Line;
use crate::pattern::patterns;

patterns! {
    /// Its three groups are the first three `Label`s, in order.
    LABEL, like "**Input:** n = 1":
        r"(?i)^[\s#*_>-]*(?:<[a-z]+>)*
        (?:(example|示例)\s*\d*|(input|输入)|(output|输出)|explanation|constraints|notes?
          |follow[ -]?up|解释|提示|说明|注意|进阶)(?:[\s*_]|</[a-z]+>)*
        (?:[:：](?:\*\*|__|</[a-z]+>)*|$)";
    SEVERAL_WORDS, like "no loop": r"^[A-Za-z]+( [\w']+)+$";
    ASSIGNED_NAME, like "1, nums = [1,_]": r"(\w+)\s*=";
}

#[derive(Clone, Copy, PartialEq)]
enum Label {
    Example,
    Input,
    Output,
    /// Any other heading, which ends a value.
    Other,
}

/// A line's label, and the text after it.
fn label(line: &Line) -> Option<(Label, &str)> {
    if !line.could_be_heading() {
        return None;
    }
    let found = LABEL.captures(&line.text)?;
    let kinds = [Label::Example, Label::Input, Label::Output].into_iter();
    let kind = kinds.zip(1..).find(|(_, group)| found.get(*group).is_some());
    Some((kind.map_or(Label::Other, |(kind, _)| kind), &line.text[found.get(0)?.end()..]))
}

#[derive(Default)]
struct Example<'a> {
    line: usize,
    input: Option<Vec<&'a str>>,
    output: Option<Vec<&'a str>>,
}

pub fn examples(lines: &[Line]) -> Vec<Result<Sample>> {
    let mut examples: Vec<Example> = Vec::new();
    let mut section = Label::Other;
    for line in lines {
        let found = label(line);
        if let Some((label, _)) = found {
            let is_taken = |example: &Example| match label {
                Label::Example => true,
                Label::Input => example.input.is_some() || example.output.is_some(),
                Label::Output => example.output.is_some(),
                Label::Other => false,
            };
            if examples.last().map_or(label != Label::Other, is_taken) {
                examples.push(Example { line: line.number, ..Example::default() });
            }
            section = label;
        }
        let part = match (section, examples.last_mut()) {
            (Label::Input, Some(example)) => &mut example.input,
            (Label::Output, Some(example)) => &mut example.output,
            _ => continue,
        };
        part.get_or_insert_default().push(found.map_or(&line.text, |(_, rest)| rest));
    }
    let are_in_words = examples.iter().all(|example| in_words(example).is_some());
    let read = |example: Example| {
        if are_in_words && let (Some(input), Some(words)) = (&example.input, in_words(&example)) {
            let quoted = format!("\"{words}\"");
            return sample(input, &[&quoted]).with_context(|| format!("line {}", example.line));
        }
        let [input, output] = [(example.input, "input"), (example.output, "output")]
            .map(|(part, name)| part.with_context(|| format!("it has no {name}")));
        input
            .and_then(|input| sample(&input, &output?))
            .with_context(|| format!("line {}", example.line))
    };
    examples.into_iter().map(read).collect()
}

/// An output such as `no cycle`. A site prints words where the answer is one of the input's
/// nodes, and the problem's adapter returns the same words.
fn in_words<'a>(example: &Example<'a>) -> Option<&'a str> {
    let mut lines = example.output.iter().flatten().map(|line| without_markup(line));
    let first = lines.find(|line| !line.is_empty())?;
    if SEVERAL_WORDS.is_match(first) { Some(first) } else { None }
}

/// The `nums` and `target` of the first example's `nums = [2,7], target = 9`.
pub fn argument_names(lines: &[Line]) -> Vec<String> {
    let mut rest =
        lines.iter().skip_while(|line| label(line).is_none_or(|(kind, _)| kind != Label::Input));
    let first = rest.next().and_then(label).map(|(_, text)| text);
    let more = rest.take_while(|line| label(line).is_none()).map(|line| line.text.as_str());
    let text: String = first.into_iter().chain(more).collect::<Vec<_>>().join(" ");
    let outside_strings = text.replace("\\\"", "").split('"').step_by(2).collect::<String>();
    let before_signs: Vec<_> = outside_strings.split('=').collect();
    let last_word = |text: &&str| {
        text.trim_end().rsplit(|c: char| !c.is_alphanumeric() && c != '_').next().map(Into::into)
    };
    before_signs[..before_signs.len() - 1].iter().filter_map(last_word).collect()
}

/// A case in plain notation, from the lines under its two labels.
pub fn sample(input: &[&str], output: &[&str]) -> Result<Sample> {
    let arguments = input.iter().map(|line| without_markup(line)).collect::<Vec<_>>().join("\n");
    let values = parse_values(arguments.trim()).context("in its input")?;
    ensure!(!values.is_empty(), "its input is empty");
    Ok(Sample { input: to_lines(&values), expected: answer(output)? })
}

fn without_markup(line: &str) -> &str {
    let line =
        line.trim().trim_end_matches("<br>").trim_end_matches("</pre>").trim_end_matches("**");
    line.trim().trim_matches('`')
}

/// The value that the lines start with. Unlabelled prose may follow it, on lines of its own.
fn answer(lines: &[&str]) -> Result<String> {
    let lines: Vec<_> =
        lines.iter().map(|line| without_markup(line)).skip_while(|line| line.is_empty()).collect();
    let starts_prose = |line: &&str| {
        line.starts_with(|c: char| c.is_alphabetic() || "#(/*".contains(c))
            && !line.starts_with("null")
            && !line.starts_with("true")
            && !line.starts_with("false")
    };
    let mut depth = 0;
    // A blank line ends the value, unless a list is open.
    let mut ends_value = |line: &&str| {
        depth += line.matches('[').count() as isize - line.matches(']').count() as isize;
        line.is_empty() && depth <= 0
    };
    let end = lines
        .iter()
        .enumerate()
        .position(|(index, line)| ends_value(line) || index > 0 && starts_prose(line));
    let text = lines[..end.unwrap_or(lines.len())].join("\n");

    let not_a_value = || anyhow!("its output is not one value: {}", clip(&text, 80));
    let values = parse_values(&text).map_err(|_| not_a_value())?;
    match &values[..] {
        [value] if !has_blank(value) => Ok(to_lines(&values)),
        [length, array] if as_prefix(&values).is_some() => {
            let name = ASSIGNED_NAME.captures(&text).ok_or_else(not_a_value)?;
            Ok(format!("{length}, {} = {array}\n", &name[1]))
        }
        _ => Err(not_a_value()),
    }
}

fn has_blank(value: &Value) -> bool {
    *value == Value::Blank || value.as_list().is_some_and(|items| items.iter().any(has_blank))
}
