//! The documents that `--json` prints. Fields may be added, and none may go or change.

use serde_json::{Value, json};

use super::{terminal, units};
use crate::judge::{CaseResult, DataCheck, ProblemResult};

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
    let check = |check: &DataCheck| json!({"subject": check.subject, "passed": check.passed, "message": check.message});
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
