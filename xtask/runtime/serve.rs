//! How a driver takes requests: one from stdin, or thousands over a socket.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, Write};
use std::process::{ExitCode, Termination};
use std::time::Duration;

use crate::{frame, os, timed};

/// The argument that makes a driver loop. Its stdin is then a socket.
pub const SERVE_FLAG: &str = "--serve";

/// An answer, and what it cost.
pub struct Reply {
    pub cpu: Duration,
    pub peak_memory: u64,
    pub answer: Vec<u8>,
}

impl Reply {
    pub(crate) fn new(cpu: Duration, answer: Vec<u8>) -> Self {
        let (_, peak_memory) = os::usage();
        Self { cpu, peak_memory, answer }
    }

    fn into_bytes(mut self) -> Vec<u8> {
        for number in [self.cpu.as_nanos() as u64, self.peak_memory, self.answer.len() as u64] {
            self.answer.extend(number.to_le_bytes());
        }
        self.answer
    }

    /// `None` if the bytes were cut off, which the length at their end shows.
    pub fn from_bytes(mut answer: Vec<u8>) -> Option<Self> {
        let (rest, &length) = answer.split_last_chunk()?;
        let (rest, &peak_memory) = rest.split_last_chunk()?;
        let (rest, &nanos) = rest.split_last_chunk()?;
        if u64::from_le_bytes(length) != rest.len() as u64 {
            return None;
        }
        answer.truncate(rest.len());
        Some(Self {
            cpu: Duration::from_nanos(u64::from_le_bytes(nanos)),
            peak_memory: u64::from_le_bytes(peak_memory),
            answer,
        })
    }
}

/// The `main` of a driver. Unless told to loop, it answers its stdin into the file named by
/// its argument, which leaves stdout to the solution's debug prints.
pub fn serve(mut handle: impl FnMut(Vec<u8>) -> Reply) {
    serve_dyn(&mut handle).expect("the driver lost contact with xtask");
}

// Not generic, so that it is compiled with this crate and not with each solution.
fn serve_dyn(handle: &mut dyn FnMut(Vec<u8>) -> Reply) -> io::Result<()> {
    let argument = std::env::args_os().nth(1).unwrap_or_default();
    if argument != SERVE_FLAG {
        let mut request = Vec::new();
        io::stdin().read_to_end(&mut request)?;
        return fs::write(argument, handle(request).into_bytes());
    }
    let socket = os::take_stdin()?;
    let mut requests = BufReader::with_capacity(1 << 16, &socket);
    while let Ok(batch) = frame::read_batch(&mut requests) {
        let replies: Vec<_> =
            batch.into_iter().map(|request| handle(request).into_bytes()).collect();
        frame::write_batch(&socket, &replies)?;
    }
    Ok(())
}

/// Wraps a stdin-style `main`. When told to loop, it calls `main` once for each request, with
/// stdin and stdout pointed at two files that hold that case and nothing else.
pub fn serve_main<T: Termination>(main: fn() -> T) -> ExitCode {
    if std::env::args_os().nth(1).is_none_or(|argument| argument != SERVE_FLAG) {
        return main().report();
    }
    let [input, output] = ["served-stdin", "served-stdout"].map(os::scratch_file);
    let mut streams = Streams { input, input_length: 0, output, prints_to_stream: false };
    serve(|request| {
        streams.call(&|| main().report(), &request).expect("cannot use the scratch files")
    });
    ExitCode::SUCCESS
}

/// The files that stand for stdin and stdout. Truncating one is slow, so it is done only if needed.
struct Streams {
    input: File,
    input_length: usize,
    output: File,
    /// Whether the program has printed through the stream, whose position then shows where its
    /// answer ends. One that opens `/dev/stdout` moves no position.
    prints_to_stream: bool,
}

impl Streams {
    fn call(&mut self, main: &dyn Fn() -> ExitCode, request: &[u8]) -> io::Result<Reply> {
        os::write_at_start(&self.input, request)?;
        if request.len() < std::mem::replace(&mut self.input_length, request.len()) {
            self.input.set_len(request.len() as u64)?;
        }
        self.input.rewind()?;
        // Done each time, because a solution may close its streams.
        os::redirect(os::STDIN, &self.input);
        os::redirect(os::STDOUT, &self.output);

        let (status, cpu) = timed(main);
        if status != ExitCode::SUCCESS {
            std::process::exit(1);
        }
        io::stdout().flush()?;
        // What `main` left in stdin's buffer must not reach the next case.
        io::stdin().read_to_end(&mut Vec::new())?;
        Ok(Reply::new(cpu, self.take_output()?))
    }

    fn take_output(&mut self) -> io::Result<Vec<u8>> {
        let position = self.output.stream_position()?;
        self.prints_to_stream |= position > 0;
        let length = if self.prints_to_stream { position } else { self.output.metadata()?.len() };
        let mut answer = vec![0; length as usize];
        os::read_from_start(&self.output, &mut answer)?;
        if position > 0 {
            self.output.rewind()?;
        } else if length > 0 {
            self.output.set_len(0)?;
        }
        Ok(answer)
    }
}
