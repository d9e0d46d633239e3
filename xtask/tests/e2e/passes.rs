//! Nothing passes that was not checked.

use crate::stress::GENERATOR;
use crate::support::{Background, Root, Run, SUM, lacks};

#[test]
#[cfg_attr(windows, ignore = "there is no /dev/stdin")]
fn a_served_program_that_opens_dev_stdin_sees_only_its_own_case() {
    let root = Root::with_sum();
    let right =
        SUM.replace("io::read_to_string(std::io::stdin())", "fs::read_to_string(\"/dev/stdin\")");
    // Wrong on a short input alone, which stale bytes of a longer one would hide.
    let wrong = right.replace("{sum}\"", "{}\", if input.trim() == \"7\" { 0 } else { sum }");
    root.write("testdata/baekjoon_1/reference.rs", right);
    root.write("solutions/baekjoon_1.rs", wrong);
    let generator = "pub fn generate(rng: &mut Rng, size: usize) -> String {
        if size == 90 { \"7\".into() } else { format!(\"{} 1 1 1\", rng.int(0..=999)) } }";
    root.write("testdata/baekjoon_1/generator.rs", generator);
    let report = root.run("stress 1 --seed 1 --cases 95 --jobs 1 --json").exits(1).json();
    assert_eq!(report["counterexample"]["input"], "7\n");
}

#[test]
fn state_that_hides_a_failure_is_seen_in_the_tokens_or_caught_by_an_audit() {
    let root = Root::with_sum();
    root.write("testdata/baekjoon_1/generator.rs", GENERATOR);
    root.write("testdata/baekjoon_1/reference.rs", SUM);
    let wrong_at_first = |is_first: &str| {
        SUM.replace(
            "    println!",
            &format!("    if {is_first} && sum > 900 {{ return; }}\n    println!"),
        )
    };
    let spaced = wrong_at_first("unsafe { std::mem::replace(&mut NEW, false) }");
    root.write("solutions/baekjoon_1.rs", format!("static  /* */ mut NEW: bool = true;\n{spaced}"));
    let run = root.run("stress 1 --seed 1 --cases 300 --jobs 1").exits(1);
    assert!(!run.stderr.contains("kept alive"), "{run:?}");

    root.forget_findings();
    root.write(
        "solutions/baekjoon_1.rs",
        wrong_at_first("std::fs::File::create_new(\"ran\").is_ok()"),
    );
    root.run("stress 1 --seed 1 --cases 300 --jobs 1").exits(1).says("differently when kept alive");
}

#[test]
fn a_search_that_proves_little_says_so() {
    let root = Root::with_sum();
    root.write(
        "testdata/baekjoon_1/reference.rs",
        format!("// Mine.\n{}", SUM.replace("    ", "\t")),
    );
    for (body, doubt) in
        [("String::new()", "60 of 60 inputs were empty"), ("\"4\".into()", "only 1 of 60")]
    {
        let generator = format!("pub fn generate(_: &mut Rng, _: usize) -> String {{ {body} }}");
        root.write("testdata/baekjoon_1/generator.rs", generator);
        let run = root
            .run("stress 1 --seed 1 --cases 60 --json")
            .exits(0)
            .says(doubt)
            .says("a copy of the solution");
        assert_eq!(run.json()["distinct_inputs"], 1);
    }
}

#[test]
fn a_tolerance_above_one_is_refused() {
    let root = Root::with_sum();
    root.write("testdata/baekjoon_1/problem.toml", "tolerance = 1e6");
    root.run("test").exits(2).says("from 0 to 1");
}

#[test]
fn cases_are_read_under_every_contests_naming_and_the_rest_get_a_note() {
    let root = Root::with_sum();
    let namings = [
        ("I.1", "O.1"),
        ("x.in.2a", "x.out.2a"),
        ("03", "03.a"),
        ("in/04.txt", "out/04.txt"),
        ("input/input5.txt", "output/output5.txt"),
        ("edge.in.txt", "edge.out.txt"),
        ("in/6.in", "out/6.out"),
        ("in/plain.in", "in/plain.out"),
    ];
    for (input, expected) in namings {
        root.write(&format!("testdata/baekjoon_1/{input}"), "2 2");
        root.write(&format!("testdata/baekjoon_1/{expected}"), "5");
    }
    let strays = ["checker.rs.txt", "problem.toml.txt", "I.9", "big.txt"];
    for file in strays.iter().chain(&["README.md", "board.svg"]) {
        root.write(&format!("testdata/baekjoon_1/{file}"), "");
    }
    let problem = &root
        .run("test --json --run 'echo 3'")
        .exits(1)
        .says("must be named checker.rs")
        .problems()["baekjoon_1"];
    let names: Vec<_> =
        problem["cases"].as_array().unwrap().iter().map(|case| &case["name"]).collect();
    assert_eq!(names, ["1", "03", "04", "5", "6", "edge", "in/plain", "sample-1", "x.2a"]);
    assert_eq!(problem["notes"].as_array().unwrap().len(), strays.len(), "{problem}");
}

#[test]
fn a_file_in_capitals_gets_a_note_only_where_it_is_not_read() {
    let root = Root::with_sum();
    root.write("testdata/baekjoon_1/Checker.rs", "");
    let run = root.run("test");
    let ignores_case = root.path("testdata/baekjoon_1/checker.rs").exists();
    if ignores_case {
        run.exits(2).says("checker.rs does not compile").never_says("passed over");
    } else {
        run.exits(0).says("must be named checker.rs");
    }
}

#[test]
fn a_path_never_selects_another_file() {
    let root = Root::with_sum();
    for file in ["solutions/baekjoon_1.kt", "testdata/baekjoon_1/wrong/a.rs"] {
        root.write(file, "");
        root.run(&format!("test {file}")).exits(2).says("is not the solution of baekjoon_1");
    }
}

#[test]
#[cfg_attr(windows, ignore = "its commands are for a Unix shell")]
fn watch_follows_the_files_that_a_command_names() {
    let root = Root::with_sum();
    root.write("a.sh", "echo 3");
    let watch = Background::start(&mut root.command("test --watch --run 'sh a.sh'"));
    watch.wait_for("watching for changes");
    root.write("a.sh", "echo 44");
    watch.wait_for("got 44");
}

#[test]
fn the_cache_follows_a_variable_that_the_source_reads() {
    let root = Root::with_sum();
    root.write(
        "solutions/baekjoon_1.rs",
        r#"fn main() { println!("{}", option_env!("ANSWER").unwrap_or("")) }"#,
    );
    for (answer, code) in [("3", 0), ("4", 1), ("3", 0)] {
        Run::of(root.command("test").env("ANSWER", answer), "").exits(code);
    }
    Run::of(root.command("test").env_remove("ANSWER"), "").exits(1);
}

#[test]
#[cfg_attr(windows, ignore = "its commands are for a Unix shell")]
fn what_tunes_a_runtime_does_not_reach_the_program() {
    let root = Root::with_sum();
    let tuning = [
        "PYTHONUNBUFFERED",
        "PYTHONOPTIMIZE",
        "JAVA_TOOL_OPTIONS",
        "_JAVA_OPTIONS",
        "RUST_MIN_STACK",
        "ASAN_OPTIONS",
        "LC_NUMERIC",
    ];
    let mut command = root.command("run 1 sample-1 --run env");
    command.envs(tuning.map(|name| (name, "1"))).env("LANG", "de_DE").env("PYTHONPATH", "kept");
    let mut run = Run::of(&mut command, "").exits(0).says("LANG=C.UTF-8").says("PYTHONPATH=kept");
    for name in tuning {
        run = run.never_says(name);
    }
}

#[test]
fn any_order_is_not_advised_where_order_is_the_task() {
    let root = Root::new();
    root.problem("leetcode_1", "", &[("2", "[0,1]")]);
    let reversed = "test --run 'echo [1,0]'";
    root.run(reversed).exits(1).says("`checker = \"any-order\"`");
    for setting in ["order_matters = true", "many_answers = true"] {
        root.write("testdata/leetcode_1/problem.toml", setting);
        root.run(reversed).exits(1).never_says("any-order");
    }
}

#[test]
fn verify_checks_the_bounds_that_there_are() {
    let root = Root::with_sum();
    let verify = |bounds: &str| {
        root.write("testdata/baekjoon_1/constraints.txt", format!("input:\n  a b\n{bounds}\n"));
        root.run("test --verify --run 'echo 3'")
    };
    verify("1 <= a <= 9").exits(0).says("accepts 1 case");
    verify("5 <= a <= 9").exits(2).says("5 <= a <= 9");
    verify("~ 5 <= a <= 9").exits(0).says("accepts 1 case");
}

#[test]
#[cfg_attr(windows, ignore = "its commands are for a Unix shell")]
fn advice_frees_no_more_order_than_the_problem_can() {
    let root = Root::new();
    root.problem("leetcode_1", "", &[("1", "[[1,3],[4,6]]"), ("2", "[[3],[]]")]);
    let answering = |text: &str| root.run(&format!("test 1 --case sample-1 --run 'echo {text}'"));
    answering("[[3,1],[6,4]]").exits(1).says("`checker = \"any-order-inner\"`");
    answering("[[4,6],[1,3]]").exits(1).never_says("any-order");
    root.write("testdata/leetcode_1/problem.toml", "checker = 'any-order-inner'");
    answering("[[3,1],[6,4]]").exits(0);
    answering("[[6,4],[1,3]]").exits(1).never_says("would pass");

    root.problem("baekjoon_2", "", &[("1", "1 2 4 3\n1 2 3 4")]);
    for wrong in ["echo 1 2 3 4; echo 1 2 4 3", "echo 1 2 4 3; echo; echo 1 2 3 4"] {
        root.run(&format!("test 2 --run '{wrong}'")).exits(1).never_says("would pass");
    }
}

#[test]
#[cfg_attr(windows, ignore = "its commands are for a Unix shell")]
fn watch_rereads_the_roots_settings() {
    let root = Root::new();
    let running = |command: &str| format!("[languages.own]\nextension = 'own'\nrun = {command}");
    root.write(".xtask.toml", running("['echo', '3']"));
    root.problem_in("own", "baekjoon_1", "", &[("1 2", "3")]);
    let watch = Background::start(&mut root.command("test --watch"));
    watch.wait_for("watching for changes");
    root.write(".xtask.toml", running("7"));
    watch.wait_for("a list of words");
    root.write(".xtask.toml", running("['echo', '44']"));
    watch.wait_for("got 44");
}

#[test]
fn the_cache_follows_every_header_that_could_be_found() {
    if lacks(&["g++"]) {
        return;
    }
    let root = Root::new();
    let source = "#include <cstdio>\n#include <outer.h>\nint main() { printf(\"%d\", N); }";
    root.problem_in("cpp", "baekjoon_1", source, &[("", "3")]);
    let test = |folders: [&str; 2]| {
        let path = std::env::join_paths(folders.map(|folder| root.path(folder))).unwrap();
        Run::of(root.command("test").env("CPLUS_INCLUDE_PATH", path), "")
    };
    root.write("far/outer.h", "#include <inner.h>");
    for (file, number, code) in [("far", 3, 0), ("far", 4, 1), ("near", 3, 0)] {
        root.write(&format!("{file}/inner.h"), format!("#define N {number}"));
        test(["near", "far"]).exits(code);
    }
    test(["far", "near"]).exits(1);
}

#[test]
fn the_cache_follows_what_a_helper_in_any_language_may_load() {
    if lacks(&["gcc", "g++"]) {
        return;
    }
    let root = Root::new();
    let declared = "[languages.c]\nextension = 'c'\nrun = ['{binary}']\n\
                    build = ['gcc', '{source}', '-o', '{binary}']";
    root.write(".xtask.toml", declared);
    let verify = |name: &str| root.run(&format!("test {name} --verify --run 'echo 3'"));
    let printing = |header: &str| {
        format!("#include <stdio.h>\n#include {header}\nint main() {{ printf(\"%d\", N); }}")
    };

    // Only the preprocessor can tell which header this is.
    root.problem("other_c", "", &[("", "3")]);
    let by_macro = format!("#define NAME \"n.h\"\n{}", printing("NAME"));
    root.write("testdata/other_c/reference.c", by_macro);
    for (number, code) in [(3, 0), (4, 2)] {
        root.write("testdata/other_c/n.h", format!("#define N {number}"));
        verify("other_c").exits(code);
    }

    root.problem("other_cpp", "", &[("", "3")]);
    root.write("testdata/other_cpp/reference.cpp", printing("\"n.h\""));
    for (folder, number, code) in [("common", 3, 0), ("other_cpp", 4, 2)] {
        root.write(&format!("testdata/{folder}/n.h"), format!("#define N {number}"));
        verify("other_cpp").exits(code);
    }
}
