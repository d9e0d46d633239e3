//! The build cache: what it keeps, and when it builds again.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::languages::CPP_SUM;
use crate::support::{Root, SUM, lacks, message_of};

fn precompiled_header(folder: &Path) -> Option<PathBuf> {
    let mut paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.find_map(|path| match path.extension() {
        Some(extension) if extension == "gch" => Some(path),
        _ => precompiled_header(&path),
    })
}

#[test]
fn cpp_testlib_is_precompiled_and_again_when_that_is_damaged() {
    if lacks(&["g++"]) {
        return;
    }
    let root = Root::with_own_cache();
    root.problem_in("cpp", "baekjoon_1", CPP_SUM, &[("1 2\n", "3\n")]);
    let testlib = "#ifndef _TESTLIB_H_\n#define _TESTLIB_H_\nint ok() { return 0; }\n#endif\n";
    root.write("testdata/common/testlib.h", testlib);
    let checker = "#include <cstdio>\n#include \"testlib.h\"\nint main() { return ok(); }\n";
    root.write("testdata/baekjoon_1/checker.cpp", checker);
    root.run("test").exits(0);

    let header = precompiled_header(&root.path("target/judge/bin")).unwrap();
    let mut damaged = fs::read(&header).unwrap();
    let size = damaged.len();
    damaged[size / 100..][..size / 2].fill(0xff);
    fs::write(&header, &damaged).unwrap();
    root.write("testdata/baekjoon_1/checker.cpp", format!("{checker}// edited\n"));
    root.run("test").exits(0);
    assert!(fs::read(&header).unwrap() != damaged);
}

/// A new root with the same files and the same builds.
fn copy_of(root: &Root) -> Root {
    let copy = Root::with_own_cache();
    for entry in WalkDir::new(root.path("")).into_iter().flatten() {
        let target = copy.path("").join(entry.path().strip_prefix(root.path("")).unwrap());
        if entry.file_type().is_dir() {
            fs::create_dir_all(target).unwrap();
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
    copy
}

fn cached_names(root: &Root) -> BTreeSet<String> {
    let entries = fs::read_dir(root.path("target/judge/bin")).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn a_moved_root_keeps_its_builds_and_its_crashes_name_its_files() {
    if lacks(&["g++", "python3", "javac"]) {
        return;
    }
    let old = Root::with_own_cache();
    let case = [("1", "1")];
    old.problem("leetcode_1", "impl Solution { pub fn f(n: i32) -> i32 { n } }", &case);
    let adapter = "struct Adapter;\nimpl Adapter { pub fn g(n: i32) -> i32 { panic!(\"no\") } }";
    old.write("testdata/leetcode_1/adapter.rs", adapter);
    let asserts = "#include <cassert>\nint main(int n, char**) { assert(n < 0); }";
    old.problem_in("cpp", "baekjoon_2", asserts, &case);
    old.problem_in("py", "baekjoon_3", "print(1)", &case);
    old.write("testdata/common/testlib.h", "#ifndef _TESTLIB_H_\n#define _TESTLIB_H_\n#endif\n");
    let checker = "#include \"testlib.h\"\nint main() {}\n";
    old.write("testdata/baekjoon_3/checker.cpp", checker);
    let java = "class Solution { public int f(int n) { return n; } }";
    old.problem_in("java", "leetcode_4", java, &case);
    let check = |root: &Root| {
        let run = root.run("test").never_says("root's").says("2 of 4 problems failed");
        run.says(" testdata/leetcode_1/adapter.rs:2").says(" solutions/baekjoon_2.cpp:2");
    };
    check(&old);

    let (new, names) = (copy_of(&old), cached_names(&old));
    drop(old);
    check(&new);
    assert_eq!(cached_names(&new), names);

    // The drivers and the precompiled header serve new builds too.
    new.write("testdata/baekjoon_3/checker.cpp", format!("{checker}// edited"));
    new.write("solutions/leetcode_1.rs", "impl Solution { pub fn f(n: i32) -> i32 { -n } }");
    check(&new);
    let is_header =
        |name: &String| new.path("target/judge/bin").join(name).join("first.h").exists();
    assert!(!cached_names(&new).difference(&names).any(is_header));
}

#[test]
fn a_copied_root_is_judged_by_the_files_that_it_would_be_built_from() {
    if lacks(&["g++"]) {
        return;
    }
    let old = Root::with_own_cache();
    let absolute = |name: &str| format!("{:?}", old.path(name).to_str().unwrap());
    let cpp = |lines: &str| format!("int main() {{ return\n{lines}\n; }}\n");
    let rust =
        |file: &str| format!("#[path = {file}] mod m; fn main() {{ std::process::exit(m::CODE) }}");
    let reads_beside_itself = "#include <cstdio>\n#include <string>\nint main() {\n\
        return fgetc(fopen((std::string(__FILE__) + \".txt\").c_str(), \"r\")) - '0'; }\n";
    // Each checker exits with the number in a file. The last column says if that is the copy's file.
    let checkers = [
        ("cpp", cpp("#include \"beside\""), "baekjoon_0/beside", true),
        ("cpp", cpp("#include <shared>"), "common/shared", true),
        ("cpp", cpp("#define NAME <by_macro>\n#include NAME"), "common/by_macro", true),
        ("cpp", reads_beside_itself.into(), "baekjoon_3/checker.cpp.txt", true),
        ("rs", rust("\"../common/near.rs\""), "common/near.rs", true),
        ("cpp", cpp(&format!("#include {}", absolute("testdata/common/far"))), "common/far", false),
        ("rs", rust(&absolute("testdata/common/far.rs")), "common/far.rs", false),
    ];
    let set_code = |root: &Root, file: &str, code: u8| {
        let text = if file.ends_with(".rs") { "pub const CODE: i32 = N;" } else { "N" };
        root.write(&format!("testdata/{file}"), text.replace('N', &code.to_string()));
    };
    for (index, (extension, checker, file, _)) in checkers.iter().enumerate() {
        old.problem(&format!("baekjoon_{index}"), SUM, &[("1 2", "3")]);
        old.write(&format!("testdata/baekjoon_{index}/checker.{extension}"), checker);
        set_code(&old, file, 0);
    }
    old.run("test").exits(0);

    let new = copy_of(&old);
    for (_, _, file, is_the_copys) in &checkers {
        set_code(if *is_the_copys { &new } else { &old }, file, 1);
    }
    let problems = new.run("test --json").problems();
    for (name, problem) in problems.as_object().unwrap() {
        assert!(message_of(problem).contains("rejects the expected answer"), "{name}: {problem}");
    }
}
