//! The documents that `--json` prints. Fields may be added, and none may go or change.

use std::path::Path;

use jiff::civil::Date;
use serde_json::{Value, json};

use super::{terminal, units};
use crate::judge::{CaseResult, DataCheck, ProblemResult};
use crate::practice::Attempt;
use crate::problem::{Name, Problem};
use crate::stress::{Counterexample, Findings};

pub fn print(document: &Value) {
    terminal::out_exact(format!("{document}\n"));
}

pub fn test(results: &[ProblemResult]) -> Value {
    let case = |case: &CaseResult| {
        let usage = case.outcome.usage.unwrap_or_default();
        json!({
            "name": case.name,
            "verdict": case.outcome.verdict(),
            "time_ms": units::milliseconds(usage),
            "memory_kib": usage.memory / 1024,
            "message": case.outcome.message(),
        })
    };
    let check = |check: &DataCheck| {
        json!({
            "subject": check.subject,
            "passed": check.passed,
            "message": check.message,
        })
    };
    let problems = results.iter().map(|result| {
        json!({
            "problem": result.problem.name.as_str(),
            "verdict": result.verdict(),
            "message": result.message(),
            "cases": result.cases.iter().map(case).collect::<Value>(),
            "checks": result.checks.iter().map(check).collect::<Value>(),
        })
    });
    json!({"problems": problems.collect::<Value>()})
}

pub fn stress(problem: &Problem, seed: u64, findings: &Findings, path: Option<&Path>) -> Value {
    let counterexample = findings.counterexample.as_ref().map(
        |Counterexample { trial, outcome, shrinking, .. }| {
            json!({
                "verdict": outcome.verdict(),
                "input": trial.input,
                "expected": trial.expected.trim_end_matches('\n'),
                "actual": String::from_utf8_lossy(&trial.execution.answer).trim_end_matches('\n'),
                "message": outcome.message(),
                "file": path.map(Path::to_string_lossy),
                "shrinking": shrinking,
            })
        },
    );
    json!({
        "problem": problem.name,
        "seed": seed,
        "cases": findings.cases,
        "search_seconds": findings.search_time.as_secs_f64(),
        "verdict": findings.verdict(),
        "message": findings.failure.as_ref().map(|failure| &failure.message),
        "counterexample": counterexample,
    })
}

pub fn attempts(attempts: &[&Attempt]) -> Value {
    let attempts = attempts.iter().map(|attempt| {
        json!({
            "problem": attempt.problem,
            "number": attempt.number,
            "date": attempt.date,
            "verdict": attempt.verdict(),
            "minutes": attempt.minutes(),
            "note": attempt.note(),
        })
    });
    Value::from_iter([("attempts", attempts.collect::<Value>())])
}

pub fn due(due: &[(Date, &Name)]) -> Value {
    let due = due.iter().map(|(date, problem)| json!({"problem": problem, "date": date}));
    json!({"due": due.collect::<Value>()})
}
