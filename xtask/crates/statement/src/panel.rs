//! LeetCode's wrong-answer panel, as it is copied.

use anyhow::{Context, Result, ensure};
use xtask_model::site::Style;
use xtask_model::value::{parse_values, to_lines};

use crate::pattern::patterns;
use crate::{page, page_lines, without_copyright};

patterns! {
    BUTTON, like "Use Testcase":
        r"^(?:Use Testcase|Open Testcase|View (?:all|more|less)|Copy|Diff|添加到测试用例)$";
    /// Group 1 heads the input, and group 2 the expected output.
    HEADING, like "Expected:":
        r"(?i)^(?:((?:last executed )?input|输入|最后执行的输入)|(expected|预期结果)|output
          |stdout|输出|标准输出)\s*(?:[:：]|$)";
}

/// The input in a panel or in a bare text, and the expected output if a panel has one.
///
/// In stdin style, a pasted panel is refused. A file is not, because an input may hold the word
/// `Input`.
pub fn read_case(text: String, style: Style, is_pasted: bool) -> Result<(String, Option<String>)> {
    let text = without_copyright(text);
    match (style, looks_like_a_panel(&text)) {
        (Style::Function, true) => return read(&text),
        (Style::Function, false) => drop(parse_values(&text)?),
        (Style::Stdin, is_panel) => ensure!(
            !(is_pasted && is_panel),
            "it holds a LeetCode panel; for this problem copy the input alone"
        ),
    }
    Ok((text, None))
}

fn looks_like_a_panel(text: &str) -> bool {
    let opens_input = |line: &str| {
        ["Input", "Last Executed Input", "输入", "最后执行的输入"]
            .iter()
            .any(|heading| line.trim_start().starts_with(heading))
    };
    text.lines().any(opens_input)
}

/// The input, and the expected value if the panel shows one: after a crash it does not.
fn read(text: &str) -> Result<(String, Option<String>)> {
    let lines = page_lines::split(text);
    let (mut input, mut expected) = (Vec::new(), Vec::new());
    let mut section = None;
    for line in lines.iter().map(|line| line.text.trim()).filter(|line| !BUTTON.is_match(line)) {
        let mut rest = line;
        if let Some(found) = HEADING.captures(line) {
            rest = &line[found[0].len()..];
            section = match (found.get(1), found.get(2)) {
                (Some(_), _) => Some(&mut input),
                (_, Some(_)) => Some(&mut expected),
                _ => None,
            };
        }
        if let Some(section) = &mut section {
            section.push(rest);
        }
    }
    ensure!(!input.is_empty(), "there is no `Input` heading; copy the whole wrong-answer panel");
    if expected.is_empty() {
        let values = parse_values(input.join("\n").trim()).context("in its input")?;
        return Ok((to_lines(&values), None));
    }
    let sample = page::function_sample(&input, &expected)?;
    Ok((sample.input, Some(sample.expected)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_expected_value_is_taken_and_the_output_is_not() {
        let panel = "Wrong Answer\n3 / 63 testcases passed\n\nInput\nUse Testcase\nnums =\n\
                     [3,2,4]\n\
                     target =\n6\n\nStdout\nInput 1\nOutput\n[0,0]\nExpected\n[1,2]\n";
        assert_eq!(read(panel).unwrap(), ("[3,2,4]\n6\n".into(), Some("[1,2]\n".into())));
    }

    #[test]
    fn a_crash_has_only_an_input() {
        assert_eq!(read("Last Executed Input\ns =\n\"a\"\n").unwrap(), ("\"a\"\n".into(), None));
    }
}
