//! xtask's end of a launcher.

use std::fs;
use std::io::{BufReader, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use xtask_model::text::wording::shown;
use xtask_runtime::frame;

use super::os::{self, Socket};
use super::{
    Cap, Caps, End, Invocation, Job, JobKind, LAUNCHER_FLAG, Measurement, STDIN_FILE, WORK_FOLDER,
    clean_environment, tag,
};

/// How much is kept of each end of a long stderr. A panic comes last, a compiler's cause first.
const STDERR_END: usize = 64 * 1024;

const LOST: &str = "the process that starts programs has gone";

/// Runs one program at a time. Its process starts at first use, and a clone has its own.
pub struct Launcher {
    scratch_parent: PathBuf,
    started: Option<Started>,
    deadline: Option<Instant>,
}

impl Clone for Launcher {
    fn clone(&self) -> Self {
        self.until(self.deadline)
    }
}

impl Launcher {
    pub fn new(scratch_parent: &Path) -> Self {
        Self { scratch_parent: scratch_parent.into(), started: None, deadline: None }
    }

    /// Another launcher, whose runs fail at this deadline. A program that is running then is killed.
    pub fn until(&self, deadline: Option<Instant>) -> Self {
        Self { deadline, ..Self::new(&self.scratch_parent) }
    }

    pub fn is_past_deadline(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn started(&mut self) -> Result<&mut Started> {
        let started = match self.started.take() {
            Some(started) => started,
            None => Started::new(&self.scratch_parent, Stdio::null())?,
        };
        Ok(self.started.insert(started))
    }

    /// A free path in this launcher's scratch folder, which is removed when the launcher ends.
    pub fn scratch_path(&mut self, name: &str) -> Result<PathBuf> {
        let path = self.started()?.scratch.join(name);
        // A new file is much faster than a truncated one, which ext4 flushes when it is closed.
        if fs::remove_file(&path).is_err_and(|error| error.kind() != ErrorKind::NotFound) {
            fs::remove_dir_all(&path).ok();
        }
        Ok(path)
    }

    /// The folder in which the next program runs, emptied of what the last one left.
    pub fn empty_work_folder(&mut self) -> Result<PathBuf> {
        let folder = self.started()?.scratch.join(WORK_FOLDER);
        if !fs::read_dir(&folder).is_ok_and(|mut entries| entries.next().is_none()) {
            fs::create_dir(self.scratch_path(WORK_FOLDER)?)
                .with_context(|| format!("cannot empty {}", shown(&folder)))?;
        }
        Ok(folder)
    }

    pub fn scratch_file(&mut self, name: &str, content: &[u8]) -> Result<PathBuf> {
        let path = self.scratch_path(name)?;
        fs::write(&path, content).with_context(|| format!("cannot write {}", shown(&path)))?;
        Ok(path)
    }

    pub fn run(&mut self, invocation: Invocation, input: &[u8], caps: Caps) -> Result<Measurement> {
        ensure!(!self.is_past_deadline(), "the time is up");
        self.scratch_file(STDIN_FILE, input)?;
        let deadline = self.deadline;
        let started = self.started()?;
        started.deadline = deadline;
        let job = Job { invocation, caps, kind: JobKind::Plain };
        let measured = started.send(&job).and_then(|()| started.collect(&mut |_| {}));
        if measured.is_err() {
            self.started = None;
        }
        measured
    }

    /// Starts `job` under a launcher of its own, with a stdin that is given.
    pub(super) fn start_apart(&self, job: &Job, stdin: Stdio) -> Result<Started> {
        let started = Started::new(&self.scratch_parent, stdin)?;
        started.send(job)?;
        Ok(started)
    }
}

pub(super) struct Started {
    process: Child,
    control: BufReader<Socket>,
    scratch: PathBuf,
    deadline: Option<Instant>,
}

impl Started {
    fn new(scratch_parent: &Path, program_stdin: Stdio) -> Result<Self> {
        // Read once: after a rebuild, Linux names the running file as deleted.
        static XTASK: LazyLock<PathBuf> =
            LazyLock::new(|| std::env::current_exe().unwrap_or_default());

        let scratch = fs::create_dir_all(scratch_parent)
            .and_then(|()| tempfile::tempdir_in(scratch_parent))
            .and_then(|scratch| fs::create_dir(scratch.path().join(WORK_FOLDER)).map(|()| scratch))
            .with_context(|| format!("cannot make a folder in {}", shown(scratch_parent)))?;
        let (control, far_end) = os::socket_pair()?;
        let mut command = Command::new(&*XTASK);
        clean_environment(&mut command).arg(LAUNCHER_FLAG).arg(scratch.path());
        command.stdin(far_end).stdout(program_stdin).stderr(Stdio::null());
        let process = os::in_own_group(&mut command).spawn().context("cannot start a launcher")?;
        Ok(Self {
            process,
            control: BufReader::new(control),
            scratch: scratch.keep(),
            deadline: None,
        })
    }

    fn send(&self, job: &Job) -> Result<()> {
        frame::write(self.control.get_ref(), &[&serde_json::to_vec(job)?]).context(LOST)
    }

    /// The socket to the launcher. To hang it up kills the program.
    pub(super) fn control_socket(&self) -> std::io::Result<Socket> {
        self.control.get_ref().try_clone()
    }

    /// Waits for the program's end. `on_stdout` gets its stdout as it comes.
    pub(super) fn collect(&mut self, on_stdout: &mut dyn FnMut(&[u8])) -> Result<Measurement> {
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        loop {
            if let Some(deadline) = self.deadline {
                // The margin keeps a wait from ending just short of the deadline.
                let time_left = deadline.checked_duration_since(Instant::now());
                let timeout = time_left.context("the time is up")? + Duration::from_millis(10);
                self.control.get_ref().set_read_timeout(Some(timeout))?;
            }
            let mut message = frame::read(&mut self.control).context(LOST)?;
            match message.pop() {
                Some(tag::STDOUT) => {
                    on_stdout(&message);
                    stdout.append(&mut message);
                }
                Some(tag::STDERR) => {
                    stderr.append(&mut message);
                    if stderr.len() > 4 * STDERR_END {
                        stderr.splice(STDERR_END..stderr.len() - STDERR_END, *b"\n...\n");
                    }
                }
                Some(tag::MEASUREMENT) => {
                    let measured: Measurement = serde_json::from_slice(&message)?;
                    // Output over the limit keeps its line ends, so that it stays over the limit.
                    if measured.end != End::Stopped(Cap::Output) {
                        stdout = os::with_plain_line_ends(stdout);
                    }
                    let stderr = os::with_plain_line_ends(stderr);
                    return Ok(Measurement { stdout, stderr, ..measured });
                }
                _ => bail!("{}", String::from_utf8_lossy(&message)),
            }
        }
    }
}

impl Drop for Started {
    fn drop(&mut self) {
        // The hang-up tells the launcher to kill its program and clear its scratch folder.
        os::hang_up(self.control.get_ref());
        self.process.wait().ok();
    }
}
