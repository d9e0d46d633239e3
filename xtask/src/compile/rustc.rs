//! Runs the compiler.
//!
//! The source goes in on stdin. A driver can then be appended without touching the user's
//! file, and the working folder alone decides which other files it can load.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow, ensure};

use crate::model::verdict::{Failure, Verdict};
use crate::process::{Caps, End, Invocation, Launcher};

const TIME_LIMIT: Duration = Duration::from_secs(60);
const CAPS: Caps = Caps { wall: TIME_LIMIT, memory: 8 << 30, ..Caps::NONE };

pub struct Rustc {
    program: OsString,
    /// Differs between any two compilers.
    pub identity: String,
}

/// A crate's name, and the name that rustc gives its file.
#[derive(Clone, Copy)]
pub struct Product {
    pub name: &'static str,
    pub file: &'static str,
}

pub struct Built {
    /// In the launcher's scratch folder.
    pub artifact: PathBuf,
    /// The other files that the source loaded.
    pub dependencies: Vec<PathBuf>,
    pub started: SystemTime,
}

impl Rustc {
    /// The compiler that `$RUSTC` or `PATH` gives in `folder`, where rustup may have an override.
    pub fn find(folder: &Path) -> Result<Self> {
        let program = std::env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
        let version = || {
            let output = Command::new(&program).arg("-vV").current_dir(folder).output()?;
            ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
            Ok(String::from_utf8_lossy(&output.stdout).into_owned())
        };
        let identity = version().with_context(|| {
            let name = program.display();
            format!("cannot run `{name}`; install Rust from https://rustup.rs and put it on PATH")
        })?;
        Ok(Self { program, identity })
    }

    /// Compiles in `folder`, or else in one that holds no source.
    pub fn compile(
        &self,
        launcher: &mut Launcher,
        product: Product,
        text: &str,
        flags: Vec<OsString>,
        folder: Option<&Path>,
    ) -> Result<Built, Failure> {
        let artifact = launcher.scratch_path(product.file)?;
        let dep_info = launcher.scratch_path(&format!("{}.d", product.name))?;
        let scratch = artifact.parent().unwrap_or(&artifact);
        let mut invocation = Invocation::new(&self.program)
            .args(["-", "--color=never", "--emit=link,dep-info", "--crate-name", product.name])
            .args(flags)
            .args([Path::new("--out-dir"), scratch]);
        if let Some(folder) = folder {
            invocation = invocation.in_folder(folder);
        }
        let started = SystemTime::now();
        let run = launcher.run(invocation, text.as_bytes(), CAPS)?;
        let message = String::from_utf8_lossy(&run.stderr);
        match run.measurement.end {
            End::Exited(0) => {
                let listing = fs::read_to_string(dep_info).context("rustc wrote no dep-info")?;
                let base = folder.unwrap_or(scratch);
                let dependencies = dependencies(&listing).map(|path| base.join(path)).collect();
                Ok(Built { artifact, dependencies, started })
            }
            End::Exited(1) if !message.starts_with("error: linker ") => {
                Err(Verdict::Ce.because(without_footer(&message)))
            }
            End::Stopped(_) => Err(Verdict::Ce.because(format!(
                "compiling passed the limit of {} s or {} GiB",
                TIME_LIMIT.as_secs(),
                CAPS.memory >> 30
            ))),
            _ => Err(anyhow!("rustc cannot build here: {}", message.trim()).into()),
        }
    }
}

/// Dep-info is a makefile, in which each file that was read has an empty rule.
fn dependencies(listing: &str) -> impl Iterator<Item = String> {
    let rules = listing.lines().filter(|line| !line.starts_with('#'));
    rules.filter_map(|rule| rule.strip_suffix(':')).map(|path| path.replace("\\ ", " "))
}

fn without_footer(message: &str) -> &str {
    message.split("error: aborting due to").next().unwrap_or(message).trim_end()
}

pub fn lint_for_version(
    launcher: &mut Launcher,
    text: &str,
    flags: Vec<String>,
    version: &str,
) -> Option<String> {
    let settings = format!("msrv = \"{version}\"\n");
    let settings = launcher.scratch_file("clippy.toml", settings.as_bytes()).ok()?;
    let invocation = Invocation::new("clippy-driver")
        .args(["-", "--crate-type=lib", "--emit=metadata", "--error-format=json"])
        .args(["--cap-lints=allow", "--force-warn=clippy::incompatible_msrv"])
        .args(flags)
        .env("CLIPPY_CONF_DIR", settings.parent()?);
    // Stdout, unlike stderr, is kept whole.
    let run = launcher.run(invocation.with_stderr_on_stdout(), text.as_bytes(), CAPS).ok()?;
    let report = String::from_utf8(run.stdout).ok()?;
    // Without clippy, rustup's proxy or the shell fails in plain text.
    (run.measurement.end == End::Exited(0) || report.starts_with('{')).then_some(report)
}
