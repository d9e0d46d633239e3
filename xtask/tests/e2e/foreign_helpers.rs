//! References, generators, validators and checkers in other languages.

use crate::languages::{CPP_SUM, JAVA_SUM, PYTHON_SUM};
use crate::stress::GENERATOR;
use crate::support::{Root, SUM, lacks};

fn wrong_on_large_sums() -> String {
    SUM.replace("    println!", "    let sum = sum.min(1500);\n    println!")
}

/// Each of these keeps its sum in a global, which a server must not carry to the next case.
#[test]
fn a_reference_in_any_language_has_fresh_globals_and_finds_the_mistake() {
    if lacks(&["g++", "python3", "javac"]) {
        return;
    }
    let root = Root::with_sum();
    root.write("testdata/baekjoon_1/generator.rs", GENERATOR);
    let python = "import math, threading\nmath.kept = getattr(math, 'kept', 0) + sum(map(int, open(0).read().split()))\nthreading.Thread(target=lambda: print(math.kept)).start()\n";
    for (file, source) in [("blog.cpp", CPP_SUM), ("blog.py", python), ("blog.java", JAVA_SUM)] {
        root.forget_findings();
        root.write(file, source);
        root.write("solutions/baekjoon_1.rs", SUM);
        let line = format!("stress 1 --cases 300 --seed 1 --json --reference {file}");
        assert_eq!(root.run(&line).exits(0).never_says("kept alive").json()["compared"], true);
        root.write("solutions/baekjoon_1.rs", wrong_on_large_sums());
        assert_eq!(root.run(&line).exits(1).json()["counterexample"]["expected"], "1501");
    }
}

#[test]
fn a_wrong_reference_never_writes_an_answer() {
    if lacks(&["python3"]) {
        return;
    }
    let root = Root::with_sum();
    root.write("testdata/baekjoon_1/generator.rs", GENERATOR);
    for (source, why) in
        [("print(4)", "it gets WA"), ("1 / 0", "it gets RE"), ("print(", "does not compile")]
    {
        root.write("blog.py", source);
        root.run("stress 1 --seed 1 --reference blog.py --save").exits(2).says(why);
    }
    assert!(!root.path("testdata/baekjoon_1/stress-1.in").exists());

    root.write("testdata/baekjoon_1/reference.py", PYTHON_SUM);
    root.write("testdata/baekjoon_1/reference.cpp", CPP_SUM);
    root.run("stress 1 --seed 1").exits(2).says("more than one reference");
    root.write("testdata/baekjoon_1/reference.rs", SUM);
    root.run("stress 1 --seed 1 --cases 9")
        .exits(0)
        .says("reference.py: reference.rs is used in its place");
}

#[test]
fn a_folder_in_the_shape_of_testcase_ac_works_as_it_is() {
    if lacks(&["g++", "python3"]) {
        return;
    }
    let root = Root::new();
    root.write("solutions/baekjoon_1.rs", wrong_on_large_sums());
    root.write(
        "testdata/common/testlib.h",
        "#include <cstdio>\n#include <cstdlib>\nconst int MOST = 1000;\n",
    );
    for (file, text) in [
        ("sample_1.in", "1 2\n"),
        ("sample_1.out", "3\n"),
        ("correct_a.cpp", CPP_SUM),
        (
            "generator_two.cpp",
            "#include \"testlib.h\"\nint main(int, char** v) { srand(atoi(v[1])); printf(\"%d %d\\n\", rand() % MOST, rand() % MOST); }",
        ),
        (
            "generator_many.py",
            "import random, sys\nrandom.seed(sys.argv[1])\nprint(*random.sample(range(500, 999), 9))",
        ),
        (
            "validator.cpp",
            "#include \"testlib.h\"\nint main() { for (int x; scanf(\"%d\", &x) == 1;) if (x >= MOST) { fputs(\"too large\", stderr); return 3; } }",
        ),
        ("metadata.yaml", "a: 1"),
        ("testcase_1.txt", "5 5"),
        ("singlegen_1.py", ""),
        ("rejected_1.cpp", ""),
    ] {
        root.write(&format!("testdata/baekjoon_1/{file}"), text);
    }
    root.run("test --verify").exits(0).never_says("passed over");
    let found = |jobs| {
        root.forget_findings();
        root.run(&format!("stress 1 --seed 5 --json --jobs {jobs}")).exits(1).json()["counterexample"]["input"].clone()
    };
    assert_eq!(found(1), found(3));
    assert_eq!(
        found(1).as_str().unwrap().split(' ').count(),
        2,
        "the shortest failure is reported"
    );

    root.write("testdata/common/testlib.h", "#include <cstdio>\nconst int MOST = 2;\n");
    root.run("test --verify").exits(2).says("validator.cpp rejects the input: too large");
}

#[test]
fn a_checker_rejects_as_testlib_does_and_its_own_crash_is_an_error() {
    if lacks(&["python3"]) {
        return;
    }
    let root = Root::with_sum();
    root.write(
        "testdata/baekjoon_1/checker.py",
        "import sys\nsys.exit(int(open(sys.argv[2]).read()))\n",
    );
    root.write("testdata/baekjoon_1/sample-1.out", "0\n");
    for (answer, code) in [("0", 0), ("1", 1), ("2", 1), ("3", 2), ("x", 2)] {
        root.run(&format!("test --run 'echo {answer}'")).exits(code);
    }
}
