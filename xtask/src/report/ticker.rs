//! A line with a clock that says what a long job is doing, and its last words at Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use xtask_process::os::HeldInterrupt;

use super::terminal::{self, Progress};

const TICK: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Status {
    pub doing: String,
    /// A report for stderr, in which users' text has been made safe.
    pub last_words: String,
}

#[derive(Default)]
pub struct Ticker(Mutex<Status>);

impl Ticker {
    /// Shows the status on a terminal for as long as `work` takes.
    pub fn run<T>(doing: &str, work: impl FnOnce(&Self) -> T) -> T {
        let ticker = &Self(Mutex::new(Status { doing: doing.into(), ..Status::default() }));
        let (interrupt, started) = (HeldInterrupt::hold(), Instant::now());
        let (working, has_ended) = mpsc::channel::<()>();
        thread::scope(|scope| {
            scope.spawn(move || {
                let mut progress = Progress::new();
                while has_ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    if interrupt.has_come() {
                        ticker
                            .update(|status| terminal::aside(&format!("\n{}", status.last_words)));
                        break;
                    }
                    let seconds = started.elapsed().as_secs_f64();
                    ticker.update(|status| {
                        progress.show(|| format!("{seconds:4.1} s  {}", status.doing))
                    });
                }
                drop(interrupt);
            });
            let result = work(ticker);
            drop(working);
            result
        })
    }

    pub fn update(&self, change: impl FnOnce(&mut Status)) {
        change(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner));
    }
}
