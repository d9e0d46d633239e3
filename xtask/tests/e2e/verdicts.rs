//! Each fixture must get the verdict that it is filed under, for the cause in its first line.

use std::env::consts::{FAMILY, OS};

use crate::support::{Root, SUM, directives, files_in, fixture, message_of, note_skipped};

fn judge_all(folder: &str, verdict: &str, time_limit_ms: u32) {
    let root = Root::new();
    let mut fixtures = files_in(&fixture(folder));
    fixtures.retain(|(name, source)| {
        let reasons = directives(source, &format!("not on {OS}"));
        for reason in &reasons {
            note_skipped(name, reason);
        }
        reasons.is_empty()
    });
    for (name, source) in &fixtures {
        root.problem(&format!("baekjoon_{name}"), source, &[("1 2\n", "3\n")]);
    }
    let memory = if verdict == "AC" { 256 } else { 64 };
    let run = root
        .run(&format!("test --json --time-limit-ms {time_limit_ms} --memory-limit-mb {memory}"));
    let problems = run.problems();
    // All the mismatches are listed, so that one fixture does not hide the others.
    let mut mismatches = Vec::new();
    for (name, source) in &fixtures {
        let problem = &problems[format!("baekjoon_{name}")];
        if problem["verdict"] != verdict {
            mismatches.push(format!("not {verdict}: {problem}"));
            continue;
        }
        for label in ["says".into(), format!("says on {FAMILY}"), format!("says on {OS}")] {
            for cause in directives(source, &label) {
                if !message_of(problem).contains(cause) {
                    mismatches.push(format!("no {cause:?} in {problem}"));
                }
            }
        }
    }
    assert!(mismatches.is_empty(), "{}", mismatches.join("\n"));
    run.exits(i32::from(verdict != "AC"));
}

#[test]
fn accepted() {
    judge_all("accepted", "AC", 10_000);
}

#[test]
fn wrong_answer() {
    judge_all("rejected/WA", "WA", 10_000);
}

#[test]
fn time_limit() {
    judge_all("rejected/TLE", "TLE", 300);
}

#[test]
fn memory_limit() {
    judge_all("rejected/MLE", "MLE", 10_000);
}

#[test]
fn runtime_error() {
    judge_all("rejected/RE", "RE", 10_000);
}

#[test]
fn output_limit() {
    judge_all("rejected/OLE", "OLE", 1500);
}

#[test]
fn compile_error() {
    judge_all("rejected/CE", "CE", 10_000);
}

#[test]
fn a_wrong_answer_comes_with_its_evidence_and_a_rerun() {
    let root = Root::with_sum();
    root.write("other.rs", r#"fn main() { eprintln!("dbg \x1b[31m"); println!("3\t"); }"#);
    let run = root.run("test --file other.rs").exits(1);
    let run = run.says("input   1 2").says("-3\n").says("+3\\t\n").says("stderr  dbg \\u{1b}[31m");
    let run = run.says("rerun   cargo xtask test baekjoon_1 --case sample-1 --file other.rs");
    assert!(!run.stdout.contains('\x1b'));
}

#[test]
fn the_edition_and_cfg_are_the_sites() {
    let root = Root::new();
    let source = r#"fn main() { let gen = cfg!(ONLINE_JUDGE); println!("{gen}"); }"#;
    for name in ["baekjoon_1", "codeforces_1A", "atcoder_a"] {
        root.problem(name, source, &[("", "true\n")]);
    }
    let problems = root.run("test --json").problems();
    let verdicts =
        ["baekjoon_1", "codeforces_1A", "atcoder_a"].map(|name| problems[name]["verdict"].clone());
    assert_eq!(verdicts, ["WA", "AC", "CE"]);
}

#[test]
#[cfg_attr(windows, ignore = "its commands are for a Unix shell")]
fn a_command_is_judged_in_the_callers_folder() {
    let root = Root::with_sum();
    root.write("testdata/answer.sh", "read a b; echo $((a + b))");
    let from_inside =
        |line| crate::support::Run::of(root.command(line).current_dir(root.path("testdata")), "");
    from_inside("test 1 --run 'sh answer.sh'").exits(0);
    root.run("test 1 --run 'echo 4'").exits(1).says("expected 3, got 4");
    root.run("test 1 --run no-such-program").exits(2).says("could not be run");

    root.write("testdata/leetcode_2/a.in", "s = 'x', n = [1, 2]");
    root.write("testdata/leetcode_2/a.out", r#"["x",[1,2]]"#);
    root.run(r#"test 2 --run 'read s; read n; echo debug; echo "[$s,$n]"'"#).exits(0);
}

#[test]
#[cfg(windows)]
fn a_command_goes_to_cmd_with_its_quotes() {
    let root = Root::with_sum();
    root.write("my answers/3.txt", "3\r\n");
    root.run(r#"test --run 'type "my answers\3.txt"'"#).exits(0);
    root.run("test --run 'echo 4'").exits(1).says("expected 3, got 4").says(r#"--run "echo 4""#);
}

#[test]
fn a_checker_program_decides_and_a_broken_one_is_an_error() {
    let root = Root::with_sum();
    root.write("testdata/baekjoon_1/checker.rs", r#"fn main() {
        let texts: Vec<_> = std::env::args().skip(1).map(|path| std::fs::read_to_string(path).unwrap()).collect();
        assert_eq!([&texts[0], &texts[2]], ["1 2\n", "3\n"]);
        if texts[1].trim().parse::<i32>().unwrap() % 2 == 0 { eprintln!("it is even"); std::process::exit(1) }
    }"#);
    root.run("test --run 'echo 5'").exits(0);
    root.run("test --run 'echo 6'").exits(1).says("it is even");
    root.run("test --run 'echo x'").exits(2).says("checker.rs failed: panicked at");
}

#[test]
fn a_looser_checker_is_suggested_and_then_works() {
    let root = Root::new();
    root.problem("baekjoon_1", SUM, &[("1 2", "3.000001")]);
    root.run("test --run 'echo 3'")
        .exits(1)
        .says("`checker = \"float\"` in testdata/baekjoon_1/problem.toml");
    root.write("testdata/baekjoon_1/problem.toml", "checker = \"float\"");
    root.run("test --run 'echo 3'").exits(0);
    root.write("testdata/baekjoon_1/problem.toml", "checker = \"float\"\ntolerance = 1e-9");
    root.run("test --run 'echo 3'").exits(1);
}

#[test]
fn run_prints_the_answer_alone() {
    let root = Root::with_sum();
    assert_eq!(root.feed("run 1", "20 22").exits(0).stdout, "42\n");
    assert_eq!(root.run("run 1 testdata/baekjoon_1/sample-1.in").exits(0).stdout, "3\n");
    root.feed("run 1", "x").exits(1).says("RE  panicked at solutions/baekjoon_1.rs:3");

    root.problem(
        "leetcode_2",
        r#"impl Solution { fn half(n: i32) -> f64 { println!("hi"); n as f64 / 2. } }"#,
        &[],
    );
    assert_eq!(root.feed("run 2", "n = 5").exits(0).says("hi").stdout, "2.50000\n");
    root.feed("run 2", "[5]").exits(2).says("argument `n`");
}

#[test]
fn a_diff_is_shown_only_where_it_adds_something() {
    let root = Root::with_sum();
    root.run("test --run 'echo 4'").exits(1).says("got 4").never_says("diff").never_says("stdout");
    root.run("test --run 'echo 3&& echo 4'").exits(1).says("diff");
}

#[test]
fn an_unsigned_subtraction_is_told_from_a_signed_one() {
    let root = Root::new();
    let source = "macro_rules! less { ($n:expr) => { $n - 1 } }
    impl Solution { fn f(which: i32, small: i32, zero: usize) -> bool {
        let (signed, unsigned) = (vec![small], vec![zero]);
        match which {
            0 => unsigned[0] - 1 < 5,
            1 => unsigned.iter().any(|n| n - 1 < 5),
            2 => less!(zero) < 5,
    \t      3 => signed[0] - 1 < 5,
            4 => signed.iter().any(|n| n - 1 < 5),
            5 => less!(small) < 5,
            _ => zero + usize::MAX + 1 < 5,
        }
    } }";
    root.write("solutions/leetcode_1.rs", source);
    for which in 0..7 {
        let input = format!("{which} {} 0", i32::MIN);
        root.write(&format!("testdata/leetcode_1/unchecked/{which}.in"), input);
    }
    let problems = root.run("test --json").exits(1).problems();
    let wrapped = problems["leetcode_1"]["cases"].as_array().unwrap().iter().map(|case| {
        assert_eq!(case["verdict"], "RE");
        case["message"].as_str().unwrap().contains("below zero")
    });
    assert_eq!(wrapped.collect::<Vec<_>>(), [true, true, true, false, false, false, false]);
}
