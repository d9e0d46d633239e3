//! `stress` and `--verify`, on a problem of a user's own.

use serde_json::Value;

use crate::support::{OTHER_SUM, Root, SUM};

pub const GENERATOR: &str = r#"use crate::Rng;
pub fn generate(rng: &mut Rng, size: usize) -> String {
    let count = rng.int(1..=size);
    (0..count).map(|_| rng.int(0..=1000).to_string()).collect::<Vec<_>>().join(" ")
}"#;

fn root() -> Root {
    let root = Root::with_sum();
    root.write("testdata/baekjoon_1/generator.rs", GENERATOR);
    root.write("testdata/baekjoon_1/reference.rs", OTHER_SUM);
    root
}

/// The solution, doing `this` when a number is 900 or more.
fn on_a_large_number(this: &str) -> String {
    let test = "input.split_whitespace().any(|word| word.parse::<i64>().unwrap() >= 900)";
    SUM.replace("    println!", &format!("    if {test} {{ {this} }}\n    println!"))
}

fn counterexample(root: &Root, flags: &str) -> Value {
    root.forget_findings();
    let report = root.run(&format!("stress 1 --seed 3 --cases 5000 --json {flags}")).exits(1);
    report.json()["counterexample"].clone()
}

#[test]
fn each_kind_of_failure_is_found_and_shrunk_to_the_least_input() {
    let root = root();
    for (verdict, this) in [
        ("WA", "print!(\"1\");"),
        ("RE", "panic!()"),
        ("TLE", "loop { std::hint::black_box(()); }"),
        ("MLE", "std::hint::black_box(vec![1u8; 80 << 20]);"),
    ] {
        root.write("solutions/baekjoon_1.rs", on_a_large_number(this));
        let found = counterexample(&root, "--time-limit-ms 300 --memory-limit-mb 64");
        assert_eq!(
            [&found["verdict"], &found["input"], &found["expected"]],
            [verdict, "900\n", "900"]
        );
    }
}

#[test]
fn save_keeps_the_counterexample_once() {
    let root = root();
    root.run("stress 1 --seed 1 --cases 300")
        .exits(0)
        .says("nothing found, but full size was not tried   300 inputs, seed 1");
    root.write("solutions/baekjoon_1.rs", on_a_large_number("return;"));
    root.run("stress 1 --seed 1").exits(1).says("target/judge/stress/baekjoon_1-1.in");
    assert_eq!(root.read("target/judge/stress/baekjoon_1-1.in"), "900\n");
    root.run("test").exits(0);
    root.run("stress 1 --seed 2 --save").exits(1);
    root.run("stress 1 --seed 3 --save").exits(1).says("already the case stress-1");
    root.run("test").exits(1).says("stress-1  WA").says("1 of 2 cases");
}

#[test]
fn state_left_by_one_case_accuses_no_other() {
    let root = root();
    // Through the environment, which no look at the source would catch.
    let leaky = SUM.replace("    println!", "    if std::env::var(\"RAN\").is_ok() { return; }\n    std::env::set_var(\"RAN\", \"1\");\n    println!");
    let exits = SUM.replace("\n}", "\n    std::process::exit(0);\n}");
    for (solution, reference) in [(&*leaky, SUM), (SUM, &leaky), (&exits, SUM)] {
        root.write("solutions/baekjoon_1.rs", solution);
        root.write("testdata/baekjoon_1/reference.rs", reference);
        root.run("stress 1 --seed 1 --cases 100").exits(0);
    }
}

#[test]
fn state_left_by_one_case_hides_no_failure() {
    let root = root();
    // Wrong only in a process's first case, as every case is on the judge.
    let counter = "use std::sync::atomic::*;static CALLS: AtomicU32 = AtomicU32::new(0);";
    let solution = on_a_large_number("if first { return; }")
        .replace("main() {", "main() { let first = CALLS.fetch_add(1, Ordering::SeqCst) == 0;");
    root.write("solutions/baekjoon_1.rs", format!("{counter}\n{solution}"));
    assert_eq!(counterexample(&root, "--jobs 1")["input"], "900\n");
}

#[test]
fn a_helpers_fault_is_an_error_that_names_it_and_the_seed() {
    for (helper, source, cause) in [
        ("reference", on_a_large_number("panic!(\"oops\")"), "reference.rs failed: panicked at"),
        (
            "generator",
            GENERATOR.replace("1..=size", "1..=size - 1"),
            "generator.rs failed: panicked at",
        ),
        (
            "validator",
            on_a_large_number("eprintln!(\"too large\"); std::process::exit(1);"),
            "validator.rs rejects the input: too large",
        ),
    ] {
        let root = root();
        root.write(&format!("testdata/baekjoon_1/{helper}.rs"), source);
        let run = root.run("stress 1 --seed 77 --json").exits(2).says(cause).says("seed 77");
        assert!(run.json()["counterexample"].is_null());
    }
    Root::with_sum()
        .run("stress 1 --seed 1")
        .exits(2)
        .says("new baekjoon_1 --helper generator")
        .says("--helper constraints");
}

#[test]
#[cfg_attr(windows, ignore = "its commands are for a Unix shell")]
fn commands_stand_in_for_the_solution_and_the_generator() {
    let root = root();
    root.write("gen.sh", "echo $(($1 % 10)) 1");
    let flags = "--generator 'sh gen.sh' --run 'read a b; echo $((a % 9 + b))'";
    let found = counterexample(&root, flags);
    assert_eq!([&found["input"], &found["actual"]], ["9 1\n", "1"]);
    assert_eq!(counterexample(&root, "--run 'read a rest; echo $a'")["input"], "0 1\n");
}

#[test]
fn verify_finds_each_hole_in_the_data() {
    let root = root();
    root.write("testdata/baekjoon_1/wrong/large.rs", on_a_large_number("return;"));
    root.write("testdata/baekjoon_1/wrong/broken.rs", "fn main() { nonsense }");
    root.run("test").exits(0);
    root.run("test --verify").exits(2).says("no case rejects it").says("does not compile");

    std::fs::remove_file(root.path("testdata/baekjoon_1/wrong/broken.rs")).unwrap();
    root.feed("add 1 --input - --name big", "950").exits(0);
    root.run("test --verify").exits(0).says("WA on big");

    root.write("testdata/baekjoon_1/reference.rs", on_a_large_number("return;"));
    root.write("testdata/baekjoon_1/validator.rs", on_a_large_number("std::process::exit(1);"));
    root.run("test").exits(0);
    root.run("test --verify")
        .exits(2)
        .says("big: WA")
        .says("big: testdata/baekjoon_1/validator.rs rejects");
    root.run("test --run 'echo 3'").exits(2).says("big  ERROR");
}
