//! Changes one place's rule at a time, until an input of medium size satisfies every check.
//!
//! For values, a rule that satisfies a check by itself is preferred to redrawing, since the rule
//! also works for a large input.

use super::changes;
use super::layout::{Layout, PlaceRole};
use super::pass::{Ending, Pass};
use super::plan::Plan;
use super::runner::{Runner, Trial};

/// The penalty for each check that fails. More failures of the same check add much less.
const FAILED_CHECK: u64 = 1000;

/// The penalty for a place that is not read. A rule may merely avoid the branch that has a check.
const UNREAD_PLACE: u64 = 400;

/// Enough redraws to find a prime by chance.
const RETRIES: u32 = 20;

/// How many passes one repair may take.
const MOST_PASSES: u32 = 250;

/// A plan that is legal as it is or after redrawing. `medium` is the `most` of the plan's sizes.
pub fn repair(runner: &mut Runner, layout: &Layout, plan: Plan, medium: i64) -> Option<Trial> {
    let reserved = runner.passes_left.saturating_sub(MOST_PASSES);
    runner.passes_left -= reserved;
    let pass = runner.pass(&plan);
    let repaired = Repair { runner, layout, medium, best: Trial { plan, pass } }.run();
    runner.passes_left += reserved;
    repaired
}

struct Repair<'a, 'b> {
    runner: &'a mut Runner<'b>,
    layout: &'a Layout,
    medium: i64,
    best: Trial,
}

impl Repair<'_, '_> {
    fn run(mut self) -> Option<Trial> {
        while !self.best.pass.is_legal() {
            if self.runner.is_spent() {
                return None;
            }
            // Parameters are few at any size, so for them redrawing is as good as a rule.
            let blames_parameters = self.blames_only_parameters();
            if blames_parameters && self.redrawing_is_enough() {
                break;
            }
            if self.improve(blames_parameters) {
                continue;
            }
            if !blames_parameters && self.redrawing_is_enough() {
                break;
            }
            if !self.improve(!blames_parameters) {
                return None;
            }
        }
        self.add_symbols();
        Some(self.best)
    }

    fn blames_only_parameters(&self) -> bool {
        let mut places = self.layout.places.iter().enumerate();
        places.all(|(index, place)| place.is_parameter() || !self.best.pass.blames(index))
    }

    fn redrawing_is_enough(&mut self) -> bool {
        self.runner.redraw(self.best.plan.clone(), RETRIES).pass.is_legal()
    }

    /// Tries the changes for each parameter, or for each value, and says whether any helped. Blamed
    /// places come first. Later places come before earlier ones, since they can adapt to those.
    fn improve(&mut self, of_parameters: bool) -> bool {
        let mut places: Vec<_> = (0..self.layout.places.len()).rev().collect();
        places.retain(|&index| {
            let place = &self.layout.places[index];
            place.is_parameter() == of_parameters && place.role != PlaceRole::Tests
        });
        places.sort_by_key(|&place| !self.best.pass.blames(place));
        let before = penalty(&self.best.pass);
        for place in places {
            if self.best.pass.is_legal() {
                break;
            }
            let Some(seen) = self.best.pass.at(place) else { continue };
            let plans = if of_parameters {
                changes::of_parameter(self.layout, &self.best.plan, place, self.medium)
            } else {
                changes::of_values(self.layout, &self.best.plan, place, seen.shortest_run)
            };
            self.take_best(place, plans);
        }
        penalty(&self.best.pass) < before
    }

    fn take_best(&mut self, place: usize, mut plans: Vec<Plan>) {
        plans.retain(|plan| plan.rules != self.best.plan.rules);
        let was_blamed = self.best.pass.blames(place);
        let checks = self.best.pass.failures.len();
        for plan in plans {
            let pass = self.runner.pass(&plan);
            if penalty(&pass) >= penalty(&self.best.pass) {
                continue;
            }
            let is_cleared = was_blamed && !pass.blames(place) && pass.failures.len() < checks;
            self.best = Trial { plan, pass };
            if is_cleared || self.best.pass.is_legal() {
                return;
            }
        }
    }

    /// Makes more symbols common while the input stays legal. The first legal mix of symbols is
    /// often too simple, such as a grid with no walls.
    fn add_symbols(&mut self) {
        for place in 0..self.layout.places.len() {
            for symbol in
                changes::uncommon_symbols(self.layout, &self.best.plan.rules[place], place)
            {
                let plan = self.best.plan.with(place, |rule| {
                    rule.common |= symbol;
                    rule.rare &= !symbol;
                });
                let pass = self.runner.pass(&plan);
                if pass.is_legal() {
                    self.best = Trial { plan, pass };
                }
            }
        }
    }
}

/// How far a pass is from being legal.
fn penalty(pass: &Pass) -> u64 {
    if pass.is_legal() {
        return 0;
    }
    // A pass that ends early has not reached all of the checks.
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
