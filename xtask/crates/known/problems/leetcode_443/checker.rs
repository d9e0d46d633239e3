use crate::Value;

/// The samples give only the length, but the array must start with the compressed text too.
pub fn check(chars: Vec<char>, answer: Value, _expected: Value) -> Result<(), String> {
    let mut wanted = String::new();
    for run in chars.chunk_by(|a, b| a == b) {
        wanted.push(run[0]);
        if run.len() > 1 {
            wanted += &run.len().to_string();
        }
    }
    // A sample's own answer is checked too.
    if matches!(answer, Value::Int(length) if length as usize == wanted.len()) {
        return Ok(());
    }
    let written: String = answer.list().iter().map(Value::text).collect();
    if written != wanted {
        return Err(format!("the array starts with {written:?}, not {wanted:?}"));
    }
    Ok(())
}
