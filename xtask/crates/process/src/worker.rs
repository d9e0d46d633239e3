//! A driver that stays alive and answers one request after another.

use std::io::BufReader;
use std::time::Duration;

use anyhow::{Context, Result};
use xtask_runtime::{Reply, frame};

use super::launcher::Started;
use super::os::{self, Socket};
use super::{Caps, Invocation, Job, JobKind, Launcher};

const START_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Worker {
    socket: BufReader<Socket>,
    _launcher: Started,
}

impl Worker {
    /// `reply_timeout` takes the place of the caps on time.
    pub fn start(
        beside: &Launcher,
        invocation: Invocation,
        caps: Caps,
        reply_timeout: Duration,
    ) -> Result<Self> {
        let (socket, far_end) = os::socket_pair()?;
        let job = Job {
            invocation,
            // A worker's output goes to a file, where nobody counts it.
            caps: Caps {
                cpu: Duration::MAX,
                wall: Duration::MAX,
                file_size: Some(caps.output),
                ..caps
            },
            kind: JobKind::Worker,
        };
        let launcher = beside.start_apart(&job, far_end)?;
        let mut worker =
            Self { socket: BufReader::with_capacity(1 << 16, socket), _launcher: launcher };
        // An empty batch waits out the start, which may take longer than any case.
        worker.set_reply_timeout(START_TIMEOUT)?;
        worker.ask(&[[]; 0]).context("the worker did not start")?;
        worker.set_reply_timeout(reply_timeout)?;
        Ok(worker)
    }

    pub fn set_reply_timeout(&self, reply_timeout: Duration) -> Result<()> {
        self.socket.get_ref().set_read_timeout(Some(reply_timeout))?;
        Ok(self.socket.get_ref().set_write_timeout(Some(reply_timeout))?)
    }

    /// `None` if the worker died or took too long. It is then of no further use.
    pub fn ask(&mut self, requests: &[impl AsRef<[u8]>]) -> Option<Vec<Reply>> {
        self.ask_each(requests)?.into_iter().collect()
    }

    /// Like [`Self::ask`], but a request that fails without ending the driver has `None` as its reply.
    pub fn ask_each(&mut self, requests: &[impl AsRef<[u8]>]) -> Option<Vec<Option<Reply>>> {
        frame::write_batch(self.socket.get_ref(), requests).ok()?;
        let replies = frame::read_batch(&mut self.socket).ok()?;
        if replies.len() != requests.len() {
            return None;
        }
        Some(replies.into_iter().map(Reply::from_bytes).collect())
    }
}
