//! The terminal report of a stress run.

use std::path::Path;

use xtask_constraints::Values;
use xtask_judge::Judge;
use xtask_model::limits::Limits;
use xtask_model::text::digest::Distinct;
use xtask_model::text::visible::safe;
use xtask_model::text::wording::{count, shown};
use xtask_stress::{Counterexample, Doubt, Findings, Largest, SHAPES, Shrinking, Sketch};

use super::cause::describe;
use super::terminal::{self, BOLD, DIM, GOOD, ODD, badge, paint};
use super::test::{field, indent, outcome};
use super::units;

pub const SCALED_DOWN: &str =
    "the bounds allow an input of over 256 MiB, so it was scaled down; a `sum` line may be missing";

pub fn headline(judge: &Judge, seed: u64, findings: &Findings) -> String {
    let (name, cases) = (&judge.problem.name, findings.cases);
    let seconds = findings.search_time.as_secs_f64();
    let effort = paint(DIM, format!("seed {seed}, {seconds:.2} s"));
    match (&findings.cause, &findings.counterexample) {
        (Some(cause), _) => {
            format!("{name}  {}\n\n{}", badge(cause.verdict()), indent(2, &safe(describe(cause))))
        }
        (_, Some(found)) => {
            let (verdict, place) = (badge(found.outcome.verdict()), safe(place_of(found)));
            format!("{name}  {verdict}  on case {cases}{place}   {effort}\n")
        }
        (None, None) => {
            let verdict = paint(GOOD, "no counterexample");
            let about =
                if findings.distinct_inputs > Distinct::EXACT as u64 { "about " } else { "" };
            let tried = format!(
                "{}, {about}{} distinct",
                count(cases as usize, "case"),
                findings.distinct_inputs
            );
            let mut text = format!("{name}  {verdict} in {tried}   {effort}\n");
            if !findings.compared {
                let caveat =
                    "answers were not compared: that takes a reference, as in --reference FILE";
                text += &format!("  {}\n", paint(ODD, caveat));
            }
            let worst = findings.largest.as_ref().map(|it| largest(it, findings.limits));
            text + &indent(2, &safe(worst.unwrap_or_default()))
        }
    }
}

/// `, at n = 100,000`, for an input that is too long to take in at a glance.
pub fn place_of(found: &Counterexample) -> String {
    let is_long = found.case.input.len() > 200 || found.outcome.verdict().is_over_limit();
    let own = found.sketch.as_ref().filter(|it| is_long && !it.sizes.is_empty());
    own.map(|own| format!(", at {}", sketch(own))).unwrap_or_default()
}

pub fn sketch(Sketch { sizes, shape }: &Sketch) -> String {
    let sizes =
        sizes.iter().take(4).map(|(name, size)| format!("{name} = {}", units::grouped(*size)));
    let values = shape.map(|shape| match shape.values {
        Values::Random => "random values",
        Values::Lowest => "all values lowest",
        Values::Highest => "all values highest",
        Values::Ascending => "ascending values",
        Values::Descending => "descending values",
        Values::Alternating => "alternating values",
    });
    sizes.chain(values.map(Into::into)).collect::<Vec<_>>().join(", ")
}

pub fn largest(largest: &Largest, limits: Limits) -> String {
    let Some((usage, slowest)) = &largest.worst else {
        return "none of the largest inputs was tried".into();
    };
    let passed = largest.passed;
    let tried = if largest.reached < SHAPES {
        format!("{passed} of the {SHAPES}")
    } else {
        passed.to_string()
    };
    format!(
        "slowest of {tried} largest inputs: {}, at {}",
        units::against(*usage, limits),
        sketch(slowest)
    )
}

/// What limits the worth of the findings, on stderr.
pub fn print_doubts(findings: &Findings) {
    for doubt in &findings.doubts {
        let message = describe_doubt(doubt, findings);
        match doubt {
            Doubt::UnusableConstraints(_)
            | Doubt::Skipped(_)
            | Doubt::Uncompared(_)
            | Doubt::OverflowUnseen(_) => terminal::note(message),
            _ => terminal::warn(message),
        }
    }
    if findings.largest.as_ref().is_some_and(|largest| largest.is_scaled_down) {
        terminal::note(SCALED_DOWN);
    }
}

pub fn print_unmodelled(lines: &[String]) {
    if !lines.is_empty() {
        let list: String = lines.iter().map(|line| format!("\n  ? {line}")).collect();
        terminal::note(format!(
            "the input may break a promise that constraints.txt does not model:{list}"
        ));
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
        Doubt::UnusableConstraints(cause) => format!("the largest inputs were not tried: {}", describe(cause)),
        Doubt::Skipped(skipped) => format!(
            "skipped {skipped} of {cases} inputs, which the validator rejects or constraints.txt could not make"
        ),
        Doubt::Uncompared(inputs) => format!(
            "the reference was passed over for {inputs} of {cases} inputs, being too slow or failing, so those answers were not compared"
        ),
        Doubt::OverflowUnseen(program) => {
            format!("integer overflows in {program} were not looked for; a reference would show them")
        }
        Doubt::ManyAnswers => {
            "the problem allows many answers and has no checker, so this difference may be no mistake; `new --helper checker` starts one".into()
        }
    }
}

/// `next_steps` are labelled commands.
pub fn counterexample(
    found: &Counterexample,
    findings: &Findings,
    path: &Path,
    next_steps: &[(&str, String)],
) -> String {
    let (before, after) = (found.found_bytes, found.case.input.len());
    let shrinking = match found.shrinking {
        Shrinking::Finished if after >= before => "found no shorter one".into(),
        Shrinking::Finished => format!("shrunk from {before} to {}", count(after, "byte")),
        Shrinking::OutOfTime => {
            format!("shrinking ran out of time, having gone from {before} to {after} bytes")
        }
        Shrinking::Impossible => "the shortest failure among further seeds".into(),
    };
    let mut text = format!("\n  {}  {}\n", paint(BOLD, shown(path)), paint(DIM, shrinking));
    text += &outcome(&found.outcome);
    if found.case.expected.is_none() && !findings.is_interactive {
        text += &field("note", ["answers were not compared"]);
    }
    if !findings.unmodelled.is_empty() {
        let heading = "the input may break a promise that is not modelled:".into();
        let lines = findings.unmodelled.iter().map(|line| format!("? {line}"));
        text += &field("unless", [heading].into_iter().chain(lines).map(|line| paint(ODD, line)));
    }
    text.extend(next_steps.iter().map(|(label, command)| field(label, [safe(command)])));
    text
}
