//! All that xtask needs from the operating system. A port replaces this module.

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
compile_error!("xtask runs on Linux and macOS. On Windows, use WSL.");

mod family;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod platform;

use std::ffi::CStr;
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd, IntoRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::retry_on_intr;
use xtask_model::text::wording::shell_word;

pub use family::{Family, Sample};
pub use platform::adopt_orphans;
pub use std::os::unix::net::UnixStream as Socket;

pub const SHELL: &str = "/bin/sh";
pub const TERMINAL: &str = "/dev/tty";

/// A program on `PATH`, or one whose path is taken from `folder`.
pub fn find_program(name: impl AsRef<Path>, folder: &Path) -> Option<PathBuf> {
    let name = name.as_ref();
    let places = match name.components().count() {
        1 => std::env::split_paths(&std::env::var_os("PATH")?).collect(),
        _ => vec![folder.to_owned()],
    };
    places.into_iter().map(|place| place.join(name)).find(|path| path.is_file())
}

/// The words that open a run in this system's debugger, with `input` as its stdin.
pub fn debugger_command(
    program: &str,
    arguments: &[String],
    input: &str,
    folder: &str,
) -> Vec<String> {
    let quoted = |word: &String| shell_word(word).into_owned();
    let (arguments, input) =
        (arguments.iter().map(quoted).collect::<Vec<_>>().join(" "), quoted(&input.into()));
    if cfg!(target_os = "macos") {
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

/// Whether a program was killed for touching memory that is not its own.
pub fn is_bad_access_signal(signal: i32) -> bool {
    signal == libc::SIGSEGV
}

pub fn stdio(socket: Socket) -> Stdio {
    OwnedFd::from(socket).into()
}

/// An unbuffered handle on a standard stream.
pub fn file_of(stream: impl AsFd) -> io::Result<File> {
    Ok(stream.as_fd().try_clone_to_owned()?.into())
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

/// While this lives, Ctrl-C is only noted, so that the command can have a last word.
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

/// An interrupt that has come now takes its course.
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

/// Makes such a write an error in this process, and leaves it fatal in its children.
pub fn survive_file_size_limit() {
    extern "C" fn ignore(_signal: libc::c_int) {}
    // SAFETY: `ignore` has the type of a handler and does nothing.
    unsafe { libc::signal(libc::SIGXFSZ, ignore as *const () as libc::sighandler_t) };
}

pub fn source(readable: &impl AsFd) -> BorrowedFd<'_> {
    readable.as_fd()
}

/// Which of `sources` can be read without blocking, once any can or `timeout` has passed.
pub fn wait_readable(sources: &[BorrowedFd], timeout: Duration) -> io::Result<Vec<bool>> {
    let watch = |source| PollFd::from_borrowed_fd(source, PollFlags::IN);
    let mut polled: Vec<_> = sources.iter().copied().map(watch).collect();
    let timeout = timeout.try_into().ok();
    retry_on_intr(|| poll(&mut polled, timeout.as_ref()))?;
    Ok(polled.iter().map(|source| !source.revents().is_empty()).collect())
}

/// Becomes readable when a child ends, so that one wait covers children and pipes.
pub struct ChildSignal(Socket);

impl ChildSignal {
    pub fn install() -> io::Result<Self> {
        static WRITE_END: AtomicI32 = AtomicI32::new(-1);
        extern "C" fn notify(_signal: libc::c_int) {
            // SAFETY: write may be called in a signal handler, and the buffer holds one byte.
            // The interrupted code may be about to read errno, which is this thread's own.
            unsafe {
                let errno = *platform::errno();
                libc::write(WRITE_END.load(Ordering::Relaxed), [0u8].as_ptr().cast(), 1);
                *platform::errno() = errno;
            }
        }
        let (read_end, write_end) = Socket::pair()?;
        write_end.set_nonblocking(true)?;
        WRITE_END.store(write_end.into_raw_fd(), Ordering::Relaxed);
        // SAFETY: `notify` has the type of a handler and does only what one may.
        unsafe { libc::signal(libc::SIGCHLD, notify as *const () as libc::sighandler_t) };
        Ok(Self(read_end))
    }

    pub fn clear(&self) {
        let _notices = (&self.0).read(&mut [0; 256]);
    }
}

impl AsFd for ChildSignal {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
