//! LeetCode runs all cases in one process, so state that is kept between them counts.

use crate::support::{Root, lacks};

/// How many of the numbers are new. The last has one that only the first had.
const CASES: &[(&str, &str)] = &[("[1,2]", "2"), ("[3]", "1"), ("[4,1]", "2")];

/// `RESET` stands where a right solution clears what it kept.
fn fails_unless_it_resets(extension: &str, source: &str, reset: &str) -> Root {
    let root = Root::new();
    root.problem_in(extension, "leetcode_1", &source.replace("RESET", ""), CASES);
    root.problem_in(extension, "leetcode_2", &source.replace("RESET", reset), CASES);
    let problems = root.run("test --json").exits(1).problems();
    assert_eq!(problems["leetcode_2"]["verdict"], "AC", "{problems}");
    assert_eq!(problems["leetcode_2"]["notes"], serde_json::json!([]));
    let cases = &problems["leetcode_1"]["cases"];
    assert_eq!([0, 1, 2].map(|index| &cases[index]["verdict"]), ["AC", "AC", "WA"], "{problems}");
    let message = cases[2]["message"].as_str().unwrap();
    assert!(
        message.contains("state was kept") && message.contains("after sample-1\n"),
        "{message}"
    );
    assert!(message.contains("expected 2, got 1"), "{message}");
    root
}

#[test]
fn a_rust_static_is_kept() {
    let source = "static SEEN: std::sync::Mutex<Vec<i32>> = std::sync::Mutex::new(Vec::new());
    impl Solution { pub fn f(mut nums: Vec<i32>) -> usize {
        let mut seen = SEEN.lock().unwrap();
        RESET
        nums.retain(|n| !seen.contains(n));
        seen.extend(&nums);
        nums.len()
    } }";
    let root = fails_unless_it_resets("rs", source, "seen.clear();");
    root.run("test 1").exits(1).says("test leetcode_1 --case sample-1 --case sample-3");
    root.run("test 1 --case sample-1 --case sample-3").exits(1);
    root.run("test 1 --case sample-2 --case sample-3").exits(0);
    root.run("copy 1 --stdout").exits(1).says("state was kept");

    // A wrong solution is caught by the same cases.
    root.write("testdata/leetcode_2/wrong/kept.rs", source.replace("RESET", ""));
    root.run("test 2 --verify").exits(0).says("WA on sample-3");
}

#[test]
fn a_cpp_global_is_kept() {
    if lacks(&["g++"]) {
        return;
    }
    let source = "set<int> seen;
    class Solution { public: int f(vector<int>& nums) {
        RESET
        int added = 0;
        for (int n : nums) added += seen.insert(n).second;
        return added;
    } };";
    fails_unless_it_resets("cpp", source, "seen.clear();");
}

#[test]
fn a_java_static_is_kept() {
    if lacks(&["javac"]) {
        return;
    }
    let source = "class Solution {
        static Set<Integer> seen = new HashSet<>();
        public int f(int[] nums) {
            RESET
            int added = 0;
            for (int n : nums) if (seen.add(n)) added++;
            return added;
        }
    }";
    fails_unless_it_resets("java", source, "seen.clear();");
}

#[test]
fn a_python_class_attribute_is_kept_and_only_harm_counts() {
    if lacks(&["python3"]) {
        return;
    }
    let class = |body: &str| {
        format!("class Solution:\n  seen = []\n  def f(self, nums: List[int]):\n    {body}\n")
    };
    let source = class(
        "RESET\n    new = [n for n in nums if n not in self.seen]\n    \
         self.seen += new\n    return len(new)",
    );
    let root = fails_unless_it_resets("py", &source, "self.seen = []");

    let crashes = class("self.seen.append(0); return len(nums) // (len(self.seen) < 3)");
    root.problem_in("py", "leetcode_3", &crashes, CASES);
    root.run("test 3").exits(1).says("the 2 cases from sample-1 to sample-2").says("no answer");

    // Its answer changes with what ran before, and is right all the same.
    let turns = class("self.seen.append(0); return nums[::(-1) ** len(self.seen)]");
    root.problem_in("py", "leetcode_4", &turns, &[("[1,2]", "[2,1]"), ("[3,4]", "[4,3]")]);
    root.run("test 4").exits(1).says("state was kept");
    root.write("testdata/leetcode_4/problem.toml", "checker = 'any-order'");
    root.run("test 4").exits(0);

    // Programmers starts a process for each case.
    let global = "seen = []\ndef solution(nums):\n  seen.extend(nums)\n  return len(seen)\n";
    root.problem_in("py", "programmers_5", global, CASES);
    root.run("test 5").exits(0);
}
