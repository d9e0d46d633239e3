//! A solution and an interactor, each reading what the other prints.
//!
//! All that they say passes through xtask. So it has a transcript, and it knows which of the two
//! ended first: neither sees the end of its input until xtask closes it.

use std::io::{PipeWriter, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::{Caps, End, Invocation, Job, JobKind, Launcher, Measurement, os};

/// How long one side gets to end by itself after the other has failed.
const GRACE: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Solution,
    Interactor,
}

impl Side {
    fn other(self) -> Self {
        match self {
            Self::Solution => Self::Interactor,
            Self::Interactor => Self::Solution,
        }
    }
}

pub struct Conversation {
    /// `None` if it was stopped because the interactor had failed.
    pub solution: Option<Measurement>,
    pub interactor: Measurement,
    /// Whether the interactor ended only after it was shown the end of the solution's output.
    pub solution_left_first: bool,
    /// What was printed, a turn at a time.
    pub transcript: Vec<(Side, Vec<u8>)>,
}

enum Event {
    Said(Side, Vec<u8>),
    Ended(Side, Result<Measurement>),
}

/// The solution is first in `programs`.
pub fn converse(beside: &Launcher, programs: [(Invocation, Caps); 2]) -> Result<Conversation> {
    let mut started = Vec::new();
    for (side, (invocation, caps)) in [Side::Solution, Side::Interactor].into_iter().zip(programs) {
        let (stdin, pipe) = std::io::pipe()?;
        let launcher = beside
            .start_apart(&Job { invocation, caps, kind: JobKind::Interactive }, stdin.into())?;
        started.push((side, launcher.control_socket()?, launcher, pipe));
    }
    thread::scope(|scope| {
        let (sender, events) = mpsc::channel();
        let (mut controls, mut stdins) = (Vec::new(), [None, None]);
        for (side, control, mut launcher, pipe) in started {
            let sender = sender.clone();
            let (stdin, heard) = mpsc::channel();
            scope.spawn(move || {
                let ended =
                    launcher.collect(&mut |said| drop(sender.send(Event::Said(side, said.into()))));
                sender.send(Event::Ended(side, ended)).ok();
            });
            // A thread of its own, since a program that does not read would block the writer.
            scope.spawn(move || feed(pipe, heard));
            controls.push(control);
            stdins[side as usize] = Some(stdin);
        }
        let conversation = relay(&events, stdins);
        for control in controls {
            os::hang_up(&control);
        }
        conversation
    })
}

fn feed(mut pipe: PipeWriter, heard: Receiver<Vec<u8>>) {
    for bytes in heard {
        if pipe.write_all(&bytes).is_err() {
            break;
        }
    }
}

/// Dropping one of `stdins` closes that side's stdin.
fn relay(
    events: &Receiver<Event>,
    mut stdins: [Option<Sender<Vec<u8>>>; 2],
) -> Result<Conversation> {
    let (mut solution, mut interactor) = (None, None);
    let mut transcript: Vec<(Side, Vec<u8>)> = Vec::new();
    let mut solution_left_first = false;
    let mut deadline: Option<Instant> = None;
    while solution.is_none() || interactor.is_none() {
        let timeout = match deadline {
            Some(deadline) => deadline.saturating_duration_since(Instant::now()),
            None => Duration::MAX,
        };
        match events.recv_timeout(timeout) {
            Ok(Event::Said(side, bytes)) => {
                if let Some(stdin) = &stdins[side.other() as usize] {
                    stdin.send(bytes.clone()).ok();
                }
                match transcript.last_mut() {
                    Some((last, said)) if *last == side => said.extend(bytes),
                    _ => transcript.push((side, bytes)),
                }
            }
            Ok(Event::Ended(side, ended)) => {
                let ended = ended?;
                let is_clean = ended.end == End::Exited(0);
                deadline = if is_clean { None } else { Some(Instant::now() + GRACE) };
                // After the solution fails, the interactor's stdin stays open for a moment. The
                // interactor may have rejected first, and be about to exit.
                if is_clean || side == Side::Interactor {
                    stdins[side.other() as usize] = None;
                    solution_left_first |= side == Side::Solution && interactor.is_none();
                }
                match side {
                    Side::Solution => solution = Some(ended),
                    Side::Interactor => interactor = Some(ended),
                }
            }
            Err(_) if interactor.is_some() => break,
            // The solution has failed, and the interactor is still waiting for it.
            Err(_) => {
                stdins = [None, None];
                solution_left_first = true;
                deadline = None;
            }
        }
    }
    let interactor = interactor.context("the interactor was lost")?;
    Ok(Conversation { solution, interactor, solution_left_first, transcript })
}
