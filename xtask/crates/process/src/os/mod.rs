//! All that xtask needs from the operating system. `unix/` and `windows/` offer the same names.

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
compile_error!("xtask runs on Linux, macOS and Windows.");

#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod system;

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use xtask_model::text::wording::shell_word;

pub use system::*;

#[derive(Clone, Copy, Default)]
pub struct Reading {
    pub cpu: Duration,
    /// Resident bytes.
    pub memory: u64,
}

/// A clipboard that the system offers with no program in between.
pub struct Clipboard {
    pub name: &'static str,
    pub copy: fn(&str) -> io::Result<()>,
    pub paste: fn() -> io::Result<String>,
}

/// The name of the file that a compiler makes of the program `name`.
pub fn executable(name: &str) -> String {
    format!("{name}{}", std::env::consts::EXE_SUFFIX)
}

/// A program on `PATH`, or one whose path is taken from `folder`.
pub fn find_program(name: impl AsRef<Path>, folder: &Path) -> Option<PathBuf> {
    let name = name.as_ref();
    let places = match name.components().count() {
        1 => std::env::split_paths(&std::env::var_os("PATH")?).collect(),
        _ => vec![folder.to_owned()],
    };
    places.into_iter().find_map(|place| program_at(place.join(name)))
}

/// The words that open a run in a debugger that can read it, with `input` as its stdin.
pub fn debugger_command(
    program: &str,
    arguments: &[String],
    input: &str,
    folder: &str,
) -> Vec<String> {
    let quoted = |word: &String| shell_word(word).into_owned();
    let (arguments, input) =
        (arguments.iter().map(quoted).collect::<Vec<_>>().join(" "), quoted(&input.into()));
    // gdb cannot read the symbols that Microsoft's linker writes.
    if cfg!(target_os = "macos") || Path::new(program).with_extension("pdb").exists() {
        let launch = format!(
            "command alias go process launch -w {} -i {input} -- {arguments}",
            quoted(&folder.into())
        );
        ["lldb", "-o", &launch, "--", program].map(Into::into).into()
    } else {
        [
            "gdb",
            "-q",
            "-ex",
            &format!("set cwd {folder}"),
            "-ex",
            &format!("set args {arguments} < {input}"),
            program,
        ]
        .map(Into::into)
        .into()
    }
}
