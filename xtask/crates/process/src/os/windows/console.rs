//! The console: its escape sequences, its width and Ctrl-C.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::sync::atomic::{AtomicBool, Ordering};

use windows_sys::Win32::Foundation::{FALSE, STATUS_CONTROL_C_EXIT, TRUE};
use windows_sys::Win32::System::Console::{
    CONSOLE_SCREEN_BUFFER_INFO, CTRL_BREAK_EVENT, CTRL_C_EVENT, ENABLE_VIRTUAL_TERMINAL_PROCESSING,
    GetConsoleMode, GetConsoleScreenBufferInfo, SetConsoleCtrlHandler, SetConsoleMode,
};

use super::check;

/// Makes the console obey colours, where it would print their escapes.
pub fn enable_escapes() {
    for stream in [io::stdout().as_raw_handle(), io::stderr().as_raw_handle()] {
        let mut mode = 0;
        // SAFETY: the pointer is to a live local, and both calls refuse a handle that is no console.
        unsafe {
            if GetConsoleMode(stream, &mut mode) != FALSE {
                SetConsoleMode(stream, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
            }
        }
    }
}

/// How many columns the terminal on this stream has, if it is one.
pub fn terminal_width(stream: impl AsRawHandle) -> Option<usize> {
    let mut screen = CONSOLE_SCREEN_BUFFER_INFO::default();
    // SAFETY: the pointer is to a live local.
    check(unsafe { GetConsoleScreenBufferInfo(stream.as_raw_handle(), &mut screen) }).ok()?;
    usize::try_from(screen.srWindow.Right - screen.srWindow.Left + 1).ok()
}

/// While this lives, Ctrl-C only sets a flag, so that the command can still print its report.
pub struct HeldInterrupt(());

static WAS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

extern "system" fn note(event: u32) -> i32 {
    if !matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) {
        return FALSE;
    }
    WAS_INTERRUPTED.store(true, Ordering::Relaxed);
    TRUE
}

impl HeldInterrupt {
    pub fn hold() -> Self {
        // SAFETY: `note` lives for ever, and only stores to an atomic.
        unsafe { SetConsoleCtrlHandler(Some(note), TRUE) };
        Self(())
    }

    pub fn has_come(&self) -> bool {
        WAS_INTERRUPTED.load(Ordering::Relaxed)
    }
}

/// A Ctrl-C that was held back now ends the process.
impl Drop for HeldInterrupt {
    fn drop(&mut self) {
        // SAFETY: it only takes `note` off the list of handlers.
        unsafe { SetConsoleCtrlHandler(Some(note), FALSE) };
        if self.has_come() {
            std::process::exit(STATUS_CONTROL_C_EXIT);
        }
    }
}
