//! How sure `stress` says that it is, and what it says that it could not look for.

use serde_json::{Value, json};

use crate::support::{Root, SUM, lacks};

const CONSTRAINTS: &str = "testdata/baekjoon_1/constraints.txt";
const PAIR: &str = "input:\n  A B\n0 <= A, B <= 1000\n";
const LIST: &str = "input:\n  N\n  A[N]\n1 <= N <= 10^5\n0 <= A[i] <= 1000\n";

/// A program that adds up its `numbers`, having first done `this`.
fn sum_after(this: &str) -> String {
    format!(
        "fn main() {{
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    {this}
    println!(\"{{}}\", numbers.iter().sum::<i64>());
}}\n"
    )
}

/// `baekjoon_1`, whose one case fits both layouts.
fn root(constraints: &str, solution: &str) -> Root {
    let root = Root::new();
    root.problem("baekjoon_1", solution, &[("1\n2\n", "3\n")]);
    root.write(CONSTRAINTS, constraints);
    root
}

fn report(root: &Root, flags: &str, code: i32) -> Value {
    root.forget_findings();
    root.run(&format!("stress 1 --seed 1 --cases 120 --json {flags}")).exits(code).json()
}

#[track_caller]
fn assert_certain(root: &Root, flags: &str, verdict: &str) -> Value {
    let found = report(root, flags, 1)["counterexample"].take();
    assert!(found["verdict"] == verdict && found["certain"] == true, "{found}");
    assert_eq!(found["doubts"], Value::Array(Vec::new()));
    found
}

#[track_caller]
fn assert_possible(root: &Root, flags: &str, verdict: &str, reason: &str) {
    let found = report(root, flags, 1)["counterexample"].take();
    assert!(found["verdict"] == verdict && found["certain"] == false, "{found}");
    assert!(found["doubts"][0].as_str().unwrap().contains(reason), "{found}");
}

#[test]
fn a_promise_or_a_guess_makes_a_finding_possible_until_a_validator_accepts_it() {
    let root = root(PAIR, &sum_after("assert!(numbers != [1000, 1000]);"));
    assert_certain(&root, "", "RE");
    root.run("copy 1 --stdout --no-log").exits(1).says("nothing was copied");

    root.write(CONSTRAINTS, format!("{PAIR}? A is odd.\n"));
    assert_possible(&root, "", "RE", "? A is odd.");
    let text = root.run("stress 1 --seed 1 --cases 120").exits(1).says("  possible RE  ").stdout;
    assert!(text.lines().nth(1).unwrap().contains("may break a promise"), "{text}");
    root.run("copy 1 --stdout --no-log").exits(0).says("a possible RE");

    root.write(CONSTRAINTS, PAIR.replace("0 <=", "~ 0 <="));
    assert_possible(&root, "", "RE", "~ 0 <= A, B <= 1000");
    root.run("new 1 --helper validator").exits(0);
    assert_possible(&root, "", "RE", "~ 0 <= A, B <= 1000");
    root.run("stress 1 --seed 1 --cases 120").says("validator.rs accepts anything");
    root.write("testdata/baekjoon_1/validator.rs", SUM);
    assert_certain(&root, "", "RE");
}

#[test]
fn a_promise_about_the_answer_is_settled_by_a_reference() {
    let overflows = sum_after("assert!(numbers[0] + numbers[1] <= 1500);");
    let root = root(&format!("{PAIR}answer <= 1500\n"), &overflows);
    root.write("sum.rs", SUM);
    assert_possible(&root, "", "RE", "answer <= 1500");
    root.run("stress 1 --cases 120 --seed 1 --reference sum.rs").exits(0).says("skipped ");

    root.write(CONSTRAINTS, format!("{PAIR}answer <= 2000\n"));
    assert_certain(&root, "--reference sum.rs", "RE");
}

#[test]
fn a_different_answer_is_only_possible_where_many_are_right() {
    let root = root(PAIR, &sum_after("if numbers[0] > 900 { return println!(\"0\"); }"));
    root.write("testdata/baekjoon_1/reference.rs", SUM);
    assert_eq!(assert_certain(&root, "", "WA")["actual"], "0");
    root.write("testdata/baekjoon_1/problem.toml", "many_answers = true\n");
    assert_possible(&root, "", "WA", "many answers");
}

#[test]
fn an_unsigned_wrap_is_possible_and_hides_no_real_crash() {
    let wraps = "if numbers[0] == 7 { std::hint::black_box(numbers[0] as usize - 8); }";
    let root = root("input:\n  A B\n0 <= A <= 9\n0 <= B <= 2\n", &sum_after(wraps));
    assert_possible(&root, "", "RE", "unsigned subtraction");
    root.write(
        "solutions/baekjoon_1.rs",
        sum_after(&format!("{wraps} assert!(numbers != [9, 2]);")),
    );
    assert_eq!(assert_certain(&root, "", "RE")["input"], "9 2\n");
}

#[test]
fn a_possible_crash_does_not_hide_a_blown_limit() {
    let solution =
        "assert!(numbers != [1, 0]); while numbers.len() > 5000 { std::hint::black_box(()); }";
    let root = root(&format!("{LIST}? Not all are 0.\n"), &sum_after(solution));
    assert_possible(&root, "--time-limit-ms 200", "TLE", "Not all are 0");
}

#[test]
#[ignore = "it waits out the default limit, so only .ci/run runs it"]
fn our_default_limit_convicts_only_at_five_times_itself() {
    let on_the_one_input = |this: &str| sum_after(&format!("if numbers[0] == 2 {{ {this}; }}"));
    // A little longer than the default allows, and with no use of a core.
    let sleeps = on_the_one_input("std::thread::sleep(std::time::Duration::from_millis(5500))");
    let root = root("input:\n  A B\nA == 2\nB == 2\n", &sleeps);
    assert_possible(&root, "", "TLE", "our default");
    assert_certain(&root, "--time-limit-ms 50", "TLE");
    let allocates = on_the_one_input("std::hint::black_box(vec![1u8; 1 << 45])");
    root.write("solutions/baekjoon_1.rs", allocates);
    assert_certain(&root, "", "MLE");
}

#[test]
fn a_reference_that_fails_on_a_doubtful_input_skips_it_and_one_that_never_answers_is_an_error() {
    let root = root(&format!("{PAIR}? A is odd.\n"), &sum_after("assert!(numbers[0] % 2 == 1);"));
    let crashes_or_is_silent = "assert!(numbers[0] % 4 != 0); if numbers[0] % 4 == 2 { return; }";
    root.write("testdata/baekjoon_1/reference.rs", sum_after(crashes_or_is_silent));
    root.run("stress 1 --seed 1 --cases 100").exits(0).says("skipped ");

    root.write(CONSTRAINTS, "input:\n  A B\nA == 4\n0 <= B <= 9\n? A is odd.\n");
    root.run("stress 1 --seed 1")
        .exits(2)
        .says("answered none")
        .says("reference.rs failed: panicked");
}

#[test]
fn a_small_domain_is_tried_whole() {
    let root = root("input:\n  A B\n1 <= A < B <= 40\n", SUM);
    let whole = root.run("stress 1 --seed 1 --json").exits(0).json();
    assert!(whole["exhaustive"] == true && whole["cases"] == 40 * 39 / 2, "{whole}");
    assert_eq!(whole["unchecked"].as_array().unwrap().len(), 1, "{whole}");
    root.run("stress 1 --seed 1").says("780 inputs").says("every legal input ran");
    assert_eq!(report(&root, "", 0)["exhaustive"], false);

    root.write(CONSTRAINTS, "input:\n  A B\n~ 1 <= A < B <= 40\n");
    let guessed = root.run("stress 1 --seed 1 --json").exits(0).says("outside the guesses").json();
    assert_eq!(guessed["exhaustive"], false);
}

#[test]
fn a_mistake_one_step_from_a_case_is_found() {
    let lines = "input:\n  A B C\n0 <= A, B, C <= 10^9\n";
    let is_wrong = "if numbers[..2] == [31_415_926, 27_182_818] && numbers[2] != 5 { return; }";
    let root = Root::new();
    root.problem("baekjoon_1", &sum_after(is_wrong), &[("31415926 27182818 5\n", "58598749\n")]);
    root.write(CONSTRAINTS, lines);
    root.write("testdata/baekjoon_1/reference.rs", SUM);
    let found = |jobs| {
        root.forget_findings();
        let line = format!("stress 1 --seed 2 --cases 2000 --json --jobs {jobs}");
        root.run(&line).exits(1).json()["counterexample"]["input"].take()
    };
    assert!(found(1).as_str().unwrap().starts_with("31415926 27182818 "));
    assert_eq!(found(1), found(3));
}

#[test]
fn a_solution_that_fails_a_case_is_told_so_and_never_gets_a_clean_run() {
    let root = root(PAIR, SUM);
    root.write("testdata/baekjoon_1/sample-1.out", "4\n");
    let run =
        root.run("stress 1 --seed 1 --cases 50").exits(1).says("WA  on its own case sample-1");
    assert!(run.stderr.starts_with("warning: the solution already fails"), "{}", run.stderr);
}

#[test]
fn a_clean_run_ends_with_what_it_could_not_look_for() {
    let root = root(LIST, SUM);
    let unchecked = |flags| root.run(flags).exits(0).json()["unchecked"].to_string();
    let few = unchecked("stress 1 --seed 1 --cases 8 --json");
    for gap in ["there is no reference", "only 4 of the", "on only 4 small inputs"] {
        assert!(few.contains(gap), "{few}");
    }
    root.write("other.rs", sum_after(""));
    root.run("stress 1 --seed 1 --cases 8 --lang rust")
        .says("stress baekjoon_1 --seconds 60 --lang rust`");
    let full =
        root.run("stress 1 --seed 1 --cases 300 --json --reference other.rs").exits(0).json();
    assert_eq!(full["unchecked"].to_string(), "[]");
    assert_eq!(full["checked"], json!({"answers": "yes", "full_size": "yes", "overflows": "yes"}));
}

#[test]
fn a_check_for_overflows_that_blows_a_limit_is_owned_up_to() {
    let hoards_if_checked = "std::panic::set_hook(Box::new(|_| {}));
        let is_checked = std::panic::catch_unwind(|| std::hint::black_box(u8::MAX) + 1).is_err();
        if is_checked && numbers.len() > 1000 { std::hint::black_box(vec![1u8; 1 << 30]); }";
    let root = root(LIST, &sum_after(hoards_if_checked));
    root.run("stress 1 --seed 1 --cases 2 --memory-limit-mb 32")
        .exits(0)
        .says("an integer overflow may have been missed on 1 input");
}

#[test]
fn one_counterexample_is_kept_once() {
    let root = root(PAIR, &sum_after("assert!(numbers != [0, 0]);"));
    for seed in 1..=3 {
        root.forget_findings();
        root.run(&format!("stress 1 --seed {seed}")).exits(1).never_says("ran out of time");
    }
    assert_eq!(root.path("target/judge/stress").read_dir().unwrap().count(), 1);
}

#[test]
fn state_that_a_leetcode_solution_keeps_is_a_finding_and_a_cache_is_not() {
    if lacks(&["python3"]) {
        return;
    }
    let root = Root::new();
    let solution = |body: &str| {
        format!(
            "class Solution:\n    seen = {{}}\n    def f(self, n: int) -> int:\n        {body}\n"
        )
    };
    let keeps = solution("self.seen[n] = n; return max(self.seen)");
    let caches = solution("return self.seen.setdefault(n, n)");
    root.problem_in("py", "leetcode_1", &keeps, &[("5", "5")]);
    root.write("testdata/leetcode_1/constraints.txt", "0 <= n <= 10^6\n");
    let found = assert_certain(&root, "", "WA");
    assert!(found["message"].as_str().unwrap().contains("state"), "{found}");

    root.write("solutions/leetcode_1.py", caches);
    root.write("keeps.py", keeps);
    let clean = root.run("stress 1 --seed 1 --cases 12 --json --reference keeps.py").exits(0);
    assert_eq!(clean.json()["compared"], true);
}

#[test]
fn a_pool_that_runs_out_after_many_calls_is_kept_state() {
    let root = Root::new();
    let pool = "use std::sync::atomic::*; static USED: AtomicUsize = AtomicUsize::new(0);
        impl Solution { pub fn f(n: i32) -> i32 { assert!(USED.fetch_add(1, Ordering::SeqCst) < 300); n } }";
    root.problem("leetcode_1", pool, &[("5", "5")]);
    root.write("testdata/leetcode_1/constraints.txt", "0 <= n <= 10^6\n");
    root.run("stress 1 --seed 1 --cases 1000 --jobs 1")
        .exits(1)
        .says("fails after 300 other inputs");
}
