use std::collections::HashMap;

type Pairs = Vec<Vec<i64>>;

/// Pairs with equal sums may stand in for each other, and the pairs may come in any order.
pub fn check(
    nums1: Vec<i64>,
    nums2: Vec<i64>,
    _k: i32,
    answer: Pairs,
    expected: Pairs,
) -> Result<(), String> {
    if answer.len() != expected.len() {
        return Err(format!("it gives {} pairs, not {}", answer.len(), expected.len()));
    }
    let mut uses = HashMap::new();
    for pair in &answer {
        let &[first, second] = &pair[..] else { return Err(format!("{pair:?} is not a pair")) };
        let used = uses.entry(pair).or_insert(0);
        *used += 1;
        if *used > copies(&nums1, first) * copies(&nums2, second) {
            return Err(format!("it gives {pair:?} more often than the arrays can make it"));
        }
    }
    if sums(&answer) != sums(&expected) {
        return Err("its pairs do not have the smallest sums".into());
    }
    Ok(())
}

fn copies(sorted: &[i64], value: i64) -> usize {
    sorted.partition_point(|&other| other <= value) - sorted.partition_point(|&other| other < value)
}

fn sums(pairs: &Pairs) -> Vec<i64> {
    let mut sums: Vec<i64> = pairs.iter().map(|pair| pair.iter().sum()).collect();
    sums.sort();
    sums
}
