//! Stdout for results, stderr for the rest, and colour and progress only on a terminal.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};
use xtask_model::text::visible::safe;
use xtask_model::text::wording::clip;
use xtask_model::verdict::{Status, Verdict};
use xtask_process::os;

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const ODD: Style = AnsiColor::Yellow.on_default();
pub const DIM: Style = Style::new().dimmed();
pub const BOLD: Style = Style::new().bold();

static PROGRESS_SHOWING: AtomicBool = AtomicBool::new(false);

/// `text`, made safe, in a style.
pub fn paint(style: Style, text: impl AsRef<str>) -> String {
    format!("{style}{}{style:#}", safe(text.as_ref()))
}

pub fn badge(verdict: Verdict) -> String {
    let style = match verdict.status() {
        Status::Fine => GOOD,
        Status::Rejected => BAD,
        Status::Fault => ODD,
    };
    paint(style.bold(), verdict.to_string())
}

/// How many columns a report has, if it goes to a terminal.
pub fn width() -> Option<usize> {
    os::terminal_width(io::stdout())
}

fn write(mut stream: impl Write, bytes: &[u8]) {
    clear_progress();
    match stream.write_all(bytes).and_then(|()| stream.flush()) {
        Ok(()) => {}
        Err(error) if error.kind() == ErrorKind::BrokenPipe => os::die_of_closed_pipe(),
        Err(error) => {
            writeln!(io::stderr(), "error: cannot write the output: {error}").ok();
            std::process::exit(Status::Fault as i32);
        }
    }
}

/// Writes a report, in which users' text has been made safe.
pub fn out(styled: &str) {
    // The styles are stripped first, since `anstream` would make a write for each piece of text.
    match anstream::AutoStream::choice(&io::stdout()) {
        anstream::ColorChoice::Never => {
            write(io::stdout(), anstream::adapter::strip_str(styled).to_string().as_bytes());
        }
        _ => write(io::stdout(), styled.as_bytes()),
    }
}

/// Writes a report to stderr, for one that is not the command's result.
pub fn aside(styled: &str) {
    write(anstream::stderr(), styled.as_bytes());
}

/// Writes a line of plain text.
pub fn say(line: impl AsRef<str>) {
    out(&(safe(line.as_ref()) + "\n"));
}

/// Writes data: exactly to a pipe or a file, and safely to a terminal.
pub fn out_exact(data: impl AsRef<[u8]>) {
    if io::stdout().is_terminal() {
        write(io::stdout(), safe(data).replace("\\r\n", "\n").as_bytes());
    } else {
        write(io::stdout(), data.as_ref());
    }
}

fn labelled(style: Style, label: &str, message: &str) {
    aside(&format!("{} {}\n", paint(style.bold(), label), safe(message)));
}

pub fn note(message: impl AsRef<str>) {
    labelled(Style::new(), "note:", message.as_ref());
}

pub fn warn(message: impl AsRef<str>) {
    labelled(ODD, "warning:", message.as_ref());
}

pub fn error(message: impl AsRef<str>) {
    labelled(BAD, "error:", message.as_ref());
}

/// Clears a terminal, so that no old verdict is mistaken for the new one, and shows the time.
pub fn start_watched_run() {
    if io::stdout().is_terminal() && !is_dumb() {
        // `out` would drop every escape where colour is off.
        io::stdout().write_all(b"\x1b[H\x1b[2J").ok();
    }
    let now = jiff::ZonedDateTime::now();
    let time = format!("{:02}:{:02}:{:02}", now.hour(), now.minute(), now.second());
    out(&format!("{}\n", paint(DIM, time)));
}

fn is_dumb() -> bool {
    std::env::var_os("TERM").is_some_and(|term| term == "dumb")
}

/// A line on stderr that is rewritten in place, and is erased when anything else is written.
pub struct ProgressLine {
    /// `None` where there is no terminal to draw on.
    last_drawn: Option<Instant>,
}

impl ProgressLine {
    const INTERVAL: Duration = Duration::from_millis(80);

    pub fn new() -> Self {
        let can_draw = io::stderr().is_terminal() && !is_dumb();
        Self { last_drawn: if can_draw { Some(Instant::now()) } else { None } }
    }

    pub fn show(&mut self, line: impl FnOnce() -> String) {
        let Some(last_drawn) = &mut self.last_drawn else { return };
        if last_drawn.elapsed() >= Self::INTERVAL || !PROGRESS_SHOWING.load(Ordering::Relaxed) {
            *last_drawn = Instant::now();
            // A line that wraps could not be rewritten.
            let room = os::terminal_width(io::stderr()).unwrap_or(80).saturating_sub(4);
            write(io::stderr(), clip(&safe(line()), room).as_bytes());
            PROGRESS_SHOWING.store(true, Ordering::Relaxed);
        }
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        clear_progress();
    }
}

fn clear_progress() {
    if PROGRESS_SHOWING.swap(false, Ordering::Relaxed) {
        io::stderr().write_all(b"\r\x1b[K").ok();
    }
}
