//! `test`: against oj, as the work grows, and from cold.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{checkout, json, median, oj, root, rustc, time, write, xtask};

/// Copies of Baekjoon 16928 named `baekjoon_1` and so on, each with `cases` copies of a sample.
fn fill(root: &Path, problems: usize, cases: usize) {
    let read = |path: &str| fs::read(checkout().join(path)).unwrap();
    for problem in 1..=problems {
        write(
            root.join(format!("solutions/baekjoon_{problem}.rs")),
            read("solutions/baekjoon_16928.rs"),
        );
        for (case, extension) in (1..=cases).flat_map(|case| [(case, "in"), (case, "out")]) {
            let sample =
                read(&format!("testdata/baekjoon_16928/sample-{}.{extension}", 1 + case % 2));
            write(root.join(format!("testdata/baekjoon_{problem}/{case}.{extension}")), sample);
        }
    }
}

fn warm_test(problems: usize, cases: usize) -> f64 {
    let root = root();
    fill(root.path(), problems, cases);
    median(|| time(&mut xtask(root.path(), &["test"])))
}

pub fn run() {
    let scratch = root();
    let root = scratch.path();
    fill(root, 1, 200);
    let ours = median(|| time(&mut xtask(root, &["test"])));
    println!("200 cases, warm: {ours:.3} s");
    let (source, binary) = (root.join("solutions/baekjoon_1.rs"), root.join("solution"));
    rustc(&source, &binary, &[]);
    if let Some(mut peer) =
        oj(&["test", "-c", "./solution", "-d", "testdata/baekjoon_1", "-t", "2"])
    {
        let theirs = median(|| time(peer.current_dir(root)));
        println!("  oj test: {theirs:.3} s, {:.1}x", theirs / ours);
    }
    println!("2,000 cases: {:.1}x the time of 200", warm_test(1, 2000) / ours);
    println!("50 problems: {:.1}x the time of 5", warm_test(50, 10) / warm_test(5, 10));

    memory_beside_a_large_input(root);
    for name in ["baekjoon_16928", "leetcode_909"] {
        edit_to_verdict(name);
    }
}

fn memory_beside_a_large_input(root: &Path) {
    let peak = || {
        let report = json(xtask(root, &["test", "--jobs", "1", "--json"]));
        report["problems"][0]["cases"].as_array().unwrap().last().unwrap()["memory_kib"].clone()
    };
    let alone = peak();
    let first = root.join("testdata/baekjoon_1/1.in");
    write(first.clone(), fs::read_to_string(&first).unwrap() + &" ".repeat(100 << 20));
    println!("a small case's memory: {alone} KiB alone, {} KiB after a 100 MB input", peak());
}

fn edit_to_verdict(name: &str) {
    let scratch = root();
    let root = scratch.path();
    time(
        Command::new("cp")
            .arg("-R")
            .arg(checkout().join("testdata").join(name))
            .arg(root.join("testdata")),
    );
    let file = format!("solutions/{name}.rs");
    let mut source = fs::read_to_string(checkout().join(&file)).unwrap();
    let seconds = median(|| {
        source.push_str("// edited\n");
        write(root.join(&file), &source);
        time(&mut xtask(root, &["test"]))
    });
    println!("from an edit of {name} to its verdict: {seconds:.2} s");
}

pub fn cold_start() {
    // Outside the checkout, so that Cargo finds none of its settings twice.
    let clone = tempfile::tempdir().unwrap();
    time(Command::new("git").arg("clone").arg(checkout()).arg(clone.path()));
    let mut first = Command::new("cargo");
    first.args(["xtask", "test"]).current_dir(clone.path()).env_remove("CARGO_TARGET_DIR");
    println!("the first `cargo xtask test` on a fresh clone: {:.0} s", time(&mut first));
}
