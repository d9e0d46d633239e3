//! Runs a compiler, and tells a mistake in the source from a fault of the machine.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, anyhow};
use xtask_model::failure::Fault;
use xtask_process::{Caps, End, Invocation, Launcher};

use crate::BuildError;

pub const COMPILE_CAPS: Caps =
    Caps { wall: Duration::from_secs(60), memory: 8 << 30, ..Caps::NONE };

/// A compiler or an interpreter.
pub struct Tool {
    /// The environment variable that names a program to use in place of `program`.
    pub variable: &'static str,
    pub program: &'static str,
    pub version_flags: &'static [&'static str],
    pub install: &'static str,
}

impl Tool {
    pub fn program(&self) -> OsString {
        std::env::var_os(self.variable).unwrap_or_else(|| self.program.into())
    }
}

/// Runs a compiler, and gives its warnings. `refusal` takes the message of a failure and gives the
/// part that blames the source, or `None` if the machine is at fault.
pub fn compile(
    launcher: &mut Launcher,
    invocation: Invocation,
    stdin: &str,
    refusal: impl FnOnce(&str) -> Option<String>,
) -> Result<String, BuildError> {
    let measurement = launcher.run(invocation, stdin.as_bytes(), COMPILE_CAPS)?;
    let message = [measurement.stdout, measurement.stderr].concat();
    let message = String::from_utf8_lossy(&message);
    let blame = match measurement.end {
        End::Exited(0) => return Ok(message.into()),
        End::Stopped(_) => {
            let Caps { wall: time, memory, .. } = COMPILE_CAPS;
            return Err(Fault::CompileLimit { time, memory }.into());
        }
        End::Exited(1..=125) if !is_machines_fault(&message) => refusal(&message),
        _ => None,
    };
    let unusable = || anyhow!("the compiler cannot build here: {}", message.trim()).into();
    Err(blame.map_or_else(unusable, BuildError::Compile))
}

/// Whether the disk or the memory ran out. The exit code is the same as for a mistake in the
/// source.
fn is_machines_fault(message: &str) -> bool {
    const SIGNS: [&str; 7] = [
        "No space left on device",
        "File size limit exceeded",
        "File too large",
        "SIGXFSZ",
        "Disk quota exceeded",
        "Cannot allocate memory",
        "terminated with signal",
    ];
    // A quoted line of the source has a bar in its margin.
    let mut own_lines = message.lines().filter(|line| !line.contains(" | "));
    own_lines.any(|line| SIGNS.iter().any(|sign| line.contains(sign)))
}

/// An empty folder for a compiler's output.
pub fn output_folder(launcher: &mut Launcher) -> Result<PathBuf, BuildError> {
    let folder = launcher.scratch_path("built")?;
    std::fs::create_dir(&folder).context("cannot make a folder for the compiler's output")?;
    Ok(folder)
}
