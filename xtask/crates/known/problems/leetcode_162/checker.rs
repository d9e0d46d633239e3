/// Any peak is right.
pub fn check(nums: Vec<i32>, answer: i32, _expected: i32) -> Result<(), String> {
    let Some(value) = nums.get(answer as usize) else {
        return Err(format!("{answer} is not an index of nums"));
    };
    for neighbour in [answer - 1, answer + 1] {
        if nums.get(neighbour as usize).is_some_and(|other| other >= value) {
            return Err(format!("nums[{answer}] is not above nums[{neighbour}]"));
        }
    }
    Ok(())
}
