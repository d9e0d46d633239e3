//! A line with a clock that says what a long job is doing, and a report if Ctrl-C ends the job.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use xtask_process::os::HeldInterrupt;

use super::terminal::{self, ProgressLine};

const TICK: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct TickerText {
    pub doing: String,
    /// The report that goes to stderr at Ctrl-C. Users' text in it must have been made safe.
    pub on_interrupt: String,
}

#[derive(Default)]
pub struct Ticker(Mutex<TickerText>);

impl Ticker {
    /// Shows the text on a terminal for as long as `work` takes.
    pub fn run<T>(doing: &str, work: impl FnOnce(&Self) -> T) -> T {
        let ticker = &Self(Mutex::new(TickerText { doing: doing.into(), ..TickerText::default() }));
        let (interrupt, started) = (HeldInterrupt::hold(), Instant::now());
        let (working, has_ended) = mpsc::channel::<()>();
        thread::scope(|scope| {
            scope.spawn(move || {
                let mut progress = ProgressLine::new();
                while has_ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    if interrupt.has_come() {
                        ticker.update(|text| terminal::aside(&format!("\n{}", text.on_interrupt)));
                        break;
                    }
                    let seconds = started.elapsed().as_secs_f64();
                    ticker.update(|text| {
                        progress.show(|| format!("{seconds:4.1} s  {}", text.doing))
                    });
                }
                drop(interrupt);
            });
            let result = work(ticker);
            drop(working);
            result
        })
    }

    pub fn update(&self, change: impl FnOnce(&mut TickerText)) {
        change(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner));
    }
}
