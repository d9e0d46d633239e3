//! Known problems, from `new` to a verdict. The known crate tests its Rust files directly, so all
//! but two tests here are a sweep through the real compilers, which is ignored by default.

use std::fs;

use crate::support::{Root, checkout, fixture, lacks};

/// A problem, an input, its expected answer, and words of the message if the fixture must fail.
type Case = (&'static str, &'static str, &'static str, Option<&'static str>);

/// Each fixture says where it goes wrong, so that one build gives right and wrong answers.
const ADAPTER_CASES: &[Case] = &[
    ("leetcode_117", "[1,2,3,4,null,null,5]", "[1,#,2,3,#,4,5,#]", None),
    ("leetcode_117", "[]", "[]", None),
    ("leetcode_117", "[9,2,3]", "[9,#,2,3,#]", Some("next pointer of node 2")),
    ("leetcode_133", "[[2,3],[1,3],[1,2]]", "[[2,3],[1,3],[1,2]]", None),
    ("leetcode_133", "[]", "[]", None),
    ("leetcode_133", "[[2],[1]]", "[[2],[1]]", Some("node 1 is the original")),
    ("leetcode_133", "[[2,3],[1],[1]]", "[[2,3],[1],[1]]", Some("is the original")),
    ("leetcode_133", "[[2,3,4],[1],[1],[1]]", "[[2,3,4],[1],[1],[1]]", Some("nodes, not 4")),
    ("leetcode_138", "[[5,null],[5,2],[6,0]]", "[[5,null],[5,2],[6,0]]", None),
    ("leetcode_138", "[]", "[]", None),
    ("leetcode_138", "[[1,0]]", "[[1,0]]", Some("a node of the original")),
    ("leetcode_138", "[[2,0]]", "[[2,0]]", Some("pointer of the copy leads out")),
    ("leetcode_138", "[[3,0]]", "[[3,0]]", Some("original list was changed")),
    ("leetcode_141", "[4,5,6]\n1", "true", None),
    ("leetcode_141", "[4,5,6]\n-1", "false", None),
    ("leetcode_141", "[]\n-1", "false", None),
    ("leetcode_141", "[4,4]\n-1", "false", Some("expected false")),
    ("leetcode_142", "[4,5,6]\n1", "\"tail connects to node index 1\"", None),
    ("leetcode_142", "[]\n-1", "\"no cycle\"", None),
    ("leetcode_142", "[4,4]\n-1", "\"no cycle\"", Some("no cycle")),
    ("leetcode_142", "[9]\n-1", "\"no cycle\"", Some("list was changed")),
    ("leetcode_160", "7\n[1,7,8]\n[2,3,7,8]\n1\n2", "\"Intersected at '7'\"", None),
    ("leetcode_160", "0\n[1]\n[2]\n1\n1", "\"No intersection\"", None),
    ("leetcode_160", "7\n[7,7]\n[7]\n1\n0", "\"Intersected at '7'\"", Some("not the first node")),
    ("leetcode_160", "0\n[9]\n[2]\n1\n1", "\"No intersection\"", Some("list was changed")),
    ("leetcode_278", "5\n4", "4", None),
    ("leetcode_278", "5\n2", "2", None),
    ("leetcode_278", "5\n1", "1", Some("expected 1")),
    ("leetcode_297", "[1,null,2,3]", "[1,null,2,3]", None),
    ("leetcode_297", "[]", "[]", None),
    ("leetcode_297", "[12]", "[12]", Some("12")),
    ("leetcode_374", "5\n4", "4", None),
    ("leetcode_374", "5\n2", "2", None),
    ("leetcode_374", "5\n1", "1", Some("expected 1")),
    ("leetcode_427", "[[1,1],[0,1]]", "[[0,1],[1,1],[1,1],[1,0],[1,1]]", None),
    ("leetcode_427", "[[0]]", "[[1,0]]", None),
    ("leetcode_427", "[[1,1],[1,1]]", "[[1,1]]", Some("at index 0")),
];

/// The entries that have a file of this name.
fn problems_with(name: &str) -> Vec<String> {
    let mut problems = Vec::new();
    for folder in fs::read_dir(checkout().join("xtask/crates/known/problems")).unwrap() {
        let folder = folder.unwrap();
        if folder.path().join(name).exists() {
            problems.push(folder.file_name().into_string().unwrap());
        }
    }
    assert!(!problems.is_empty());
    problems
}

/// Runs `new` on a root that has the solution, and then holds `test` to the cases.
fn judge(root: &Root, problem: &str, extension: &str, source: &str, cases: &[&Case]) {
    let files: Vec<_> = cases.iter().map(|(_, input, expected, _)| (*input, *expected)).collect();
    root.problem_in(extension, problem, source, &files);
    let solution = format!("solutions/{problem}.{extension}");
    root.run(&format!("new {problem}")).exits(0);
    let report = &root.run(&format!("test {solution} --json")).problems()[problem];
    for (index, (_, input, _, complaint)) in cases.iter().enumerate() {
        let case = &report["cases"][index];
        let verdict = if complaint.is_some() { "WA" } else { "AC" };
        assert_eq!(case["verdict"], verdict, "{solution} on {input}: {report:#}");
        if let Some(words) = complaint {
            assert!(case["message"].as_str().unwrap().contains(words), "{solution}: {case:#}");
        }
    }
}

/// Each entry's adapter in one language.
fn judge_adapters(extension: &str) {
    let root = Root::new();
    for problem in problems_with(&format!("adapter.{extension}")) {
        let source = fs::read_to_string(fixture(&format!("known/{problem}.{extension}")));
        let cases: Vec<_> = ADAPTER_CASES.iter().filter(|case| case.0 == problem).collect();
        assert!(!cases.is_empty(), "{problem} has no cases");
        judge(&root, &problem, extension, &source.unwrap(), &cases);
    }
}

#[test]
fn rust_adapters_tell_right_from_wrong() {
    judge_adapters("rs");
}

#[test]
#[ignore = "a long sweep"]
fn python_adapters_tell_right_from_wrong() {
    if !lacks(&["python3"]) {
        judge_adapters("py");
    }
}

#[test]
#[ignore = "a long sweep"]
fn cpp_adapters_tell_right_from_wrong() {
    if !lacks(&["g++"]) {
        judge_adapters("cpp");
    }
}

#[test]
#[ignore = "a long sweep"]
fn java_adapters_tell_right_from_wrong() {
    if !lacks(&["javac"]) {
        judge_adapters("java");
    }
}

#[test]
fn two_sum_is_searched_only_with_inputs_that_have_one_pair() {
    // It panics unless there is exactly one pair.
    let source = "impl Solution {
    pub fn two_sum(nums: Vec<i32>, target: i32) -> Vec<i32> {
        let mut pairs = Vec::new();
        for (i, a) in (0..).zip(&nums) {
            for (j, b) in (0..i).zip(&nums) {
                if a + b == target {
                    pairs.extend([i, j]);
                }
            }
        }
        assert_eq!(pairs.len(), 2);
        pairs
    }
}";
    let root = Root::new();
    root.problem("leetcode_1", source, &[("[5,1,2]\n7", "[0,2]")]);
    root.run("new leetcode_1").exits(0).says("generator.rs");
    root.run("test 1").exits(0);
    root.run("stress 1 --cases 100 --seed 1").exits(0).says("slowest of 10");
}

#[test]
#[ignore = "a long sweep"]
fn every_generator_builds() {
    let root = Root::new();
    for problem in problems_with("generator.rs") {
        root.run(&format!("new {problem}")).exits(0);
        let small = root.run(&format!("generate {problem} --seed 1 --size 1")).exits(0);
        let large = root.run(&format!("generate {problem} --seed 1 --max")).exits(0);
        assert!(
            small.stdout != large.stdout && small.stdout.len() <= large.stdout.len(),
            "{problem}"
        );
    }
}

/// The checkers of problems with an adapter are built by the tests above.
#[test]
#[ignore = "a long sweep"]
fn checkers_accept_an_answer_that_is_not_the_expected_one() {
    let function = |rest: &str| format!("class Solution:\n    def solve(self, {rest}\n");
    let set = "class RandomizedSet:
    def insert(self, val: int) -> bool: return True
    def getRandom(self) -> int: return 1\n";
    let calls = |second: i32| -> &'static str {
        let methods = r#"["RandomizedSet","insert","insert","getRandom"]"#;
        format!("{methods}\n[[],[3],[{second}],[]]").leak()
    };
    let problems: [(String, [Case; 2]); 6] = [
        (
            function("s: str) -> str: return s[-1]"),
            [
                ("leetcode_5", r#""ab""#, r#""a""#, None),
                ("leetcode_5", r#""aab""#, r#""aa""#, Some("shorter")),
            ],
        ),
        (
            function("nums: List[int]) -> TreeNode: return TreeNode(1, None, TreeNode(2))"),
            [
                ("leetcode_108", "[1,2]", "[2,1]", None),
                ("leetcode_108", "[1,3]", "[3,1]", Some("does not give nums")),
            ],
        ),
        (
            function("nums: List[int]) -> int: return 0"),
            [
                ("leetcode_162", "[2,1,2]", "2", None),
                ("leetcode_162", "[1,2]", "1", Some("not above")),
            ],
        ),
        (
            function("n: int, pairs: List[List[int]]) -> List[int]: return [1, 0]"),
            [
                ("leetcode_210", "2\n[]", "[0,1]", None),
                ("leetcode_210", "2\n[[1,0]]", "[0,1]", Some("before its prerequisite")),
            ],
        ),
        (
            function(
                "a: List[int], b: List[int], k: int) -> List[List[int]]: return [[1,1],[2,1]]",
            ),
            [
                ("leetcode_373", "[1,2]\n[1,2]\n2", "[[1,1],[1,2]]", None),
                ("leetcode_373", "[1,2]\n[1,1]\n2", "[[1,1],[1,1]]", Some("smallest sums")),
            ],
        ),
        (
            set.into(),
            [
                ("leetcode_380", calls(1), "[null,true,true,3]", None),
                ("leetcode_380", calls(2), "[null,true,true,3]", Some("no member")),
            ],
        ),
    ];
    if lacks(&["python3"]) {
        return;
    }
    let root = Root::new();
    for (source, [right, wrong]) in &problems {
        judge(&root, right.0, "py", source, &[right, wrong]);
    }
}
