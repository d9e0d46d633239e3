/// Any of the longest palindromes is right.
pub fn check(s: String, answer: String, expected: String) -> Result<(), String> {
    if !s.contains(&answer) {
        return Err(format!("{answer:?} is not a substring of s"));
    }
    if !answer.chars().eq(answer.chars().rev()) {
        return Err(format!("{answer:?} is not a palindrome"));
    }
    if answer.len() < expected.len() {
        return Err(format!("{answer:?} is shorter than {expected:?}"));
    }
    Ok(())
}
