//! Inputs from a testlib validator that is run backwards.

use std::fs;

use crate::support::{OTHER_SUM, Root, SUM, fixture, lacks};

const VALIDATOR: &str = "testdata/baekjoon_1/validator.cpp";
const SEARCH: &str = "stress 1 --seed 1 --cases 250 --seconds 100";

fn fixture_text(name: &str) -> String {
    fs::read_to_string(fixture("validators").join(name)).unwrap()
}

/// A list of up to 5,000 numbers, each of which must also pass `checks`.
fn root_with_list(checks: &str) -> Root {
    let root = Root::new();
    root.problem("baekjoon_1", SUM, &[("1\n2\n", "3\n")]);
    root.write("testdata/baekjoon_1/testlib.h", fixture_text("testlib.h"));
    root.write(VALIDATOR, fixture_text("list.cpp").replace("// more checks", checks));
    root
}

/// `SUM`, with a statement that runs once `input` and `sum` are known.
fn sum_with(statement: &str) -> String {
    SUM.replace("    println!", &format!("    {statement}\n    println!"))
}

#[test]
fn a_validator_alone_gives_small_inputs_and_the_largest() {
    if lacks(&["g++"]) {
        return;
    }
    let root = root_with_list("");
    root.write("testdata/baekjoon_1/reference.rs", OTHER_SUM);
    let result = root.run(&format!("{SEARCH} --json")).exits(0).json();
    assert_eq!(result["checked"]["full_size"], "yes");
    let small = root.run("generate 1 --seed 4 --size 20").exits(0).stdout;
    assert!(small.lines().count() < 10);
    assert_eq!(root.run("generate 1 --seed 4 --size 20").stdout, small);

    // Only a largest input is too long for this array, and it shrinks to a lower size.
    root.write("solutions/baekjoon_1.rs", sum_with("assert!(input.lines().count() < 1000);"));
    let found = &root.run(&format!("{SEARCH} --json")).exits(1).json()["counterexample"];
    assert_eq!([&found["verdict"], &found["from"]], ["RE", VALIDATOR]);
    assert!(found["input"].as_str().unwrap().starts_with("1024\n"));
    assert_eq!(found["certain"], true);
}

#[test]
fn a_long_failure_from_a_clone_gives_way_to_a_short_one_from_its_validator() {
    if lacks(&["g++"]) {
        return;
    }
    let root = Root::new();
    let wrong = sum_with("let sum = if input.lines().count() > 2 { 0 } else { sum };");
    root.problem("baekjoon_1", &wrong, &[]);
    root.write(".xtask.toml", "testcase_ac = 'clone'\n");
    root.write("clone/third_party/testlib/testlib.h", fixture_text("testlib.h"));
    root.write("clone/testcase/boj/1/validator.cpp", fixture_text("list.cpp"));
    root.write("clone/testcase/boj/1/correct_a.rs", OTHER_SUM);
    root.write("clone/testcase/boj/1/testcase_1.txt", format!("900\n{}", "7\n".repeat(900)));
    let found = &root.run(&format!("{SEARCH} --json")).exits(1).json()["counterexample"];
    assert_eq!(found["input"], "2\n1\n1\n");
    assert_eq!(found["from"], "clone/testcase/boj/1/validator.cpp");
}

#[test]
fn sentinels_dense_graphs_grids_and_checked_lengths_reach_their_bounds() {
    if lacks(&["g++"]) {
        return;
    }
    let root = root_with_list("");
    root.write(VALIDATOR, fixture_text("promises.cpp"));
    let one = root.run("generate 1 --max --seed 0").exits(0).says("word.length = 75").stdout;
    assert!(one.starts_with("60\n1770\n") && one.ends_with("\n0\n"));
    assert_eq!((one.matches('S').count(), one.lines().count()), (1, 2 + 1770 + 1 + 60 + 2));
    let many = root.run("generate 1 --max --seed 3");
    assert_eq!(many.stdout.matches("60\n1770\n").count(), 20, "{}", many.stderr);
    assert!(!many.stderr.contains("did not reach"), "{}", many.stderr);
    assert!(root.run("generate 1 --seed 1").exits(0).stdout.lines().count() < 100);
}

#[test]
fn what_the_real_validator_rejects_does_not_count_and_is_not_mentioned() {
    if lacks(&["g++"]) {
        return;
    }
    let root = root_with_list("\n#ifdef READS_FORWARDS\nensuref(n <= 3, \"long\");\n#endif\n");
    root.write("solutions/baekjoon_1.rs", sum_with("assert!(input.lines().count() <= 4);"));
    root.run(SEARCH)
        .exits(0)
        .says("250 inputs")
        .says(&format!("no largest input could be made from {VALIDATOR}"))
        .never_says("skipped");
    for seed in 0..3 {
        let small = root.run(&format!("generate 1 --seed {seed}")).exits(0).stdout;
        assert!(small.lines().count() <= 4);
    }
    root.run("generate 1 --max --seed 1").exits(2).says("accepted none of");
}

#[test]
fn the_row_says_how_far_the_largest_inputs_fell_short() {
    if lacks(&["g++"]) {
        return;
    }
    let root = root_with_list("ensuref(i < 700, \"long\");");
    root.run(SEARCH).exits(0).says("partly  full size").says("N = 700 of 5,000");
}

#[test]
fn constraints_go_on_making_their_whole_domain_beside_a_validator() {
    if lacks(&["g++"]) {
        return;
    }
    let root = root_with_list("");
    let lines = "input:\n  N\n  A\n1 <= N <= 1\n1 <= A <= 99\n";
    root.write("testdata/baekjoon_1/constraints.txt", lines);
    for (fault, from) in
        [("sum != 78", "constraints.txt"), ("input.lines().count() < 1000", VALIDATOR)]
    {
        root.forget_findings();
        root.write("solutions/baekjoon_1.rs", sum_with(&format!("assert!({fault});")));
        let result = root.run(&format!("{SEARCH} --json")).exits(1).json();
        assert_eq!(result["counterexample"]["from"], from);
    }
}

#[test]
fn a_validator_that_does_not_build_backwards_is_passed_over() {
    if lacks(&["g++"]) {
        return;
    }
    let root = root_with_list("onlyForwards();");
    root.write("testdata/baekjoon_1/generator.rs", ONE_NUMBER);
    root.run(SEARCH)
        .exits(0)
        .says(&format!("passed over {VALIDATOR} as a source of inputs"))
        .says("onlyForwards")
        .says("no largest input could be made");
}

const ONE_NUMBER: &str = "use crate::Rng;
pub fn generate(rng: &mut Rng, _: usize) -> String { format!(\"1\\n{}\\n\", rng.int(1..=1000)) }
";
