//! LeetCode's wrong-answer panel, as it is copied.

use std::collections::HashMap;

use anyhow::{Context, Result};
use xtask_model::value::{parse_values, to_lines};

use crate::page::{self, lines};
use crate::regex;

pub fn looks_like_one(text: &str) -> bool {
    let opens_input = |line: &str| {
        ["Input", "Last Executed Input", "输入", "最后执行的输入"]
            .iter()
            .any(|heading| line.trim_start().starts_with(heading))
    };
    text.lines().any(opens_input)
}

/// The input, and the expected value if the panel shows one: after a crash it does not.
pub fn read(text: &str) -> Result<(String, Option<String>)> {
    let heading = regex!(
        r"(?ix)^(?: ((?:last\ executed\ )?input|输入|最后执行的输入) | (expected|预期结果) | output|stdout|输出|标准输出
        ) \s*(?:[:：]|$)"
    );
    let button =
        regex!(r"^(?:Use Testcase|Open Testcase|View (?:all|more|less)|Copy|Diff|添加到测试用例)$");
    let lines = lines::split(text);
    let mut sections: HashMap<usize, Vec<&str>> = HashMap::new();
    let mut current = None;
    for line in lines.iter().map(|line| line.text.trim()).filter(|line| !button.is_match(line)) {
        let found = heading.captures(line);
        if let Some(found) = &found {
            current = (1..=2).find(|&group| found.get(group).is_some());
        }
        let rest = &line[found.map_or(0, |found| found[0].len())..];
        current.into_iter().for_each(|group| sections.entry(group).or_default().push(rest));
    }
    let input = sections
        .get(&1)
        .context("there is no `Input` heading; copy the whole wrong-answer panel")?;
    match sections.get(&2) {
        Some(expected) => page::function_sample(input, expected)
            .map(|sample| (sample.input, Some(sample.expected))),
        None => {
            Ok((to_lines(&parse_values(input.join("\n").trim()).context("in its input")?), None))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_expected_value_is_taken_and_the_output_is_not() {
        let panel = "Wrong Answer\n3 / 63 testcases passed\n\nInput\nUse Testcase\nnums =\n[3,2,4]\n\
                     target =\n6\n\nStdout\nInput 1\nOutput\n[0,0]\nExpected\n[1,2]\n";
        assert_eq!(read(panel).unwrap(), ("[3,2,4]\n6\n".into(), Some("[1,2]\n".into())));
    }

    #[test]
    fn a_crash_has_only_an_input() {
        assert_eq!(read("Last Executed Input\ns =\n\"a\"\n").unwrap(), ("\"a\"\n".into(), None));
    }
}
