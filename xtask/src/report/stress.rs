//! The terminal report of a stress run.

use std::path::Path;

use super::cause::describe;
use super::terminal::{BOLD, DIM, GOOD, badge, paint};
use super::test::{field, indent, outcome};
use crate::stress::{Counterexample, Doubt, Findings, Shrinking};
use crate::text::digest::Distinct;
use crate::text::visible::safe;
use crate::text::wording::{count, shown};
use crate::workspace::Problem;

pub fn headline(problem: &Problem, seed: u64, findings: &Findings) -> String {
    let (name, cases) = (&problem.name, findings.cases);
    let seconds = findings.search_time.as_secs_f64();
    let effort = paint(DIM, format!("seed {seed}, {seconds:.2} s"));
    match (&findings.cause, &findings.counterexample) {
        (Some(cause), _) => {
            format!("{name}  {}\n\n{}", badge(cause.verdict()), indent(2, &safe(describe(cause))))
        }
        (_, Some(found)) => {
            format!("{name}  {}  on case {cases}   {effort}\n", badge(found.outcome.verdict()))
        }
        (None, None) => {
            let verdict = paint(GOOD, "no counterexample");
            let about =
                if findings.distinct_inputs > Distinct::EXACT as u64 { "about " } else { "" };
            let distinct = format!("{about}{} distinct", findings.distinct_inputs);
            format!(
                "{name}  {verdict} in {}, {distinct}   {effort}\n",
                count(cases as usize, "case")
            )
        }
    }
}

pub fn describe_doubt(doubt: &Doubt, findings: &Findings) -> String {
    let cases = findings.cases;
    match doubt {
        Doubt::ReferenceIsTheSolution(reference) => {
            format!("{reference} is still a copy of the solution, so the two cannot disagree")
        }
        Doubt::KeptState(program) => format!(
            "{program} answered differently when kept alive, so the search began again with a fresh process for each case"
        ),
        Doubt::EmptyInputs(empty) => format!(
            "{empty} of {cases} inputs were empty; check that the generator gives its input"
        ),
        Doubt::FewInputs => format!(
            "only {} of {cases} inputs were distinct; check that the generator uses its seed",
            findings.distinct_inputs
        ),
    }
}

/// `next_steps` are labelled commands.
pub fn counterexample(
    found: &Counterexample,
    path: &Path,
    next_steps: &[(&str, String)],
) -> String {
    let (before, after) = (found.found_bytes, found.case.input.len());
    let shrinking = match found.shrinking {
        Shrinking::Finished if after >= before => "found no shorter one".into(),
        Shrinking::Finished => format!("shrunk from {before} to {}", count(after, "byte")),
        Shrinking::OutOfTime => {
            format!(
                "shrinking stopped at its limit of 10 s, having gone from {before} to {after} bytes"
            )
        }
        Shrinking::Impossible => "not shrunk: that takes a generator.rs".into(),
    };
    let steps: String =
        next_steps.iter().map(|(label, command)| field(label, [safe(command)])).collect();
    format!(
        "\n  {}  {}\n{}{steps}",
        paint(BOLD, shown(path)),
        paint(DIM, shrinking),
        outcome(&found.outcome)
    )
}
