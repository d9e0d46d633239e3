//! What `stress`, `copy` and `generate` do with a statement and a solution, and nothing else.

use crate::drafts::BEST_RUN;
use crate::support::Root;

const CONSTRAINTS: &str = "testdata/leetcode_9001/constraints.txt";

const RIGHT: &str = "let (mut best, mut run) = (i64::MIN, 0i64);
    for &x in &nums { run = run.max(0) + x as i64; best = best.max(run); }
    best";

const QUADRATIC: &str = "let mut best = i64::MIN;
    for start in 0..nums.len() {
        let mut run = 0;
        for &x in &nums[start..] { run += x as i64; best = std::hint::black_box(best.max(run)); }
    }
    best";

fn solution(body: &str) -> String {
    format!("impl Solution {{ pub fn best_run(nums: Vec<i32>) -> i64 {{\n{body}\n}} }}\n")
}

fn root(body: &str) -> Root {
    let root = Root::new();
    root.feed("new leetcode_9001 --statement -", BEST_RUN).exits(0);
    root.write("solutions/leetcode_9001.rs", solution(body));
    root.run("test").exits(0);
    root
}

#[test]
fn a_right_solution_ends_with_its_slowest_time_and_no_claim_about_answers() {
    let root = root(RIGHT);
    root.run("stress 9001 --seed 1 --cases 300")
        .exits(0)
        .says("answers were not compared")
        .says("nums.length = 100,000");
    let report = root.run("stress 9001 --cases 300 --seed 1 --json").json();
    assert!(report["cases"] == 300 && report["compared"] == false && report["language"] == "rust");
    assert!(report["distinct_inputs"].as_u64().unwrap() > 200);
}

#[test]
fn an_overflow_is_found_with_its_line_and_saved_unchecked() {
    let root = root(
        &RIGHT
            .replace("i64::MIN, 0i64", "i32::MIN, 0")
            .replace(" as i64", "")
            .replace("\n    best", "\n    best as i64"),
    );
    let found = &root.run("stress 9001 --seed 1 --cases 100 --json --save").exits(1).json()["counterexample"];
    assert!(found["verdict"] == "RE" && found["expected"].is_null(), "{}", found["message"]);
    assert!(
        found["message"]
            .as_str()
            .unwrap()
            .contains("integer overflow at solutions/leetcode_9001.rs:3")
    );
    root.run("test").exits(1).says("unchecked/stress-1  RE");
    root.write("solutions/leetcode_9001.rs", solution(RIGHT));
    root.run("test").exits(0).says("1 case, and 1 unchecked");
}

#[test]
fn a_quadratic_loop_is_too_slow_and_a_brute_force_reference_is_not_an_error() {
    let root = root(QUADRATIC);
    root.run("stress 9001 --seed 1 --cases 60 --time-limit-ms 200")
        .exits(1)
        .says("TLE")
        .says("at nums.length = ");
    root.write("slow.rs", solution(QUADRATIC));
    root.write("solutions/leetcode_9001.rs", solution(&RIGHT.replace("i64::MIN", "0")));
    let found = &root.run("stress 9001 --reference slow.rs --seed 1 --json").exits(1).json()["counterexample"];
    assert!(found["verdict"] == "WA" && found["input"] == "[-1]\n", "{found}");
}

#[test]
fn copy_warns_with_the_promises_that_are_not_modelled_and_still_copies() {
    let root = root(&format!("assert!(nums[1] < i32::MAX);\n{RIGHT}"));
    root.write(CONSTRAINTS, root.read(CONSTRAINTS) + "? Runs are long.\n");
    let run = root
        .run("copy 9001 --stdout")
        .exits(0)
        .says("stress found a possible RE")
        .says("? Runs are long.");
    assert_eq!(run.stdout, root.read("solutions/leetcode_9001.rs"));
    root.run("copy 9001 --stdout --no-stress").exits(0).never_says("stress found");
}

#[test]
fn generate_gives_legal_inputs_and_add_and_verify_tell_of_others() {
    let root = root(RIGHT);
    let input = root.run("generate 9001 --max --seed 4").exits(0).stdout;
    assert_eq!(input.split(',').count(), 100_000);
    assert_eq!(input, root.run("generate 9001 --max --seed 4").stdout);
    root.feed("run 9001", &input).exits(0).says("of 2000 ms");

    root.feed("add 9001 --input - --unchecked", &input).exits(0).never_says("breaks");
    root.run("test --verify").exits(0).says("accepts 2 cases");
    root.feed("add 9001 --input - --unchecked", "[100001]").exits(0).says("breaks constraints.txt");
    root.run("test --verify").exits(2).says("unchecked/case-2");

    root.write(CONSTRAINTS, "1 <= nums.length <= 5\n0 <= nums[i] <= 9^9^9^9\n");
    root.run("generate 9001").exits(2).says("line 2");
    root.run("stress 9001 --seed 1").exits(2).says("line 2");
    root.run("copy 9001 --stdout").exits(0).says("stress was skipped");
}

#[test]
fn the_generator_template_fits_a_design_problem() {
    let root = Root::new();
    let bag = "struct Bag(Vec<i32>);
        impl Bag { fn new(first: Vec<i32>) -> Self { Bag(first) } fn add(&mut self, n: i32) -> usize { self.0.push(n); self.0.len() } }";
    root.problem("leetcode_9001", bag, &[(r#"["Bag","add"] [[[1]],[2]]"#, "[null,2]")]);
    root.run("new 9001 --helper generator").exits(0);
    root.run("stress 9001 --seed 1 --cases 200").exits(0).never_says("distinct;");
}

#[test]
fn a_stack_is_never_popped_when_empty_and_a_case_may_break_a_guess() {
    let root = Root::new();
    let file = "input:
  Q
  Q times:
    one of:
      \"push\" x
      \"pop\"
1 <= Q <= 10**3  # as the statement has it
~ 1 <= x <= 9
before pop: calls(pop) < calls(push)
";
    root.write("testdata/baekjoon_1/constraints.txt", file);
    let largest = root.run("generate 1 --max --seed 1").exits(0).stdout;
    assert_eq!(largest, format!("1000\n{}", "push 9\npop\n".repeat(500)));
    root.feed("add 1 --input - --unchecked", "1\npush 77\n").exits(0).never_says("breaks");
    root.feed("add 1 --input - --unchecked", "1\npop\n").exits(0).says("line 9");
}
