//! The files that well-known problems need and that no draft of a statement can supply.
//!
//! Each folder of `problems/` is an entry. It holds only what its problem needs of
//! `constraints.txt`, `problem.toml`, `checker.rs`, `generator.rs` and `adapter.*`. `new` copies
//! each [`File`] that [`files`] gives, and from then on it is the user's.
//!
//! Code that several generators share is in `problems/common/`. The build puts it in the place of
//! each `include!` line, so that a user gets one whole file.
//!
//! ```
//! // Groups of anagrams, and the words in each, may come in any order.
//! let settings = xtask_known::files("leetcode_49").find(|file| file.name == "problem.toml");
//! assert!(settings.unwrap().text.contains("any-order-nested"));
//! assert_eq!(xtask_known::files("baekjoon_1000").count(), 0);
//! ```

/// One file of a known problem.
#[derive(Clone, Copy, Debug)]
pub struct File {
    /// The problem's name, such as `leetcode_1`.
    pub problem: &'static str,
    /// The file's name within the problem's folder, such as `checker.rs`.
    pub name: &'static str,
    /// The file's content. A `problem.toml` has only the keys that a draft would get wrong.
    pub text: &'static str,
}

/// Every file of every entry, ordered by problem and then by name.
pub const ALL: &[File] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The files of a problem. There are none where its draft needs no help.
pub fn files(problem: &str) -> impl Iterator<Item = &'static File> {
    ALL.iter().filter(move |file| file.problem == problem)
}
