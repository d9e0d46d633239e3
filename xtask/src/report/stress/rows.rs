//! The three rows that end a search: answers, full size and overflows.

use std::path::Path;

use xtask_model::text::visible::safe;
use xtask_model::text::wording::shown;
use xtask_process::os;
use xtask_stress::{Checked, Gap, Level, Row, Summary};
use xtask_workspace::archive::ArchiveFacts;
use xtask_workspace::languages::SETTINGS_FILE;
use xtask_workspace::{Helper, Problem};

use super::wording::{describe_gap, describe_sketch};
use crate::report::CommandLine;
use crate::report::cause::describe_crash;
use crate::report::terminal::{self, DIM, GOOD, ODD, paint};
use crate::report::units::{self, counted};

/// Lines wrap at the edge of the terminal, but get at least this many columns.
const LEAST_WIDTH: usize = 30;

pub fn word(level: Level) -> &'static str {
    match level {
        Level::Yes => "yes",
        Level::Partly => "partly",
        Level::No => "no",
    }
}

/// The headline of a search that found nothing, which names the worst row.
pub fn nothing_found(checked: &Checked) -> String {
    let Checked { answers, full_size, overflows, .. } = checked;
    let shortfall = match (answers.level, full_size.level, overflows.level) {
        (Level::No, Level::No, _) => "neither answers nor full size were checked",
        (Level::No, ..) => "answers were not compared",
        (_, Level::No, _) => "full size was not tried",
        (Level::Partly, ..) => "answers were only partly compared",
        (_, Level::Partly, _) => "full size was only partly tried",
        (.., Level::No) => "overflows were not looked for",
        (.., Level::Partly) => "overflows were only partly looked for",
        _ if checked.is_exhaustive => {
            return paint(GOOD, "no counterexample among all legal inputs");
        }
        _ => return paint(GOOD, "no counterexample"),
    };
    paint(ODD, format!("nothing found, but {shortfall}"))
}

pub fn rows(command_line: &CommandLine, problem: &Problem, summary: &Summary) -> String {
    let Checked { answers, full_size, overflows, harmless_overflow, .. } = &summary.checked;
    let harmless = harmless_overflow
        .as_ref()
        .map(|crash| format!("the answer was right in spite of one: {}", describe_crash(crash)));
    let rows = [
        ("answers", answers, agreement(summary)),
        ("full size", full_size, slowest(summary)),
        ("overflows", overflows, harmless),
    ];
    let width = rows.iter().map(|(_, row, _)| word(row.level).len()).max().unwrap_or(0).max(3);
    let mut text = String::new();
    let mut steps_given = Vec::new();
    for (name, row, achieved) in rows {
        let style = if row.level == Level::Yes { GOOD } else { ODD };
        let mut label =
            format!("  {}  {name:9}", paint(style, format!("{:width$}", word(row.level))));
        let mut lines: Vec<_> =
            achieved.into_iter().chain(row.gaps.iter().map(describe_gap)).map(safe).collect();
        lines = wrapped(&lines, width + 15);
        if let Some(step) =
            step(command_line, problem, row).filter(|step| !steps_given.contains(step))
        {
            let advice = wrapped(std::slice::from_ref(&step), width + 15);
            lines.extend(advice.iter().map(|line| paint(DIM, line)));
            steps_given.push(step);
        }
        if lines.is_empty() {
            text += &format!("{}\n", label.trim_end());
        }
        for line in lines {
            text += &format!("{label}  {line}\n");
            label = " ".repeat(width + 13);
        }
    }
    text
}

/// Breaks sentences at spaces, so that they stay in their column on a terminal.
fn wrapped(sentences: &[String], margin: usize) -> Vec<String> {
    let room =
        terminal::width().map_or(usize::MAX, |all| all.saturating_sub(margin).max(LEAST_WIDTH));
    let mut lines = Vec::new();
    for mut line in sentences.iter().flat_map(|sentence| sentence.lines()) {
        while let Some((end, _)) = line.char_indices().nth(room)
            && let Some(space) = line[..end].rfind(' ').filter(|&space| space > 2)
        {
            lines.push(line[..space].to_owned());
            line = &line[space + 1..];
        }
        lines.push(line.to_owned());
    }
    lines
}

fn agreement(summary: &Summary) -> Option<String> {
    if summary.checked.answers.level == Level::No {
        return None;
    }
    let inputs = counted(summary.compared, "input");
    Some(match &summary.reference {
        Some(reference) => format!("compared with {reference} on {inputs}"),
        None => format!("judged by the interactor on {inputs}"),
    })
}

fn slowest(summary: &Summary) -> Option<String> {
    let Some((usage, input)) = &summary.largest.worst else {
        return if summary.checked.is_exhaustive {
            Some("every legal input ran".into())
        } else {
            None
        };
    };
    let tried = summary.largest.passed.len();
    let mut line = format!("slowest of {tried}: {}", units::against(*usage, summary.limits));
    if input.shape.is_some() {
        line += &format!(", at {}", describe_sketch(input));
    }
    Some(line)
}

/// What the user can do about a row's first gap.
fn step(command_line: &CommandLine, problem: &Problem, row: &Row) -> Option<String> {
    if row.level == Level::Yes {
        return None;
    }
    let constraints = shown(&problem.helper_path(Helper::Constraints));
    Some(match row.gaps.first()? {
        Gap::NoInputs | Gap::NoLargest(None) => {
            let new = command_line.with(&["new", problem.name.as_str(), "--paste"]);
            format!("copy the statement and run `{new}`, which drafts its constraints")
        }
        Gap::NoReference => way_to_a_reference(problem),
        Gap::ReferenceIsTheSolution(_) => "rewrite it in the simplest way that you trust".into(),
        Gap::FewCompared(_)
        | Gap::SomeLargest { .. }
        | Gap::SomeFindings { .. }
        | Gap::FewChecked(_) => {
            let longer = command_line.with(&["stress", &problem.address(), "--seconds", "60"]);
            format!("give it longer: `{longer}`")
        }
        Gap::Guesses(_) => format!("check those lines of {constraints}, and remove their ~"),
        Gap::MethodsLeftOut(_) => format!("bound their arguments in {constraints}"),
        Gap::LargestUnchecked => "fix the row above".into(),
        _ => return None,
    })
}

fn way_to_a_reference(problem: &Problem) -> String {
    let kept = shown(&problem.helper_path(Helper::Reference).with_extension("EXT"));
    let by_hand = format!("pass any right solution as --reference FILE, or keep it as {kept}");
    if let Some(program) = missing_program(problem) {
        return format!("install {program} to use the clone's solution, or {by_hand}");
    }
    match problem.archive() {
        Some(ArchiveFacts { name, setting, .. })
            if problem.root.clone_for(problem.site()).is_none() =>
        {
            format!("set {setting} in {SETTINGS_FILE} to a clone of {name}, or {by_hand}")
        }
        _ => by_hand,
    }
}

/// A program that is not installed, and that one of the borrowed references needs.
fn missing_program(problem: &Problem) -> Option<&'static str> {
    let references = problem.borrowed_references();
    let is_needed =
        |language| references.iter().any(|path| problem.root.languages.of(path) == Some(language));
    // Python comes first, as the easiest to install.
    let programs = [("python", "python3"), ("cpp", "g++"), ("java", "javac")].into_iter();
    let mut needed =
        programs.filter(|&(language, _)| is_needed(language)).map(|(_, program)| program);
    needed.find(|program| os::find_program(program, Path::new(".")).is_none())
}
