//! What `new` suggests doing next.

use anyhow::Result;
use xtask_import::templates;
use xtask_judge::stand_ins::borrowed_generators;
use xtask_model::text::wording::shown;
use xtask_workspace::{Helper, Problem, cases};

use crate::report::CommandLine;

/// `helpers` are those that were asked for.
pub fn describe(
    command_line: &CommandLine,
    problem: &Problem,
    helpers: &[Helper],
) -> Result<String> {
    let name = problem.name.as_str();
    let step =
        |task: &str, command: &[&str]| format!("{task}, then `{}`", command_line.with(command));
    let is_for_stress = |helper: &Helper| {
        matches!(helper, Helper::Generator | Helper::Reference | Helper::Constraints)
    };
    let is_interactive = problem.config()?.interactive;
    let has_cases = !cases::find(problem)?.is_empty();
    let write = match problem.solution() {
        Some(path) => format!("write {}", shown(&path)),
        None => "write the solution".into(),
    };

    Ok(if helpers.iter().any(is_for_stress) {
        step("fit the helper to the problem", &["stress", name])
    } else if helpers.contains(&Helper::Adapter) {
        step("fit the adapter to the problem", &["test", name])
    } else if is_interactive && problem.helper(Helper::Interactor).is_none() {
        step("start on the judge's side", &["new", name, "--helper", "interactor"])
    } else if is_interactive && !has_cases {
        step("fit the interactor to the problem", &["add", name, "--input", "FILE"])
    } else if !borrowed_generators(problem).is_empty() {
        step(&write, &["stress", name])
    } else if !has_cases {
        step("copy the statement", &["new", name, "--paste"])
    } else if templates::awaits_starter(problem) {
        step("copy the starter code", &["new", name, "--paste"])
    } else if !problem.borrowed_references().is_empty() {
        step(&write, &["stress", name])
    } else {
        step(&write, &["test", name])
    })
}
