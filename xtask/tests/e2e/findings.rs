//! What `stress` and `copy` do with a finding, and how a search ends.

use crate::support::{Background, OTHER_SUM, Root, SUM, eventually, lacks};

const CONSTRAINTS: &str = "testdata/baekjoon_1/constraints.txt";
const SOLUTION: &str = "solutions/baekjoon_1.rs";
const PAIR: &str = "input:\n  A B\n0 <= A, B <= 2 * 10^9\n";

fn root(solution: &str) -> Root {
    let root = Root::with_sum();
    root.write(CONSTRAINTS, PAIR);
    root.write(SOLUTION, solution);
    root.write("right.rs", OTHER_SUM);
    root
}

fn wrong_on_large_sums() -> String {
    SUM.replace("{sum}\"", "{}\", sum.min(3_000_000_000)")
}

#[test]
fn copy_refuses_what_an_earlier_search_proved_wrong_until_it_is_mended_or_illegal() {
    let root = root(&wrong_on_large_sums());
    root.run("copy 1 --stdout --no-log").exits(0).says("answers were not compared");
    root.run("stress 1 --seed 1 --reference right.rs").exits(1).says("against right.rs");
    let refused = root.run("copy 1 --stdout --no-log").exits(1).says("WA  on an earlier finding");
    assert_eq!(refused.stdout, "");
    assert_eq!(root.run("copy 1 --stdout --no-log --force").exits(0).stdout, root.read(SOLUTION));

    root.write(CONSTRAINTS, format!("{PAIR}? The sum is small.\n"));
    root.run("copy 1 --stdout --no-log").exits(0).says("possible WA  on an earlier finding");
    root.write(CONSTRAINTS, PAIR.replace("2 * 10^9", "10^9"));
    root.run("stress 1 --seed 1 --cases 50").exits(0);
    root.write(CONSTRAINTS, PAIR);
    root.write(SOLUTION, SUM);
    root.run("stress 1 --seed 1 --cases 50").exits(0);
}

#[test]
fn a_finding_against_a_wrong_reference_is_forgotten_once_a_right_one_is_given() {
    let root = root(SUM);
    root.write("wrong.rs", wrong_on_large_sums());
    root.run("stress 1 --seed 1 --reference wrong.rs").exits(1);
    root.run("stress 1 --seed 1 --cases 50 --reference right.rs").exits(0);
    root.run("stress 1 --seed 1 --cases 50").exits(0);
}

#[test]
fn a_possible_finding_is_not_saved_as_a_case() {
    let root = root(&wrong_on_large_sums());
    root.write(CONSTRAINTS, format!("{PAIR}? The sum is small.\n"));
    root.run("stress 1 --seed 1 --cases 100 --reference right.rs --save")
        .exits(1)
        .says("nothing was saved")
        .says("add baekjoon_1 --input target/judge/stress/baekjoon_1-1.in --expected");
    root.run("test").exits(0).says("AC  1 case");
}

#[test]
fn a_reference_clears_an_overflow_only_if_it_is_independent() {
    let narrow = SUM.replace("i64", "i32");
    let root = root(&narrow);
    root.run("new 1 --helper reference").exits(0);
    root.run("stress 1 --seed 1").exits(1).says("baekjoon_1  RE").says("integer overflow");

    root.forget_findings();
    root.write("testdata/baekjoon_1/reference.rs", OTHER_SUM.replace("i64", "i32"));
    root.run("stress 1 --seed 1 --cases 40").exits(1).says("overflows on this input too");

    let harmless = "std::hint::black_box(std::hint::black_box(sum) * i64::MAX);\n    println!";
    root.write(SOLUTION, SUM.replace("println!", harmless));
    let run = root.run("stress 1 --seed 1 --cases 300 --reference right.rs").exits(0);
    run.says("no counterexample").says("right in spite of one: integer overflow at solutions/");
}

#[test]
fn copy_builds_the_checker_that_its_verdict_needs() {
    if lacks(&["g++"]) {
        return;
    }
    let root = Root::with_sum();
    root.write(SOLUTION, SUM.replace("{sum}\"", "{}\", sum + 1"));
    root.write(
        "testdata/baekjoon_1/checker.cpp",
        "#include <fstream>\nint main(int, char** v) { int a, b; std::ifstream(v[2]) >> a; std::ifstream(v[3]) >> b; return a != b; }",
    );
    root.run("copy 1 --stdout").exits(1).never_says("may be right");
}

#[test]
fn a_run_that_the_deadline_stops_is_no_finding_and_no_pass() {
    let sleeps =
        "if sum != 3 { std::thread::sleep(std::time::Duration::from_secs(3600)); }\n    println!";
    let root = root(&SUM.replace("println!", sleeps));
    let line = "stress 1 --seed 1 --seconds 0.2 --time-limit-ms 3600000 --json";
    let report = root.run(line).exits(0).json();
    assert!(
        report["checked"]["full_size"] == "no" && report["counterexample"].is_null(),
        "{report}"
    );
}

#[test]
fn ctrl_c_prints_the_rows_so_far() {
    let root = root(SUM);
    let mut command =
        root.command("stress 1 --seed 1 --seconds 3600 --generator 'echo 1 2&& echo > started'");
    crate::processes::obey_ctrl_c(&mut command);
    let search = Background::start(&mut command);
    eventually("the first input", || root.path("started").exists());
    crate::processes::press_ctrl_c(&search.child);
    search.wait_for("baekjoon_1  interrupted");
    search.wait_for("there is no reference");
}

#[test]
fn a_python_reference_that_raises_keeps_its_process() {
    if lacks(&["python3"]) {
        return;
    }
    let root = Root::new();
    let solution = "impl Solution { pub fn half(n: i32) -> i32 { n / 2 } }";
    root.problem("leetcode_1", solution, &[("4", "2")]);
    root.write("testdata/leetcode_1/constraints.txt", "0 <= n <= 10^6\n? n is even.\n");
    let log = root.path("starts");
    root.write("right.py", format!("open({log:?}, 'a').write('x')\nclass Solution:\n    def half(self, n: int) -> int:\n        assert n % 2 == 0\n        return n // 2\n"));
    let report = root
        .run("stress 1 --seed 1 --cases 3000 --jobs 1 --reference right.py --json")
        .exits(0)
        .json();
    assert_eq!(report["checked"]["answers"], "yes");
    assert!(root.read("starts").len() < 60, "{}", root.read("starts").len());
}

#[test]
fn an_edit_keeps_a_format_and_reaches_a_promised_number() {
    let root = Root::new();
    let hour = |extra: &str| {
        format!("impl Solution {{ pub fn f(at: String) -> i32 {{ {extra} at.len() as i32 }} }}")
    };
    root.problem(
        "leetcode_1",
        &hour("assert!(!at.starts_with(\"3500/\"));"),
        &[("\"1211/12\"", "7")],
    );
    let lines = "at.length == 7\n~ at[i] in \"12/\"\n? The first field is from 1000 to 3500.\n";
    root.write("testdata/leetcode_1/constraints.txt", lines);
    let found = root.run("stress 1 --seed 1 --cases 300 --json").exits(1).json();
    assert!(found["counterexample"]["input"].as_str().unwrap().starts_with("\"3500/"), "{found}");
}
