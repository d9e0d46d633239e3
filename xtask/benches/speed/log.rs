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
}
