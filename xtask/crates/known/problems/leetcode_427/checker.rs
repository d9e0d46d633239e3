use crate::Value;

/// A node is `[isLeaf, val]`. A node that is not a leaf may have either value.
pub fn check(_grid: Value, answer: Vec<Value>, expected: Vec<Value>) -> Result<(), String> {
    let is_inner = |node: &Value| *node != Value::Null && node[0].int() == 0;
    for (index, (found, wanted)) in answer.iter().zip(&expected).enumerate() {
        if found != wanted && !(is_inner(found) && is_inner(wanted)) {
            return Err(format!("at index {index} in level order it has {found}, not {wanted}"));
        }
    }
    if answer.len() != expected.len() {
        return Err(format!(
            "in level order it has {} items, not {}",
            answer.len(),
            expected.len()
        ));
    }
    Ok(())
}
