//! Runs passes within a budget, and draws again the reads that a failed check blamed.

use std::time::Duration;

use super::pass::{Ending, Pass};
use super::plan::{Plan, Redraw};

/// What a pass that gave no report is taken to have cost. It may have hung.
const LOST_PASS: Duration = Duration::from_millis(700);

/// With more failures than this, every other redraw copies good reads. That ends in one pass what
/// chance would take many for.
const MANY_FAILURES: u64 = 30;

/// A pass with more items than this is too slow to repeat just for luck.
const CHEAP_ITEMS: u64 = 5000;
const MOST_REDRAWS: usize = 80;

pub struct Runner<'a> {
    run: &'a mut dyn FnMut(&Plan) -> Option<Pass>,
    /// The count is the usual end, so that a seed repeats. The time is for slow validators.
    pub passes_left: u32,
    time_left: Duration,
}

/// A plan and what it gave.
#[derive(Clone)]
pub struct Tried {
    pub plan: Plan,
    pub pass: Pass,
}

impl<'a> Runner<'a> {
    pub fn new(run: &'a mut dyn FnMut(&Plan) -> Option<Pass>, passes: u32, time: Duration) -> Self {
        Self { run, passes_left: passes, time_left: time }
    }

    pub fn is_spent(&self) -> bool {
        self.passes_left == 0 || self.time_left.is_zero()
    }

    pub fn pass(&mut self, plan: &Plan) -> Pass {
        if self.is_spent() {
            return Pass::default();
        }
        let pass = (self.run)(plan).unwrap_or(Pass { time: LOST_PASS, ..Pass::default() });
        self.passes_left -= 1;
        self.time_left = self.time_left.saturating_sub(pass.time);
        pass
    }

    /// Redraws for as long as that helps. `luck` is how many cheap passes may bring no progress.
    pub fn settle(&mut self, mut plan: Plan, luck: u32) -> Tried {
        let (mut fewest, mut idle, mut is_scattered) = (u64::MAX, 0, false);
        loop {
            let pass = self.pass(&plan);
            if !is_scattered && let Some(scattered) = scattered(&plan, &pass) {
                is_scattered = true;
                if pass.is_legal() {
                    let again = self.pass(&scattered);
                    if !again.is_legal() {
                        return Tried { plan, pass };
                    }
                    return Tried { plan: scattered, pass: again };
                }
                plan = scattered;
                continue;
            }
            let failures = pass.failure_count();
            if failures < fewest - fewest / 4 {
                fewest = failures;
            } else {
                idle += 1;
            }
            let patience = match (pass.items <= CHEAP_ITEMS, failures <= MANY_FAILURES) {
                (true, _) => luck,
                (false, true) => 2,
                (false, false) => 1,
            };
            let is_too_long = pass.ending == Ending::OutOfRoom && plan.room.reads == u64::MAX;
            let goes_on = idle <= patience && !is_too_long && plan.redraws.len() < MOST_REDRAWS;
            let Some(reads) = pass.blamed.clone().filter(|_| goes_on) else {
                return Tried { plan, pass };
            };
            let copies = failures > MANY_FAILURES && plan.redraws.len() % 2 == 1;
            plan.redraws.push(Redraw { reads, copies });
        }
    }
}

/// Rare symbols are spread over a run whose length only a pass can tell. This is the plan with the
/// lengths that `pass` found, if they differ.
fn scattered(plan: &Plan, pass: &Pass) -> Option<Plan> {
    if pass.ending == Ending::OutOfRoom {
        return None;
    }
    let mut changed = None;
    for (place, rule) in plan.rules.iter().enumerate().filter(|(_, rule)| rule.rare != 0) {
        if let Some(seen) = pass.at(place).filter(|seen| seen.shortest_run != rule.run_length) {
            changed.get_or_insert_with(|| plan.clone()).rules[place].run_length = seen.shortest_run;
        }
    }
    changed
}
