//! No solution is blamed for what is not its fault.

use std::process::Command;

use crate::support::{Root, Run, SUM, lacks, message_of};

fn with_small_files(root: &Root, line: &str) -> Run {
    let script = format!("ulimit -f 100; exec \"$0\" {line}");
    let mut shell = Command::new("sh");
    Run::of(shell.args(["-c", &script, env!("CARGO_BIN_EXE_xtask")]).current_dir(root.path("")), "")
}

#[test]
#[cfg_attr(windows, ignore = "it needs ulimit")]
fn a_full_disk_is_an_error_and_a_damaged_binary_is_built_again() {
    let root = Root::with_own_cache();
    root.problem("baekjoon_1", SUM, &[("1 2", "3")]);
    with_small_files(&root, "test 1").exits(2).says("ERROR");

    root.run("test 1").exits(0);
    let files = walkdir::WalkDir::new(root.path("target/judge/bin")).into_iter().flatten();
    let binary = files.into_iter().find(|file| file.file_name() == "solution").unwrap();
    std::fs::write(binary.path(), "").unwrap();
    root.run("test 1").exits(0);
}

#[test]
#[cfg_attr(windows, ignore = "it needs ulimit")]
fn an_answer_that_does_not_fit_on_the_disk_is_an_error() {
    let root = Root::new();
    let long = "impl Solution { fn f(n: usize) -> String { \"x\".repeat(n) } }";
    root.problem("leetcode_2", long, &[("300000", &format!("{:?}", "x".repeat(300_000)))]);
    root.run("test 2").exits(0);
    with_small_files(&root, "test 2").exits(2).says("could not be written whole");
}

#[test]
fn each_case_starts_in_an_empty_folder() {
    let root = Root::new();
    let litters = r#"fn main() {
        println!("{}", std::fs::read_dir(".").unwrap().count());
        std::fs::create_dir_all("left/behind").unwrap();
    }"#;
    root.problem("baekjoon_1", litters, &[("1", "0"), ("2", "0"), ("3", "0")]);
    root.run("test --jobs 1").exits(0);
}

#[test]
fn no_one_case_decides_what_the_answer_is() {
    let root = Root::new();
    let find = "impl Solution { fn second(head: Option<Box<ListNode>>) -> Option<Box<ListNode>> { head?.next } }";
    root.problem("leetcode_1", find, &[("[1,2,3]", "2")]);
    root.write("testdata/leetcode_1/a.in", "[1]");
    root.write("testdata/leetcode_1/a.out", "null");
    root.run("test").exits(0).says("AC  2 cases");
}

#[test]
fn a_slow_run_with_a_long_answer_is_out_of_time() {
    let root = Root::new();
    let slow = "fn main() { loop { println!(\"{}\", \"x\".repeat(20_000)); let now = std::time::Instant::now(); while now.elapsed().as_millis() < 10 {} } }";
    root.problem("baekjoon_1", slow, &[]);
    root.run("run 1 --time-limit-ms 300").exits(1).says("TLE");
}

#[test]
#[cfg_attr(windows, ignore = "its commands are for a Unix shell")]
fn ignore_case_is_suggested_and_then_works() {
    let root = Root::new();
    root.problem("baekjoon_1", SUM, &[("", "YES\n")]);
    let line = r#"test --run 'printf "Yes\r\n"'"#;
    root.run(line).exits(1).says("`ignore_case = true`");
    root.write("testdata/baekjoon_1/problem.toml", "ignore_case = true");
    root.run(line).exits(0);
}

#[test]
fn a_problem_with_named_files_uses_them_and_not_the_streams() {
    let root = Root::with_sum();
    root.write("testdata/baekjoon_1/problem.toml", "input_file = 'a.in'\noutput_file = 'a.out'");
    root.run("test").exits(1).says("WA");
    let with_files = SUM
        .replace("io::read_to_string(std::io::stdin())", "fs::read_to_string(\"a.in\")")
        .replace("println!(\"{sum}\")", "std::fs::write(\"a.out\", sum.to_string()).unwrap()");
    root.write("solutions/baekjoon_1.rs", with_files);
    root.run("test").exits(0);
    root.run("test --run 'exit 0'").exits(2).says("use --file");
    root.write("testdata/baekjoon_1/problem.toml", "output_file = '../a'");
    root.run("test").exits(2).says("with no folder");
}

#[test]
#[cfg_attr(windows, ignore = "its solution builds only on Unix")]
fn what_only_the_judge_has_or_lacks_is_explained() {
    let root = Root::new();
    root.problem("atcoder_a", "fn main() { proconio::input! { n: u8 } }", &[("", "")]);
    root.run("test a").exits(1).says("CE").says("`proconio`, which AtCoder offers");

    let unix = format!("use std::os::unix::io::*;\nconst IN: &str = \"/dev/stdin\";\n{SUM}");
    root.problem("codeforces_1A", &unix, &[("1", "1")]);
    root.run("copy 1A --stdout")
        .exits(1)
        .says(".rs:1: Codeforces was last known")
        .says(".rs:2: Codeforces");
    root.write("solutions/codeforces_1A.rs", format!("#[cfg(unix)] use std::os::unix;\n{SUM}"));
    root.run("copy 1A --stdout").exits(0).says(".rs:1: Codeforces was last known");

    let taken = "use std::*;\nuse io::Read;\nfn f() -> u32 { num::Wrapping(9u32).0.isqrt() }";
    root.problem("baekjoon_1", &format!("{SUM}{taken}"), &[("1", "1")]);
    root.run("copy 1 --stdout").exits(0).never_says("choose Rust");
    root.write("solutions/baekjoon_1.rs", format!("{SUM}fn f() {{ vec![1].pop_if(|_| true); }}"));
    root.run("copy 1 --stdout").exits(1).says("last known version").says("pass --force");
}

#[test]
fn with_json_a_command_that_cannot_start_prints_its_error() {
    let root = Root::with_sum();
    for (line, cause) in
        [("test nothing --json", "no problem `nothing`"), ("stress --json", "<PROBLEM>")]
    {
        let error = &root.run(line).exits(2).json()["error"];
        assert!(error.as_str().unwrap().contains(cause), "{error}");
    }
    assert!(!root.run("log add 1 --verdict banana").exits(2).stderr.contains("did you mean"));
}

#[test]
fn an_answer_that_is_one_of_many_may_be_right() {
    let root = Root::new();
    root.problem("baekjoon_1", SUM, &[("1 2", "4")]);
    root.run("test --run 'echo 3'").exits(1).never_says("may be right");
    root.write("testdata/baekjoon_1/problem.toml", "many_answers = true");
    root.run("test --run 'echo 3'")
        .exits(1)
        .says("WA")
        .says("may be right")
        .says("--helper checker");
    for command in ["exit 1", "exit 0", "echo none", "echo 3 3"] {
        root.run(&format!("test --run '{command}'")).exits(1).never_says("may be right");
    }
}

#[test]
fn a_slower_language_gets_more_of_our_default_but_not_of_the_users_limit() {
    if lacks(&["python3"]) {
        return;
    }
    let root = Root::new();
    let same = "class Solution:\n    def f(self, n: int) -> int: return n\n";
    root.problem_in("py", "leetcode_1", same, &[]);
    root.feed("run 1", "1").exits(0).says("of 8000 ms");
    root.write("testdata/leetcode_1/problem.toml", "time_limit_ms = 2000");
    root.feed("run 1", "1").exits(0).says("of 2000 ms");
}

#[test]
fn baekjoon_gives_rust_more_memory() {
    let root = Root::with_sum();
    root.write("testdata/baekjoon_1/problem.toml", "memory_limit_mb = 128");
    root.run("run 1 sample-1").exits(0).says("of 144 MB");
    root.run("run 1 sample-1 --memory-limit-mb 128").exits(0).says("of 128 MB");
}

#[test]
fn a_float_that_is_far_off_is_not_one_of_many_answers() {
    let root = Root::new();
    let printing = |text: &str| format!("fn main() {{ println!(\"{text}\"); }}");
    root.problem("baekjoon_1", &printing("0"), &[("1 3", "0.33333333333333333333")]);
    root.write("testdata/baekjoon_1/problem.toml", "many_answers = true");
    root.run("copy 1 --stdout --no-stress").exits(1).never_says("may be right");
    root.run("test --run 'echo 0.3333333333'").exits(1).says("may be right");
}

#[test]
fn a_line_break_is_a_space_where_the_site_takes_it_so() {
    let root = Root::new();
    for (name, code) in [("baekjoon_1", 0), ("atcoder_a", 0), ("other_b", 1)] {
        root.problem(name, "", &[("", "1\n2\n")]);
        let line = format!("test {name} --run 'echo 1 2'");
        root.run(&line).exits(code);
        root.write(&format!("testdata/{name}/problem.toml"), "checker = 'lines'");
        root.run(&line).exits(1);
    }
}

#[test]
fn rust_is_built_in_whichever_edition_of_the_site_takes_it() {
    let root = Root::with_sum();
    let chain = "fn f(a: Option<u8>) { if let Some(n) = a && n > 1 {} }";
    for (addition, edition) in [(chain, "2024"), ("fn gen() {}", "2021")] {
        root.write("solutions/baekjoon_1.rs", format!("{SUM}{addition}"));
        root.run("copy 1 --stdout").exits(0).says(&format!("choose Rust {edition} on Baekjoon"));
    }
    root.write("solutions/baekjoon_1.rs", format!("{SUM}{chain}\nfn g() {{ typo }}"));
    root.run("test").exits(1).says("`typo`").never_says("let chains");
}

#[test]
fn a_rust_compile_error_shows_only_the_users_lines_under_their_name() {
    let root = Root::new();
    let entry = |body: &str| format!("impl Solution {{ pub fn f(n: i32) -> i32 {{ {body} }} }}");
    let after_entry = |item: &str| format!("{} {item}", entry("n"));
    let rows = [
        (entry("Self::g(n)"), "`g`"),
        (entry("ListNode::new(n).value"), "`value`"),
        (entry("vec![ListNode::new(n)].sort(); n"), "Ord"),
        (entry("HashSet::from([n]).len() as i32"), "\n1 + use std::collections::HashSet;"),
        (after_entry("const N: i32 = 5"), "expected"),
        (after_entry("use std::io"), "expected"),
        (after_entry("#[derive(Debug)]"), "expected item"),
        (after_entry("fn main() { typo }"), "fn main() { typo }"),
    ];
    for (index, (source, _)) in rows.iter().enumerate() {
        root.problem(&format!("leetcode_{index}"), &format!("{source}\n"), &[("1", "1")]);
    }
    root.problem("leetcode_adapted", &entry("n"), &[("1", "1")]);
    let adapter = "pub struct Adapter; impl Adapter { pub async fn f(n: i32) -> i32 { n } }";
    root.write("testdata/leetcode_adapted/adapter.rs", adapter);
    root.problem("leetcode_checked", &entry("n"), &[("1", "1")]);
    root.write("testdata/leetcode_checked/checker.rs", "pub fn check(_: i32, _: i32, _: i32) {}");

    let run = root.run("test --json");
    let problems = run.problems();
    for (index, (_, cause)) in rows.iter().enumerate() {
        let problem = &problems[format!("leetcode_{index}")];
        assert!(problem["verdict"] == "CE" && message_of(problem).contains(cause), "{problem}");
    }
    for name in ["leetcode_adapted", "leetcode_checked"] {
        assert_eq!(problems[name]["verdict"], "ERROR", "{}", problems[name]);
    }
    // Each of the user's files has one line.
    let places = run.stdout.match_indices(".rs:").map(|(at, _)| &run.stdout[..at + 6]);
    for place in places.map(|before| before.rsplit(' ').next().unwrap()) {
        assert!(!place.contains("leetcode_") || place.ends_with(":1:"), "{place}");
    }
    run.never_says("include!");
}
