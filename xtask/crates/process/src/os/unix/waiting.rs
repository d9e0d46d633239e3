//! The sockets between xtask and its processes, and a launcher's wait for its program.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, IntoRawFd, OwnedFd};
use std::process::Stdio;
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::retry_on_intr;

use super::{Family, platform};

pub use std::io::{PipeReader as Pipe, pipe};
pub use std::os::unix::net::UnixStream as Socket;

/// A socket, and its far end for a child to read and write.
pub fn socket_pair() -> io::Result<(Socket, Stdio)> {
    let (socket, far_end) = Socket::pair()?;
    Ok((socket, OwnedFd::from(far_end).into()))
}

/// Ends a connection for both sides, and for every clone of the socket.
pub fn hang_up(socket: &Socket) {
    socket.shutdown(std::net::Shutdown::Both).ok();
}

/// What a launcher waits on: xtask, its program and that program's output.
pub struct Waiter {
    /// The launcher's stdin, unbuffered.
    pub control: File,
    /// Becomes readable when a child ends, so that one wait covers children and pipes.
    child_signal: Socket,
}

impl Waiter {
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
        let control = io::stdin().as_fd().try_clone_to_owned()?.into();
        let (child_signal, write_end) = Socket::pair()?;
        write_end.set_nonblocking(true)?;
        WRITE_END.store(write_end.into_raw_fd(), Ordering::Relaxed);
        // SAFETY: `notify` has the type of a handler and does only what one may.
        unsafe { libc::signal(libc::SIGCHLD, notify as *const () as libc::sighandler_t) };
        Ok(Self { control, child_signal })
    }

    /// Which of `pipes` can be read without blocking, once any can, a child has ended or `timeout`
    /// has passed. It fails if xtask has hung up.
    pub fn wait(
        &self,
        _running: Option<&Family>,
        pipes: &[&Pipe],
        timeout: Duration,
    ) -> io::Result<Vec<bool>> {
        let sources = [self.control.as_fd(), self.child_signal.as_fd()].into_iter();
        let sources = sources.chain(pipes.iter().map(|pipe| pipe.as_fd()));
        let mut polled: Vec<_> =
            sources.map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN)).collect();
        let timeout = timeout.try_into().ok();
        retry_on_intr(|| poll(&mut polled, timeout.as_ref()))?;
        let is_ready = |source: &PollFd| !source.revents().is_empty();
        if is_ready(&polled[0]) {
            return Err(io::Error::other("xtask hung up"));
        }
        if is_ready(&polled[1]) {
            let _notices = (&self.child_signal).read(&mut [0; 256]);
        }
        Ok(polled[2..].iter().map(is_ready).collect())
    }
}
