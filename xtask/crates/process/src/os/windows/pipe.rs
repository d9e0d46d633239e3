//! A named pipe that does the work of a Unix socket: it goes both ways, and a wait on it can end.
//!
//! Only our end is overlapped. A child reads and writes its end as it would a file.

use std::fs::OpenOptions;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Read, Write};
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, HandleOrInvalid, HandleOrNull};
use std::os::windows::io::{OwnedHandle, RawHandle};
use std::process::Stdio;
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use windows_sys::Win32::Foundation::{
    ERROR_BROKEN_PIPE, ERROR_IO_PENDING, ERROR_OPERATION_ABORTED, FALSE, TRUE,
};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_FIRST_PIPE_INSTANCE, FILE_FLAG_OVERLAPPED, PIPE_ACCESS_DUPLEX, ReadFile, WriteFile,
};
use windows_sys::Win32::System::IO::{CancelIoEx, GetOverlappedResult, OVERLAPPED};
use windows_sys::Win32::System::Pipes::{
    CreateNamedPipeW, DisconnectNamedPipe, PIPE_REJECT_REMOTE_CLIENTS, PeekNamedPipe,
};
use windows_sys::Win32::System::Threading::{CreateEventW, INFINITE, WaitForSingleObject};

use super::check;

const BUFFER_SIZE: u32 = 64 * 1024;

pub struct Socket {
    handle: OwnedHandle,
    /// In milliseconds.
    read_timeout: AtomicU32,
    write_timeout: AtomicU32,
}

/// Our end, and the child's.
pub fn pipe() -> io::Result<(Socket, OwnedHandle)> {
    let name =
        format!(r"\\.\pipe\xtask-{}-{:x}", std::process::id(), RandomState::new().hash_one(0));
    let wide: Vec<u16> = name.encode_utf16().chain([0]).collect();
    // It takes one connection, so if another process came first, ours fails.
    let access = PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE;
    let mode = PIPE_REJECT_REMOTE_CLIENTS;
    // SAFETY: the name is a terminated string, and nothing else owns the new handle.
    let handle = unsafe {
        let size = BUFFER_SIZE;
        let handle = CreateNamedPipeW(wide.as_ptr(), access, mode, 1, size, size, 0, null());
        HandleOrInvalid::from_raw_handle(handle)
    };
    let handle = handle.try_into().map_err(|_| io::Error::last_os_error())?;
    let far_end = OpenOptions::new().read(true).write(true).open(name)?;
    Ok((Socket::new(handle), far_end.into()))
}

/// A socket, and its far end for a child to read and write.
pub fn socket_pair() -> io::Result<(Socket, Stdio)> {
    let (socket, far_end) = pipe()?;
    Ok((socket, far_end.into()))
}

/// Ends a connection for both sides, and for every clone of the socket.
pub fn hang_up(socket: &Socket) {
    // SAFETY: the handle is open.
    unsafe { DisconnectNamedPipe(socket.handle.as_raw_handle()) };
}

/// Whether a read of either end of a pipe would return at once, with bytes or at the end.
pub(super) fn is_readable(pipe: impl AsHandle) -> bool {
    let (pipe, mut waiting) = (pipe.as_handle().as_raw_handle(), 0);
    // SAFETY: the handle is open, and the one pointer that is given is to a live local.
    let result =
        unsafe { PeekNamedPipe(pipe, null_mut(), 0, null_mut(), &mut waiting, null_mut()) };
    result == FALSE || waiting > 0
}

/// A timeout as the system takes it.
pub(super) fn milliseconds(timeout: Duration) -> u32 {
    timeout.as_micros().div_ceil(1000).try_into().unwrap_or(INFINITE)
}

impl Socket {
    fn new(handle: OwnedHandle) -> Self {
        Self { handle, read_timeout: INFINITE.into(), write_timeout: INFINITE.into() }
    }

    pub fn try_clone(&self) -> io::Result<Self> {
        Ok(Self::new(self.handle.try_clone()?))
    }

    pub fn set_read_timeout(&self, timeout: Option<Duration>) -> io::Result<()> {
        self.read_timeout.store(timeout.map_or(INFINITE, milliseconds), Ordering::Relaxed);
        Ok(())
    }

    pub fn set_write_timeout(&self, timeout: Option<Duration>) -> io::Result<()> {
        self.write_timeout.store(timeout.map_or(INFINITE, milliseconds), Ordering::Relaxed);
        Ok(())
    }

    /// Starts a read, and calls `wait` with the event that is set at its end. A read that has not
    /// ended by the time that `wait` returns has timed out.
    pub(super) fn read_during(
        &self,
        buffer: &mut [u8],
        wait: impl FnOnce(RawHandle),
    ) -> io::Result<usize> {
        let length = buffer.len().min(BUFFER_SIZE as usize) as u32;
        // SAFETY: the buffer is that long, and `transfer` returns only once the read has ended.
        let start =
            |pipe, state| unsafe { ReadFile(pipe, buffer.as_mut_ptr(), length, null_mut(), state) };
        self.transfer(start, wait)
    }

    fn transfer(
        &self,
        start: impl FnOnce(RawHandle, *mut OVERLAPPED) -> i32,
        wait: impl FnOnce(RawHandle),
    ) -> io::Result<usize> {
        // SAFETY: no pointer is given, and nothing else owns the new handle.
        let event =
            unsafe { HandleOrNull::from_raw_handle(CreateEventW(null(), TRUE, FALSE, null())) };
        let event: OwnedHandle = event.try_into().map_err(|_| io::Error::last_os_error())?;
        let mut state = OVERLAPPED { hEvent: event.as_raw_handle(), ..OVERLAPPED::default() };
        let (pipe, state) = (self.handle.as_raw_handle(), &raw mut state);
        match check(start(pipe, state)) {
            Ok(()) => {}
            Err(error) if is(&error, ERROR_IO_PENDING) => {
                wait(event.as_raw_handle());
                // SAFETY: the state is a live local. Cancelling what has ended does nothing.
                unsafe { CancelIoEx(pipe, state) };
            }
            Err(error) => return Err(error),
        }
        let mut length = 0;
        // SAFETY: both pointers are to live locals. It waits until the system has let go of them.
        match check(unsafe { GetOverlappedResult(pipe, state, &mut length, TRUE) }) {
            Ok(()) => Ok(length as usize),
            Err(error) if is(&error, ERROR_OPERATION_ABORTED) => Err(ErrorKind::TimedOut.into()),
            Err(error) => Err(error),
        }
    }
}

fn is(error: &io::Error, code: u32) -> bool {
    error.raw_os_error() == Some(code as i32)
}

fn wait_up_to(timeout: &AtomicU32) -> impl FnOnce(RawHandle) {
    |event| {
        // SAFETY: the event is open.
        unsafe { WaitForSingleObject(event, timeout.load(Ordering::Relaxed)) };
    }
}

impl Read for Socket {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.read_during(buffer, wait_up_to(&self.read_timeout)) {
                // The far end wrote nothing, which is not its end.
                Ok(0) if !buffer.is_empty() => {}
                Err(error) if is(&error, ERROR_BROKEN_PIPE) => return Ok(0),
                read => return read,
            }
        }
    }
}

impl Write for &Socket {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let length = bytes.len().min(BUFFER_SIZE as usize) as u32;
        // SAFETY: the bytes are that many, and `transfer` returns only once the write has ended.
        let start =
            |pipe, state| unsafe { WriteFile(pipe, bytes.as_ptr(), length, null_mut(), state) };
        self.transfer(start, wait_up_to(&self.write_timeout))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl AsHandle for Socket {
    fn as_handle(&self) -> BorrowedHandle<'_> {
        self.handle.as_handle()
    }
}

#[cfg(test)]
mod tests {
    use std::fs::File;

    use super::*;

    #[test]
    fn bytes_go_both_ways_until_the_far_end_closes() {
        let (mut ours, theirs) = pipe().unwrap();
        let sent: Vec<u8> = (0..1_000_000u32).map(|index| (index % 251) as u8).collect();
        let mut echo = vec![0; sent.len()];
        std::thread::spawn(move || {
            let mut theirs = File::from(theirs);
            theirs.read_exact(&mut echo).unwrap();
            theirs.write_all(&echo).unwrap();
        });
        (&ours).write_all(&sent).unwrap();
        let mut received = Vec::new();
        ours.read_to_end(&mut received).unwrap();
        assert!(received == sent);
    }

    #[test]
    fn a_wait_ends_at_its_timeout_or_at_a_hang_up() {
        let (mut ours, theirs) = pipe().unwrap();
        ours.set_read_timeout(Some(Duration::from_millis(1))).unwrap();
        ours.set_write_timeout(Some(Duration::from_millis(1))).unwrap();
        assert_eq!(ours.read(&mut [0]).unwrap_err().kind(), ErrorKind::TimedOut);
        assert!(!is_readable(&ours) && !is_readable(&theirs));
        assert_eq!((&ours).write_all(&vec![0; 1 << 20]).unwrap_err().kind(), ErrorKind::TimedOut);

        let (mut ours, theirs) = pipe().unwrap();
        let line = ours.try_clone().unwrap();
        let reader = std::thread::spawn(move || ours.read_exact(&mut [0]));
        hang_up(&line);
        assert!(reader.join().unwrap().is_err() && is_readable(&theirs));
    }
}
