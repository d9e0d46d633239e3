//! `log import`, on repositories in the shapes that the browser extensions write.

use std::process::Command;

use serde_json::json;

use crate::support::{Root, lacks};

const README: &str = "# [Gold V] 두 수 - 9001 \n\n[문제 링크](https://www.acmicpc.net/problem/9001) \n\n### 분류\n\n수학, 너비 우선 탐색\n\n### 제출 일자\n\n2024년 6월 17일 22:46:44\n";

#[test]
fn baekjoon_hub_comes_along_once_and_the_log_commands_work_on_it() {
    let root = Root::new();
    root.write("hub/Python/백준/Gold/9001.\u{2005}두\u{2005}수/README.md", README);
    root.write("hub/Python/백준/Gold/9001.\u{2005}두\u{2005}수/두\u{2005}수.py", "print(1)\n");
    // As macOS stores 백준, and with no README.
    root.write(
        "hub/\u{1107}\u{1162}\u{11a8}\u{110c}\u{116e}\u{11ab}/Silver/9002. b/b.swift",
        "print(2)\n",
    );
    root.write("hub/프로그래머스/2/9003. c/c.cc", b"// \xc7\xd1\n");
    root.write("hub/notes/todo.py", "pass\n");
    root.run("log import hub")
        .exits(0)
        .says("imported 2 solutions")
        .says("c.cc: line 1 is neither UTF-8")
        .says("todo.py: it is not in the folder of")
        .says("1 from the file's last change");
    let log = root.read("solutions/practice.jsonl");
    root.run("log import hub").exits(0).says("imported 0 solutions; the log had 2 already");
    assert_eq!(root.read("solutions/practice.jsonl"), log);
    assert_eq!(std::fs::read_dir(root.path("testdata")).unwrap().count(), 0);

    let first = &root.run("log list --json").json()["attempts"][0];
    assert_eq!(
        [&first["problem"], &first["date"], &first["language"], &first["verdict"]],
        ["baekjoon_9001", "2024-06-17", "python", "AC"]
    );
    let due = &root.run("log due --json").json()["due"][0];
    assert_eq!(
        [&due["title"], &due["difficulty"], &due["tags"]],
        [&json!("두 수"), &json!("Gold V"), &json!(["수학", "너비 우선 탐색"])]
    );
    root.run("log export 9002").exits(0).says("# Baekjoon 9002, b").says("```swift\nprint(2)");
    root.run("log add 9002 --verdict gave-up").exits(0).says("#2");
    root.run("log retry 9001").exits(0).says("solutions/baekjoon_9001.py is blank");
}

#[test]
fn leet_hub_is_dated_by_git() {
    if lacks(&["git"]) {
        return;
    }
    let root = Root::new();
    root.write("hub/9001-best-run/README.md", "<h2><a href=\"https://leetcode.com/problems/best-run/\">9001. Best &amp; Run</a></h2><h3>Easy</h3><hr>");
    root.write(
        "hub/9001-best-run/9001-best-run.py",
        "class Solution:\n    def f(self, n: int) -> int:\n        return n\n",
    );
    let script = "git init -q && git add . && git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm first --date 2023-03-04T12:00:00";
    assert!(
        Command::new("sh")
            .args(["-c", script])
            .current_dir(root.path("hub"))
            .status()
            .unwrap()
            .success()
    );
    root.run("log import hub").exits(0).says("1 from git");
    root.run("log export --index").says(
        "(https://leetcode.com/problems/best-run/) | Best &amp; Run | Easy |  | 1 | 2023-03-04 |",
    );
    root.run("log retry 9001").exits(0);
    assert!(
        root.read("solutions/leetcode_9001.py")
            .contains("def f(self, n: int) -> int:\n        raise")
    );
    root.run("log import solutions").exits(2).says("holds no solutions");
}
