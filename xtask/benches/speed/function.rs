//! `stress` on a function, with a Python reference against a Rust one.

use crate::support::{root, stress_rate, write};

const SOLUTION: &str = "impl Solution { pub fn best(nums: Vec<i32>) -> i32 {
    nums.iter().scan(0, |run, x| { *run = x + (*run).max(0); Some(*run) }).max().unwrap()
} }";

const RUST: &str = "impl Solution { pub fn best(nums: Vec<i32>) -> i32 {
    nums.iter().fold((i32::MIN, 0), |(best, run), x| (best.max(run + x), (run + x).max(0))).0
} }";

const PYTHON: &str = "class Solution:
    def best(self, nums: List[int]) -> int:
        return max(accumulate(nums, lambda run, x: max(run, 0) + x))
";

pub fn run() {
    let scratch = root();
    let root = scratch.path();
    write(root.join("solutions/leetcode_1.rs"), SOLUTION);
    let lines = "1 <= nums.length <= 10^5\n-10^4 <= nums[i] <= 10^4\n";
    write(root.join("testdata/leetcode_1/constraints.txt"), lines);
    let [rust, python] = [("blog.rs", RUST), ("blog.py", PYTHON)].map(|(file, source)| {
        let path = root.join(file);
        write(path.clone(), source);
        stress_rate(root, &["1", "--reference", path.to_str().unwrap()])
    });
    println!(
        "a function with a Rust reference: {rust:.0} cases/s; with a Python one: {python:.0}, which is 1/{:.1} of that",
        rust / python
    );
}
