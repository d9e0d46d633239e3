use std::collections::HashSet;

use crate::Value;

/// After this many draws for each member, the chance that a fair getRandom has missed a member is
/// below 10^-15.
const DRAWS_PER_MEMBER: usize = 50;

/// getRandom may return any member, but over a long run of calls it must return them all.
pub fn check(
    methods: Vec<String>,
    arguments: Vec<Vec<i64>>,
    answer: Vec<Value>,
    _expected: Vec<Value>,
) -> Result<(), String> {
    let mut members = HashSet::new();
    let mut run = Vec::new();
    for (call, method) in methods.iter().enumerate().skip(1) {
        let result = &answer[call];
        if method == "getRandom" {
            if !matches!(result, Value::Int(value) if members.contains(value)) {
                return Err(format!("call {call}, getRandom, gave {result}, which is no member"));
            }
            run.push(result.int());
            if run.len() == DRAWS_PER_MEMBER * members.len()
                && let Some(missed) = members.iter().filter(|member| !run.contains(member)).min()
            {
                return Err(format!(
                    "{} calls of getRandom in a row never gave {missed}",
                    run.len()
                ));
            }
            continue;
        }
        run.clear();
        let value = arguments[call][0];
        let changed =
            if method == "insert" { members.insert(value) } else { members.remove(&value) };
        if *result != Value::Bool(changed) {
            return Err(format!("call {call}, {method}({value}), gave {result}, not {changed}"));
        }
    }
    Ok(())
}
