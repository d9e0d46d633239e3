//! The documents that `--json` prints. Fields may be added, and none may go or change.

use jiff::civil::Date;
use serde_json::{Value, json};
use xtask_judge::{CaseResult, DataCheck, ProblemResult};
use xtask_practice::{Attempt, ProblemHistory};

use super::{cause, terminal, units};

pub fn print(document: &Value) {
    terminal::out_exact(format!("{document}\n"));
}

pub fn print_error(message: &str) {
    print(&json!({"error": message}));
}

pub fn test(results: &[ProblemResult]) -> Value {
    let case = |case: &CaseResult| {
        let usage = case.outcome.usage.unwrap_or_default();
        json!({
            "name": case.name,
            "verdict": case.outcome.verdict().to_string(),
            "checked": !case.is_unchecked,
            "time_ms": units::milliseconds(usage),
            "memory_kib": usage.memory / 1024,
            "message": cause::of_outcome(&case.outcome),
        })
    };
    let check = |check: &DataCheck| {
        json!({
            "subject": check.subject,
            "passed": check.passed(),
            "message": cause::describe_finding(&check.finding),
        })
    };
    let problems = results.iter().map(|result| {
        let strays = result.strays.iter().map(cause::describe_stray);
        let remarks = result.remarks.iter().map(cause::describe_remark);
        json!({
            "problem": result.problem.name.as_str(),
            "language": result.language,
            "verdict": result.verdict().to_string(),
            "message": cause::of_problem(result),
            "cases": result.cases.iter().map(case).collect::<Value>(),
            "notes": strays.chain(remarks).collect::<Value>(),
            "checks": result.checks.iter().map(check).collect::<Value>(),
        })
    });
    json!({"problems": problems.collect::<Value>()})
}

pub fn attempts(attempts: &[&Attempt]) -> Value {
    let attempts = attempts.iter().map(|attempt| {
        json!({
            "problem": attempt.problem,
            "number": attempt.number,
            "date": attempt.date,
            "language": attempt.work.language,
            "set_aside": attempt.work.set_aside,
            "verdict": attempt.verdict().map(|verdict| verdict.to_string()),
            "minutes": attempt.minutes(),
            "note": attempt.note(),
        })
    });
    Value::from_iter([("attempts", attempts.collect::<Value>())])
}

pub fn due(due: &[(Date, &ProblemHistory)]) -> Value {
    let due = due.iter().map(|(date, problem)| {
        json!({
            "problem": problem.name,
            "date": date,
            "title": problem.about.title,
            "difficulty": problem.about.difficulty,
            "tags": problem.about.tags,
            "verdict": problem.last_verdict().map(|verdict| verdict.to_string()),
            "note": problem.last_note(),
        })
    });
    json!({"due": due.collect::<Value>()})
}
