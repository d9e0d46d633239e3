//! A launcher's wait for its program.

use std::fs::File;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, RawHandle};
use std::time::Duration;

use windows_sys::Win32::Foundation::{FALSE, HANDLE_FLAG_INHERIT, SetHandleInformation};
use windows_sys::Win32::System::Threading::WaitForMultipleObjects;

use super::pipe::{is_readable, milliseconds};
use super::{Family, Pipe, check};

/// What a launcher waits on: xtask, its program and that program's output.
pub struct Waiter {
    /// The launcher's stdin, unbuffered.
    pub control: File,
}

impl Waiter {
    pub fn install() -> io::Result<Self> {
        // Else every program would inherit the launcher's own streams, and hold them open.
        for stream in [io::stdin().as_raw_handle(), io::stdout().as_raw_handle()] {
            // SAFETY: it takes no pointer, and refuses a handle that is not open.
            check(unsafe { SetHandleInformation(stream, HANDLE_FLAG_INHERIT, 0) })?;
        }
        Ok(Self { control: io::stdin().as_handle().try_clone_to_owned()?.into() })
    }

    /// Which of `pipes` can be read without blocking, once any can, the leader has ended or
    /// `timeout` has passed. It fails if xtask has hung up.
    pub fn wait(
        &self,
        running: Option<&Family>,
        pipes: &[&Pipe],
        timeout: Duration,
    ) -> io::Result<Vec<bool>> {
        if is_readable(&self.control) {
            return Err(io::Error::other("xtask hung up"));
        }
        let ready: Vec<_> = pipes.iter().map(is_readable).collect();
        if ready.contains(&true) {
            return Ok(ready);
        }
        wait_for_any(running.iter().map(|family| family.leader_handle()).collect(), pipes, timeout);
        Ok(pipes.iter().map(is_readable).collect())
    }
}

/// A pipe cannot be waited on, but a read of no bytes can: it ends when there is something to read.
/// Each call keeps one such read going while the next call does the rest.
fn wait_for_any(mut handles: Vec<RawHandle>, pipes: &[&Pipe], timeout: Duration) {
    let Some((pipe, others)) = pipes.split_first() else {
        let count = handles.len() as u32;
        // SAFETY: the vector holds that many open handles. With none, the call fails at once.
        unsafe { WaitForMultipleObjects(count, handles.as_ptr(), FALSE, milliseconds(timeout)) };
        return;
    };
    let waited = pipe.read_during(&mut [], |event| {
        handles.push(event);
        wait_for_any(handles, others, timeout);
    });
    // The caller looks at each pipe, whatever ended the wait.
    waited.ok();
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;
    use crate::os::pipe;

    #[test]
    fn output_on_any_pipe_ends_a_wait_and_stays_unread() {
        let [(quiet, _quiet_end), (loud, loud_end)] = [pipe().unwrap(), pipe().unwrap()];
        let mut loud_end = File::from(loud_end);
        std::thread::scope(|scope| {
            scope.spawn(|| {
                // Either order passes. The pause makes it likely that the wait comes first.
                std::thread::sleep(Duration::from_millis(200));
                loud_end.write_all(b"x").unwrap();
            });
            wait_for_any(Vec::new(), &[&quiet, &loud], Duration::MAX);
            assert_eq!([&quiet, &loud].map(is_readable), [false, true]);
        });
    }
}
