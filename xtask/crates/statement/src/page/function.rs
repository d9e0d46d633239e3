//! LeetCode's examples: `Input:` and `Output:`, in English or Chinese.

use anyhow::{Context, Result, anyhow, ensure};
use xtask_model::text::wording::clip;
use xtask_model::value::{Value, as_prefix, parse_values, to_lines};

use crate::Sample;
use crate::page_lines::PageLine;
use crate::pattern::patterns;
use crate::text::first_group_index;

patterns! {
    /// The three groups are the first three `Label`s, in order.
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
fn label(line: &PageLine) -> Option<(Label, &str)> {
    if !line.could_be_heading() {
        return None;
    }
    let found = LABEL.captures(&line.text)?;
    let kinds = [Label::Example, Label::Input, Label::Output];
    Some((
        first_group_index(&found).map_or(Label::Other, |index| kinds[index]),
        &line.text[found.get(0)?.end()..],
    ))
}

#[derive(Default)]
struct Example<'a> {
    line: usize,
    input: Option<Vec<&'a str>>,
    output: Option<Vec<&'a str>>,
}

pub fn examples(lines: &[PageLine]) -> Vec<Result<Sample>> {
    let mut examples: Vec<Example> = Vec::new();
    let mut section = Label::Other;
    for line in lines {
        let found = label(line);
        if let Some((label, _)) = found {
            // A label starts a new example if the last example has that part already.
            let is_complete = |example: &Example| match label {
                Label::Example => true,
                Label::Input => example.input.is_some() || example.output.is_some(),
                Label::Output => example.output.is_some(),
                Label::Other => false,
            };
            if examples.last().map_or(label != Label::Other, is_complete) {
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
    let read = |example: &Example| {
        let input = example.input.as_ref().context("it has no input")?;
        match in_words(example) {
            Some(words) if are_in_words => sample(input, &[&format!("\"{words}\"")]),
            _ => sample(input, example.output.as_ref().context("it has no output")?),
        }
    };
    let at_line =
        |example: &Example| read(example).with_context(|| format!("line {}", example.line));
    examples.iter().map(at_line).collect()
}

/// An output such as `no cycle`. A site prints words where the answer is one of the input's
/// nodes, and the problem's adapter returns the same words.
fn in_words<'a>(example: &Example<'a>) -> Option<&'a str> {
    let mut lines = example.output.iter().flatten().map(|line| without_markup(line));
    let first = lines.find(|line| !line.is_empty())?;
    if SEVERAL_WORDS.is_match(first) { Some(first) } else { None }
}

/// The `nums` and `target` of the first example's `nums = [2,7], target = 9`.
pub fn argument_names(lines: &[PageLine]) -> Vec<String> {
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
            && !["null", "true", "false"].iter().any(|value| line.starts_with(value))
    };
    let mut depth = 0;
    // A blank line ends the value, unless a list is open.
    let mut ends_value = |line: &&str| {
        depth += line.matches('[').count() as isize - line.matches(']').count() as isize;
        line.is_empty() && depth <= 0
    };
    let mut numbered = lines.iter().enumerate();
    let end =
        numbered.position(|(index, line)| ends_value(line) || index > 0 && starts_prose(line));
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
