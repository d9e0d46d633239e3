//! Windows. What other systems call a signal is here the code of the exception that ended a program.

mod clipboard;
mod console;
mod family;
mod pipe;
mod stack;
mod waiting;

use std::ffi::{OsStr, OsString};
use std::io;
use std::os::windows::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

use windows_sys::Win32::Foundation::{
    STATUS_ACCESS_VIOLATION, STATUS_HEAP_CORRUPTION, STATUS_ILLEGAL_INSTRUCTION,
    STATUS_INTEGER_DIVIDE_BY_ZERO, STATUS_INTEGER_OVERFLOW, STATUS_STACK_BUFFER_OVERRUN,
    STATUS_STACK_OVERFLOW,
};
use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;
use xtask_model::text::wording::shell_word;

pub use clipboard::CLIPBOARD;
pub use console::{HeldInterrupt, terminal_width};
pub use family::{Family, adopt_orphans};
pub use pipe::{Socket, Socket as Pipe, hang_up, pipe, socket_pair};
pub use stack::binary_with_stack;
pub use waiting::Waiter;

pub const TERMINAL: &str = "CONOUT$";
pub const CAN_FORK: bool = false;
pub const SETS_ANY_STACK: bool = false;
pub const STACK_LINKER_FLAG: Option<&str> = None;

/// Runs one of xtask's commands, with colours on and the stack that other systems give it.
pub fn run_command(command: fn() -> ExitCode) -> ExitCode {
    console::enable_escapes();
    let thread = std::thread::Builder::new().name("main".into()).stack_size(crate::STACK_SIZE);
    let ended = thread.spawn(command).expect("cannot start a thread").join();
    ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// A program is named with or without its extension. A file with none is a script for another shell.
pub(super) fn program_at(path: PathBuf) -> Option<PathBuf> {
    const EXTENSIONS: [&str; 4] = ["exe", "com", "bat", "cmd"];
    let own = path.extension().unwrap_or_default();
    if EXTENSIONS.iter().any(|extension| own.eq_ignore_ascii_case(extension)) && path.is_file() {
        return Some(path);
    }
    let with_extension = |extension| {
        let mut name = path.clone().into_os_string();
        name.extend([OsStr::new("."), OsStr::new(extension)]);
        PathBuf::from(name)
    };
    EXTENSIONS.into_iter().map(with_extension).find(|path| path.is_file())
}

/// Runs `line` in cmd.exe, with `arguments` after its last word.
pub fn shell(line: &str, arguments: &[OsString]) -> Command {
    let mut line = line.trim_end().to_owned();
    for argument in arguments {
        line += &format!(" {}", shell_word(&argument.to_string_lossy()));
    }
    let mut command = Command::new("cmd.exe");
    // `/d` skips the user's start-up script. With `/s`, it takes all between the outer quotes as it is.
    command.args(["/d", "/s", "/c"]).raw_arg(format!("\"{line}\""));
    command
}

/// Whether a shell's exit code says that it found no such program.
pub fn is_unknown_command(code: i32) -> bool {
    code == 9009
}

/// What a program printed, as it would have on a judge. Most runtimes here write `\n` as `\r\n`.
pub fn with_plain_line_ends(mut printed: Vec<u8>) -> Vec<u8> {
    let mut length = 0;
    for index in 0..printed.len() {
        if !printed[index..].starts_with(b"\r\n") {
            printed[length] = printed[index];
            length += 1;
        }
    }
    printed.truncate(length);
    printed
}

/// Keeps the terminal's Ctrl-C from the command, and from all that it starts.
pub fn in_own_group(command: &mut Command) -> &mut Command {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP)
}

/// Ends this process in silence, with the code that a Unix shell gives such an end.
pub fn die_of_closed_pipe() -> ! {
    std::process::exit(141)
}

/// Whether a program was ended for touching memory that is not its own.
pub fn is_bad_access_signal(signal: i32) -> bool {
    matches!(signal, STATUS_ACCESS_VIOLATION | STATUS_STACK_OVERFLOW)
}

/// Windows puts no limit on a file's size.
pub fn is_file_size_signal(_signal: i32) -> bool {
    false
}

/// `exception 0xC0000005 (access violation)`.
pub fn describe_signal(signal: i32) -> String {
    let meaning = match signal {
        STATUS_ACCESS_VIOLATION => " (access violation)",
        STATUS_HEAP_CORRUPTION => " (heap corruption)",
        STATUS_ILLEGAL_INSTRUCTION => " (illegal instruction)",
        STATUS_INTEGER_DIVIDE_BY_ZERO => " (division by zero)",
        STATUS_INTEGER_OVERFLOW => " (integer overflow)",
        // Despite its name, this is the code of every deliberate abort.
        STATUS_STACK_BUFFER_OVERRUN => " (aborted)",
        STATUS_STACK_OVERFLOW => " (stack overflow)",
        _ => "",
    };
    format!("exception {signal:#010X}{meaning}")
}

/// The error of a call that gives 0 when it fails.
fn check(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_return_before_a_newline_is_dropped() {
        assert_eq!(with_plain_line_ends(b"a\r\n\r\r\nb\rc\n\r".into()), b"a\n\r\nb\rc\n\r");
    }

    #[test]
    fn a_program_is_found_by_its_extension_alone() {
        let folder = tempfile::tempdir().unwrap();
        let [script, batch] =
            ["kotlinc-2.1", "kotlinc-2.1.bat"].map(|name| folder.path().join(name));
        std::fs::write(&script, "").unwrap();
        assert_eq!(program_at(script.clone()), None);
        std::fs::write(&batch, "").unwrap();
        assert_eq!(
            [program_at(script), program_at(batch.clone())],
            [Some(batch.clone()), Some(batch)]
        );
    }
}
