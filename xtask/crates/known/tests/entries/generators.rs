//! Each generator keeps its entry's constraints, and the promise that those cannot express.

use std::collections::HashSet;

use serde::de::DeserializeOwned;
use xtask_runtime::Rng;

use crate::{constraints, problems_with, promises};

/// Each row is a problem, and an input that breaks its promise.
macro_rules! generators {
    ($($problem:ident: $illegal:expr,)*) => {
        const TESTED: &[&str] = &[$(stringify!($problem)),*];
        $(mod $problem {
            include!(concat!("../../problems/", stringify!($problem), "/generator.rs"));

            fn subject() -> super::Subject {
                let is_kept = |input: &str| super::promises::$problem(super::arguments(input));
                super::Subject { problem: stringify!($problem), generate, largest, is_kept }
            }

            #[test]
            fn inputs_are_legal() {
                assert!(!(subject().is_kept)($illegal));
                subject().check(100, 2);
            }

            #[test]
            #[ignore = "a long sweep"]
            fn many_inputs_are_legal() {
                subject().check(3000, 20);
            }
        })*
    };
}

generators! {
    leetcode_1: "[1,2,2]\n3",
    leetcode_33: "[2,1,3]\n0",
    leetcode_36: &format!("{:?}", [["1"; 9]; 9]),
    leetcode_39: "[2,3,4,5,6]\n40",
    leetcode_45: "[1,0,1]",
    leetcode_50: "0.0\n0",
    leetcode_57: "[[1,2],[2,3]]\n[0,0]",
    leetcode_62: "18\n18",
    leetcode_63: &format!("{:?}", [[0; 18]; 18]),
    leetcode_74: "[[1,2],[2,3]]\n0",
    leetcode_76: "\"aba\"\n\"ab\"",
    leetcode_88: "[1,2]\n1\n[3]\n1",
    leetcode_91: "\"01111111111111111111111111111111111111111111111\"",
    leetcode_105: "[2,3,1]\n[1,2,3]",
    leetcode_106: "[1,2,3]\n[3,1,2]",
    leetcode_115: "\"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\"\n\"aaaaaaaaaaaaaaaaa\"",
    leetcode_129: "[9,9,null,9,null,9,null,9,null,9,null,9,null,9,null,9,null,9]",
    leetcode_133: "[[2],[1],[]]",
    leetcode_134: "[1,1]\n[1,1]",
    leetcode_136: "[1,2]",
    leetcode_137: "[1,1,2]",
    leetcode_138: "[[5,1]]",
    leetcode_150: r#"["1","0","/"]"#,
    leetcode_152: "[0,10,10,10,10,10,10,10,10,10,3]",
    leetcode_153: "[3,2,1]",
    leetcode_160: "2\n[1,2,3]\n[2,4]\n1\n0",
    leetcode_162: "[1,1]",
    leetcode_167: "[1,2,3,4]\n5",
    leetcode_169: "[1,2]",
    leetcode_208: &format!("[]\n{:?}", [["a".repeat(300_001)]]),
    leetcode_211: "[\"WordDictionary\",\"addWord\"]\n[[],[\"a.\"]]",
    leetcode_222: "[1,null,2]",
    leetcode_224: "\"1+-2\"",
    leetcode_238: "[0,30,30,30,30,30,30,30]",
    leetcode_240: "[[1,3],[2,2]]\n0",
    leetcode_287: "[1,1,2,2]",
    leetcode_332: r#"[["JFK","AAA"],["BBB","CCC"],["CCC","BBB"]]"#,
    leetcode_347: "[1,2]\n1",
    leetcode_355: "[\"Twitter\",\"follow\"]\n[[],[1,1]]",
    leetcode_380: "[\"RandomizedSet\",\"getRandom\"]\n[[],[]]",
    leetcode_394: "\"2[a]3\"",
    leetcode_399: "[[\"a\",\"b\"],[\"b\",\"a\"]]\n[2.0,2.0]\n[]",
    leetcode_433: "\"AAAAAAAA\"\n\"AAAAAAAA\"\n[]",
    leetcode_518: "5000\n[1,2,3,4,5]",
    leetcode_605: "[0,1,1]\n0",
    leetcode_721: r#"[["A","a@b.co"],["B","a@b.co"]]"#,
    leetcode_909: "[[2,-1],[-1,-1]]",
    leetcode_933: "[\"RecentCounter\",\"ping\",\"ping\"]\n[[],[2],[2]]",
    leetcode_973: "[[0,1],[1,0]]\n1",
    leetcode_981: "[\"TimeMap\",\"set\",\"set\"]\n[[],[\"a\",\"b\",1],[\"a\",\"c\",1]]",
    leetcode_1926: "[[\"+\",\".\"]]\n[0,0]",
    leetcode_2390: "\"a**b\"",
}

#[test]
fn every_generator_is_tested() {
    for problem in problems_with("generator.rs") {
        assert!(TESTED.contains(&problem), "{problem}");
    }
}

struct Subject {
    problem: &'static str,
    generate: fn(&mut Rng, usize) -> String,
    largest: fn(&mut Rng) -> String,
    is_kept: fn(&str) -> bool,
}

impl Subject {
    fn check(&self, small_count: u64, largest_count: u64) {
        let constraints = constraints::of(self.problem);
        let assert_legal = |input: &str| {
            let start = &input[..input.len().min(500)];
            constraints.check(input).unwrap_or_else(|error| panic!("{error}\n{start}"));
            assert!((self.is_kept)(input), "the promise is broken by\n{start}");
        };
        let mut different = HashSet::new();
        for seed in 0..small_count {
            let (mut rng, size) = (Rng::from_seed(seed), 1 + seed as usize % 100);
            let input = (self.generate)(&mut rng, size);
            assert_legal(&input);
            different.insert(input);
            // The input is made again as shrinking would make it: at a smaller size, and without
            // one draw.
            let mut draws = rng.into_draws();
            draws.remove(seed as usize % draws.len());
            assert_legal(&(self.generate)(&mut Rng::replay(draws), size.div_ceil(2)));
        }
        assert!(different.len() > 50, "only {} inputs differ", different.len());
        assert_legal(&(self.generate)(&mut Rng::replay(Vec::new()), 1));
        for seed in 0..largest_count {
            assert_legal(&(self.largest)(&mut Rng::from_seed(seed)));
        }
    }
}

/// An input's lines, as a tuple.
fn arguments<T: DeserializeOwned>(input: &str) -> T {
    serde_json::from_str(&format!("[{}]", input.replace('\n', ","))).unwrap()
}
