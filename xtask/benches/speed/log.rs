//! `log list` as the log grows.

use std::fs;

use serde_json::json;

use crate::support::{checkout, median, root, time, write, xtask};

fn list_seconds(attempts: usize) -> f64 {
    let root = root();
    let source = fs::read_to_string(checkout().join("solutions/baekjoon_16928.rs")).unwrap();
    let mut log = String::new();
    for number in 0..attempts {
        let (id, problem) = (format!("{number:032x}"), format!("baekjoon_{}", number % 500));
        let date = format!("2025-{:02}-{:02}", 1 + number % 12, 1 + number % 28);
        let at = format!("{date}T12:00:00+09:00");
        let attempt = json!({"v": 1, "kind": "attempt", "id": id, "problem": problem, "at": at, "date": date, "source": source});
        let verdict = json!({"v": 1, "kind": "verdict", "id": id, "problem": problem, "at": at, "verdict": "AC", "minutes": 9});
        log += &format!("{attempt}\n{verdict}\n");
    }
    write(root.path().join("solutions/practice.jsonl"), log);
    median(|| time(&mut xtask(root.path(), &["log", "list"])))
}

pub fn run() {
    let (few, many) = (list_seconds(10_000), list_seconds(100_000));
    println!("10,000 attempts: {few:.2} s; 100,000: {many:.2} s, {:.1}x", many / few);
    println!("importing 3,000 solutions: {:.2} s", median(import_seconds));
}

fn import_seconds() -> f64 {
    let root = root();
    let (hub, source) = (
        root.path().join("hub"),
        fs::read(checkout().join("solutions/baekjoon_16928.rs")).unwrap(),
    );
    for number in 1000..4000 {
        let folder = hub.join(format!("백준/Gold/{number}. a"));
        let link = format!("[문제 링크](https://www.acmicpc.net/problem/{number})");
        write(
            folder.join("README.md"),
            format!("# [Gold V] a - {number}\n\n{link}\n\n### 분류\n\n수학\n"),
        );
        write(folder.join("a.rs"), &source);
    }
    time(&mut xtask(root.path(), &["log", "import", hub.to_str().unwrap()]))
}
