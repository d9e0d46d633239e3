//! Changes one place's rule at a time, until an input of middle size passes every check.
//!
//! A rule that keeps a promise by itself is preferred to redrawing, since it does so at any size.

use super::layout::{Layout, Role};
use super::moves;
use super::pass::{Ending, Pass};
use super::plan::Plan;
use super::runner::{Runner, Tried};

/// A check that fails at all weighs more than any number of failures of another.
const FAILED_CHECK: u64 = 1000;

/// A rule may pass a check only by never taking the branch that has it.
const UNREAD_PLACE: u64 = 400;

/// Enough to come upon a prime.
const LUCK: u32 = 20;

/// A plan that is legal as it is or after redrawing. `middle` is the `most` of its sizes.
pub fn climb(runner: &mut Runner, layout: &Layout, plan: Plan, middle: i64) -> Option<Tried> {
    let pass = runner.pass(&plan);
    let mut climb = Climb { runner, layout, middle, best: Tried { plan, pass } };
    while !climb.best.pass.is_legal() {
        if climb.runner.is_spent() {
            return None;
        }
        let is_about_heads = climb.only_blames_heads();
        if is_about_heads && climb.can_settle() {
            break;
        }
        if climb.sweep(is_about_heads) {
            continue;
        }
        if !is_about_heads && climb.can_settle() {
            break;
        }
        if !climb.sweep(!is_about_heads) {
            return None;
        }
    }
    climb.enrich();
    Some(climb.best)
}

struct Climb<'a, 'b> {
    runner: &'a mut Runner<'b>,
    layout: &'a Layout,
    middle: i64,
    best: Tried,
}

impl Climb<'_, '_> {
    /// A head is a size or a scalar.
    fn is_head(&self, place: usize) -> bool {
        matches!(self.layout.places[place].role, Role::Size | Role::Scalar)
    }

    fn only_blames_heads(&self) -> bool {
        let mut blamed = (0..self.layout.places.len()).filter(|&at| self.best.pass.blames(at));
        blamed.all(|place| self.is_head(place))
    }

    fn can_settle(&mut self) -> bool {
        self.runner.settle(self.best.plan.clone(), LUCK).pass.is_legal()
    }

    /// Tries the moves of each head, or of each other place, and says whether any helped. The
    /// places that are blamed come first. Among them the last does, as the one to fit the others.
    fn sweep(&mut self, of_heads: bool) -> bool {
        let mut places: Vec<_> = (0..self.layout.places.len()).rev().collect();
        places.retain(|&place| {
            self.is_head(place) == of_heads && self.layout.places[place].role != Role::Tests
        });
        places.sort_by_key(|&place| !self.best.pass.blames(place));
        let before = score(&self.best.pass);
        for place in places {
            if self.best.pass.is_legal() {
                break;
            }
            let Some(seen) = self.best.pass.at(place) else { continue };
            let plans = match of_heads {
                true => moves::of_heads(self.layout, &self.best.plan, place, self.middle),
                false => moves::of_values(self.layout, &self.best.plan, place, seen.shortest_run),
            };
            self.take_best(place, plans);
        }
        score(&self.best.pass) < before
    }

    fn take_best(&mut self, place: usize, mut plans: Vec<Plan>) {
        plans.retain(|plan| plan.rules != self.best.plan.rules);
        let was_blamed = self.best.pass.blames(place);
        let checks = self.best.pass.failures.len();
        for plan in plans {
            let pass = self.runner.pass(&plan);
            if score(&pass) >= score(&self.best.pass) {
                continue;
            }
            let is_cleared = was_blamed && !pass.blames(place) && pass.failures.len() < checks;
            self.best = Tried { plan, pass };
            if is_cleared || self.best.pass.is_legal() {
                return;
            }
        }
    }

    /// The first legal mix of symbols is often a bare one, such as a grid with no walls.
    fn enrich(&mut self) {
        for place in 0..self.layout.places.len() {
            for symbol in moves::richer(self.layout, &self.best.plan.rules[place], place) {
                let plan = self.best.plan.with(place, |rule| {
                    rule.common |= symbol;
                    rule.rare &= !symbol;
                });
                let pass = self.runner.pass(&plan);
                if pass.is_legal() {
                    self.best = Tried { plan, pass };
                }
            }
        }
    }
}

/// The lower the better.
fn score(pass: &Pass) -> u64 {
    if pass.is_legal() {
        return 0;
    }
    // A pass that ends early has not come to all of its checks.
    let ending = match pass.ending {
        Ending::Finished => 0,
        Ending::Unfinished => 10 * FAILED_CHECK,
        Ending::OutOfRoom => 40 * FAILED_CHECK,
        Ending::Crashed if pass.places.is_empty() => return u64::MAX,
        Ending::Crashed => 20 * FAILED_CHECK,
    };
    let failures = pass.failures.iter();
    let checks: u64 =
        failures.map(|check| FAILED_CHECK + 20 * u64::from(check.count.ilog2())).sum();
    let unread = pass.places.iter().filter(|seen| seen.reads == 0).count() as u64;
    ending + checks + UNREAD_PLACE * unread
}
