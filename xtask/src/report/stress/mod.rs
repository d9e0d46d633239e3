//! The terminal report of a stress run.

pub mod json;
pub mod wording;

use std::path::Path;

use xtask_model::limits::Limits;
use xtask_model::text::digest::Distinct;
use xtask_model::text::visible::safe;
use xtask_model::text::wording::{count, shown};
use xtask_stress::{
    Counterexample, FAR_OVER, Findings, Largest, Origin, Remark, Shrinking, Sketch,
};
use xtask_workspace::Problem;

use self::wording::{describe_doubt, describe_gap, describe_remark};
use super::cause::describe;
use super::terminal::{self, BOLD, DIM, GOOD, ODD, badge, paint};
use super::test::{field, indent, outcome};
use super::units;

/// An input longer than this cannot be taken in at a glance.
const LONG_INPUT: usize = 200;
const SHOWN_SIZES: usize = 4;

pub fn headline(problem: &Problem, seed: u64, findings: &Findings) -> String {
    let name = &problem.name;
    let seconds = findings.search_time.as_secs_f64();
    let effort = paint(DIM, format!("seed {seed}, {seconds:.2} s"));
    if let Some(cause) = &findings.cause {
        return format!(
            "{name}  {}\n\n{}",
            badge(cause.verdict()),
            indent(2, &safe(describe(cause)))
        );
    }
    if let Some(found) = &findings.counterexample {
        let verdict = found.outcome.verdict();
        let verdict = if found.is_certain() {
            badge(verdict)
        } else {
            paint(ODD.bold(), format!("possible {verdict}"))
        };
        let which = match &found.origin {
            Origin::Case(case) => format!("on its own case {case}"),
            _ => format!("on case {}", found.number),
        };
        return format!("{name}  {verdict}  {}   {effort}\n", safe(which + &place_of(found)));
    }

    let cases = count(findings.cases as usize, "case");
    let result = if findings.is_cut_short {
        format!("{} after {cases}, with nothing found", paint(ODD, "cut short"))
    } else if findings.is_exhaustive {
        format!("{} in {cases}, which is every legal input", paint(GOOD, "no counterexample"))
    } else {
        let about = if findings.distinct_inputs > Distinct::EXACT as u64 { "about " } else { "" };
        let distinct = findings.distinct_inputs;
        format!("{} in {cases}, {about}{distinct} distinct", paint(GOOD, "no counterexample"))
    };
    format!("{name}  {result}   {effort}\n")
}

/// The last lines of a run that found nothing certain: how near the limits it came, and what it
/// could not look for.
pub fn coverage(findings: &Findings) -> String {
    let is_settled = findings.counterexample.as_ref().is_some_and(Counterexample::is_certain);
    if findings.cause.is_some() || is_settled {
        return String::new();
    }
    let mut text = String::new();
    if let Some(line) =
        findings.largest.as_ref().and_then(|largest| slowest(largest, findings.limits))
    {
        text += &indent(2, &safe(line));
    }
    for gap in &findings.unchecked {
        text += &caveat(&describe_gap(gap, findings));
    }
    if findings.counterexample.is_some() && !text.is_empty() {
        text.insert(0, '\n');
    }
    text
}

fn caveat(sentence: &str) -> String {
    sentence.lines().map(|line| format!("  {}\n", paint(ODD, line))).collect()
}

/// `, at n = 100,000`, for an input that is too long to take in at a glance.
pub fn place_of(found: &Counterexample) -> String {
    let is_long = found.case.input.len() > LONG_INPUT || found.outcome.verdict().is_over_limit();
    match &found.sketch {
        Some(own) if is_long && !own.sizes.is_empty() => format!(", at {}", sketch(own)),
        _ => String::new(),
    }
}

pub fn sketch(Sketch { sizes, shape, .. }: &Sketch) -> String {
    let mut parts = Vec::new();
    for (name, size) in sizes.iter().take(SHOWN_SIZES) {
        parts.push(format!("{name} = {}", units::grouped(*size)));
    }
    if let Some(shape) = shape {
        parts.push(shape.to_string());
    }
    parts.join(", ")
}

fn slowest(largest: &Largest, limits: Limits) -> Option<String> {
    let (usage, input) = largest.worst.as_ref()?;
    let tried = count(largest.passed.len(), "largest input");
    let mut line = format!("slowest of {tried}: {}", units::against(*usage, limits));
    if input.shape.is_some() {
        line += &format!(", at {}", sketch(input));
    }
    Some(line)
}

/// On stderr, and before the report, whose last lines matter more.
pub fn print_remarks(findings: &Findings) {
    let mut printed = Vec::new();
    for remark in &findings.remarks {
        let message = describe_remark(remark, findings);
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

/// Why it is only possible, if so, and then the evidence. `next_steps` are labelled commands.
pub fn counterexample(
    found: &Counterexample,
    findings: &Findings,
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
        Origin::TestcaseAc(file) => text += &field("from", [safe(format!("testcase.ac, {file}"))]),
        Origin::Generator(program) => text += &field("from", [safe(program)]),
        Origin::Constraints | Origin::Case(_) => {}
    }
    if found.is_far_over {
        let note = format!(
            "that limit is our default, but the input as it was found took over {FAR_OVER} times the default too"
        );
        text += &field("note", [note]);
    }
    if found.case.expected.is_none() && !findings.is_interactive {
        text += &field("note", ["answers were not compared"]);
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
