//! Tries numbered cases on every core, and finds the lowest that fails.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::lane::{Cast, Lane};
use crate::judge::Trial;
use crate::model::verdict::Failure;

/// The search ends at whichever comes first.
#[derive(Clone, Copy)]
pub struct Budget {
    pub cases: u64,
    pub time: Duration,
}

/// A counterexample, or a helper's fault, with the index of its case.
type Hit = (u64, Result<Trial, Failure>);

pub struct Search {
    pub cases: u64,
    pub time: Duration,
    pub first_failure: Option<Hit>,
}

pub fn search(cast: &Cast, seed: u64, budget: Budget, mut progress: impl FnMut(u64)) -> Search {
    let started = Instant::now();
    let (next, tried, end) = (AtomicU64::new(0), AtomicU64::new(0), AtomicU64::new(budget.cases));
    // A case that is taken is finished, so none below the lowest failure goes untried.
    let run_lane = |hits: mpsc::Sender<Hit>| {
        let mut lane = Lane::new(cast);
        loop {
            let index = next.fetch_add(1, Relaxed);
            if index >= end.load(Relaxed) {
                break;
            }
            let result = lane.input(seed, index).and_then(|input| lane.attempt(&input));
            tried.fetch_add(1, Relaxed);
            if let Some(failure) = result.transpose() {
                end.fetch_min(index, Relaxed);
                hits.send((index, failure)).ok();
            }
            if started.elapsed() >= budget.time {
                break;
            }
        }
    };

    let mut hits = Vec::new();
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for sender in vec![sender; cast.judge.engine.pool.jobs] {
            scope.spawn(|| run_lane(sender));
        }
        loop {
            match receiver.recv_timeout(Duration::from_millis(100)) {
                Ok(hit) => hits.push(hit),
                Err(RecvTimeoutError::Timeout) => progress(tried.load(Relaxed)),
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
    });
    let first_failure = hits.into_iter().min_by_key(|(index, _)| *index);
    let cases = first_failure.as_ref().map_or(tried.into_inner(), |(index, _)| index + 1);
    Search { cases, time: started.elapsed(), first_failure }
}
