//! Whole programs in C++, Python, Java and a declared language, and the choice among them.

use std::process::Command;

use crate::support::{Root, Run, SUM, lacks, message_of};

pub const PYTHON_SUM: &str = "import sys\nprint(sum(map(int, sys.stdin.read().split())))\n";
pub const CPP_SUM: &str = "#include <cstdio>\nlong long sum;\nint main() { for (long long x; scanf(\"%lld\", &x) == 1;) sum += x; printf(\"%lld\\n\", sum); }\n";
pub const JAVA_SUM: &str = "public class Main { static long sum;
    public static void main(String[] a) {
        for (var in = new java.util.Scanner(System.in); in.hasNextLong();) sum += in.nextLong();
        System.out.println(sum);
    } }\n";

fn is_pypy() -> bool {
    std::env::var("PYTHON").is_ok_and(|program| program.contains("pypy"))
}

/// Each row is a source that is given `1 2` and should print `3`, its verdict, and its message.
fn check_verdicts(extension: &str, rows: &[(&str, &str, &str)]) {
    let root = Root::new();
    for (index, (source, ..)) in rows.iter().enumerate() {
        root.problem_in(extension, &format!("codeforces_{index}"), source, &[("1 2\n", "3\n")]);
    }
    let problems = root.run("test --json --time-limit-ms 1500 --memory-limit-mb 200").problems();
    for (index, (_, verdict, message)) in rows.iter().enumerate() {
        let problem = &problems[format!("codeforces_{index}")];
        assert_eq!(problem["verdict"], *verdict, "{problem}");
        assert!(message.is_empty() || message_of(problem).contains(message), "{problem}");
    }
}

#[test]
fn python_gets_each_verdict_with_its_line() {
    if lacks(&["python3"]) {
        return;
    }
    // PyPy's limit is on the stack's size, and only roughly on calls.
    let too_deep = if is_pypy() { 100_000 } else { 1001 };
    let recursion = format!("def f(n):\n    return n and f(n - 1)\nf({too_deep})");
    check_verdicts(
        "py",
        &[
            (PYTHON_SUM, "AC", ""),
            (
                "def f(n): return n and f(n - 1)\nif __name__ == '__main__': print(3 + f(990))",
                "AC",
                "",
            ),
            ("print(4)", "WA", "expected"),
            ("x = 1\nprint(x +)", "CE", "line 2"),
            ("import json\n\njson.loads('')", "RE", ".py:3: json.decoder.JSONDecodeError"),
            (&recursion, "RE", ".py:2: RecursionError"),
            ("while True: pass", "TLE", ""),
            ("x = b'1' * (300 << 20)", "MLE", ""),
        ],
    );
}

#[test]
fn cpp_gets_each_verdict_with_its_line() {
    if lacks(&["g++"]) {
        return;
    }
    check_verdicts(
        "cpp",
        &[
            (CPP_SUM, "AC", ""),
            ("int main() {\n return x; }", "CE", ".cpp:2:"),
            ("#include \"mine.h\"\nint main() {}", "CE", "built alone"),
            ("int* volatile p;\nint main() {\n return *p; }", "RE", ".cpp:3"),
            (
                "#include <vector>\nint main() {\n return std::vector<int>(2).at(5); }",
                "RE",
                ".cpp:3: std::out_of_range",
            ),
            (
                "#include <cstdio>\nint main() { int a; scanf(\"%d\", &a);\n printf(\"%d\", a + 2147483647); }",
                "WA",
                "integer overflow at solutions/codeforces_5.cpp:3",
            ),
            (
                "volatile int x;\nvoid f() { f(); x = 1; }\nint main() { f(); }",
                "RE",
                "stack overflow",
            ),
        ],
    );
}

#[test]
fn java_gets_each_verdict_with_its_line() {
    if lacks(&["javac"]) {
        return;
    }
    let main = |body: &str| {
        format!(
            "public class A {{ static int f(int n) {{ return f(n + 1) + 1; }}\npublic static void main(String[] a) {{\n{body} }} }}"
        )
    };
    check_verdicts(
        "java",
        &[
            (JAVA_SUM, "AC", ""),
            (&main("int x = \"\";"), "CE", "solutions/codeforces_1.java:3: error"),
            (&main("Integer.parseInt(\"x\");"), "RE", ".java:3: NumberFormatException"),
            (&main("f(0);"), "RE", ".java:1: StackOverflowError"),
            (&main("System.out.println(new long[40_000_000].length);"), "MLE", ""),
            ("class A {}", "CE", "no class has `public static void main`"),
        ],
    );
}

#[test]
fn a_site_grants_extra_time_and_memory_unless_the_problem_or_a_flag_says_not() {
    if lacks(&["python3"]) {
        return;
    }
    let root = Root::new();
    root.problem_in("py", "baekjoon_1", PYTHON_SUM, &[("1 2\n", "3\n")]);
    root.write("testdata/baekjoon_1/problem.toml", "time_limit_ms = 1000\nmemory_limit_mb = 128\n");
    let memory = if is_pypy() { "of 384 MB" } else { "of 288 MB" };
    root.run("run 1 sample-1").exits(0).says("of 5000 ms").says(memory);
    root.write("OTHER.PY", PYTHON_SUM);
    root.run("run 1 sample-1 --file OTHER.PY").exits(0).says("of 5000 ms");
    root.run("run 1 sample-1 --time-limit-ms 900").exits(0).says("of 900 ms");
    root.write("testdata/baekjoon_1/problem.toml", "time_limit_ms = 1000\nno_extra_time = true\n");
    root.run("run 1 sample-1").exits(0).says("of 1000 ms");
}

#[test]
#[cfg_attr(windows, ignore = "its commands are for a Unix shell")]
fn one_solution_is_chosen_and_the_others_are_named() {
    let root = Root::with_sum();
    let settings = "[languages.shell]\nextension = \"sh\"\nrun = [\"sh\", \"{source}\"]\n";
    root.write(".xtask.toml", settings);
    root.write("solutions/baekjoon_1.sh", "echo 4\n");
    let chosen = |line: &str| {
        root.run(&format!("test --json {line}")).problems()["baekjoon_1"]["language"].clone()
    };
    root.run("test").exits(0).says("passed over solutions/baekjoon_1.sh");
    root.run("test solutions/baekjoon_1.sh").exits(1).says("test solutions/baekjoon_1.sh --case");
    assert_eq!(
        [chosen("1"), chosen("1 --lang shell"), chosen("solutions/baekjoon_1.rs --lang shell")],
        ["rust", "shell", "rust"]
    );
    root.write(".xtask.toml", format!("language = \"shell\"\n{settings}"));
    assert_eq!([chosen("1"), chosen("1 --file solutions/baekjoon_1.rs")], ["shell", "rust"]);

    root.write(".xtask.toml", settings);
    std::fs::rename(root.path("solutions/baekjoon_1.rs"), root.path("solutions/baekjoon_1.py"))
        .unwrap();
    root.run("test").exits(2).says("several solutions");
    root.run("test --lang pyton").exits(2).says("did you mean `python`?");
    Run::of(root.command("test --lang python").env("PYTHON", "no-such-python"), "")
        .exits(2)
        .says("install Python 3");
    root.write(".xtask.toml", "\n[languages.shell]\nextension = \"sh\"\nrun = \"sh {source}\"\n");
    root.run("test").exits(2).says(".xtask.toml, line 4").says("a list of words");
}

#[test]
fn a_declared_language_is_built_and_cached() {
    if lacks(&["gcc"]) {
        return;
    }
    let root = Root::new();
    root.write(".xtask.toml", "[languages.c]\nextension = \"c\"\nbuild = [\"gcc\", \"{source}\", \"-o\", \"{binary}\"]\nrun = [\"{binary}\"]\n");
    root.problem_in("c", "baekjoon_1", &CPP_SUM.replace("cstdio", "stdio.h"), &[("1 2\n", "3\n")]);
    root.run("copy 1 --stdout").exits(0).says("knows no rules for c");
    assert_eq!(root.run("log list --json").json()["attempts"][0]["language"], "c");
    root.write("solutions/baekjoon_1.c", "int main() {\n return x; }");
    root.run("test").exits(1).says("CE").says("solutions/baekjoon_1.c:2");
}

#[test]
fn copy_refuses_what_commonly_fails_to_paste() {
    if lacks(&["g++", "python3", "javac"]) {
        return;
    }
    let root = Root::with_sum();
    root.write("lib.h", "");
    let absolute = format!("#include \"{}\"\n{CPP_SUM}", root.path("lib.h").display());
    for (extension, source, reason) in [
        (
            "java",
            format!("package mine;\n{JAVA_SUM}"),
            ".java:1: Baekjoon cannot find a class that is in a `package`",
        ),
        ("java", JAVA_SUM.replace("Main", "Sum"), "runs the class `Main`"),
        ("java", JAVA_SUM.replace("static long", "record P() {} static long"), "in Java 11"),
        ("cpp", absolute, ".cpp:1: the judge gets this one file"),
        ("py", format!("{PYTHON_SUM}def unused():\n    import numpy\n"), ".py:4: `numpy`"),
    ] {
        root.write(&format!("solutions/baekjoon_1.{extension}"), source);
        root.run(&format!("copy 1 --stdout --lang {extension}")).exits(1).says("AC").says(reason);
    }
    root.write(
        "solutions/baekjoon_1.cpp",
        format!("#ifdef LOCAL\n#include \"/debug.h\"\n#endif\n{CPP_SUM}"),
    );
    root.run("copy 1 --stdout --lang cpp").exits(0);
}

#[test]
fn new_starts_from_the_users_template() {
    let root = Root::new();
    root.write("solutions/templates/stdin.py", "# mine\n");
    root.run("new baekjoon_1 --lang python").exits(0);
    root.run("new baekjoon_2 --lang java").exits(0);
    assert_eq!(root.read("solutions/baekjoon_1.py"), "# mine\n");
    assert!(root.read("solutions/baekjoon_2.java").contains("class Main"));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it drives gdb through a Unix shell")]
fn the_printed_debugger_command_stops_at_a_line_of_the_users_file() {
    if lacks(&["g++", "gdb"]) {
        return;
    }
    let root = Root::new();
    let rust_call = "impl Solution {\n pub fn f(n: i32) -> i32 {\n  n * 2147483647\n } }";
    let cpp_call = "class Solution { public:\n int f(int n) {\n  return n * 2147483647;\n } };";
    for (name, extension, source, code) in [
        ("baekjoon_1", "rs", SUM, 0),
        ("baekjoon_2", "cpp", CPP_SUM, 0),
        ("leetcode_3", "rs", rust_call, 1),
        ("leetcode_4", "cpp", cpp_call, 1),
    ] {
        root.problem_in(extension, name, source, &[("7\n", "7\n")]);
        let run = root.run(&format!("run {name} sample-1 --debug")).exits(code);
        let command = run.stderr.lines().last().unwrap();
        let line =
            format!("{command} -batch -ex 'break {name}.{extension}:3' -ex run -ex 'info args'");
        let stopped = Run::of(Command::new("sh").args(["-c", &line]), "").says("\nBreakpoint 1");
        stopped.says("\n3\t").says(if code == 1 { "n = 7" } else { "main" });
    }
}
