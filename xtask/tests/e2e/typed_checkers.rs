//! A `checker.rs` that is a function over typed values, and when a checker is not believed.

use serde_json::Value;

use crate::support::{Root, lacks};

const TWO_SUM: &str = r#"
pub fn check(nums: &[i32], target: i32, answer: Vec<usize>, _: Vec<usize>) -> Result<(), String> {
    let sum = nums[answer[0]] + nums[answer[1]];
    if sum == target { Ok(()) } else { Err(format!("they add up to {sum}")) }
}"#;

/// The cases of a problem whose solution is a command that gives each input its answer.
fn judged(root: &Root, checker: &str, answers: &[(&str, &str)], expected: &str) -> Value {
    root.write("testdata/leetcode_1/checker.rs", checker);
    let mut script = String::from("read -r first\ncase $first in\n");
    for (number, (input, answer)) in (1..).zip(answers) {
        root.write(&format!("testdata/leetcode_1/{number}.in"), input);
        root.write(&format!("testdata/leetcode_1/{number}.out"), expected);
        script += &format!("'{}') echo '{answer}';;\n", input.lines().next().unwrap());
    }
    root.write("answer.sh", script + "esac\n");
    root.run("test 1 --json --run 'sh answer.sh'").json()["problems"][0]["cases"].clone()
}

#[track_caller]
fn assert_case(case: &Value, verdict: &str, words: &str) {
    let message = case["message"].as_str().unwrap_or_default();
    assert!(case["verdict"] == verdict && message.contains(words), "{case}");
}

#[test]
#[cfg_attr(windows, ignore = "its commands are for a Unix shell")]
fn any_right_answer_passes_and_any_other_is_wrong() {
    let rows = [
        ("[1,2,3,4]\n5", "[1,2]", "AC", ""),
        ("[1,2,3,4,0]\n5", "[0,1]", "WA", "they add up to 3"),
        ("[1,2,3,4,1]\n5", "[0,9]", "WA", "panic at testdata/leetcode_1/checker.rs:3:"),
        ("[1,2,3,4,2]\n5", "[0,\"3\"]", "WA", "wrong shape: at [1]: expected usize"),
        ("[1,2,3,4,3]\n5", "null", "WA", "wrong shape: expected a list, found null"),
        ("[1,2,3,4,4]\n5", "[0,", "WA", "wrong shape"),
        ("[1,2,3,4,5]\n5", "[3,0]", "AC", ""),
        ("[1,2,3,4,6]\n6", "[0,3]", "ERROR", "rejects the expected answer itself"),
        ("[1,2]\n5", "[0,3]", "ERROR", "rejects the expected answer itself"),
        ("[1,2,3,4,7]", "[0,3]", "ERROR", "`check` has 4 parameters, and needs 3"),
        ("[1,2,3,4,8]\n\"5\"", "[0,3]", "ERROR", "does not fit testdata/leetcode_1/checker.rs"),
    ];
    let cases = judged(&Root::new(), TWO_SUM, &rows.map(|row| (row.0, row.1)), "[0,3]");
    for (index, (.., verdict, words)) in rows.iter().enumerate() {
        assert_case(&cases[index], verdict, words);
    }
}

#[test]
#[cfg_attr(windows, ignore = "its commands are for a Unix shell")]
fn nan_is_close_to_nothing() {
    let checker = "fn check(_: i32, a: f64, b: f64) -> bool { !((a - b).abs() > 0.5) }";
    let cases = judged(&Root::new(), checker, &[("1", "2.25"), ("2", "nan"), ("3", "3")], "2");
    assert_case(&cases[0], "AC", "");
    assert_case(&cases[1], "WA", "nan");
    assert_case(&cases[2], "WA", "checker.rs gave no reason");
}

#[test]
#[cfg_attr(windows, ignore = "its commands are for a Unix shell")]
fn a_program_that_rejects_the_expected_answer_is_an_error() {
    let cases = judged(&Root::new(), "fn main() { std::process::exit(1) }", &[("1", "2")], "2");
    assert_case(&cases[0], "ERROR", "checker.rs rejects the expected answer itself");
}

/// Each has a first case that the solution gets right, and a second that it gets wrong.
#[test]
fn the_template_works_for_every_kind_of_answer_in_another_language() {
    if lacks(&["python3"]) {
        return;
    }
    let problems = [
        (
            "class Solution:\n def f(self, root: TreeNode, type: ListNode) -> TreeNode: return root.left",
            [("[1,2,3,4]\n[1]", "[2,4]"), ("[1,2]\n[]", "[3]")],
        ),
        (
            "class Solution:\n def f(self, answer: List[int]) -> None: answer.reverse()",
            [("[1,2]", "[2,1]"), ("[1,2]", "[1,2]")],
        ),
        (
            "class Solution:\n def f(self, nums: List[int]) -> int: return 2",
            [("[1,2,3]", "2, nums = [1,2,_]"), ("[1,2,3]", "2, nums = [1,3,_]")],
        ),
        (
            "class Bag:\n def __init__(self): pass\n def get(self, n: int) -> int: return n",
            [(r#"["Bag","get"] [[],[1]]"#, "[null,1]"), (r#"["Bag","get"] [[],[1]]"#, "[null,2]")],
        ),
    ];
    let root = Root::new();
    for (id, (source, cases)) in (90_001..).zip(&problems) {
        root.problem_in("py", &format!("leetcode_{id}"), source, cases);
        root.run(&format!("new leetcode_{id} --helper checker")).exits(0);
        assert!(!root.read(&format!("testdata/leetcode_{id}/checker.rs")).contains("fn main"));
    }
    let results = root.run("test --json").exits(1).problems();
    for problem in results.as_object().unwrap().values() {
        assert_case(&problem["cases"][0], "AC", "");
        assert_case(&problem["cases"][1], "WA", "expected");
    }
}
