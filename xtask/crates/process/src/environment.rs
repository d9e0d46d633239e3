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

/// These names start with `PYTHON`, but stay, since they say where Python's modules are.
const KEPT: &[&str] =
    &["PYTHONHOME", "PYTHONPATH", "PYTHONPLATLIBDIR", "PYTHONUSERBASE", "PYTHONNOUSERSITE"];

/// What a program, or the version manager that starts it, needs to find its own files. These are
/// whole names, since a prefix such as `MISE_` would let a token through.
const NEEDED: &[&str] = &[
    "PATH",
    "HOME",
    "LANG",
    "TZ",
    "TMPDIR",
    "LD_LIBRARY_PATH",
    "DYLD_LIBRARY_PATH",
    "JAVA_HOME",
    "JENV_VERSION",
    "VIRTUAL_ENV",
    "CONDA_PREFIX",
    "PYENV_ROOT",
    "PYENV_VERSION",
    "ASDF_DIR",
    "ASDF_DATA_DIR",
    "MISE_DATA_DIR",
    // Windows
    "SYSTEMROOT",
    "SYSTEMDRIVE",
    "PATHEXT",
    "TEMP",
    "TMP",
    "USERPROFILE",
    "APPDATA",
    "LOCALAPPDATA",
];

/// Takes from a command every variable that it can do without, and so any secret.
pub(crate) fn keep_only_needed(command: &mut Command) {
    for (name, _) in std::env::vars_os() {
        if !NEEDED.iter().chain(KEPT).any(|needed| name.eq_ignore_ascii_case(needed)) {
            command.env_remove(name);
        }
    }
}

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
