//! Interactive problems, against the interactor that `new` writes.

use crate::support::{Root, Run};

const INTERACTOR: &str = "testdata/codeforces_1A/interactor.rs";

/// A binary search. `MISTAKE` chooses what it does wrong, so that one build serves for all.
const SEARCH: &str = r#"use std::io::Write;
fn read() -> String { std::io::stdin().lines().next().unwrap().unwrap() }
fn main() {
    let mistake = std::env::var("MISTAKE").unwrap_or_default();
    let mut out = std::io::BufWriter::new(std::io::stdout());
    let (mut low, mut high) = (1, read().parse::<i64>().unwrap());
    if mistake == "leaves" { return }
    while low < high || mistake == "asks on" {
        assert!(low == 1 || mistake != "panics");
        let middle = (low + high + 1) / 2;
        writeln!(out, "? {middle}").unwrap();
        if mistake != "never flushes" { out.flush().unwrap() }
        if read() == "<" { high = middle - 1 } else { low = middle }
    }
    writeln!(out, "! {}", if mistake == "guesses" { 7 } else { low }).unwrap();
}"#;

fn root(solution: &str) -> Root {
    let root = Root::new();
    root.feed("new codeforces_1A --statement -", "This is an interactive problem.\n")
        .exits(0)
        .says("interactive = true");
    root.run("test").exits(2).says("--helper interactor");
    root.run("new 1A --helper interactor").exits(0);
    root.feed("add 1A --input -", "100 42").exits(0).says("added  case-1");
    root.write("solutions/codeforces_1A.rs", solution);
    root
}

#[test]
fn each_end_is_blamed_on_the_side_that_caused_it() {
    let root = root(SEARCH);
    root.run("test").exits(0).says("AC  1 case").never_says("unchecked");
    root.run("run 1A case-1").exits(0).says("interactor: 100").says("solution:   ! 42");
    for (mistake, verdict, words) in [
        ("guesses", "WA", "solution:   ! 7"),
        // The interactor rejects, and the solution then panics at the end of its input.
        ("asks on", "WA", "too many queries"),
        ("never flushes", "TLE", "flush the output"),
        ("panics", "RE", "panicked at solutions/codeforces_1A.rs:9"),
        ("leaves", "WA", "ended without an answer"),
    ] {
        // Only the stall waits for the limit. On a slow machine the others must not reach it.
        let limit = if verdict == "TLE" { 300 } else { 60_000 };
        let mut command = root.command(&format!("test --time-limit-ms {limit}"));
        Run::of(command.env("MISTAKE", mistake), "")
            .exits(1)
            .says(&format!("case-1  {verdict}"))
            .says(words);
    }
    // Their commands are for a Unix shell.
    if cfg!(unix) {
        a_solution_that_ignores_a_rejection_is_not_left_running(&root);
        a_long_conversation_is_no_stall(&root);
    }
    root.write(
        INTERACTOR,
        root.read(INTERACTOR).replace("let (kind", "assert!(asked < 2); let (kind"),
    );
    root.run("test").exits(2).says("interactor.rs failed: panicked");
}

#[test]
fn stress_needs_no_reference_and_saves_a_case_with_no_answer() {
    let root = root(&SEARCH.replace("(1, read", "(2, read"));
    root.write("testdata/codeforces_1A/constraints.txt", "input:\n  n x\n1 <= x <= n <= 1000\n");
    let report = root.run("stress 1A --seed 1 --json --save").exits(1).json();
    assert!(report["compared"] == true && report["counterexample"]["input"] == "1 1\n", "{report}");
    root.run("test").exits(1).says("stress-1  WA");
    root.write("solutions/codeforces_1A.rs", SEARCH);
    root.run("stress 1A --seed 1 --cases 50").exits(0).never_says("not compared");
}

fn a_long_conversation_is_no_stall(root: &Root) {
    // Four queries, which together outlast the wall-time limit of 2 s.
    let slow = "read n; for n in 1 2 3 4; do sleep 0.6; echo ? 1; read reply; done; echo ! 42";
    root.run(&format!("test --time-limit-ms 500 --run 'set -f; {slow}'")).exits(0);
}

fn a_solution_that_ignores_a_rejection_is_not_left_running(root: &Root) {
    root.run("test --run 'echo $$ > pid; echo nonsense; while :; do sleep 1; done'")
        .exits(1)
        .says("cannot read `nonsense`");
    let alive = std::process::Command::new("sh")
        .args(["-c", "kill -0 $0", root.read("pid").trim()])
        .output();
    assert!(!alive.unwrap().status.success());
}

#[test]
fn an_expected_output_goes_to_the_interactor_and_is_compared_with_what_it_wrote() {
    let root = Root::new();
    root.problem("codeforces_1A", "", &[("hidden", "42")]);
    root.write(
        INTERACTOR,
        r#"fn main() {
            let paths: Vec<_> = std::env::args().collect();
            assert_eq!(std::fs::read_to_string(&paths[3]).unwrap(), "42\n");
            std::fs::write(&paths[2], std::io::read_to_string(std::io::stdin()).unwrap()).unwrap();
        }"#,
    );
    root.run("test --run 'echo 42'").exits(0).never_says("note");
    root.run("run 1A sample-1 --run 'echo 42'").exits(0);
    root.run("test --run 'echo 7'").exits(1).says("expected 42, got 7").says("interactor wrote");
    root.run("test --run 'exit 0'").exits(0).says("nothing was compared with the .out files");
}
