//! Linux and macOS.

mod family;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod platform;
mod waiting;

use std::ffi::{CStr, OsString};
use std::io;
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::atomic::{AtomicBool, Ordering};

use super::Clipboard;

pub use family::Family;
pub use platform::{SETS_ANY_STACK, STACK_LINKER_FLAG, adopt_orphans};
pub use waiting::{Pipe, Socket, Waiter, hang_up, pipe, socket_pair};

pub const TERMINAL: &str = "/dev/tty";
pub const CAN_FORK: bool = true;
pub const CLIPBOARD: Option<Clipboard> = None;

/// Runs one of xtask's commands. A write past the limit on a file's size is then an error in this
/// process, and still fatal in its children.
pub fn run_command(command: fn() -> ExitCode) -> ExitCode {
    extern "C" fn ignore(_signal: libc::c_int) {}
    // SAFETY: `ignore` has the type of a handler and does nothing.
    unsafe { libc::signal(libc::SIGXFSZ, ignore as *const () as libc::sighandler_t) };
    command()
}

pub(super) fn program_at(path: PathBuf) -> Option<PathBuf> {
    if path.is_file() { Some(path) } else { None }
}

/// Runs `line` in `sh`, with `arguments` after its last word.
pub fn shell(line: &str, arguments: &[OsString]) -> Command {
    let mut command = Command::new("/bin/sh");
    if arguments.is_empty() {
        command.args(["-c", line]);
    } else {
        command.args(["-c", &format!("{} \"$@\"", line.trim_end()), "sh"]).args(arguments);
    }
    command
}

/// Whether a shell's exit code says that it cannot run a program, or found none.
pub fn is_unknown_command(code: i32) -> bool {
    matches!(code, 126 | 127)
}

/// A binary needs nothing more here: [`Family::spawn`] sets the limit on its stack.
pub fn binary_with_stack(binary: &Path, _stack: u64, _scratch: &Path) -> io::Result<Command> {
    Ok(Command::new(binary))
}

/// No runtime here changes the line ends that a program prints.
pub fn with_plain_line_ends(printed: Vec<u8>) -> Vec<u8> {
    printed
}

/// Whether a program was killed for touching memory that is not its own.
pub fn is_bad_access_signal(signal: i32) -> bool {
    signal == libc::SIGSEGV
}

/// Keeps the terminal's Ctrl-C from the command, and lets it be killed with its children.
pub fn in_own_group(command: &mut Command) -> &mut Command {
    command.process_group(0)
}

/// Ends this process as a write to a closed pipe ends a C program.
pub fn die_of_closed_pipe() -> ! {
    // SAFETY: both calls take plain integers.
    unsafe {
        libc::signal(libc::SIGPIPE, libc::SIG_DFL);
        libc::raise(libc::SIGPIPE);
    }
    std::process::exit(128 + libc::SIGPIPE)
}

/// While this lives, Ctrl-C only sets a flag, so that the command can still print its report.
pub struct HeldInterrupt {
    earlier_handler: libc::sighandler_t,
}

static WAS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

impl HeldInterrupt {
    pub fn hold() -> Self {
        extern "C" fn note(_signal: libc::c_int) {
            WAS_INTERRUPTED.store(true, Ordering::Relaxed);
        }
        // SAFETY: `note` has the type of a handler, and only stores to an atomic.
        unsafe {
            let earlier_handler =
                libc::signal(libc::SIGINT, note as *const () as libc::sighandler_t);
            // A command that was started in the background goes on ignoring it.
            if earlier_handler == libc::SIG_IGN {
                libc::signal(libc::SIGINT, libc::SIG_IGN);
            }
            Self { earlier_handler }
        }
    }

    pub fn has_come(&self) -> bool {
        WAS_INTERRUPTED.load(Ordering::Relaxed)
    }
}

/// A Ctrl-C that was held back now ends the process.
impl Drop for HeldInterrupt {
    fn drop(&mut self) {
        // SAFETY: the handler is one that `signal` returned, and `raise` takes a plain integer.
        unsafe {
            libc::signal(libc::SIGINT, self.earlier_handler);
            if self.has_come() {
                libc::raise(libc::SIGINT);
            }
        }
    }
}

/// How many columns the terminal on this stream has, if it is one.
pub fn terminal_width(stream: impl AsFd) -> Option<usize> {
    let columns = rustix::termios::tcgetwinsize(stream).ok()?.ws_col;
    if columns > 0 { Some(columns.into()) } else { None }
}

/// `SIGSEGV (Segmentation fault)`.
pub fn describe_signal(signal: i32) -> String {
    let name = match signal {
        libc::SIGABRT => "SIGABRT".into(),
        libc::SIGBUS => "SIGBUS".into(),
        libc::SIGFPE => "SIGFPE".into(),
        libc::SIGILL => "SIGILL".into(),
        libc::SIGKILL => "SIGKILL".into(),
        libc::SIGSEGV => "SIGSEGV".into(),
        libc::SIGTERM => "SIGTERM".into(),
        other => format!("signal {other}"),
    };
    // SAFETY: strsignal takes any number, and returns null or a terminated string.
    let meaning = unsafe { libc::strsignal(signal).as_ref().map(|text| CStr::from_ptr(text)) };
    meaning.map_or(name.clone(), |meaning| format!("{name} ({})", meaning.to_string_lossy()))
}

/// Whether a program was killed for writing a file past the size that the system allows.
pub fn is_file_size_signal(signal: i32) -> bool {
    signal == libc::SIGXFSZ
}
