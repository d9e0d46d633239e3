//! A root of one's own: `init`, `cargo check`, and what keeps it tidy.

use std::fs;
use std::process::Command;
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

use crate::support::{Root, Run, SUM, set_modified};

fn cargo(root: &Root, command: &str) -> Run {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([command, "--offline"]).env("CARGO_TARGET_DIR", root.path("target"));
    Run::of(cargo.current_dir(root.path("")), "")
}

#[test]
fn init_makes_a_root_and_overwrites_nothing() {
    let root = Root::with_own_cache();
    fs::remove_dir(root.path("testdata")).unwrap();
    root.run("test").exits(2).says("xtask init");
    root.write("mine/.gitignore", "*.bak");
    root.write("mine/.xtask.toml", "language = 'python'\n");
    root.run("init mine").exits(0).says("cd mine").says("cargo install").says("run `xtask new");
    assert_eq!(root.read("mine/.gitignore"), "*.bak\ntarget/\n");
    assert_eq!(root.read("mine/.xtask.toml"), "language = 'python'\n");
    assert_eq!(root.read("mine/.gitattributes"), "solutions/practice.jsonl merge=union\n");
    root.run("init mine").exits(0).never_says("wrote").never_says("added");
    root.run("--root mine new baekjoon_1").exits(0).says("baekjoon_1.py");
}

#[test]
fn every_setting_in_the_template_works_once_it_is_uncommented() {
    let root = Root::with_sum();
    root.run("init").exits(0);
    let template = root.read(".xtask.toml");
    let settings = template.lines().filter(|line| line.contains(" = ") || line.ends_with(']'));
    let text: String =
        settings.map(|line| format!("{}\n", &line[2..].replace("../", ""))).collect();
    assert!(text.contains("doocs_leetcode") && text.contains("testcase_ac"), "{text}");
    root.write(".xtask.toml", text);
    root.write("leetcode/solution/README.md", "");
    root.write("testcase-ac/testcase/boj/README.md", "");
    root.run("test").exits(0);
}

#[test]
fn plain_cargo_check_checks_every_solution() {
    let root = Root::with_sum();
    let bare = "impl Solution { pub fn f(head: Option<Box<ListNode>>) -> bool { head.is_some() } }";
    root.write("solutions/leetcode_1.rs", bare);
    root.write("solutions/leetcode_2.rs", bare);
    let starter =
        "impl Solution {\n    pub fn first_bad_version(&self, n: i32) -> i32 {\n    }\n}\n";
    root.feed("new leetcode_278 --starter -", starter).exits(0);
    let asks =
        root.read("solutions/leetcode_278.rs").replace("todo!()", "self.isBadVersion(n).into()");
    root.write("solutions/leetcode_278.rs", asks);
    root.run("init").exits(0);
    cargo(&root, "check").exits(0).never_says("warning");

    for file in ["solutions/baekjoon_1.rs", "solutions/leetcode_1.rs"] {
        let right = root.read(file);
        root.write(file, format!("{right}\nthis is not Rust"));
        let failed = cargo(&root, "check").exits(101);
        failed.says(file.trim_start_matches("solutions/"));
        cargo(&root, "test").exits(0);
        root.write(file, right);
    }
}

#[test]
fn only_the_marked_code_is_judged_and_copied() {
    let root = Root::new();
    let code = "impl Solution {\n    pub fn f(n: i32) -> i32 { 6 / n }\n}\n";
    let file = |code: &str| {
        format!(
            "use tool::*;\nfn six() -> i32 {{ 6 }}\n// @lc code=start\n{code}// @lc code=end\nfn main() {{}}\n"
        )
    };
    root.problem("leetcode_1", &file(code), &[("2", "3")]);
    assert_eq!(root.run("copy 1 --stdout --no-log").exits(0).stdout, code);
    root.feed("run 1", "0").exits(1).says("solutions/leetcode_1.rs:5:");
    root.write("solutions/leetcode_1.rs", file(&code.replace('6', "six()")));
    root.run("copy 1 --stdout --no-log").exits(1).says("CE");
}

#[test]
fn verbose_shows_the_prints_of_a_case_that_passes() {
    let root = Root::with_sum();
    root.write(
        "solutions/baekjoon_1.rs",
        SUM.replace("    println!", "    eprintln!(\"so far {sum}\");\n    println!"),
    );
    root.run("test").exits(0).never_says("so far");
    root.run("test --verbose").exits(0).says("stderr  so far 3");
}

#[test]
fn builds_that_have_long_been_idle_are_dropped() {
    let root = Root::with_own_cache();
    root.problem("baekjoon_1", SUM, &[("1 2", "3")]);
    root.write("target/judge/bin/idle/program", "");
    root.run("test").exits(0);
    assert!(root.path("target/judge/bin/idle").exists());

    let long_ago = SystemTime::now() - Duration::from_secs(30 * 24 * 3600);
    for entry in WalkDir::new(root.path("target/judge/bin")) {
        set_modified(entry.unwrap().path(), long_ago);
    }
    root.run("test").exits(0);
    let kept = root.path("target/judge/bin").read_dir().unwrap().flatten();
    assert_eq!(kept.filter(|entry| entry.path().is_dir()).count(), 1);
    assert!(!root.path("target/judge/bin/idle").exists());
}
