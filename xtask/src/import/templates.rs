//! The files that `new` starts from.

use anyhow::Result;

use crate::language::Source;
use crate::language::rust::generator;
use crate::language::rust::starter::SOLUTION_LINE;
use crate::model::site::Style;
use crate::text::markdown;
use crate::workspace::config::Config;
use crate::workspace::{Helper, Problem};

const STDIN_SOLUTION: &str = include_str!("../../templates/solution.rs");
const NO_STARTER: &str =
    "// Paste LeetCode's starter code here, or give it to `new --paste`.\nimpl Solution {}\n";
const WRITE_UP: &str = include_str!("../../templates/write-up.md");

pub fn solution(problem: &Problem) -> String {
    match problem.site().style {
        Style::Stdin => STDIN_SOLUTION.into(),
        Style::Function => format!("{SOLUTION_LINE}\n{NO_STARTER}"),
    }
}

pub fn write_up(problem: &Problem, config: &Config) -> String {
    let link = problem
        .url(config)
        .map_or("<!-- The problem's URL. -->".into(), |url| markdown::link(&url));
    format!("# {}\n\n## Link\n\n{link}\n\n{WRITE_UP}", markdown::text(&problem.heading(config)))
}

/// A helper that works as it is, for the user to make the problem's own.
pub fn helper(problem: &Problem, helper: Helper) -> Result<String> {
    Ok(match helper {
        Helper::Reference => {
            let solution = Source::solution(&problem.solution())?.text;
            format!("{}\n{solution}", include_str!("../../templates/reference-header.txt"))
        }
        Helper::Generator => generator::template(problem)?,
        Helper::Validator => include_str!("../../templates/validator.rs").into(),
        Helper::Checker => include_str!("../../templates/checker.rs").into(),
        Helper::Explain => include_str!("../../templates/explain.rs").into(),
    })
}

/// Why a stress run would prove nothing while the generator is still as `new` wrote it.
pub fn unfinished_generator(problem: &Problem) -> Option<&'static str> {
    let text = Source::helper(&problem.helper_path(Helper::Generator)).ok()?.text;
    generator::only_repeats(&text)
        .then_some("generator.rs only repeats known inputs; fit its `random`, and empty `KNOWN`")
}

pub fn awaits_starter(problem: &Problem) -> bool {
    let is_blank = |source: Source| source.text == solution(problem);
    problem.site().style == Style::Function
        && Source::solution(&problem.solution()).is_ok_and(is_blank)
}
