//! `log import`, on repositories in the shapes that the browser extensions write.

use std::process::Command;

use serde_json::json;

use crate::support::{Root, fixture, lacks};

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
        .says("c.cc: line 1 is not valid UTF-8")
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
#[cfg_attr(windows, ignore = "its commands are for a Unix shell")]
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

const LOG: &str = "solutions/practice.jsonl";

fn write_leet_hub_folder(root: &Root, number: u32, slug: &str, title: &str, source: &str) {
    let folder = format!("{number:04}-{slug}");
    let link = format!("<a href=\"https://leetcode.com/problems/{slug}/\">{number}. {title}</a>");
    root.write(
        &format!("hub/{folder}/README.md"),
        format!("<h2>{link}</h2><h3>Easy</h3><hr><p>Made up.</p>\n"),
    );
    root.write(&format!("hub/{folder}/{folder}.py"), source);
}

/// The problem of each attempt, sorted.
fn filed_under(root: &Root) -> Vec<String> {
    let document = root.run("log list --json").exits(0).json();
    let attempts = document["attempts"].as_array().unwrap().iter();
    let mut names: Vec<_> =
        attempts.map(|attempt| attempt["problem"].as_str().unwrap().to_owned()).collect();
    names.sort();
    names
}

#[test]
fn a_leetcode_solution_is_filed_by_its_slug_and_a_doubtful_number_is_said() {
    let root = Root::new();
    root.write(
        "testdata/leetcode_9704/problem.toml",
        "url = 'https://leetcode.com/problems/by-url/'",
    );
    root.write("testdata/leetcode_9705/problem.toml", "title = 'By (the) Title'");
    root.write("testdata/leetcode_9794/problem.toml", "title = 'Another Problem'");
    for (number, slug) in [
        (1, "low"),
        (9792, "by-url"),
        (9793, "by-the-title"),
        (9794, "number-taken"),
        (9795, "unknown"),
        (9796, "first-rival"),
        (9796, "second-rival"),
    ] {
        write_leet_hub_folder(&root, number, slug, slug, "pass\n");
    }
    root.run("log import hub")
        .exits(0)
        .says("doubtful number: 9795-unknown is filed as leetcode_9795")
        .says("filed by its slug as leetcode_number-taken")
        .says("The number of 4 problems is not sure")
        .never_says("by-url")
        .never_says("low");
    let ids = ["1", "9704", "9705", "9795", "first-rival", "number-taken", "second-rival"];
    assert_eq!(filed_under(&root), ids.map(|id| format!("leetcode_{id}")));

    let log = root.read(LOG);
    root.run("new leetcode_9706").exits(0);
    root.write("testdata/leetcode_9706/problem.toml", "title = 'Unknown'");
    root.run("log show 9706").exits(0).says("leetcode_9706  #1");
    root.run("log import hub").exits(0).says("imported 0 solutions").never_says("9795");
    assert_eq!(root.read(LOG), log);
}

/// The fixture is what an earlier release wrote from these folders, with ids from another hash.
#[test]
fn a_second_import_adds_nothing_to_an_earlier_releases_log() {
    let root = Root::new();
    let half = "class Solution:\n    def half(self, n: int) -> int:\n        return n // 2\n";
    write_leet_hub_folder(&root, 9792, "half-way", "Half Way", half);
    root.write(
        "hub/0716-20-9185-count-words/0716-20-9185-count-words.py",
        "class Solution:\n    def count(self, text: str) -> int:\n        return len(text.split())\n",
    );
    root.write("hub/백준/Silver/9001. 합/합.py", "print(sum(map(int, input().split())))\n");
    root.write("testdata/leetcode_9704/problem.toml", "title = 'Half Way'");
    let log = std::fs::read_to_string(fixture("practice-imported.jsonl")).unwrap();
    root.write(LOG, &log);
    root.run("log import hub").exits(0).says("imported 0 solutions; the log had 3 already");
    assert_eq!(root.read(LOG), log);
    assert!(filed_under(&root).contains(&"leetcode_9704".into()));
    let due = &root.run("log due --json --tag 수학").json()["due"][0];
    assert_eq!(
        [&due["difficulty"], &due["tags"]],
        [&json!("Silver III"), &json!(["구현", "수학"])]
    );

    root.write(LOG, "");
    root.run("log import hub").exits(0);
    assert!(root.read(LOG).contains(r#""id":"import-73f3d072a19e01fd""#), "{}", root.read(LOG));
}

#[test]
fn an_import_leaves_what_was_practised_here_first_and_its_shares_true() {
    let root = Root::new();
    for (id, tier) in [("9001", "Gold V"), ("9002", "Silver I"), ("9003", "Gold II")] {
        let readme = README.replace("9001", id).replace("Gold V", tier);
        root.write(&format!("hub/백준/Gold/{id}. 두 수/README.md"), readme);
        root.write(&format!("hub/백준/Gold/{id}. 두 수/두 수.py"), "print(1)\n");
    }
    root.write("solutions/baekjoon_9003.py", "print(3)\n");
    root.run("log add 9003 --verdict 실패 --date 2025-01-01").exits(0);
    let retry = root.run("log retry 9003").exits(0).stdout;
    let restore = retry.split_once("xtask ").unwrap().1.split_once(" > ").unwrap().0;
    root.run("log import hub").exits(0).says("imported 3 solutions");
    assert_eq!(root.run(restore).exits(0).stdout, "print(3)\n");

    let due = |flags: &str| {
        let document = root.run(&format!("log due --json {flags}")).exits(0).json();
        let due = document["due"].as_array().unwrap().iter();
        due.map(|item| item["problem"].as_str().unwrap().replace("baekjoon_", ""))
            .collect::<Vec<_>>()
    };
    assert_eq!(due(""), ["9003", "9001", "9002"]);
    assert_eq!(due("--difficulty gold"), ["9003", "9001"]);
    assert_eq!(due("--on 2024-06-18 --tag '너비 우선 탐색' --difficulty G"), ["9001"]);
    root.run("log due --tag '너비 우선'").exits(0).says("did you mean `너비 우선 탐색`?");
    root.run("log stats")
        .says("solved     3 of 3 problems")
        .says("first try  0% (0 of 1)")
        .says("4 (3 imported")
        .says("3 of 3  0% (0 of 1)");
}
