//! The entries' Rust files, compiled as modules and called directly. The adapters, which need
//! their own compilers, are tested through the binary.

mod checkers;
mod constraints;
mod generators;
mod promises;
mod signatures;

use std::cell::RefCell;
use std::rc::Rc;

// What a generator or a checker finds at the root of its crate.
use xtask_runtime::{Rng, Value};

pub struct TreeNode {
    val: i32,
    left: Option<Rc<RefCell<TreeNode>>>,
    right: Option<Rc<RefCell<TreeNode>>>,
}

/// The problems that have a file of this name.
fn problems_with(name: &str) -> Vec<&'static str> {
    xtask_known::ALL.iter().filter(|file| file.name == name).map(|file| file.problem).collect()
}

#[test]
fn an_entry_has_no_statement_cases_or_solution() {
    let allowed = ["constraints.txt", "problem.toml", "checker.rs", "generator.rs"];
    for file in xtask_known::ALL {
        let is_allowed = allowed.contains(&file.name) || file.name.starts_with("adapter.");
        assert!(is_allowed, "{}/{}", file.problem, file.name);
    }
}

#[test]
fn a_copied_file_needs_no_other() {
    assert!(xtask_known::ALL.iter().all(|file| !file.text.contains("include!")));
    let generator = xtask_known::files("leetcode_33").find(|file| file.name == "generator.rs");
    assert!(generator.unwrap().text.contains("fn rotated("));
}
