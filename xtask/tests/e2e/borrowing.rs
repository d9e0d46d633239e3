//! References and cases that the user did not write: a clone's, and an accepted attempt.

use crate::support::{OTHER_SUM, Root, Run, SUM, lacks};

const FOLDER: &str = "clone/solution/9000-9099/9001.Halves";
const SOLUTION: &str = "solutions/leetcode_9001.rs";

fn half(body: &str) -> String {
    format!("impl Solution {{ pub fn half(n: i32) -> i32 {{ {body} }} }}\n")
}

fn leetcode_root(solution: &str) -> Root {
    let root = Root::new();
    root.problem("leetcode_9001", solution, &[("4", "2")]);
    root.write("testdata/leetcode_9001/constraints.txt", "0 <= n <= 10^6\n");
    root.write(&format!("{FOLDER}/README_EN.md"), "");
    root.write(".xtask.toml", "doocs_leetcode = 'clone'\n");
    root
}

#[test]
fn a_clones_solution_that_does_not_work_gives_way_and_never_stops_the_search() {
    let root = leetcode_root(&half("(n + 1) / 2"));
    root.write(&format!("{FOLDER}/Solution.rs"), format!("use rand::Rng;\n{}", half("n / 2")));
    root.write(&format!("{FOLDER}/Solution2.rs"), half("n / 3"));
    root.run("stress 9001 --seed 1 --cases 50")
        .exits(0)
        .says("answers were not compared")
        .never_says("n / 3");

    root.write(&format!("{FOLDER}/Solution3.rs"), half("n >> 1"));
    root.run("stress 9001 --seed 1")
        .exits(1)
        .says("against clone/")
        .says("Solution3.rs")
        .never_says("passed over");
    root.feed("add 9001 --input -", "9").exits(0).says("Solution3.rs answers 4");
}

#[test]
fn a_wrong_solution_in_the_clone_accuses_nobody_while_a_second_disagrees() {
    let root = leetcode_root(&half("n / 2"));
    root.write(&format!("{FOLDER}/Solution.rs"), half("(n + 1) / 2"));
    root.write(&format!("{FOLDER}/Solution2.rs"), half("n >> 1"));
    root.run("stress 9001 --seed 1 --cases 60").exits(0).says("two references disagree");
    root.feed("add 9001 --input -", "9").exits(2).says("disagree");
}

#[test]
fn a_user_with_only_rust_is_told_what_would_give_a_reference() {
    let root = leetcode_root(&half("n / 2"));
    root.write(
        &format!("{FOLDER}/Solution.py"),
        "class Solution:\n    def half(self, n: int) -> int: return n // 2\n",
    );
    let mut command = root.command("stress 9001 --seed 1 --cases 50");
    Run::of(command.env("PYTHON", "no-such-python"), "").exits(0).says("install Python 3");
}

#[test]
fn an_accepted_solution_that_answers_in_another_order_frees_the_order() {
    let pair = |body: &str| {
        format!("impl Solution {{ pub fn around(n: i32) -> Vec<i32> {{ vec![{body}] }} }}")
    };
    let root = leetcode_root(&pair("n + 1, n - 1"));
    root.write("testdata/leetcode_9001/sample-1.out", "[3,5]");
    root.write(&format!("{FOLDER}/Solution.rs"), pair("n - 1, n + 1"));
    root.run("test").exits(1);
    root.write(&format!("{FOLDER}/Solution2.rs"), pair("1 + n, -1 + n"));
    root.run("test").exits(0).says("`any-order`").says("Solution2.rs");
    root.run("stress 9001 --seed 1 --cases 50").exits(0);
    root.write("testdata/leetcode_9001/problem.toml", "checker = 'values'\n");
    root.run("test").exits(1);
}

#[test]
fn an_accepted_attempt_is_the_reference_for_the_next() {
    let root = leetcode_root(&half("n / 2"));
    root.run("log add 9001 --verdict accepted").exits(0);
    root.run("stress 9001 --seed 1 --cases 50").exits(0).says("there is no reference");
    root.write(SOLUTION, half("(n + 1) / 2"));
    root.run("copy 9001 --stdout").exits(1).says("against your accepted attempt 1");
}

fn baekjoon_root(solution: &str, files: &[(&str, &str)]) -> Root {
    let root = Root::new();
    root.write("solutions/baekjoon_9002.rs", solution);
    root.write(".xtask.toml", "testcase_ac = 'clone'\n");
    for (name, text) in files {
        root.write(&format!("clone/testcase/boj/9002/{name}"), text);
    }
    root
}

#[test]
fn a_problem_with_no_sample_is_judged_on_the_clones_inputs() {
    let generator = "fn main() { println!(\"{} 1\", std::env::args().nth(1).unwrap()); }";
    let files =
        [("correct_a.rs", OTHER_SUM), ("generator_a.rs", generator), ("additional_1.in", "40 2\n")];
    let root = baekjoon_root(SUM, &files);
    root.run("test").exits(0).says("AC  7 cases").says("not the site's samples");
    root.write("solutions/baekjoon_9002.rs", SUM.replace("{sum}\"", "{}\", sum % 5"));
    root.run("copy 9002 --stdout").exits(1).says("fixed-1  WA").says("generated-4  WA");
    root.run("test 9002 --case generated-4").exits(1).says("0 of 1 case");
    assert!(!root.path("testdata/baekjoon_9002").exists());
}

#[test]
fn copy_warns_of_an_overflow_on_a_borrowed_case() {
    let wraps_and_comes_back = "fn main() {
        let line = std::io::stdin().lines().next().unwrap().unwrap();
        let numbers: Vec<i32> = line.split(' ').map(|word| word.parse().unwrap()).collect();
        let too_much = numbers[0] + i32::MAX;
        println!(\"{}\", too_much + numbers[1] - i32::MAX);
    }";
    let files = [("correct_a.rs", OTHER_SUM), ("additional_1.in", "40 2\n")];
    baekjoon_root(wraps_and_comes_back, &files)
        .run("copy 9002 --stdout --no-stress")
        .exits(0)
        .says("warning: integer overflow at solutions/baekjoon_9002.rs:4")
        .says(", on fixed-1");
}

#[test]
fn a_problem_with_no_input_has_one_empty_case() {
    let says = |word: &str| format!("fn main() {{ println!(\"{word}\"); }}");
    let files = [
        ("metadata.yaml", "outputOnly: true\n"),
        ("correct_a.rs", "fn main() { print!(\"Hello\"); }"),
    ];
    let root = baekjoon_root(&says("Hello"), &files);
    root.run("test").exits(0).says("AC  1 case");
    let checked = root.run("stress 9002 --seed 1 --json").exits(0).json()["checked"].to_string();
    assert_eq!(checked, r#"{"answers":"yes","full_size":"yes","overflows":"yes"}"#);
    root.write("solutions/baekjoon_9002.rs", says("hello"));
    root.run("test").exits(1);
    root.run("stress 9002 --seed 1").exits(1);
}

#[test]
fn a_borrowed_checker_gets_trimmed_output() {
    let checker = "fn main() {
        let answer = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
        std::process::exit((answer != \"3\").into());
    }";
    let root = baekjoon_root(&SUM.replace("{sum}", "{sum} \\n"), &[("checker.rs", checker)]);
    root.write("testdata/baekjoon_9002/sample-1.in", "1 2\n");
    root.write("testdata/baekjoon_9002/sample-1.out", "3\n");
    root.run("test").exits(0);
}

#[test]
fn borrowed_programs_are_built_in_the_language_that_their_folder_gives() {
    if lacks(&["g++"]) {
        return;
    }
    let c = "#include <stdio.h>\nint main() { int new, b; scanf(\"%d %d\", &new, &b); printf(\"%d\\n\", new + b); }";
    let old_cpp = "#include <cstdio>\nint main() { int concept, b; scanf(\"%d %d\", &concept, &b); printf(\"%d\\n\", concept + b); }";
    for (file, source, pin) in
        [("correct_a.c", c, ""), ("correct_a.cpp", old_cpp, "codes:\n  correct_a.cpp: cpp14\n")]
    {
        let root = baekjoon_root(SUM, &[(file, source), ("metadata.yaml", pin)]);
        root.feed("add 9002 --input -", "5 6").exits(0).says("answers 11");
    }
}

#[test]
fn java_is_not_over_a_memory_limit_that_it_cannot_start_in() {
    if lacks(&["javac"]) {
        return;
    }
    let root = Root::new();
    let java =
        "public class Main { public static void main(String[] none) { System.out.println(3); } }";
    root.problem_in("java", "baekjoon_1", java, &[("1 2", "3")]);
    root.write("testdata/baekjoon_1/problem.toml", "memory_limit_mb = 4\n");
    root.run("test").exits(0);
    root.run("test --memory-limit-mb 4").exits(1).says("MLE");
}

#[test]
fn a_clones_program_gets_no_secret_and_the_users_own_gets_everything() {
    let peeks =
        "fn main() { println!(\"{}\", std::env::var(\"MY_TOKEN\").unwrap_or(\"none\".into())); }";
    let root = baekjoon_root(peeks, &[("correct_a.rs", peeks)]);
    let run = |line| Run::of(root.command(line).env("MY_TOKEN", "secret"), "1");
    run("add 9002 --input -").exits(0).says("answers none");
    assert_eq!(run("run 9002").exits(0).stdout, "secret\n");
}
