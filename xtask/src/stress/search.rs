//! Tries numbered cases on every core, and finds the lowest that fails.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::lane::{Cast, Lane};
use crate::judge::Trial;
use crate::model::verdict::Failure;

/// A batch of cases doubles in length for as long as it is quick.
const QUICK_BATCH: Duration = Duration::from_millis(50);
const MAX_BATCH: u64 = 64;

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
    let is_over = || started.elapsed() >= budget.time;
    let run_lane = |hits: mpsc::Sender<Hit>| {
        let mut lane = Lane::new(cast);
        let mut length = 1;
        loop {
            let first = next.fetch_add(length, Relaxed);
            let batch = first..end.load(Relaxed).min(first + length);
            if batch.is_empty() || first > 0 && is_over() && end.load(Relaxed) == budget.cases {
                break;
            }
            let batch_started = Instant::now();
            if length > 1 && lane.clear_batch(seed, batch.clone()).is_some() {
                tried.fetch_add(batch.end - first, Relaxed);
            } else {
                // Once there is a failure, no case below it may go untried, whatever the time.
                let goes_on = |&index: &u64| match end.load(Relaxed) {
                    end if end < budget.cases => index < end,
                    _ => index == first || !is_over(),
                };
                for index in batch.take_while(goes_on) {
                    let result = lane.input(seed, index).and_then(|input| lane.attempt(&input));
                    tried.fetch_add(1, Relaxed);
                    if let Some(failure) = result.transpose() {
                        end.fetch_min(index, Relaxed);
                        hits.send((index, failure)).ok();
                    }
                }
            }
            length =
                if batch_started.elapsed() < QUICK_BATCH { MAX_BATCH.min(2 * length) } else { 1 };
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
