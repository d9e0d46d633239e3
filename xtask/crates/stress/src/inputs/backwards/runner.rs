//! Runs passes within a budget, and draws again the reads that a failed check blamed.

use std::time::Duration;

use super::pass::{Ending, Pass};
use super::plan::{Plan, Redraw};

/// The time that is charged for a pass that gave no report, since such a pass may have hung.
const LOST_PASS_TIME: Duration = Duration::from_millis(700);

/// With more failures than this, every second redraw copies values that were not blamed. Random
/// values would need many passes to remove so many failures.
const MANY_FAILURES: u64 = 30;

/// A pass with more items than this is slow, and gets only one or two retries.
const CHEAP_ITEMS: u64 = 5000;
const MOST_REDRAWS: usize = 80;

pub struct Runner<'a> {
    run: &'a mut dyn FnMut(&Plan) -> Option<Pass>,
    /// The passes usually run out before the time, so that a seed always gives the same result.
    pub passes_left: u32,
    time_left: Duration,
}

/// A plan and what it gave.
#[derive(Clone)]
pub struct Trial {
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
        let pass = (self.run)(plan).unwrap_or(Pass { time: LOST_PASS_TIME, ..Pass::default() });
        self.passes_left -= 1;
        self.time_left = self.time_left.saturating_sub(pass.time);
        pass
    }

    /// Redraws for as long as that helps. `retries` is how many cheap passes may bring no progress.
    pub fn redraw(&mut self, mut plan: Plan, retries: u32) -> Trial {
        let (mut fewest, mut idle, mut is_corrected) = (u64::MAX, 0, false);
        loop {
            let pass = self.pass(&plan);
            if !is_corrected && let Some(corrected) = with_run_lengths(&plan, &pass) {
                is_corrected = true;
                if pass.is_legal() {
                    let again = self.pass(&corrected);
                    if !again.is_legal() {
                        return Trial { plan, pass };
                    }
                    return Trial { plan: corrected, pass: again };
                }
                plan = corrected;
                continue;
            }
            // Progress means removing more than a quarter of the failures.
            let failures = pass.failure_count();
            if failures < fewest - fewest / 4 {
                fewest = failures;
            } else {
                idle += 1;
            }
            let allowed_idle = match (pass.items <= CHEAP_ITEMS, failures <= MANY_FAILURES) {
                (true, _) => retries,
                (false, true) => 2,
                (false, false) => 1,
            };
            let is_too_long = pass.ending == Ending::OutOfRoom && plan.room.reads == u64::MAX;
            if idle > allowed_idle || is_too_long || plan.redraws.len() >= MOST_REDRAWS {
                return Trial { plan, pass };
            }
            let Some(reads) = pass.blamed.clone() else {
                return Trial { plan, pass };
            };
            let copies = failures > MANY_FAILURES && plan.redraws.len() % 2 == 1;
            plan.redraws.push(Redraw { reads, copies });
        }
    }
}

/// The plan with the lengths of runs that `pass` saw. `None` if the plan has those lengths already.
/// A rule needs that length to spread its rare symbols, and only a pass can measure it.
fn with_run_lengths(plan: &Plan, pass: &Pass) -> Option<Plan> {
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
