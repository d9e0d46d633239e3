//! The two problems that the project ships.

use std::ops::RangeInclusive;

use crate::support::{Root, files_in};

#[test]
fn solutions_agree_with_their_references_on_thousands_of_boards() {
    let root = Root::with_snakes();
    for id in ["909", "16928"] {
        assert_eq!(
            root.run(&format!("stress {id} --seed 1 --cases 8000 --json")).exits(0).json()["cases"],
            8000
        );
    }
}

#[test]
fn bad_input_to_16928_gets_one_line_and_no_panic() {
    let root = Root::with_snakes();
    assert_eq!(root.feed("run 16928", "1\t1\r\n\r\n 2 99   50 40").exits(0).stdout, "2\n");
    for input in ["", "1 1 2 99", "1 1 2 x 5 4", "0 1", "16 1", "1 1 2 101 5 4", "1 1 -2 9 5 4"] {
        let run = root.feed("run 16928", input).exits(1).says("RE  exit code 1");
        assert!(
            run.stderr.starts_with("bad input: ") && run.stderr.lines().count() == 3,
            "{run:?}"
        );
    }
}

#[test]
#[ignore = "a long sweep, which .ci/run runs"]
fn stress_finds_every_wrong_solution() {
    let root = Root::with_snakes();
    for name in ["leetcode_909", "baekjoon_16928"] {
        for (wrong, _) in files_in(&root.path(&format!("testdata/{name}/wrong"))) {
            let file = format!("testdata/{name}/wrong/{wrong}.rs");
            let flags = "--seed 1 --cases 5000 --memory-limit-mb 64 --json";
            root.forget_findings();
            let report = root.run(&format!("stress {name} --file {file} {flags}")).exits(1).json();
            // A compile error exits with 1 too.
            assert!(report["counterexample"]["input"].is_string(), "{file}: {report}");
        }
    }
}

#[test]
fn counterexamples_are_small_and_the_same_at_any_number_of_jobs() {
    check_counterexamples(7..=7);
}

#[test]
#[ignore = "a long sweep, which .ci/run runs"]
fn counterexamples_are_small_on_twenty_seeds() {
    check_counterexamples(1..=20);
}

fn check_counterexamples(seeds: RangeInclusive<u32>) {
    let root = Root::with_snakes();
    let find = |name: &str, wrong: &str, seed: u32, jobs: u32| {
        root.forget_findings();
        let file = format!("testdata/{name}/wrong/{wrong}.rs");
        let report = root
            .run(&format!(
                "stress {name} --file {file} --seed {seed} --jobs {jobs} --cases 50000 --json"
            ))
            .exits(1)
            .json();
        (report["cases"].clone(), report["counterexample"]["input"].as_str().unwrap().to_owned())
    };
    for seed in seeds {
        let board: Vec<Vec<i32>> =
            serde_json::from_str(&find("leetcode_909", "visited-start", seed, 2).1).unwrap();
        assert!(
            board.len() <= 5 && board.concat().iter().filter(|&&cell| cell != -1).count() <= 8,
            "{seed}: {board:?}"
        );
        let (_, jumps) = find("baekjoon_16928", "optional-jump", seed, 2);
        assert!(jumps.lines().count() - 1 <= 8, "{seed}: {jumps}");
    }
    assert_eq!(
        find("leetcode_909", "visited-start", 7, 1),
        find("leetcode_909", "visited-start", 7, 5)
    );
}

#[test]
fn explain_draws_the_route_or_what_can_be_reached() {
    let root = Root::with_snakes();
    root.run("explain 909 jump-ends-on-a-start")
        .exits(0)
        .says("3 rolls from 1 to 25")
        .says("1 -> 2, ladder to 14")
        .says("[19]");
    root.run("explain 909").exits(0).says("1 -> 2, ladder to 15");
    root.run("explain 16928 snake-helps").exits(0).says("60 -> 61, snake to 29");
    root.run("explain 909 wall-of-six-snakes")
        .exits(0)
        .says("Square 16 cannot be reached")
        .says("  1-7\n");
    let largest = root
        .run("explain 909 testdata/leetcode_909/route-of-394-rolls.in")
        .exits(0)
        .says("394 rolls");
    assert!(largest.stdout.lines().all(|line| line.len() <= 100));
    let svg = root.run("explain 16928 --svg").exits(0).stdout;
    assert!(svg.starts_with("<svg ") && svg.ends_with("</svg>\n") && !svg.contains("NaN"));
    root.feed("explain 909 -", "[[-1,9],[-1,-1]]").exits(2).says("must be in 1..=4");
    root.run("test 909 --case sample-2 --run 'echo 0'")
        .exits(1)
        .says("cargo xtask explain leetcode_909 sample-2");
}
