//! `constraints.txt` against a hand-written generator of like inputs, and on a million values.

use crate::support::{median, root, stress_rate, time, write, xtask};

const SOLUTION: &str = "impl Solution { pub fn best(nums: Vec<i32>) -> i32 {
    nums.iter().scan(0, |run, x| { *run = x + (*run).max(0); Some(*run) }).max().unwrap()
} }";

const REFERENCE: &str = "impl Solution { pub fn best(nums: Vec<i32>) -> i32 {
    nums.iter().fold((i32::MIN, 0), |(best, run), x| (best.max(run + x), (run + x).max(0))).0
} }";

const GENERATOR: &str = "pub fn generate(rng: &mut Rng, size: usize) -> String {
    let nums: Vec<i32> = (0..rng.int(1..=size)).map(|_| rng.int(-10000..=10000)).collect();
    format!(\"{nums:?}\")
}";

pub fn run() {
    let scratch = root();
    let (root, folder) = (scratch.path(), scratch.path().join("testdata/leetcode_1"));
    write(root.join("solutions/leetcode_1.rs"), SOLUTION);
    write(folder.join("reference.rs"), REFERENCE);
    write(folder.join("generator.rs"), GENERATOR);
    let written = stress_rate(root, &["1"]);
    std::fs::remove_file(folder.join("generator.rs")).unwrap();
    write(folder.join("constraints.txt"), "1 <= nums.length <= 10^5\n-10^4 <= nums[i] <= 10^4\n");
    let drafted = stress_rate(root, &["1"]);
    println!(
        "a list problem: {drafted:.0} cases/s from constraints.txt, {written:.0} from generator.rs, {:.2}x",
        drafted / written
    );

    for (what, lines) in [
        ("a list", "input:\n  A[10^6]\n-10^9 <= A[i] <= 10^9\n"),
        ("a permutation", "input:\n  A[10^6]\nA is permutation of 1..10^6\n"),
        ("a tree's edges", "input:\n  500000 times: u v\n(u, v) is tree on 1..500001\n"),
    ] {
        write(root.join("testdata/baekjoon_2/constraints.txt"), lines);
        let seconds = median(|| time(&mut xtask(root, &["generate", "2", "--max", "--seed", "0"])));
        println!("a million values as {what}: {seconds:.2} s");
    }
}
