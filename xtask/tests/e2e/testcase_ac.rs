//! A clone of testcase.ac, and a folder copied from one. The folders here only have its shapes.

use std::fs;

use crate::import::statement;
use crate::support::{Root, SUM};

const METADATA: &str = "title: \"합 \\\\(A+B\\\\)\"\ntimeLimitMs: 1500\nmemoryLimitMb: 192\n\
                        isSpecialJudge: true\n\nauthors:\n  correct_a.rs: \"someone\"\n";

const VALIDATOR: &str = "fn main() {
    if std::io::read_to_string(std::io::stdin()).unwrap().contains('-') {
        eprintln!(\"a number is negative\");
        std::process::exit(3);
    }
}";

fn write_folder(root: &Root, folder: &str) {
    for (file, text) in [
        ("metadata.yaml", METADATA),
        ("sample_1.in", "1 2\n"),
        ("sample_1.out", "3\n"),
        ("sample_2.in", "40 2\n"),
        ("sample_2.out", "42\n"),
        ("additional_1.in", "7 7\n"),
        ("testcase_1.txt", "8 8\n"),
        ("correct_a.cs", "class Program {}"),
        ("correct_b.rs", SUM),
        ("correct_c.rs", SUM),
        ("generator_1.py", "print(1, 1)"),
        ("singlegen_1.py", "print(9, 9)"),
        ("rejected_1.cpp", "int main() {}"),
    ] {
        root.write(&format!("{folder}/{file}"), text);
    }
}

fn root_with_clone() -> Root {
    let root = Root::new();
    write_folder(&root, "clone/testcase/boj/9002");
    root.write(".xtask.toml", "testcase_ac = 'clone'\n");
    root
}

fn names_in(root: &Root, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(root.path(folder)).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn new_and_add_take_what_the_problem_lacks_and_leave_the_clone_alone() {
    let root = root_with_clone();
    root.write("clone/testcase/boj/9002/validator.rs", VALIDATOR);
    let in_clone = names_in(&root, "clone/testcase/boj/9002");
    root.run("new baekjoon_9002")
        .exits(0)
        .says("added  sample-2, from testcase.ac")
        .says("uses   2 references, 1 generator, 1 validator in clone/testcase/boj/9002")
        .says("passed over the clone's correct_a.cs")
        .says("stress baekjoon_9002");
    assert_eq!(
        root.read("testdata/baekjoon_9002/problem.toml"),
        "title = '합 \\(A+B\\)'\ntime_limit_ms = 1500\nmemory_limit_mb = 192\nmany_answers = true\n"
    );
    assert_eq!(
        names_in(&root, "testdata/baekjoon_9002"),
        ["problem.toml", "sample-1.in", "sample-1.out", "sample-2.in", "sample-2.out"]
    );
    assert_ne!(root.read("solutions/baekjoon_9002.rs"), SUM);
    root.run("new 9002").exits(0).says("nothing was added");

    root.feed("add 9002 --input -", "5 6").exits(0).says("correct_b.rs answers 11");
    root.feed("add 9002 --input -", "5 -6").exits(2).says("a number is negative");
    root.feed("add 9002 --input - --unchecked", "5 -6").exits(0).says("a number is negative");
    root.run("new 9002 --helper reference")
        .exits(0)
        .says("wrote  testdata/baekjoon_9002/reference.rs");
    assert_eq!(names_in(&root, "clone/testcase/boj/9002"), in_clone);
}

#[test]
fn a_statement_outranks_the_clone_which_adds_what_it_lacks() {
    let root = root_with_clone();
    root.feed("new baekjoon_9002 --statement -", &statement("baekjoon"))
        .exits(0)
        .says("time_limit_ms = 500\n")
        .says("many_answers = true, from testcase.ac")
        .says("added  sample-3, from testcase.ac")
        .never_says("sample-4")
        .never_says("testcase_ac =");
    root.run("new baekjoon_9003").exits(0).says("has no folder for problem 9003");
    root.run("new atcoder_9002").exits(0).never_says("testcase.ac");
}

#[test]
fn test_takes_the_checker_and_the_limits_from_the_clone() {
    let root = root_with_clone();
    root.problem("baekjoon_9002", SUM, &[("1 2\n", "any sum\n")]);
    root.write("clone/testcase/boj/9002/checker.rs", "fn main() {}");
    root.run("test").exits(0).says("AC  1 case");
    // Baekjoon gives Rust 16 MB more.
    root.run("run 9002 sample-1").says("of 1500 ms").says("of 208 MB");
}

#[test]
fn in_a_copied_folder_only_its_own_inputs_need_no_output() {
    let root = Root::new();
    root.problem("baekjoon_9002", SUM, &[]);
    write_folder(&root, "testdata/baekjoon_9002");
    let result = &root.run("test --json").exits(0).problems()["baekjoon_9002"];
    let cases = result["cases"].as_array().unwrap().iter();
    let checked: Vec<_> =
        cases.map(|case| format!("{} {}", case["name"], case["checked"])).collect();
    assert_eq!(checked, ["\"additional_1\" false", "\"sample_1\" true", "\"sample_2\" true"]);
    assert_eq!(result["notes"], serde_json::json!([]));
    root.run("run 9002 sample_1").says("of 1500 ms").says("of 208 MB");
    root.run("new 9002").exits(0).never_says("added");

    root.write("testdata/baekjoon_9002/mine.in", "2 2\n");
    root.run("test").exits(2).says("has no mine.out");
    root.problem("baekjoon_1", SUM, &[]);
    root.write("testdata/baekjoon_1/additional_1.in", "2 2\n");
    root.run("test 1").exits(2).says("has no additional_1.out");
}

#[test]
fn a_wrong_setting_is_named_with_the_way_out() {
    let root = root_with_clone();
    for (setting, message) in [
        (
            "testcase_ac = 'elsewhere'",
            "line 1: `testcase_ac` is `elsewhere`, and there is no folder",
        ),
        ("testcase_ac = 'clone/testcase'", "has no testcase/boj/; give the top folder"),
        ("testcase_ac = true", "`testcase_ac` must be a string in quotes"),
        ("testcase-ac = 'clone'", "did you mean `testcase_ac`?"),
        ("[languages.c]\ntestcase_ac = 'clone'", "line 2: `testcase_ac` must come above"),
    ] {
        root.write(".xtask.toml", setting);
        root.run("new baekjoon_9002").exits(2).says(".xtask.toml, line").says(message);
    }
    assert!(names_in(&root, "testdata").is_empty());
}

#[test]
fn without_a_clone_only_an_incomplete_baekjoon_draft_says_how_to_set_one() {
    let root = Root::new();
    let page = |input: &str| {
        format!("문제\n더한다.\n입력\n{input}\n출력\n합.\n예제 입력 1\n1\n예제 출력 1\n1\n")
    };
    let complete = "첫째 줄에 N이 주어진다. (1 ≤ N ≤ 100)";
    root.feed("new baekjoon_1 --statement -", &page(complete)).exits(0).never_says("testcase_ac");
    let incomplete = page(&format!("{complete} 항상 달이 뜨는 경우만 주어진다."));
    root.feed("new baekjoon_2 --statement -", &incomplete).exits(0).says("testcase_ac = ");
    root.feed("new atcoder_2 --statement -", &incomplete).exits(0).never_says("testcase_ac");
}

#[test]
fn writing_a_checker_is_advised_only_where_there_is_none() {
    let root = root_with_clone();
    let page = "합 A+B 스페셜 저지\n문제\n더한다.\n예제 입력 1\n1 2\n예제 출력 1\n3\n";
    root.feed("new baekjoon_9002 --statement -", page).exits(0).says("--helper checker");
    root.write("clone/testcase/boj/9002/checker.cpp", "int main() {}");
    root.feed("new baekjoon_9002 --statement -", page).exits(0).never_says("--helper checker");
}

const README: &str = "# [Bronze V] 합 - 9002 \n\n[문제 링크](https://www.acmicpc.net/problem/9002) \n\n\
                      ### 문제 설명\n\n<p>더한다.</p>\n\n### 입력 \n\n \
                      <p>첫째 줄에 A와 B가 주어진다. (1 ≤ A, B ≤ 10<sup>3</sup>)</p>\n";

#[test]
fn a_readme_with_no_sample_is_drafted_on_the_clones() {
    let root = root_with_clone();
    root.feed("new baekjoon_9002 --statement -", README).exits(0).says("nothing left out");
    assert!(root.read("testdata/baekjoon_9002/constraints.txt").contains("1 <= A, B <= 10^3"));
}

#[test]
fn a_retry_of_an_import_takes_from_the_clone_in_any_language() {
    let root = root_with_clone();
    for output in ["sample_1.out", "sample_2.out"] {
        fs::remove_file(root.path(&format!("clone/testcase/boj/9002/{output}"))).unwrap();
    }
    root.write("old/9002. 합/README.md", README);
    root.write("old/9002. 합/합.js", "console.log(3)");
    root.run("log import old").exits(0);
    root.run("log retry 9002").exits(2).says("choose another with --lang");
    root.run("log retry 9002 --lang rust")
        .exits(0)
        .says("solutions/baekjoon_9002.rs is blank")
        .says("time_limit_ms = 1500, from testcase.ac")
        .never_says("no cases");
}
