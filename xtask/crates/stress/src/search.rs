//! Tries numbered cases on every core, and finds the lowest that fails.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use xtask_model::cause::Cause;

use super::inputs::Plan;
use super::tester::{Failed, Tally, Tester, Tried};

/// A batch of cases doubles in length while it is quick, and halves when it is not.
const QUICK_BATCH: Duration = Duration::from_millis(50);
const MAX_BATCH: u64 = 64;

/// The search ends at whichever comes first.
#[derive(Clone, Copy)]
pub struct Budget {
    pub cases: u64,
    pub time: Duration,
}

pub struct Hit {
    pub plan: Plan,
    /// A counterexample, or a helper's fault.
    pub failure: Result<Failed, Cause>,
}

#[derive(Default)]
pub struct Searched {
    pub cases: u64,
    /// Where another search of the same seed would go on.
    pub next_index: u64,
    pub hit: Option<Hit>,
    pub tally: Tally,
}

impl Searched {
    pub fn append(&mut self, later: Self) {
        self.cases += later.cases;
        self.next_index = self.next_index.max(later.next_index);
        self.hit = later.hit;
        self.tally.merge(&later.tally);
    }
}

/// What the threads share.
struct Search {
    seed: u64,
    /// The case that its own count from 0 stands for.
    first_index: u64,
    budget: Budget,
    started: Instant,
    next: AtomicU64,
    tried: AtomicU64,
    /// The index of the lowest failure so far, or else the budget of cases.
    end: AtomicU64,
}

impl Search {
    /// Once there is a failure, no case below it may go untried, whatever the time.
    fn wants(&self, index: u64) -> bool {
        let end = self.end.load(Relaxed);
        let has_time = index == 0 || self.started.elapsed() < self.budget.time;
        index < end && (has_time || end < self.budget.cases)
    }

    fn work(&self, mut tester: Tester, hits: &mpsc::Sender<(u64, Hit)>) -> Tally {
        let mut length = 1;
        loop {
            let first = self.next.fetch_add(length, Relaxed);
            if !self.wants(first) || tester.answerers().any(|it| it.has_misled()) {
                return tester.tally;
            }
            let batch = first..self.budget.cases.min(first + length);
            let started = Instant::now();
            let plans: Vec<_> = batch.clone().map(|index| self.plan(index)).collect();
            if length > 1 && tester.pass_batch(&plans).is_some() {
                self.tried.fetch_add(batch.end - first, Relaxed);
            } else {
                for index in batch.take_while(|&index| self.wants(index)) {
                    self.try_case(&mut tester, index).and_then(|hit| hits.send(hit).ok());
                }
            }
            length = if started.elapsed() < QUICK_BATCH {
                MAX_BATCH.min(2 * length)
            } else {
                length.div_ceil(2)
            };
        }
    }

    fn plan(&self, index: u64) -> Plan {
        Plan::of_case(self.seed, self.first_index + index)
    }

    fn try_case(&self, tester: &mut Tester, index: u64) -> Option<(u64, Hit)> {
        let plan = self.plan(index);
        let tried = tester.try_plan(plan);
        self.tried.fetch_add(1, Relaxed);
        let failure = match tried {
            Ok(Tried::Passed(_) | Tried::Skipped) => return None,
            Ok(Tried::Failed(failed)) => Ok(*failed),
            Err(cause) => Err(cause),
        };
        self.end.fetch_min(index, Relaxed);
        Some((index, Hit { plan, failure }))
    }
}

pub fn search(
    tester: &Tester,
    seed: u64,
    first_index: u64,
    budget: Budget,
    mut progress: impl FnMut(u64),
) -> Searched {
    let [next, tried, end] = [0, 0, budget.cases].map(AtomicU64::new);
    let search = &Search { seed, first_index, budget, started: Instant::now(), next, tried, end };
    let (mut hits, mut tally) = (Vec::new(), Tally::default());
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        let mut threads = Vec::new();
        for sender in vec![sender; tester.judge.engine.pool.jobs] {
            let tester = tester.clone();
            threads.push(scope.spawn(move || search.work(tester, &sender)));
        }
        loop {
            match receiver.recv_timeout(Duration::from_millis(100)) {
                Ok(hit) => hits.push(hit),
                Err(RecvTimeoutError::Timeout) => progress(search.tried.load(Relaxed)),
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        for thread in threads {
            tally.merge(&thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
    });
    let first_failure = hits.into_iter().min_by_key(|(index, _)| *index);
    let cases = first_failure.as_ref().map_or(search.tried.load(Relaxed), |(index, _)| index + 1);
    let next_index = first_index + search.next.load(Relaxed).min(budget.cases);
    Searched { cases, next_index, hit: first_failure.map(|(_, hit)| hit), tally }
}
