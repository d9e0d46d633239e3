//! The document of `stress --json`. Fields may be added, and none may go or change.

use std::path::Path;

use serde_json::{Value, json};
use xtask_model::text::wording::path_text;
use xtask_model::text::wording::shown;
use xtask_stress::{Counterexample, Findings, Largest, Origin, Shrinking};
use xtask_workspace::Problem;

use super::rows::word;
use super::wording::{describe_doubt, describe_gap};
use crate::report::{cause, units};

pub fn document(problem: &Problem, seed: u64, findings: &Findings, path: Option<&Path>) -> Value {
    let (summary, checked) = (&findings.summary, &findings.summary.checked);
    let unchecked = checked.rows().into_iter().flat_map(|row| &row.gaps).map(describe_gap);
    json!({
        "problem": problem.name.as_str(),
        "language": findings.language,
        "seed": seed,
        "cases": summary.cases,
        "distinct_inputs": summary.distinct_inputs,
        "compared": summary.compared > 0,
        "reference": summary.reference,
        "checked": {
            "answers": word(checked.answers.level),
            "full_size": word(checked.full_size.level),
            "overflows": word(checked.overflows.level),
        },
        "exhaustive": checked.is_exhaustive,
        "unchecked": unchecked.collect::<Value>(),
        "unmodelled": findings.unmodelled,
        "largest": largest(&summary.largest),
        "search_seconds": summary.time.as_secs_f64(),
        "verdict": findings.verdict().to_string(),
        "message": findings.failure.as_ref().map(cause::describe),
        "counterexample": findings.counterexample.as_ref().map(|found| counterexample(found, path)),
    })
}

fn largest(largest: &Largest) -> Option<Value> {
    let (usage, _) = largest.worst.as_ref()?;
    Some(json!({
        "cases": largest.passed.len(),
        "time_ms": units::milliseconds(*usage),
        "memory_kib": usage.memory / 1024,
    }))
}

fn counterexample(found: &Counterexample, path: Option<&Path>) -> Value {
    let shrinking = match found.shrinking {
        Shrinking::Finished => "finished",
        Shrinking::OutOfTime => "out-of-time",
        Shrinking::OtherSeeds | Shrinking::NotTried => "impossible",
    };
    let from = match &found.origin {
        Origin::Constraints => "constraints.txt".into(),
        Origin::Generator(name) | Origin::Borrowed(name) | Origin::Case(name) => name.clone(),
        Origin::NoInput => "the empty input".into(),
        Origin::Finding(path) => shown(path),
    };
    json!({
        "verdict": found.outcome.verdict().to_string(),
        "certain": found.is_certain(),
        "doubts": found.doubts.iter().map(describe_doubt).collect::<Value>(),
        "input": found.case.input,
        "from": from,
        "expected": found.case.expected.as_ref().map(|text| text.trim_end_matches('\n')),
        "actual": String::from_utf8_lossy(&found.answer).trim_end_matches('\n'),
        "message": cause::of_outcome(&found.outcome),
        "file": path.map(path_text),
        "shrinking": shrinking,
    })
}
