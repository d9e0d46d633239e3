/// Numbers and a target. Only the first two numbers add up to the target.
fn with_one_pair(rng: &mut Rng, length: usize, limit: i32) -> (Vec<i32>, i32) {
    let first = rng.int(-limit..=limit);
    let second = rng.int(-limit - first.min(0)..=limit - first.max(0));
    let target = first + second;
    let mut nums = vec![first, second];
    let mut taken = std::collections::HashSet::from([first, second]);
    // A number that would make a second pair is skipped, so the loop has extra attempts.
    for _ in 0..10 * length {
        if nums.len() == length {
            break;
        }
        let number = rng.int(-limit..=limit);
        if !taken.contains(&(target - number)) {
            taken.insert(number);
            nums.push(number);
        }
    }
    (nums, target)
}
