//! Tries numbered inputs on every core. The result is the same at any number of cores.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use xtask_model::failure::Fault;
use xtask_model::text::digest::digest;

use crate::audit::FailedAudit;
use crate::decide::{Decision, Skip};
use crate::doubt::Doubt;
use crate::hit::{FailedInput, Hit, better};
use crate::inputs::input::Input;
use crate::inputs::parents::{Answered, MAX_PARENT};
use crate::inputs::slow::SlowInputs;
use crate::inputs::source::{Sources, Stage, Ticket};
use crate::inquiry::{Decided, Inquiry};
use crate::schedule::Deadline;
use crate::tally::Tally;
use crate::tester::Tester;

/// After a batch that takes less than this, the next is twice as long. Otherwise it is a quarter.
const QUICK_BATCH: Duration = Duration::from_millis(50);
const MAX_BATCH: u64 = 64;

/// A reference that takes this long on a small input slows the search down.
const SLOW_ANSWER: Duration = Duration::from_millis(200);

/// Only a round's first inputs can become parents, so that a fast search stays fast.
const PARENT_CANDIDATES: u64 = 400;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// What one thread works with.
pub struct Lane<'a> {
    pub sources: Sources<'a>,
    pub tester: Tester<'a>,
}

/// What a search has learnt so far. All threads add to the one ledger.
#[derive(Default)]
pub struct Ledger {
    pub tally: Tally,
    slow: SlowInputs,
    /// The least strangeness of a hit in the rounds before this one.
    pub least_strangeness: Option<usize>,
}

pub fn lock(ledger: &Mutex<Ledger>) -> MutexGuard<'_, Ledger> {
    ledger.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Round<'a, 'parents> {
    pub stage: Stage,
    /// The source and the ticket for each index.
    pub ticket_of: &'a (dyn Fn(u64) -> (usize, Ticket<'parents>) + Sync),
    pub inputs: u64,
    /// No input is started after this, except the round's first.
    pub until: Deadline,
    pub all_inputs_are_doubtful: bool,
    pub ledger: &'a Mutex<Ledger>,
}

#[derive(Default)]
pub struct RoundResult {
    /// The hit's number counts from this round's first input.
    pub hit: Option<Hit>,
    pub failed_audit: Option<FailedAudit>,
    /// The short inputs that passed, by their indices.
    pub passes: Vec<(u64, Answered)>,
}

/// A round in progress, which its threads share.
struct RunningRound<'a, 'parents> {
    round: &'a Round<'a, 'parents>,
    /// The first index that no thread has taken.
    next: AtomicU64,
    /// No input from this index on is wanted.
    end: AtomicU64,
}

impl Round<'_, '_> {
    pub fn run(&self, lanes: &mut [Lane], progress: impl Fn()) -> RoundResult {
        let shared = &RunningRound { round: self, next: 0.into(), end: self.inputs.into() };
        let mut all = RoundResult::default();
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            for lane in lanes {
                let sender = sender.clone();
                scope.spawn(move || sender.send(shared.work(lane)).ok());
            }
            drop(sender);
            loop {
                match receiver.recv_timeout(PROGRESS_INTERVAL) {
                    Ok(RoundResult { hit, failed_audit, mut passes }) => {
                        all.hit = better(all.hit.take(), hit);
                        all.failed_audit = all.failed_audit.take().or(failed_audit);
                        all.passes.append(&mut passes);
                    }
                    Err(RecvTimeoutError::Timeout) => progress(),
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
        });
        all.passes.sort_by_key(|&(index, _)| index);
        all
    }
}

impl RunningRound<'_, '_> {
    /// Once a hit has ended the round, the inputs with lower indices are still tried, even after
    /// `until`. So the same hit is reported whichever thread was faster.
    fn wants(&self, index: u64) -> bool {
        let end = self.end.load(Relaxed);
        index < end && (index == 0 || end < self.round.inputs || !self.round.until.has_passed())
    }

    fn work(&self, lane: &mut Lane) -> RoundResult {
        let mut own = RoundResult::default();
        let mut length = 1;
        loop {
            let first = self.next.fetch_add(length, Relaxed);
            if !self.wants(first) || lane.tester.is_out_of_time() {
                return own;
            }
            let started = Instant::now();
            self.try_batch(lane, first..self.round.inputs.min(first + length), &mut own);
            if let Some(failed_audit) = lane.tester.failed_audit.take() {
                self.end.store(0, Relaxed);
                return RoundResult { failed_audit: Some(failed_audit), ..own };
            }
            if started.elapsed() < QUICK_BATCH && !self.round.stage.may_be_large() {
                length = MAX_BATCH.min(2 * length);
            } else {
                length = length.div_ceil(4);
            }
        }
    }

    fn try_batch(&self, lane: &mut Lane, indices: Range<u64>, own: &mut RoundResult) {
        let tickets: Vec<_> = indices.clone().map(self.round.ticket_of).collect();
        let (mut places, mut inputs) = (Vec::new(), Vec::new());
        for ((index, &(source, _)), made) in indices.zip(&tickets).zip(self.make(lane, &tickets)) {
            match made {
                Ok(input) => {
                    places.push((index, source));
                    inputs.push(input);
                }
                Err(_) if lane.tester.is_out_of_time() => {}
                Err(fault) if lane.sources[source].is_users() => {
                    let (number, source) = (index + 1, Some(source));
                    self.offer(Hit { number, source, failure: Err(fault), strangeness: 0 }, own);
                }
                Err(_) if lane.sources[source].is_validator() => {
                    lock(self.round.ledger).tally.discard(self.round.stage);
                }
                // Constraints that are hard to satisfy may fail for one seed and not for the next.
                Err(reason) => lock(self.round.ledger).tally.add_unmade(self.round.stage, reason),
            }
        }
        for ((index, source), inquiry) in places.into_iter().zip(lane.tester.begin(inputs)) {
            // An input that a worker has answered is always counted, since that takes no time.
            if inquiry.evidence.run.is_none()
                && (!self.wants(index) || lane.tester.failed_audit.is_some())
            {
                continue;
            }
            let tried = if self.is_outranked(lane, source, &inquiry, own) {
                Decided { inquiry, decision: Decision::Skip(Skip::Outranked) }
            } else {
                lane.tester.conclude(inquiry)
            };
            self.record(index, &tried, own);
            let Some(failure) = FailedInput::of(tried) else { continue };
            let strangeness = match &failure {
                Ok(failed) if failed.may_break_a_promise() => {
                    lane.sources[source].strangeness(failed.input.text())
                }
                _ => 0,
            };
            self.offer(Hit { number: index + 1, source: Some(source), failure, strangeness }, own);
        }
    }

    /// Whether a failure in a worker need not be confirmed, since it would not be reported. That is
    /// so if its input may break a promise, and an earlier hit is no stranger.
    fn is_outranked(
        &self,
        lane: &Lane,
        source: usize,
        inquiry: &Inquiry,
        own: &RoundResult,
    ) -> bool {
        if !inquiry.failed_in_worker
            || lane.tester.rules.trusts_validator
            || !inquiry.input.provenance.doubts.iter().any(Doubt::is_about_promise)
        {
            return false;
        }
        let known = [
            lock(self.round.ledger).least_strangeness,
            own.hit.as_ref().map(|hit| hit.strangeness),
        ];
        let strangeness = lane.sources[source].strangeness(inquiry.input.text());
        known.into_iter().flatten().any(|least| least <= strangeness)
    }

    /// Makes the inputs of a batch, in order. Each source gets one request for all of its inputs.
    fn make(&self, lane: &mut Lane, tickets: &[(usize, Ticket)]) -> Vec<Result<Input, Fault>> {
        let mut by_source = Vec::new();
        for (position, source) in lane.sources.iter_mut().enumerate() {
            let own = tickets.iter().filter(|(source, _)| *source == position);
            let own: Vec<_> = own.map(|&(_, ticket)| ticket).collect();
            let made = if own.is_empty() { Vec::new() } else { source.make_all(&own) };
            by_source.push(made.into_iter());
        }
        let slow = lock(self.round.ledger).slow.clone();
        let mut inputs = Vec::with_capacity(tickets.len());
        for &(source, ticket) in tickets {
            inputs.extend(by_source[source].next().map(|made| match self.round.stage {
                Stage::Small => slow.replace_if_slow(&mut *lane.sources[source], ticket, made?),
                _ => made,
            }));
        }
        inputs
    }

    fn record(&self, index: u64, tried: &Decided, own: &mut RoundResult) {
        let (input, is_small) = (tried.inquiry.input.text(), self.round.stage == Stage::Small);
        let mut ledger = lock(self.round.ledger);
        ledger.tally.add(self.round.stage, tried);
        if !matches!(tried.decision, Decision::Pass { .. }) || !is_small {
            return;
        }
        if tried.inquiry.reference_time > SLOW_ANSWER {
            ledger.slow.learn(input);
        } else if let Some(run) = &tried.inquiry.evidence.run
            && index < PARENT_CANDIDATES
            && input.len() <= MAX_PARENT
        {
            own.passes.push((index, Answered { input: input.into(), answer: digest(&run.answer) }));
        }
    }

    /// Keeps the hit if it is this thread's best, and ends the round if no later input matters.
    fn offer(&self, hit: Hit, own: &mut RoundResult) {
        if self.round.stage == Stage::Cases || hit.is_decisive(self.round.all_inputs_are_doubtful) {
            self.end.fetch_min(hit.number - 1, Relaxed);
        }
        own.hit = better(own.hit.take(), Some(hit));
    }
}
