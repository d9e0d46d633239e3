//! `stress` with a reference in another language against oj, and a C++ edit against bare g++.

use std::path::Path;
use std::process::Command;

use crate::support::{median, oj_rate, root, rustc, stress_rate, time, write, xtask};

const SOLUTION: &str = r#"fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", input.split_whitespace().map(|it| it.parse::<i64>().unwrap()).sum::<i64>());
}"#;

/// oj passes no seed.
const GENERATOR: &str = r#"#include <cstdio>
#include <cstdlib>
#include <unistd.h>
int main(int count, char** words) {
    srand(count > 1 ? atoi(words[1]) : getpid());
    for (int left = 1 + rand() % 100; left > 0; left--) printf("%d ", rand() % 1024);
}"#;

const CPP: &str = "#include <bits/stdc++.h>
int main() { std::vector<long long> all; for (long long x; std::cin >> x;) all.push_back(x);
    std::cout << std::accumulate(all.begin(), all.end(), 0LL) << '\\n'; }\n";

const JAVA: &str = "public class Main { public static void main(String[] a) { long sum = 0;
    for (var in = new java.util.Scanner(System.in); in.hasNextLong();) sum += in.nextLong();
    System.out.println(sum); } }";

pub fn run() {
    let scratch = root();
    let root = scratch.path();
    let jobs = std::thread::available_parallelism().unwrap().to_string();
    for (file, text) in [
        ("solutions/baekjoon_1.rs", SOLUTION),
        ("testdata/baekjoon_1/1.in", "1 2\n"),
        ("testdata/baekjoon_1/1.out", "3\n"),
        ("testdata/baekjoon_1/generator.cpp", GENERATOR),
        ("blog.py", "import sys\nprint(sum(map(int, sys.stdin.read().split())))\n"),
        ("blog.cpp", CPP),
        ("Main.java", JAVA),
    ] {
        write(root.join(file), text);
    }
    rustc(&root.join("solutions/baekjoon_1.rs"), &root.join("solution"), &[]);
    time(
        Command::new("g++")
            .args(["-O2", "testdata/baekjoon_1/generator.cpp", "-o", "generator"])
            .current_dir(root),
    );
    time(Command::new("g++").args(["-O2", "blog.cpp", "-o", "blog"]).current_dir(root));
    time(Command::new("javac").arg("Main.java").current_dir(root));
    // oj gets the real interpreter too, and not a version manager's slower wrapper.
    let python = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output();
    let python = String::from_utf8(python.unwrap().stdout).unwrap().trim().to_owned();

    let references = [
        ("blog.py", format!("{python} blog.py")),
        ("blog.cpp", "./blog".into()),
        ("Main.java", "java Main".into()),
    ];
    for (file, command) in references {
        let path = root.join(file);
        let ours =
            stress_rate(root, &["1", "--jobs", &jobs, "--reference", path.to_str().unwrap()]);
        let theirs = oj_rate(root, ["./solution", &command, "./generator"], &jobs);
        let ratio = theirs.map(|theirs| format!("; oj {theirs:.0}, {:.1}x", ours / theirs));
        println!("{file}: {ours:.0} cases/s{}", ratio.unwrap_or_default());
    }
    edit_to_verdict(root);
}

fn edit_to_verdict(root: &Path) {
    let mut source = CPP.to_owned();
    let ours = median(|| {
        source.push_str("// edited\n");
        write(root.join("solutions/baekjoon_1.cpp"), &source);
        time(&mut xtask(root, &["test", "--lang", "cpp"]))
    });
    let bare = median(|| {
        time(Command::new("g++").args(["-O2", "blog.cpp", "-o", "blog"]).current_dir(root))
    });
    println!(
        "from a C++ edit to its verdict: {ours:.2} s; g++ -O2 alone: {bare:.2} s, {:.2} of it",
        ours / bare
    );
}
