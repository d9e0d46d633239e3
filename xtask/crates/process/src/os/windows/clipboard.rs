//! Text on the clipboard, which holds it as UTF-16.

use std::io;
use std::ptr::null_mut;
use std::time::Duration;

use windows_sys::Win32::Foundation::GlobalFree;
use windows_sys::Win32::System::DataExchange::{
    CloseClipboard, EmptyClipboard, GetClipboardData, OpenClipboard, SetClipboardData,
};
use windows_sys::Win32::System::Memory::{
    GMEM_MOVEABLE, GlobalAlloc, GlobalLock, GlobalSize, GlobalUnlock,
};

use super::check;
use crate::os::Clipboard;

pub const CLIPBOARD: Option<Clipboard> =
    Some(Clipboard { name: "Windows' clipboard", copy, paste });

/// `CF_UNICODETEXT`.
const TEXT: u32 = 13;

/// While this lives, no other program can use the clipboard.
struct Opened;

impl Opened {
    /// Programs that watch the clipboard hold it for a moment after each change.
    fn wait() -> io::Result<Self> {
        let mut retries_left = 100;
        loop {
            // SAFETY: no window is given.
            match check(unsafe { OpenClipboard(null_mut()) }) {
                Err(_) if retries_left > 0 => retries_left -= 1,
                opened => return opened.map(|()| Self),
            }
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

impl Drop for Opened {
    fn drop(&mut self) {
        // SAFETY: it takes nothing.
        unsafe { CloseClipboard() };
    }
}

fn copy(text: &str) -> io::Result<()> {
    let units: Vec<u16> = text.encode_utf16().chain([0]).collect();
    let _opened = Opened::wait()?;
    // SAFETY: the block is as large as the text, and is written only while it is locked. It is ours
    // to free unless the clipboard takes it.
    unsafe {
        check(EmptyClipboard())?;
        let block = GlobalAlloc(GMEM_MOVEABLE, size_of_val(units.as_slice()));
        let start = GlobalLock(block).cast::<u16>();
        if !start.is_null() {
            start.copy_from_nonoverlapping(units.as_ptr(), units.len());
            GlobalUnlock(block);
            if !SetClipboardData(TEXT, block).is_null() {
                return Ok(());
            }
        }
        let error = io::Error::last_os_error();
        GlobalFree(block);
        Err(error)
    }
}

/// A clipboard that holds no text reads as empty.
fn paste() -> io::Result<String> {
    let _opened = Opened::wait()?;
    // SAFETY: the block is read only within its size, while it is locked and the clipboard is open.
    unsafe {
        let block = GetClipboardData(TEXT);
        let start = if block.is_null() { null_mut() } else { GlobalLock(block).cast::<u16>() };
        if start.is_null() {
            return Ok(String::new());
        }
        let units = std::slice::from_raw_parts(start, GlobalSize(block) / size_of::<u16>());
        let text = String::from_utf16_lossy(units.split(|&unit| unit == 0).next().unwrap_or(units));
        GlobalUnlock(block);
        Ok(text)
    }
}
