//! All that a driver needs from Linux or macOS.

use std::ffi::{c_int, c_long};
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, AsRawFd, RawFd};
use std::os::unix::fs::FileExt;
use std::time::Duration;

pub const STDIN: RawFd = 0;
pub const STDOUT: RawFd = 1;

/// The bytes in one unit of `ru_maxrss`.
pub const MAX_RSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

#[repr(C)]
#[derive(Default)]
struct Timeval {
    seconds: c_long,
    #[cfg(target_os = "macos")]
    microseconds: c_int,
    #[cfg(not(target_os = "macos"))]
    microseconds: c_long,
}

#[repr(C)]
#[derive(Default)]
struct Rusage {
    times: [Timeval; 2],
    max_rss: c_long,
    /// Longer than any libc's remaining fields.
    rest: [c_long; 32],
}

unsafe extern "C" {
    safe fn getrusage(who: c_int, usage: &mut Rusage) -> c_int;
    fn dup2(from: c_int, to: c_int) -> c_int;
}

/// This process's CPU time, and its peak resident memory in bytes.
pub fn usage() -> (Duration, u64) {
    const RUSAGE_SELF: c_int = 0;
    let mut usage = Rusage::default();
    getrusage(RUSAGE_SELF, &mut usage);
    let micros = |time: &Timeval| time.seconds as u64 * 1_000_000 + time.microseconds as u64;
    let cpu = Duration::from_micros(usage.times.iter().map(micros).sum());
    (cpu, usage.max_rss as u64 * MAX_RSS_UNIT)
}

/// Points the standard stream `stream` at `file`.
pub fn redirect(stream: RawFd, file: &impl AsRawFd) {
    // SAFETY: no `OwnedFd` holds a standard stream, so replacing one invalidates nothing.
    let result = unsafe { dup2(file.as_raw_fd(), stream) };
    assert_eq!(result, stream, "cannot redirect a standard stream");
}

/// Stdin as a file of the caller's own. The stream itself then reads as empty.
pub fn take_stdin() -> io::Result<File> {
    let file = io::stdin().as_fd().try_clone_to_owned()?.into();
    redirect(STDIN, &File::open("/dev/null")?);
    Ok(file)
}

/// A file in memory if the system has such files, since truncating one on a disk is slow.
#[cfg(target_os = "linux")]
pub fn scratch_file(_name: &str) -> File {
    unsafe extern "C" {
        fn memfd_create(name: *const std::ffi::c_char, flags: c_int) -> c_int;
    }
    // SAFETY: the name is a terminated string.
    let descriptor = unsafe { memfd_create(c"served".as_ptr(), 0) };
    assert!(descriptor >= 0, "cannot create a scratch file");
    // SAFETY: the descriptor is open, and nothing else owns it.
    unsafe { std::os::fd::FromRawFd::from_raw_fd(descriptor) }
}

#[cfg(not(target_os = "linux"))]
pub fn scratch_file(name: &str) -> File {
    File::create_new(std::path::Path::new("..").join(name)).expect("cannot create a scratch file")
}

pub fn write_at_start(file: &File, bytes: &[u8]) -> io::Result<()> {
    file.write_all_at(bytes, 0)
}

pub fn read_from_start(file: &File, buffer: &mut [u8]) -> io::Result<()> {
    file.read_exact_at(buffer, 0)
}
