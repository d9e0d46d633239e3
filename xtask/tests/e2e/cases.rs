//! Roots, names, case files and settings, as people leave them.

use std::fs;
use std::process::Command;

use crate::support::{Background, Root, Run, SUM, checkout, link_if_allowed, set_modified};

#[test]
fn files_give_the_same_result_however_they_were_saved() {
    let root = Root::new();
    let echo =
        r#"fn main() { println!("{:?}", std::io::read_to_string(std::io::stdin()).unwrap()); }"#;
    root.write("solutions/baekjoon_1.rs", format!("\u{feff}{echo}\r\n"));
    let utf16 = |text: String, unit: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(unit).collect::<Vec<_>>()
    };
    for (extension, text) in [("in", "1 2\n한글\n"), ("ans", "\"1 2\\n한글\\n\"\n")] {
        let crlf = text.replace('\n', "\r\n");
        for (name, bytes) in [
            ("10", crlf.clone().into_bytes()),
            ("2", format!("\u{feff}{text}").into_bytes()),
            ("깊은 곳/no newline", text.trim_end().into()),
            ("utf16.le", utf16(format!("\u{feff}{crlf}"), u16::to_le_bytes)),
            ("utf16.be", utf16(format!("\u{feff}{text}"), u16::to_be_bytes)),
        ] {
            root.write(&format!("testdata/baekjoon_1/{name}.{extension}"), bytes);
        }
    }
    root.write("testdata/baekjoon_1/._2.in", [0, 5, 22]);
    link_if_allowed("nowhere".as_ref(), &root.path("testdata/baekjoon_1/.#2.in"));
    let problems = root.run("test --json").exits(0).problems();
    let names: Vec<_> = problems["baekjoon_1"]["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(|case| &case["name"])
        .collect();
    assert_eq!(names, ["2", "10", "utf16.be", "utf16.le", "깊은 곳/no newline"]);
    root.run("test --case '깊은 곳'").exits(0).says("AC  1 case ");
}

#[test]
fn each_fault_of_the_data_is_an_error_that_stops_no_other_problem() {
    let root = Root::with_sum();
    // The problem, its file and what is said of it. One problem's faults share a build.
    let faults: [(&str, &str, &[u8], &str); 7] = [
        ("cases", "lone.in", b"1", "lone.in has no lone.out"),
        ("cases", "stray.out", b"1", "stray.out has no stray.in"),
        ("cases", "sample-1.ans", b"9", "differ; delete one"),
        ("cases", "sample-2.in", b"1\n\xb0\xa1", "line 2 is not valid UTF-8"),
        (
            "key",
            "problem.toml",
            b"\ntime_limit = 1",
            "line 2: unknown key `time_limit`; did you mean `time_limit_ms`?",
        ),
        ("word", "problem.toml", b"checker = 'token'", "did you mean `tokens`?"),
        ("zero", "problem.toml", b"time_limit_ms = 0", "must be a whole number from 1"),
    ];
    for (id, ..) in faults {
        root.problem(&format!("other_{id}"), SUM, &[("1 2", "3"); 2]);
    }
    for (id, file, content, _) in faults {
        root.write(&format!("testdata/other_{id}/{file}"), content);
    }
    root.problem("other_empty", SUM, &[]);
    root.write("testdata/other_unsolved/a.in", "");
    root.write("testdata/other_unsolved/a.out", "");
    root.problem("other_wrong", SUM, &[("1 2", "4")]);
    root.write("solutions/Notes.rs", "");

    let run = root.run("test --json").exits(2).says("passed over solutions/Notes.rs");
    let problems = run.problems();
    let causes = faults.iter().map(|fault| (fault.0, fault.3));
    for (id, cause) in causes.chain([("empty", "no cases"), ("unsolved", "no solution")]) {
        let problem = &problems[format!("other_{id}")];
        assert!(problem["verdict"] == "ERROR" && problem.to_string().contains(cause), "{problem}");
    }
    let cases = problems["other_cases"]["cases"].as_array().unwrap();
    assert_eq!(cases.iter().map(|case| &case["verdict"]).collect::<Vec<_>>(), ["ERROR"; 4]);
    assert_eq!(
        [&problems["baekjoon_1"]["verdict"], &problems["other_wrong"]["verdict"]],
        ["AC", "WA"]
    );
}

#[test]
fn a_case_over_the_limit_is_refused_unread() {
    let root = Root::with_sum();
    fs::File::create(root.path("testdata/baekjoon_1/sample-1.in"))
        .unwrap()
        .set_len(257 << 20)
        .unwrap();
    root.run("test --run 'exit 0'").exits(2).says("larger than the limit of 256 MiB");
}

#[test]
fn a_problem_is_named_in_any_of_four_ways() {
    let root = Root::with_sum();
    for given in [
        "baekjoon_1",
        "1",
        "solutions/baekjoon_1.rs",
        "testdata/baekjoon_1/",
        "https://acmicpc.net/problem/1",
    ] {
        root.run(&format!("test {given}")).exits(0).says("baekjoon_1  AC");
    }
    Run::of(root.command("test .").current_dir(root.path("testdata/baekjoon_1")), "").exits(0);
    Run::of(root.command("test --root").arg(root.path("")).current_dir("/"), "").exits(0);
    root.run("test baekjon_1").exits(2).says("did you mean `baekjoon_1`?");
    root.run("test --case sample-2").exits(2).says("did you mean `sample-1`?");
    root.run("--root solutions test").exits(2).says("not a root");

    root.write("testdata/leetcode_1/problem.toml", "url = 'https://leetcode.com/problems/a-b/'");
    root.run("test 1").exits(2).says("`baekjoon_1`, `leetcode_1`");
    root.run("test https://leetcode.com/problems/a-b/description/").says("leetcode_1  ERROR");
    Root::new().run("test").exits(2).says("no problems");
}

#[test]
fn the_cache_follows_content_and_not_time() {
    let root = Root::with_sum();
    root.write(
        "testdata/baekjoon_1/explain.rs",
        r#"#[path = "../common/a b.rs"] mod m; fn main() { print!("{}", m::N) }"#,
    );
    let overwrite_keeping_time = |file: &str, text: &str| {
        root.write(file, text);
        set_modified(&root.path(file), std::time::UNIX_EPOCH);
    };
    for (number, code) in [("3", 0), ("4", 1), ("3", 0)] {
        overwrite_keeping_time(
            "solutions/baekjoon_1.rs",
            &format!("fn main() {{ println!(\"{number}\") }}"),
        );
        overwrite_keeping_time("testdata/common/a b.rs", &format!("pub const N: u8 = {number};"));
        root.run("test").exits(code);
        assert_eq!(root.run("explain 1").stdout, number);
    }
}

#[test]
fn runs_at_once_share_a_cold_cache() {
    let root = Root::with_own_cache();
    root.problem("baekjoon_1", SUM, &[("1 2", "3")]);
    root.problem("leetcode_2", "impl Solution { fn same(n: i32) -> i32 { n } }", &[("1", "1")]);
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| root.run("test").exits(0));
        }
    });
}

#[test]
fn a_missing_rustc_is_named() {
    let root = Root::with_sum();
    Run::of(root.command("test").env("PATH", "").env_remove("RUSTC"), "")
        .exits(2)
        .says("cannot run `rustc`; install Rust");
}

#[test]
fn the_manifest_follows_the_folder_and_never_stops_cargo() {
    let root = Root::with_sum();
    root.write("solutions/Cargo.toml", fs::read(checkout().join("solutions/Cargo.toml")).unwrap());
    let targets = || {
        root.run("test --run 'exit 0'");
        let mut cargo = Command::new("cargo");
        cargo
            .args(["metadata", "--no-deps", "--offline", "--format-version=1"])
            .current_dir(root.path("solutions"));
        let metadata = Run::of(&mut cargo, "").exits(0).json();
        metadata["packages"][0]["targets"]
            .as_array()
            .unwrap()
            .iter()
            .map(|target| target["name"].clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(targets(), ["solutions", "baekjoon_1"]);
    fs::remove_file(root.path("solutions/baekjoon_1.rs")).unwrap();
    assert_eq!(targets(), ["solutions"]);
}

#[test]
fn watch_reruns_after_a_save_by_renaming_and_after_a_new_case() {
    let root = Root::with_sum();
    let watch = Background::start(&mut root.command("test --watch"));
    watch.wait_for("AC  1 case");
    root.write("solutions/.swap", r#"fn main() { println!("4") }"#);
    fs::rename(root.path("solutions/.swap"), root.path("solutions/baekjoon_1.rs")).unwrap();
    watch.wait_for("WA  0 of 1 case");
    root.write("testdata/baekjoon_1/new.in", "");
    root.write("testdata/baekjoon_1/new.out", "4");
    watch.wait_for("WA  1 of 2 cases");
}
