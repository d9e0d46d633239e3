//! Runs programs under caps and measures them.
//!
//! A program is started by a launcher: a second, small xtask process. A child's peak memory
//! starts at that of whoever forked it, so xtask, which may hold a huge case, cannot fork it.
//! A launcher also outlives xtask just long enough to kill what it started, however xtask ends.
//!
//! A [`Launcher`] runs an [`Invocation`] under [`Caps`], and gives a [`Measurement`]. A [`Pool`] has a
//! launcher for each thread. A [`Worker`] is a program that stays alive and answers requests, and
//! [`converse`] joins two programs. All that is unsafe or particular to one system is in [`os`].
//!
//! The launcher is the running binary itself, so `main` must hand over to [`launcher_main`]:
//!
//! ```standalone_crate
//! use xtask_process::{Caps, End, Invocation, LAUNCHER_FLAG, Launcher, launcher_main};
//!
//! if let [_, flag, scratch] = &std::env::args().collect::<Vec<_>>()[..]
//!     && flag == LAUNCHER_FLAG
//! {
//!     launcher_main(scratch.as_ref());
//!     return Ok(());
//! }
//! let mut launcher = Launcher::new(&std::env::temp_dir());
//! let run = launcher.run(Invocation::shell("echo 3"), b"", Caps::NONE)?;
//! assert_eq!((run.end, &run.stdout[..]), (End::Exited(0), &b"3\n"[..]));
//! # anyhow::Ok(())
//! ```

mod conversation;
mod environment;
mod launcher;
pub mod os;
mod pool;
mod supervisor;
mod worker;

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use conversation::{Conversation, Side, converse};
pub use environment::clean_environment;
pub use launcher::Launcher;
pub use pool::Pool;
pub use supervisor::{LAUNCHER_FLAG, launcher_main};
pub use worker::Worker;

/// A command line. Its parts are `OsString`s because those serialise even when not UTF-8.
#[derive(Clone, Serialize, Deserialize)]
pub struct Invocation {
    program: OsString,
    kind: ProgramKind,
    arguments: Vec<OsString>,
    /// Where the program runs. Without one, it gets an empty folder of its own.
    folder: Option<OsString>,
    environment: Vec<(OsString, OsString)>,
    /// A foreign program is someone else's code, and gets only the variables that it needs.
    pub is_foreign: bool,
    has_stderr_on_stdout: bool,
    /// Whether the program reserves far more addresses than it touches, as a JVM or a sanitizer does.
    pub reserves_addresses: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum ProgramKind {
    Installed,
    /// A binary that needs no file beside it, and whose path fixes its content.
    Built,
    /// A line for the system's shell.
    Shell,
}

impl Invocation {
    pub fn new(program: impl AsRef<OsStr>) -> Self {
        Self {
            program: program.as_ref().into(),
            kind: ProgramKind::Installed,
            arguments: Vec::new(),
            folder: None,
            environment: Vec::new(),
            is_foreign: false,
            has_stderr_on_stdout: false,
            reserves_addresses: false,
        }
    }

    /// A binary that a compiler made. Such a binary gets the stack of its caps on Windows too.
    pub fn built(binary: &Path) -> Self {
        Self { kind: ProgramKind::Built, ..Self::new(binary) }
    }

    /// A user's command, run in the user's folder. Any arguments go after its last word.
    pub fn shell(command: &str) -> Self {
        Self { kind: ProgramKind::Shell, ..Self::new(command) }.in_folder(Path::new("."))
    }

    pub fn args(mut self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.arguments.extend(arguments.into_iter().map(|argument| argument.as_ref().into()));
        self
    }

    pub fn in_folder(mut self, folder: &Path) -> Self {
        self.folder = Some(folder.into());
        self
    }

    pub fn reserving_addresses(self) -> Self {
        Self { reserves_addresses: true, ..self }
    }

    pub fn program(&self) -> &Path {
        self.program.as_ref()
    }

    pub fn with_stderr_on_stdout(self) -> Self {
        Self { has_stderr_on_stdout: true, ..self }
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.environment.push((name.into(), value.as_ref().into()));
        self
    }
}

/// The points at which a program is killed. They are a little past the limits that it is judged by.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Caps {
    pub cpu: Duration,
    pub wall: Duration,
    /// Resident bytes, of the program and its descendants together.
    pub memory: u64,
    /// Bytes on stdout.
    pub output: u64,
    pub file_size: Option<u64>,
    pub stack: Option<u64>,
    pub address_space: Option<u64>,
}

impl Caps {
    pub const NONE: Self = Self {
        cpu: Duration::MAX,
        wall: Duration::MAX,
        memory: u64::MAX,
        output: u64::MAX,
        file_size: None,
        stack: None,
        address_space: None,
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cap {
    Cpu,
    Wall,
    Memory,
    Output,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum End {
    Exited(i32),
    /// By a signal, or on Windows by an exception.
    Signalled(i32),
    Stopped(Cap),
}

impl End {
    /// A shell reports its child's signal as 128 plus the number.
    pub fn is_by_signal(self) -> bool {
        matches!(self, Self::Signalled(_) | Self::Exited(129..))
    }
}

/// All that was seen of one process.
#[derive(Serialize, Deserialize)]
pub struct Measurement {
    pub end: End,
    pub cpu: Duration,
    pub peak_memory: u64,
    /// The time from the program's last write to stdout until its end.
    pub silence: Duration,
    /// The launcher sends both streams piece by piece, so that its own memory stays small.
    #[serde(skip)]
    pub stdout: Vec<u8>,
    #[serde(skip)]
    pub stderr: Vec<u8>,
}

/// What xtask asks of a launcher.
#[derive(Serialize, Deserialize)]
struct Job {
    invocation: Invocation,
    caps: Caps,
    kind: JobKind,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum JobKind {
    /// The program reads [`STDIN_FILE`].
    Plain,
    /// The program reads and writes the socket that its launcher was started with, and has no output.
    Worker,
    /// The program reads the pipe that its launcher was started with.
    Interactive,
}

/// The stack of a thread of xtask's. It is as large as a main thread's on Linux, since parsing Rust
/// source recurses.
const STACK_SIZE: usize = 8 << 20;

/// The file in a launcher's scratch folder that holds the next program's input.
const STDIN_FILE: &str = "stdin";
/// The folder, inside a launcher's scratch folder, in which programs run.
const WORK_FOLDER: &str = "work";

/// The last byte of each message from a launcher says what the rest is.
mod tag {
    pub const STDOUT: u8 = 1;
    pub const STDERR: u8 = 2;
    pub const MEASUREMENT: u8 = 3;
    pub const ERROR: u8 = 4;
}
