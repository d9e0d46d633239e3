//! Keeps the caller's environment from changing a verdict.
//!
//! With `PYTHONUNBUFFERED` a missing flush would pass, and with `RUST_MIN_STACK` a thread would get
//! a stack that it lacks on the judge. So what tunes a language's runtime is removed. What finds a
//! program or its libraries stays, since version managers and declared languages need it.

use std::process::Command;

/// How the names of the removed variables start.
const TUNING: &[&str] = &[
    // Rust
    "RUST_",
    "RUSTC_BOOTSTRAP",
    // C and C++
    "ASAN_OPTIONS",
    "LSAN_OPTIONS",
    "UBSAN_OPTIONS",
    "GLIBC_TUNABLES",
    "GLIBCXX_",
    "MALLOC_",
    "Malloc",
    "LD_PRELOAD",
    "DYLD_INSERT_LIBRARIES",
    "_STDBUF_",
    // Python
    "PYTHON",
    "PYPY",
    // Java
    "CLASSPATH",
    "JAVA_TOOL_OPTIONS",
    "JDK_JAVA",
    "_JAVA_OPTIONS",
    // JavaScript
    "NODE_OPTIONS",
    // The language and the colours of messages, and how numbers are written.
    "LANGUAGE",
    "LC_",
    "FORCE_COLOR",
    "CLICOLOR_FORCE",
];

/// These start like the others, and say where Python's modules are.
const KEPT: &[&str] =
    &["PYTHONHOME", "PYTHONPATH", "PYTHONPLATLIBDIR", "PYTHONUSERBASE", "PYTHONNOUSERSITE"];

/// Gives a command, and all that it starts, an environment like a judge's.
pub fn clean_environment(command: &mut Command) -> &mut Command {
    for (name, _) in std::env::vars_os() {
        if name.to_str().is_some_and(is_tuning) {
            command.env_remove(name);
        }
    }
    command.env("LANG", "C.UTF-8").env("TZ", "UTC")
}

fn is_tuning(name: &str) -> bool {
    TUNING.iter().any(|start| name.starts_with(start)) && !KEPT.contains(&name)
}
