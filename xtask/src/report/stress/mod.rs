//! The terminal report of a stress run.

pub mod json;
mod rows;
pub mod wording;

use std::path::Path;

use xtask_model::failure::Fault;
use xtask_model::text::visible::safe;
use xtask_model::text::wording::{count, shown};
use xtask_model::verdict::Verdict;
use xtask_stress::{Counterexample, FAR_OVER, Findings, Origin, Remark, Shrinking, Summary};
use xtask_workspace::Problem;

use self::rows::{nothing_found, rows};
use self::wording::{describe_doubt, describe_remark, describe_sketch};
use super::CommandLine;
use super::cause::describe;
use super::terminal::{self, BOLD, DIM, ODD, badge, paint};
use super::test::{field, indent, outcome};
use super::units::counted;

/// An input longer than this is described by its sizes too.
const LONG_INPUT: usize = 200;

/// The result of a search. Unless it has a certain finding, rows say what was checked. `evidence`
/// is the text about its counterexample.
pub fn report(
    command_line: &CommandLine,
    problem: &Problem,
    seed: u64,
    findings: &Findings,
    evidence: &str,
) -> String {
    let (name, summary) = (&problem.name, &findings.summary);
    if let Some(failure) = &findings.failure {
        let why = indent(2, &safe(describe(failure)));
        return format!("{name}  {}\n\n{why}", badge(failure.verdict()));
    }
    let Some(found) = &findings.counterexample else {
        return with_rows(command_line, problem, &nothing_found(&summary.checked), seed, summary);
    };
    let which = match &found.origin {
        Origin::Case(case) => format!("on its own case {case}"),
        Origin::Finding(_) => "on an earlier finding".into(),
        _ => format!("on case {}", found.number),
    };
    let (verdict, place) = (found.outcome.verdict(), safe(which + &place_of(found)));
    let effort = paint(DIM, format!("seed {seed}, {:.2} s", summary.time.as_secs_f64()));
    if found.is_certain() {
        return format!("{name}  {}  {place}   {effort}\n{evidence}", badge(verdict));
    }
    let verdict = paint(ODD.bold(), format!("possible {verdict}"));
    format!(
        "{name}  {verdict}  {place}   {effort}\n{evidence}\n{}",
        rows(command_line, problem, summary)
    )
}

/// The rows so far, for a search that Ctrl-C has ended.
pub fn interrupted(
    command_line: &CommandLine,
    problem: &Problem,
    seed: u64,
    summary: &Summary,
) -> String {
    with_rows(command_line, problem, &paint(ODD, "interrupted"), seed, summary)
}

fn with_rows(
    command_line: &CommandLine,
    problem: &Problem,
    headline: &str,
    seed: u64,
    summary: &Summary,
) -> String {
    let mut text = format!("{}  {headline}", problem.name);
    if summary.cases > 0 {
        let (inputs, seconds) = (counted(summary.cases, "input"), summary.time.as_secs_f64());
        text += &paint(DIM, format!("   {inputs}, seed {seed}, {seconds:.1} s"));
    }
    text + "\n" + &rows(command_line, problem, summary)
}

fn caveat(sentence: &str) -> String {
    sentence.lines().map(|line| format!("  {}\n", paint(ODD, line))).collect()
}

/// `, at n = 100,000`, for an input that is long or that went over a limit.
fn place_of(found: &Counterexample) -> String {
    let is_long = found.case.input.len() > LONG_INPUT || found.outcome.verdict().is_over_limit();
    match &found.sketch {
        Some(own) if is_long && !own.sizes.is_empty() => format!(", at {}", describe_sketch(own)),
        _ => String::new(),
    }
}

/// Prints remarks to stderr. They come before the report, whose last lines matter more.
pub fn print_remarks(remarks: &[Remark], summary: &Summary) {
    let mut printed = Vec::new();
    for remark in remarks {
        let message = describe_remark(remark, summary);
        match remark {
            _ if printed.contains(&message) => {}
            Remark::EmptyInputs(_) | Remark::FewDistinctInputs | Remark::ManyAnswers => {
                terminal::warn(&message);
            }
            _ => terminal::note(&message),
        }
        printed.push(message);
    }
}

pub fn print_passed_over(faults: &[Fault]) {
    let remarks: Vec<_> = faults.iter().cloned().map(Remark::PassedOver).collect();
    print_remarks(&remarks, &Summary::default());
}

/// A finding's doubts, and then its evidence. `next_steps` are labelled commands.
pub fn counterexample(
    found: &Counterexample,
    summary: &Summary,
    path: &Path,
    next_steps: &[(&str, String)],
) -> String {
    let mut text: String =
        found.doubts.iter().map(|doubt| caveat(&describe_doubt(doubt))).collect();
    text += &format!("\n  {}", paint(BOLD, shown(path)));
    if let Some(shrinking) = shrinking(found) {
        text += &format!("  {}", paint(DIM, shrinking));
    }
    text += "\n";
    text += &outcome(&found.outcome);
    match &found.origin {
        Origin::Generator(file) | Origin::Borrowed(file) => text += &field("from", [safe(file)]),
        Origin::Finding(file) => text += &field("from", [safe(shown(file))]),
        Origin::Constraints | Origin::NoInput | Origin::Case(_) => {}
    }
    let has_fresh_answer = !matches!(found.origin, Origin::Case(_) | Origin::Finding(_));
    if let Some(reference) = &summary.reference
        && has_fresh_answer
        && found.outcome.verdict() == Verdict::Wa
        && found.case.expected.is_some()
    {
        text += &field("against", [safe(reference)]);
    }
    if found.is_far_over {
        let note = format!(
            "that limit is our default, but the input as it was found took over {FAR_OVER} times the default too"
        );
        text += &field("note", [note]);
    }
    text.extend(next_steps.iter().map(|(label, command)| field(label, [safe(command)])));
    text
}

fn shrinking(found: &Counterexample) -> Option<String> {
    let (before, after) = (found.found_bytes, found.case.input.len());
    Some(match found.shrinking {
        Shrinking::NotTried => return None,
        Shrinking::OtherSeeds => "the shortest failure among further seeds".into(),
        _ if after >= before => "found no shorter one".into(),
        Shrinking::Finished => format!("shrunk from {before} to {}", count(after, "byte")),
        Shrinking::OutOfTime => {
            format!("shrinking ran out of time, having gone from {before} to {after} bytes")
        }
    })
}
