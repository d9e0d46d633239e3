//! What `test --watch` shows around each run.

use std::io::{self, IsTerminal, Write};

use super::terminal::{self, DIM, paint};

/// Clears a terminal, so that no old verdict is taken for the new one, and shows the time.
pub fn start_run() {
    if io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb") {
        // Not through `terminal::out`, which drops every escape where colour is off.
        io::stdout().write_all(b"\x1b[H\x1b[2J").ok();
    }
    let now = jiff::ZonedDateTime::now();
    let time = format!("{:02}:{:02}:{:02}", now.hour(), now.minute(), now.second());
    terminal::out(&format!("{}\n", paint(DIM, time)));
}
