//! All that a driver needs from Windows.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, Write};
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::{AsHandle, AsRawHandle, RawHandle};
use std::path::Path;
use std::time::Duration;

pub const STDIN: i32 = -10;
pub const STDOUT: i32 = -11;

/// `FILETIME`: a count of 100 ns, with its low half first.
type Time = [u32; 2];

/// `PROCESS_MEMORY_COUNTERS`.
#[repr(C)]
#[derive(Default)]
struct MemoryCounters {
    size: u32,
    page_faults: u32,
    peak_working_set: usize,
    rest: [usize; 7],
}

#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn GetCurrentProcess() -> RawHandle;
    fn GetProcessTimes(
        process: RawHandle,
        started: &mut Time,
        ended: &mut Time,
        kernel: &mut Time,
        user: &mut Time,
    ) -> i32;
    fn K32GetProcessMemoryInfo(process: RawHandle, counters: &mut MemoryCounters, size: u32)
    -> i32;
    fn SetHandleInformation(handle: RawHandle, mask: u32, flags: u32) -> i32;
    fn SetStdHandle(stream: i32, handle: RawHandle) -> i32;
}

/// This process's CPU time, and its peak resident memory in bytes.
pub fn usage() -> (Duration, u64) {
    let [mut started, mut ended, mut kernel, mut user] = [[0; 2]; 4];
    let mut counters = MemoryCounters::default();
    // SAFETY: the handle is this process's, and the size is that of the counters.
    unsafe {
        GetProcessTimes(GetCurrentProcess(), &mut started, &mut ended, &mut kernel, &mut user);
        let size = size_of::<MemoryCounters>() as u32;
        K32GetProcessMemoryInfo(GetCurrentProcess(), &mut counters, size);
    }
    let nanos = |[low, high]: Time| 100 * (u64::from(high) << 32 | u64::from(low));
    (Duration::from_nanos(nanos(kernel) + nanos(user)), counters.peak_working_set as u64)
}

/// Points the standard stream `stream` at `file`, which then stays open even if a solution closes
/// that stream.
pub fn redirect(stream: i32, file: &File) {
    const PROTECT_FROM_CLOSE: u32 = 2;
    // SAFETY: the handle is open, and the first call keeps it so for as long as the process lives.
    let result = unsafe {
        SetHandleInformation(file.as_raw_handle(), PROTECT_FROM_CLOSE, PROTECT_FROM_CLOSE);
        SetStdHandle(stream, file.as_raw_handle())
    };
    assert_ne!(result, 0, "cannot redirect a standard stream");
}

/// Stdin as a file of the caller's own. The stream itself then reads as empty.
pub fn take_stdin() -> io::Result<File> {
    let file = io::stdin().as_handle().try_clone_to_owned()?.into();
    redirect(STDIN, Box::leak(File::open("NUL")?.into()));
    Ok(file)
}

/// A file that the system keeps in memory if it can.
pub fn scratch_file(name: &str) -> File {
    const TEMPORARY: u32 = 0x100;
    let mut options = OpenOptions::new();
    options.read(true).write(true).create_new(true).attributes(TEMPORARY);
    options.open(Path::new("..").join(name)).expect("cannot create a scratch file")
}

pub fn write_at_start(mut file: &File, bytes: &[u8]) -> io::Result<()> {
    file.rewind()?;
    file.write_all(bytes)
}

pub fn read_from_start(mut file: &File, buffer: &mut [u8]) -> io::Result<()> {
    file.rewind()?;
    file.read_exact(buffer)
}
