//! The launcher process: starts each job, relays its output, and stops it at its caps.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use xtask_runtime::frame;

use super::environment::keep_only_needed;
use super::os::{self, Family, Pipe, Reading, Waiter};
use super::{
    Cap, Caps, End, Invocation, Job, JobKind, Measurement, ProgramKind, STDIN_FILE, WORK_FOLDER,
    tag,
};

/// The first argument of a launcher. The second is its scratch folder.
pub const LAUNCHER_FLAG: &str = "--internal-launcher";

/// How often time and memory are read.
const TICK: Duration = Duration::from_millis(10);

/// An interactive program that keeps printing gets this many times its wall time.
const INTERACTIVE_FACTOR: u32 = 20;

/// Takes jobs from the socket on stdin until it closes. The launcher's stdout becomes the stdin of
/// a worker or of an interactive program.
pub fn launcher_main(scratch: &Path) {
    // An error here means that xtask has gone, so there is nobody to tell.
    serve(scratch).ok();
    fs::remove_dir_all(scratch).ok();
}

fn serve(scratch: &Path) -> io::Result<()> {
    let waiter = Waiter::install()?;
    os::adopt_orphans()?;
    loop {
        let job: Job = serde_json::from_slice(&frame::read(&waiter.control)?)?;
        let (message, tag) = match supervise(&job, scratch, &waiter) {
            Ok(measurement) => (serde_json::to_vec(&measurement)?, tag::MEASUREMENT),
            Err(error) => {
                let program = job.invocation.program.display();
                (format!("cannot run {program}: {error}").into(), tag::ERROR)
            }
        };
        frame::write(&waiter.control, &[&message, &[tag]])?;
        if job.kind != JobKind::Plain {
            // Exiting closes the last copy of the program's stdin, which tells xtask.
            return Ok(());
        }
    }
}

/// One of a program's output pipes.
struct Stream {
    pipe: Pipe,
    tag: u8,
}

/// Passes a program's output on to xtask.
struct Relay<'a> {
    waiter: &'a Waiter,
    streams: Vec<Stream>,
    buffer: Vec<u8>,
    stdout_bytes: u64,
    last_stdout: Instant,
}

impl Relay<'_> {
    /// Waits for output, the program's end or `timeout`. Returns whether a pipe was read.
    fn pump(&mut self, running: Option<&Family>, timeout: Duration) -> io::Result<bool> {
        let pipes: Vec<_> = self.streams.iter().map(|stream| &stream.pipe).collect();
        let ready = self.waiter.wait(running, &pipes, timeout)?;
        // Backwards, so that removing a stream moves none that is still to be read.
        for index in (0..self.streams.len()).rev().filter(|index| ready[*index]) {
            let Stream { pipe, tag } = &mut self.streams[index];
            let length = pipe.read(&mut self.buffer)?;
            if length == 0 {
                self.streams.remove(index);
                continue;
            }
            if *tag == tag::STDOUT {
                self.stdout_bytes += length as u64;
                self.last_stdout = Instant::now();
            }
            frame::write(&self.waiter.control, &[&self.buffer[..length], &[*tag]])?;
        }
        Ok(ready.contains(&true))
    }
}

fn command_of(job: &Job, scratch: &Path) -> io::Result<Command> {
    let Invocation { program, arguments, kind, .. } = &job.invocation;
    let mut command = match (kind, job.caps.stack) {
        (ProgramKind::Shell, _) => return Ok(os::shell(&program.to_string_lossy(), arguments)),
        (ProgramKind::Built, Some(stack)) => {
            os::binary_with_stack(program.as_ref(), stack, scratch)?
        }
        _ => Command::new(program),
    };
    command.args(arguments);
    Ok(command)
}

fn start(job: &Job, scratch: &Path) -> io::Result<(Family, Vec<Stream>)> {
    let invocation = &job.invocation;
    let mut command = command_of(job, scratch)?;
    if invocation.is_foreign {
        keep_only_needed(&mut command);
    }
    command.envs(invocation.environment.iter().cloned());
    command.current_dir(invocation.folder.clone().map_or(scratch.join(WORK_FOLDER), Into::into));
    let mut streams = Vec::new();
    if job.kind == JobKind::Worker {
        command.stdin(io::stdout()).stdout(Stdio::null()).stderr(Stdio::null());
    } else {
        let ((stdout, stdout_end), (stderr, mut stderr_end)) = (os::pipe()?, os::pipe()?);
        if invocation.has_stderr_on_stdout {
            stderr_end = stdout_end.try_clone()?;
        }
        let stdin: Stdio = match job.kind {
            JobKind::Interactive => io::stdout().into(),
            _ => File::open(scratch.join(STDIN_FILE))?.into(),
        };
        command.stdin(stdin).stdout(stdout_end).stderr(stderr_end);
        streams.push(Stream { pipe: stdout, tag: tag::STDOUT });
        streams.push(Stream { pipe: stderr, tag: tag::STDERR });
    }
    Ok((Family::spawn(command, &job.caps)?, streams))
}

fn supervise(job: &Job, scratch: &Path, waiter: &Waiter) -> io::Result<Measurement> {
    let (mut family, streams) = start(job, scratch)?;
    let started = Instant::now();
    let buffer = vec![0; 32 * 1024];
    let mut relay = Relay { waiter, streams, buffer, stdout_bytes: 0, last_stdout: started };
    let mut gauge = Gauge::default();
    let mut last_tick = started;
    let mut stopped = None;

    // The leader's exit ends the run, not the end of its pipes, which a child may hold open.
    let (end, own) = loop {
        relay.pump(Some(&family), TICK)?;
        if let Some(exit) = family.leader_exit()? {
            break exit;
        }
        if relay.stdout_bytes > job.caps.output {
            stopped = Some(Cap::Output);
        } else if last_tick.elapsed() >= TICK {
            last_tick = Instant::now();
            let mut wall = match job.kind {
                // Passing thousands of lines between two programs takes time that belongs to neither.
                JobKind::Interactive => {
                    relay.last_stdout.elapsed().max(started.elapsed() / INTERACTIVE_FACTOR)
                }
                _ => started.elapsed(),
            };
            // A busy machine is not the program's fault.
            if wall > job.caps.wall {
                wall = wall.saturating_sub(family.time_queued());
            }
            stopped = gauge.read(family.sample(), wall, &job.caps);
        }
        if stopped.is_some() {
            break family.kill_leader()?;
        }
    };
    drop(family);
    let silence = relay.last_stdout.elapsed();
    while relay.stdout_bytes <= job.caps.output && relay.pump(None, Duration::ZERO)? {}
    if relay.stdout_bytes > job.caps.output {
        stopped = Some(Cap::Output);
    }
    Ok(Measurement {
        end: stopped.map_or(end, End::Stopped),
        cpu: own.cpu.max(gauge.peak.cpu),
        peak_memory: own.memory.max(gauge.peak.memory),
        silence,
        stdout: Vec::new(),
        stderr: Vec::new(),
    })
}

/// Follows a program's time and memory from tick to tick.
#[derive(Default)]
struct Gauge {
    peak: Reading,
    /// The reading at which its memory had last grown by a step.
    last_growth: Reading,
}

impl Gauge {
    const GROWTH_STEP: u64 = 4 << 20;
    const GROWTH_WINDOW: Duration = Duration::from_millis(100);

    /// The cap at which the program must now be stopped.
    fn read(&mut self, now: Reading, wall: Duration, caps: &Caps) -> Option<Cap> {
        self.peak.cpu = self.peak.cpu.max(now.cpu);
        self.peak.memory = self.peak.memory.max(now.memory);
        if now.memory >= self.last_growth.memory + Self::GROWTH_STEP {
            self.last_growth = now;
        }
        // A stack overflow or too much memory is a more useful verdict than a timeout, so a
        // program whose memory is still growing fast is not stopped for its time.
        let growing = now.cpu < self.last_growth.cpu + Self::GROWTH_WINDOW;
        if now.memory > caps.memory {
            Some(Cap::Memory)
        } else if now.cpu > caps.cpu && !growing {
            Some(Cap::Cpu)
        } else if wall > caps.wall {
            Some(Cap::Wall)
        } else {
            None
        }
    }
}
