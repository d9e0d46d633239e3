//! `copy`, the paste check and the clipboard.

use std::process::Command;

use crate::import::{STARTER, statement};
use crate::support::{Background, Root, Run, SUM, lacks};

#[test]
fn stdout_is_the_exact_source_and_a_failure_copies_nothing() {
    let root = Root::with_sum();
    let source = format!("// 더하기\n{SUM}").replace('\n', "\r\n");
    root.write("solutions/baekjoon_1.rs", source.trim_end());
    let run =
        root.run("copy 1 --stdout --no-log").exits(0).says("https://www.acmicpc.net/problem/1");
    assert_eq!(run.stdout, source.trim_end());

    root.write("testdata/baekjoon_1/sample-1.out", "4");
    assert_eq!(root.run("copy 1 --stdout").exits(1).stdout, "");
    root.write("testdata/baekjoon_1/lone.in", "4");
    assert_eq!(root.run("copy 1 --stdout").exits(2).stdout, "");
    assert!(!root.path("solutions/practice.jsonl").exists());
    assert_eq!(
        root.run("copy 1 --stdout --force").exits(0).says("warning:").stdout,
        source.trim_end()
    );
}

#[test]
fn the_paste_check_gives_the_line_of_what_the_judge_would_refuse() {
    let root = Root::with_sum();
    root.write("outside.txt", "");
    let include =
        format!("fn f() {{ print!(\"{{}}\", include_str!({:?})); }}", root.path("outside.txt"));
    for (addition, cause) in [
        (
            "fn f() { vec![1].pop_if(|_| true); }",
            ".rs:6: `pop_if(|_| true)` needs Rust 1.86.0, and Baekjoon has 1.85",
        ),
        (&include, ".rs:6: `include_str!` reads"),
        ("mod neighbour;", ".rs:6: `mod neighbour;` needs another file"),
        ("use rand::Rng;", ".rs:6: it needs the crate `rand`"),
        (&"// padding\n".repeat(50_000), "over Baekjoon's limit of 512 KiB"),
    ] {
        root.write("solutions/baekjoon_1.rs", format!("{SUM}{addition}"));
        root.run("copy 1 --stdout").exits(1).says(cause);
    }
    let harmless = "#[cfg(test)] mod tests;\n#[cfg(any(target_os = \"haiku\", feature = \"x\"))] use rand::Rng;\nuse std::io; use io::Read;
        fn f() { #[cfg(debug_assertions)] let _ = (include_str!(\"x\"), vec![1].pop_if(|_| true)); }";
    root.write("solutions/baekjoon_1.rs", format!("{SUM}{harmless}"));
    root.run("copy 1 --stdout").exits(0);
}

#[test]
fn leetcode_objects_to_its_own_declarations_unless_it_never_sees_them() {
    let root = Root::new();
    let entry = "impl Solution { pub fn f(n: i32) -> i32 { n + i32::MAX - i32::MAX } }\n";
    root.problem(
        "leetcode_1",
        &format!("{entry}struct Solution;\nstruct TreeNode;\nfn main() {{}}"),
        &[("1", "1")],
    );
    root.run("test").exits(0);
    root.run("copy 1 --stdout")
        .exits(1)
        .says(":2: LeetCode declares `Solution`")
        .says(":3: LeetCode declares `TreeNode`")
        .says(":4: LeetCode declares `main`");
    root.write(
        "solutions/leetcode_1.rs",
        format!("{entry}#[cfg(feature = \"local\")] struct Solution;"),
    );
    root.run("copy 1 --stdout")
        .exits(0)
        .says("warning: integer overflow at solutions/leetcode_1.rs:1:43");

    let design = "struct Solution; impl Solution { fn new() -> Self { Self } fn f(&self) {} }";
    root.problem("leetcode_2", design, &[(r#"["Solution","f"] [[],[]]"#, "[null,null]")]);
    root.run("copy 2 --stdout").exits(0);
}

/// Runs `line` where every clipboard program fails, but for the scripts given.
#[cfg(unix)]
fn with_programs(root: &Root, line: &str, scripts: &[(&str, &str)]) -> Run {
    use std::os::unix::fs::PermissionsExt;
    let failing = ["pbcopy", "wl-copy", "xclip", "xsel", "clip.exe"]
        .map(|name| (name, "echo no display >&2; exit 1"));
    for (name, script) in failing.iter().chain(scripts) {
        root.write(&format!("bin/{name}"), format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(
            root.path(&format!("bin/{name}")),
            PermissionsExt::from_mode(0o755),
        )
        .unwrap();
    }
    let mut command = root.command(line);
    command.envs(scripts.iter().filter(|(name, _)| *name == "tmux").map(|_| ("TMUX", "mock")));
    command
        .env("PATH", format!("{}:{}", root.path("bin").display(), std::env::var("PATH").unwrap()));
    // With no terminal, so that OSC 52 cannot reach the one that runs the tests.
    // SAFETY: setsid takes no arguments and may be called between fork and exec.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(&mut command, || {
            libc::setsid();
            Ok(())
        })
    };
    Run::of(&mut command, "")
}

#[test]
#[cfg(unix)]
fn a_copy_is_claimed_and_logged_only_if_it_was_made() {
    let root = Root::with_sum();
    let source = format!("// 한글\n{SUM}");
    root.write("solutions/baekjoon_1.rs", &source);
    with_programs(&root, "copy 1", &[])
        .exits(2)
        .says("nothing was copied")
        .says("xclip failed (no display)");
    assert!(!root.path("solutions/practice.jsonl").exists());

    let scripts =
        [("clip.exe", "cat > clipboard"), ("clippy-driver", "echo not installed; exit 1")];
    with_programs(&root, "copy 1", &scripts)
        .exits(0)
        .says("with clip.exe")
        .says("skipped: it needs clippy");
    let utf16: Vec<_> = source.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(std::fs::read(root.path("clipboard")).unwrap(), utf16);

    with_programs(&root, "copy 1", &[("tmux", "cat > \"$1\"")]).exits(0).says("tmux's buffer");
    assert_eq!(root.read("load-buffer"), source);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux uses xclip")]
fn xclip_under_xvfb_copies_and_pastes() {
    if lacks(&["Xvfb", "xclip"]) {
        return;
    }
    let server = Background::start(Command::new("Xvfb").args([
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-noreset",
    ]));
    let mut lines = std::iter::repeat_with(|| server.wait_for(""));
    let display = format!(":{}", lines.find(|line| line.parse::<u32>().is_ok()).unwrap());
    let root = Root::with_sum();
    let xtask = |line: &str| Run::of(root.command(line).env("DISPLAY", &display), "");
    let shell = |script: &str, stdin: &str| {
        Run::of(Command::new("sh").args(["-c", script]).env("DISPLAY", &display), stdin)
    };
    let holds = |text: &str| {
        crate::support::eventually("the selection", || {
            shell("xclip -selection clipboard -o", "").stdout == text
        })
    };
    let put = |text: &str| {
        shell("xclip -selection clipboard >/dev/null 2>&1", text).exits(0);
        holds(text);
    };

    let source = format!("// 뱀과 사다리\n{SUM}");
    root.write("solutions/baekjoon_1.rs", &source);
    xtask("copy 1").exits(0).says("with xclip");
    holds(&source);

    for text in [STARTER, &statement("leetcode")] {
        put(text);
        xtask("new leetcode_9001 --paste").exits(0);
    }
    put("Input\nnums =\n[1,2]\ngoal =\n3\nOutput\n[]\nExpected\n[0,1]");
    xtask("add 9001 --paste").exits(0);
    assert_eq!(root.read("testdata/leetcode_9001/case-1.out"), "[0,1]\n");
    root.run("test 9001").exits(1).says("RE  0 of 3 cases");
}

#[test]
#[cfg(windows)]
#[ignore = "it overwrites the clipboard of whoever runs it"]
fn the_clipboard_of_windows_copies_and_pastes() {
    let clipboard = xtask_process::os::CLIPBOARD.unwrap();
    let (root, source) = (Root::with_sum(), format!("// 뱀과 사다리 🐍\n{SUM}"));
    root.write("solutions/baekjoon_1.rs", &source);
    root.run("copy 1").exits(0).says("with Windows' clipboard");
    assert_eq!((clipboard.paste)().unwrap(), source);

    (clipboard.copy)(&statement("baekjoon").replace('\n', "\r\n")).unwrap();
    root.run("new baekjoon_9002 --paste").exits(0);
    assert!(root.read("testdata/baekjoon_9002/problem.toml").contains("두 수 더하기"));
    Run::of(root.command("new 9002 --paste").env("SSH_CONNECTION", "1"), "")
        .exits(2)
        .says("over SSH");
}
