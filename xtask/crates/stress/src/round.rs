//! Tries numbered inputs on every core. The result is the same at any number of cores.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use xtask_model::cause::Cause;
use xtask_model::limits::Usage;

use crate::certainty::Rank;
use crate::inputs::{Author, Input};
use crate::parents::MAX_PARENT;
use crate::tester::{Failed, Tester, Trial, Tried};
use crate::{Plan, Sketch};

/// A batch of cases doubles in length while it is quick, and halves when it is not.
const QUICK_BATCH: Duration = Duration::from_millis(50);
const MAX_BATCH: u64 = 64;

/// Only this many of a round's passes are kept, so that a fast search stays fast.
const KEPT_PASSES: u64 = 400;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

pub struct Round<'a> {
    pub plan_of: &'a (dyn Fn(u64) -> Plan + Sync),
    pub cases: u64,
    /// No input is started after this long, but for the first `always_tried`.
    pub time: Duration,
    pub always_tried: u64,
    pub is_large: bool,
}

#[derive(Default)]
pub struct Searched {
    /// Up to and including a hit that is decisive.
    pub cases: u64,
    pub hit: Option<Hit>,
    /// In the order of their plans.
    pub passes: Vec<Pass>,
}

pub struct Hit {
    /// Its place among the inputs, from 1.
    pub number: u64,
    pub plan: Plan,
    pub sketch: Option<Sketch>,
    /// A counterexample, or a helper's fault.
    pub failure: Result<Failed, Cause>,
    /// Whether it ends the search.
    pub is_decisive: bool,
    /// How unlike the cases its input is, where that is the only clue to whether it is legal.
    pub strangeness: usize,
}

impl Hit {
    /// The hit with the greatest priority is the one to report.
    pub fn priority(&self) -> (Rank, bool, Reverse<(usize, u64)>) {
        let rank = self.failure.as_ref().map_or(Rank::Certain, Failed::rank);
        (rank, self.is_decisive, Reverse((self.strangeness, self.number)))
    }
}

/// The one of the two that is to be reported.
pub fn better(one: Option<Hit>, other: Option<Hit>) -> Option<Hit> {
    one.into_iter().chain(other).max_by_key(Hit::priority)
}

pub struct Pass {
    index: u64,
    /// If it is short.
    pub input: Option<String>,
    pub answer: u64,
    pub usage: Option<Usage>,
    pub sketch: Option<Sketch>,
}

/// What the threads share.
struct Shared<'a> {
    round: &'a Round<'a>,
    started: Instant,
    next: AtomicU64,
    tried: AtomicU64,
    /// The index of the lowest decisive hit so far, or else the number of cases.
    end: AtomicU64,
}

impl Round<'_> {
    pub fn run(&self, testers: &mut [Tester], mut progress: impl FnMut(u64)) -> Searched {
        let [next, tried, end] = [0, 0, self.cases].map(AtomicU64::new);
        let shared = &Shared { round: self, started: Instant::now(), next, tried, end };
        let mut all = Searched::default();
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            for tester in testers {
                let sender = sender.clone();
                scope.spawn(move || sender.send(shared.work(tester)).ok());
            }
            drop(sender);
            loop {
                match receiver.recv_timeout(PROGRESS_INTERVAL) {
                    Ok(Searched { hit, mut passes, .. }) => {
                        all.hit = better(all.hit.take(), hit);
                        all.passes.append(&mut passes);
                    }
                    Err(RecvTimeoutError::Timeout) => progress(shared.tried.load(Relaxed)),
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
        });
        all.cases = shared.tried.load(Relaxed);
        if let Some(Hit { number, is_decisive: true, .. }) = all.hit {
            all.cases = number;
            all.passes.retain(|pass| pass.index < number);
        }
        all.passes.sort_by_key(|pass| pass.index);
        all
    }
}

impl Shared<'_> {
    /// Once there is a decisive hit, no case below it may go untried, whatever the time.
    fn wants(&self, index: u64) -> bool {
        let end = self.end.load(Relaxed);
        let has_time = index < self.round.always_tried || self.started.elapsed() < self.round.time;
        index < end && (has_time || end < self.round.cases)
    }

    fn work(&self, tester: &mut Tester) -> Searched {
        let mut own = Searched::default();
        let mut length = 1;
        loop {
            let first = self.next.fetch_add(length, Relaxed);
            if !self.wants(first) || tester.answerers().any(|served| served.has_misled()) {
                return own;
            }
            let started = Instant::now();
            self.try_batch(tester, first..self.round.cases.min(first + length), &mut own);
            if started.elapsed() < QUICK_BATCH && !self.round.is_large {
                length = MAX_BATCH.min(2 * length);
            } else {
                length = length.div_ceil(2);
            }
        }
    }

    fn try_batch(&self, tester: &mut Tester, indices: Range<u64>, own: &mut Searched) {
        let plans: Vec<_> = indices.clone().map(self.round.plan_of).collect();
        // The inputs of one round have one author.
        let author = tester.inputs.author(&plans[0]);
        let trial = Trial { author, is_large: self.round.is_large, limits: None };
        let inputs = tester.inputs.make_all(&mut tester.launcher, &plans);
        let texts: Vec<_> = inputs.iter().flatten().map(|input| input.text.as_str()).collect();
        let mut screened = tester.screen(&texts, author).into_iter();
        let (made, mut passed) = (texts.len(), 0);

        for ((index, plan), input) in indices.zip(plans).zip(inputs) {
            let settled = if input.is_ok() { screened.next().flatten() } else { None };
            if settled.is_none() && !self.wants(index) {
                continue;
            }
            self.tried.fetch_add(1, Relaxed);
            let (failure, sketch) = match input {
                Ok(Input { text, sketch }) => {
                    tester.tally.add(&text);
                    match settled.map_or_else(|| tester.attempt(&text, trial), Ok) {
                        Ok(Tried::Passed { answer, usage }) => {
                            passed += 1;
                            if index < KEPT_PASSES {
                                let input =
                                    if text.len() <= MAX_PARENT { Some(text) } else { None };
                                own.passes.push(Pass { index, input, answer, usage, sketch });
                            }
                            continue;
                        }
                        Ok(Tried::Skipped) => continue,
                        Ok(Tried::Failed(failed)) => {
                            (tester.confirm_limit(author, *failed), sketch)
                        }
                        Err(fault) => (Err(fault), sketch),
                    }
                }
                Err(fault) if author == Author::OwnProgram => (Err(fault), None),
                // Lines that are hard to satisfy may defeat one seed and not the next.
                Err(cause) => {
                    tester.tally.skip(Some(cause));
                    continue;
                }
            };
            let is_decisive = match &failure {
                Ok(failed) => tester.is_decisive(failed, author),
                Err(_) => true,
            };
            if is_decisive {
                self.end.fetch_min(index, Relaxed);
            }
            let strangeness = match &failure {
                Ok(failed) if !is_decisive && failed.may_break_a_promise() => {
                    tester.inputs.hints.distance_from_cases(&failed.case.input)
                }
                _ => 0,
            };
            let hit = Hit { number: index + 1, plan, sketch, failure, is_decisive, strangeness };
            own.hit = better(own.hit.take(), Some(hit));
        }
        tester.solution.finish_batch(passed == made);
    }
}
