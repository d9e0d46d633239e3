//! Where a judge's compiler or runtime differs from the one here, its verdict is still given.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::languages::CPP_SUM;
use crate::support::{Root, Run, lacks, message_of};

/// A problem's site, its solution, a case's input and output, and the verdict with its message.
type Row<'a> = (&'a str, &'a str, (&'a str, &'a str), &'a str, &'a str);

fn check(extension: &str, compiler: Option<&str>, rows: &[Row]) {
    let root = Root::new();
    for (index, (site, source, case, ..)) in rows.iter().enumerate() {
        root.problem_in(extension, &format!("{site}_{index}"), source, &[*case]);
    }
    let mut command = root.command("test --json");
    command.envs(compiler.map(|name| ("CXX", name)));
    let problems = Run::of(&mut command, "").problems();
    for (index, (site, _, _, verdict, message)) in rows.iter().enumerate() {
        let problem = &problems[format!("{site}_{index}")];
        assert_eq!(problem["verdict"], *verdict, "{problem}");
        assert!(message.is_empty() || message_of(problem).contains(message), "{problem}");
    }
}

fn check_leetcodes_clang(compiler: Option<&str>) {
    let class = |body: &str| format!("struct Solution {{ int f(int n) {{\n{body} }} }};\n");
    let undefined = "#define int long long\ntypedef vector<int> Longs;\n#undef int\n\
                     struct Solution { int f(vector<int>& a, Longs& b) { return a[0] + b[0] % 7; } };\n\
                     int main() {}\n";
    check(
        "cpp",
        compiler,
        &[
            ("leetcode", &class("if (n) return n;"), ("1", "1"), "CE", "return"),
            (
                "leetcode",
                &class("long m = n; return vector<int>{m}[0];"),
                ("1", "1"),
                "CE",
                "narrow",
            ),
            ("leetcode", &class("int a[n] = {0}; return a[0];"), ("1", "0"), "CE", ".cpp:2:"),
            (
                "leetcode",
                &class("int a[n + 1]; a[n] = log10(n); return a[n];"),
                ("0", "0"),
                "RE",
                ".cpp:2",
            ),
            ("leetcode", undefined, ("[1] [7000000000]", "1"), "AC", ""),
        ],
    );
}

#[test]
#[ignore = "it builds every driver again with another compiler, so only .ci/run runs it"]
fn gcc_refuses_what_leetcodes_clang_does() {
    if !lacks(&["g++"]) {
        check_leetcodes_clang(Some("g++"));
    }
}

#[test]
fn cpp_on_leetcode_uses_clang_where_there_is_one() {
    if lacks(&["clang++-19"]) {
        return;
    }
    check_leetcodes_clang(None);
    // The caller's choice of compiler outranks ours.
    if std::env::var_os("CXX").is_some() {
        return;
    }
    let lambda = "struct Solution { int f(int n) {\n\
                  auto sum = [](this auto&& sum, int n) -> int { return n ? n + sum(n - 1) : 0; };\n\
                  return sum(n); } };\n";
    check("cpp", None, &[("leetcode", lambda, ("3", "6"), "AC", "")]);
}

#[test]
fn cpp_gets_what_its_site_supplies_and_its_library_checks() {
    if lacks(&["g++"]) {
        return;
    }
    let past_the_end = "#include <vector>\nint main() { std::vector<int> v{1, 2}; v.pop_back();\n\
                        return v[1]; }\n";
    let narrowing = "#include <cstdio>\nint main(int n, char**) { printf(\"%d\", char{n}); }\n";
    let gnu = "#include <algorithm>\n#include <cstdio>\n\
               int main() { printf(\"%d\", std::__gcd(12, 18) + std::__lg(8)); }\n";
    // The first call leaves its numbers where the second has its array.
    let unset = "#include <cstdio>\n\
                 [[gnu::noinline]] int f(int n) { volatile int a[99]; for (int i = 0; i < n; i++) a[i] = 7; return a[50]; }\n\
                 int main(int n, char**) { f(98 + n); printf(\"%d\", f(n)); }\n";
    check(
        "cpp",
        None,
        &[
            ("atcoder", "#include <atcoder/all>\n", ("1\n", "1\n"), "CE", "AtCoder supplies"),
            ("codeforces", past_the_end, ("1\n", "1\n"), "RE", "_1.cpp:3"),
            ("codeforces", narrowing, ("1\n", "1\n"), "AC", ""),
            ("codeforces", gnu, ("", "9"), "AC", ""),
            ("atcoder", unset, ("", "0"), "AC", ""),
        ],
    );
}

/// A g++ that runs these lines in a Unix shell first.
fn wrapped_compiler(root: &Root, lines: &str) -> PathBuf {
    root.write("my c++", format!("#!/bin/sh\n{lines}\nexec g++ \"$@\"\n"));
    Run::of(Command::new("chmod").arg("+x").arg(root.path("my c++")), "").exits(0);
    root.path("my c++")
}

#[test]
#[ignore = "it builds every driver again with another compiler, so only .ci/run runs it"]
fn a_compiler_that_is_old_or_lacks_sanitizers_is_no_fault_of_the_solution() {
    if lacks(&["g++"]) {
        return;
    }
    let root = Root::new();
    let right = "struct Solution { int f(int n) { return n; } };\n";
    root.problem_in("cpp", "leetcode_1", right, &[("1", "1")]);
    let old = "[ \"$1\" = --version ] && echo 'g++ (GCC) 11.4.0' && exit";
    let compiler = wrapped_compiler(
        &root,
        &format!("{old}\ncase \"$*\" in *-fsanitize*) echo 'ld: cannot find -lasan'; exit 1; esac"),
    );
    let run = |line: &str| Run::of(root.command(line).env("CXX", &compiler), "");
    run("test").exits(0).says("judged without them").says("cannot find -lasan");
    root.write("solutions/leetcode_1.cpp", right.replace("return n", "return m"));
    run("test").exits(1).says("CE").says("g++ 11, which is older than LeetCode's");

    let broken_probe = "case \"$*\" in *' probe '*)\n\
                        printf '#!/bin/sh\\necho no shadow memory >&2; exit 1' > probe\n\
                        chmod +x probe; exit; esac";
    let compiler = root.path("another c++");
    fs::rename(wrapped_compiler(&root, broken_probe), &compiler).unwrap();
    root.problem_in("cpp", "baekjoon_2", CPP_SUM, &[("1\n", "1\n")]);
    root.write("testdata/baekjoon_2/constraints.txt", "input:\n  N\n1 <= N <= 3\n");
    Run::of(root.command("stress 2 --seed 1").env("CXX", &compiler), "")
        .exits(0)
        .says("cannot start here (no shadow memory)");
}

#[test]
#[ignore = "it builds every driver again with another compiler, so only .ci/run runs it"]
fn cpp_sanitizers_that_hang_are_waited_for_once() {
    if lacks(&["g++"]) {
        return;
    }
    let root = Root::new();
    root.problem_in(
        "cpp",
        "leetcode_1",
        "struct Solution { int f(int n) { return n; } };",
        &[("1", "1")],
    );
    let hanging_probe = "case \"$*\" in *' probe '*)\n\
                         printf '#!/bin/sh\\necho >> \"$STARTS\"; while :; do :; done' > probe\n\
                         chmod +x probe; exit; esac";
    let mut command = root.command("test");
    command.env("CXX", wrapped_compiler(&root, hanging_probe)).env("STARTS", root.path("starts"));
    for _ in 0..2 {
        Run::of(&mut command, "").exits(0).says("judged without them").says("they hang");
    }
    assert_eq!(root.read("starts"), "\n");
}

#[test]
fn python_is_held_to_its_declared_types() {
    if lacks(&["python3"]) {
        return;
    }
    let class = |rest: &str| format!("class Solution:\n  def f(self, {rest}\n");
    let documented = class(
        "a):\n    '''\n    :type a: List[int]\n    :rtype: None Do not return\n    '''\n    return sorted(a)",
    );
    let early = "\n    if len(a) < 2: return a\n    a.sort()";
    let lists = "head: ListNode) -> ";
    check(
        "py",
        None,
        &[
            (
                "leetcode",
                &class("n: int) -> int: return n / 1"),
                ("2", "2"),
                "RE",
                "float where `int`",
            ),
            (
                "leetcode",
                &class("n: int) -> List[int]: return [n / 1]"),
                ("2", "[2]"),
                "RE",
                "float",
            ),
            ("leetcode", &class("n: int) -> float: return n"), ("2", "2.00000"), "AC", ""),
            (
                "leetcode",
                &class(&format!("{lists}ListNode: return [1]")),
                ("[1]", "[1]"),
                "RE",
                "`ListNode`",
            ),
            (
                "leetcode",
                &class(&format!("{lists}List[int]: return head")),
                ("[1]", "[1]"),
                "RE",
                "no node",
            ),
            ("leetcode", &documented, ("[2,1]", "[1,2]"), "WA", ""),
            ("leetcode", &class(&format!("a):{early}")), ("[2,1]", "[1,2]"), "AC", ""),
            (
                "leetcode",
                &class(&format!("a: List[int]) -> None:{early}")),
                ("[1]", "[1]"),
                "AC",
                "",
            ),
            (
                "leetcode",
                &class("a):\n    for n in a:\n      if n: return [n]"),
                ("[0,1]", "[1]"),
                "AC",
                "",
            ),
        ],
    );
}

#[test]
fn python_runs_as_on_its_site() {
    if lacks(&["python3"]) {
        return;
    }
    let deep = "class Solution:\n  def f(self, n: int) -> int:\n    \
                g = cache(lambda n: n and 1 + g(n - 1))\n    return g(n) + len(os.sep)\n";
    let thread =
        "import threading\ndef main():\n  print(1); 1 / 0\nthreading.Thread(target=main).start()\n";
    let twice = "  def f(self, n: str) -> str: return n\n  def f(self, n: int) -> int: return -n\n";
    let redefined =
        format!("class Solution:\n  def old(self, n): return n\nclass Solution:\n{twice}");
    let typed_none = "class Solution:\n  def f(self, n: int) -> List[List[int]]: return None\n";
    let untyped_none = "class Solution:\n  def f(self, n):\n    if n: return [n]\n";
    let bare_returns = "class Solution:\r  # one\r  def f(self, n): return n\r";
    check(
        "py",
        None,
        &[
            ("leetcode", deep, ("30000", "30001"), "AC", ""),
            ("leetcode", &redefined, ("1", "-1"), "AC", ""),
            ("leetcode", typed_none, ("0", "[]"), "AC", ""),
            ("leetcode", untyped_none, ("0", "[]"), "AC", ""),
            ("atcoder", "import atcoder", ("", ""), "ERROR", "pip install ac-library-python"),
            ("leetcode", bare_returns, ("1", "1"), "AC", ""),
            ("atcoder", "print(len(str(10 ** 5000)))", ("1\n", "5001\n"), "AC", ""),
            ("baekjoon", thread, ("1\n", "1\n"), "RE", ".py:3: ZeroDivisionError"),
        ],
    );

    let root = Root::new();
    let python_2 = "class Solution(object):\n    def f(self, n):\n        ";
    root.feed("new leetcode_9001 --starter -", python_2).exits(0).says("Python 2");
    root.problem_in("py", "leetcode_9001", &format!("{python_2}return n\n"), &[("1", "1")]);
    root.run("copy 9001 --stdout").exits(0).says("Python 2");
    root.run("run 9001 sample-1").exits(0).says("of 8000 ms");
}

#[test]
fn java_runs_as_on_its_site() {
    if lacks(&["javac"]) {
        return;
    }
    let main =
        |body: &str| format!("class Main {{ public static void main(String[] a) {{\n{body} }} }}");
    let settings = main(
        "System.out.println(System.getProperty(\"ONLINE_JUDGE\") != null\n\
         && Runtime.getRuntime().totalMemory() > 900 << 20);",
    );
    let thread = main("System.out.println(1); new Thread(() -> a[0] = \"\").start();");
    let class = |method: &str| format!("class Solution {{\n{method} }}");
    let big = class("public int f(int n) { return BigInteger.ONE.intValue(); }");
    check(
        "java",
        None,
        &[
            ("baekjoon", &settings, ("1\n", "true\n"), "AC", ""),
            ("baekjoon", &thread, ("1\n", "1\n"), "RE", ".java:2: ArrayIndexOutOfBounds"),
            (
                "leetcode",
                &class("private int f(int n) { return n; }"),
                ("1", "1"),
                "CE",
                ":2: error: `f` is private",
            ),
            ("leetcode", &big, ("1", "1"), "CE", "BigInteger"),
        ],
    );
}
