//! This crate's own text, which xtask compiles again with the user's compiler.

macro_rules! embed {
    ($($file:literal)*) => {
        &[$(($file, include_str!($file))),*]
    };
}

pub const CRATE_ROOT: &str = include_str!("lib.rs");

/// Each module's file name and text.
pub const MODULES: &[(&str, &str)] = embed!(
    "call.rs" "checker.rs" "decode.rs" "encode.rs" "frame.rs" "generator.rs" "links.rs"
    "os/unix.rs" "os/windows.rs" "rng.rs" "serve.rs" "value.rs"
);

/// LeetCode's `ListNode` and `TreeNode`, which are declared beside a solution.
pub const NODES: &str = include_str!("nodes.rs");
