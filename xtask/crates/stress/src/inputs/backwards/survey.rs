//! Finds out with a few short passes how a validator's input is laid out: its places, the
//! sentinels of its loops, the lengths of its texts, and which numbers are sizes.

use super::layout::{Layout, PlaceRole};
use super::literals::Literals;
use super::pass::{Ending, Pass, PlaceKind};
use super::plan::{Length, Manner, Plan, Sentinel};
use super::runner::Runner;

/// A place that is read this often, although every number is tiny, is in an endless loop.
const ENDLESS_READS: u64 = 200;

/// How many passes with random values look for the places in branches.
const EXPLORING_PASSES: u64 = 4;

/// A number is raised by this much to see what grows with it.
const RAISE: i64 = 16;

pub fn survey(runner: &mut Runner, literals: Literals) -> Layout {
    let mut survey = Survey { runner, layout: Layout::new(literals) };
    survey.explore(3);
    survey.find_tests();
    survey.find_lengths();
    survey.explore(6);
    survey.find_sizes();
    survey.layout
}

struct Survey<'a, 'b> {
    runner: &'a mut Runner<'b>,
    layout: Layout,
}

impl Survey<'_, '_> {
    fn pass(&mut self, plan: &Plan) -> Pass {
        let pass = self.runner.pass(plan);
        self.layout.learn(&pass);
        pass
    }

    /// Finds the places and the sentinels, with passes whose numbers are at most `most`.
    fn explore(&mut self, most: i64) {
        for seed in 0..EXPLORING_PASSES {
            let mut plan = Plan { seed, ..self.layout.plan_up_to(|_, _| most) };
            for (place, rule) in self.layout.places.iter().zip(&mut plan.rules) {
                if place.seen.reads > 1 && place.seen.kind == PlaceKind::Number {
                    (rule.manner, rule.reach) = (Manner::Random, most as u64);
                }
            }
            self.pass(&plan);
        }
        loop {
            let pass = self.pass(&self.layout.plan_up_to(|_, _| most));
            if !endless_loop(&pass).is_some_and(|start| self.find_sentinel(start, most)) {
                return;
            }
        }
    }

    /// Tries lines that might end the loop whose first place is `start`. Says whether one does.
    fn find_sentinel(&mut self, start: usize, most: i64) -> bool {
        let Layout { places, plan, literals } = &self.layout;
        let seen = &places[start].seen;
        if plan.rules[start].sentinel.is_some() || seen.kind == PlaceKind::Loop {
            return false;
        }
        let has_text = places[start..].iter().any(|place| place.is_text());
        let words = if has_text { literals.words.len() } else { 1 };
        let mut candidates: Vec<_> = (0..words).map(|word| Sentinel { number: 0, word }).collect();
        candidates
            .extend([-1, seen.lowest, seen.highest].map(|number| Sentinel { number, word: 0 }));

        let mut best: Option<(Sentinel, Pass)> = None;
        for sentinel in candidates {
            let plan = self.layout.plan_up_to(|_, _| most);
            let pass = self.runner.pass(&plan.with(start, |rule| rule.sentinel = Some(sentinel)));
            let has_ended = pass.ending != Ending::Crashed && endless_loop(&pass) != Some(start);
            let failures = pass.failures.len();
            if has_ended && best.as_ref().is_none_or(|(_, best)| failures < best.failures.len()) {
                best = Some((sentinel, pass));
                if failures == 0 {
                    break;
                }
            }
        }
        let Some((sentinel, pass)) = best else { return false };
        self.layout.plan.rules[start].sentinel = Some(sentinel);
        self.layout.learn(&pass);
        true
    }

    /// Finds the place that counts the tests, if any. That is a loop around the whole input, or a
    /// first number that says how often all other places are read.
    fn find_tests(&mut self) {
        let Some(first) = self.layout.places.first().map(|place| place.seen.clone()) else {
            return;
        };
        let mut places = self.layout.places.iter();
        // If a place has a sentinel, the header gives its loop the next id.
        let mut tests = places.position(|place| place.seen.id == first.id + 1);
        if first.kind == PlaceKind::Loop {
            tests = Some(0);
        } else if first.kind == PlaceKind::Number && first.follower.is_none() && first.reads == 1 {
            let pass = self.pass(&self.layout.plan_up_to(|_, _| 3));
            let name = first.name.to_lowercase();
            let is_named = matches!(&*name, "t" | "tc")
                || ["test", "case", "dataset"].iter().any(|word| name.contains(word));
            let matches_set_test_case = pass.reached(0) == Some(pass.tests as i64);
            let all_repeat = pass.places.iter().skip(1).all(|seen| seen.reads != 1);
            if (is_named || matches_set_test_case) && all_repeat && pass.places.len() > 1 {
                tests = Some(0);
            }
        }
        // The reads are counted anew, since earlier passes had several tests or endless loops.
        for (index, place) in self.layout.places.iter_mut().enumerate() {
            place.seen.reads = 0;
            if Some(index) == tests {
                place.role = PlaceRole::Tests;
            }
        }
    }

    /// Finds the texts whose length a check prescribes, as in `ensure(row.size() == M)`.
    fn find_lengths(&mut self) {
        for text in 0..self.layout.places.len() {
            let place = &self.layout.places[text];
            if !place.is_text() || !place.varies() {
                continue;
            }
            // The numbers before the text all differ, within a plan and between the two plans. So
            // a wrong formula for the length is unlikely to fit both plans.
            let plans = [3, 9].map(|step| {
                self.layout.plan_up_to(|index, place| match index.cmp(&text) {
                    std::cmp::Ordering::Less => {
                        place.seen.lowest.max(0).saturating_add(step + 2 * index as i64)
                    }
                    _ => place.seen.lowest.saturating_add(1).max(2),
                })
            });
            let first = self.runner.pass(&plans[0]);
            if first.failures.is_empty() {
                continue;
            }
            let suspects = length_checks(text, &first, &self.runner.pass(&plans[1]));
            if suspects.is_empty() {
                continue;
            }
            for length in self.likely_lengths(text) {
                let mut open = suspects.clone();
                let mut helps = |which: usize| {
                    let plan =
                        plans[which].with(text, |rule| (rule.length, rule.most) = (length, 20));
                    let pass = self.runner.pass(&plan);
                    open.retain(|&line| pass.failure_at(line).is_none());
                    pass.at(text).is_some() && !open.is_empty()
                };
                if helps(0) && helps(1) {
                    self.layout.plan.rules[text].length = length;
                    break;
                }
            }
        }
    }

    /// The formulas to try for a text's length. The first is `None`, since the text may only have
    /// been too short.
    fn likely_lengths(&self, text: usize) -> Vec<Option<Length>> {
        let places = &self.layout.places;
        let earlier = (0..text).rev().filter(|&of| places[of].seen.kind != PlaceKind::Loop);
        let earlier: Vec<_> = earlier.take(5).collect();
        let mut lengths = vec![None];
        for (times, plus) in [(1, 0), (1, -1), (1, 1), (2, 0), (2, -1), (2, 1)] {
            lengths.extend(earlier.iter().map(|&of| Some(Length { of, times, plus })));
        }
        let counts = self.layout.literals.counts.iter().filter(|count| (3..=100).contains(*count));
        lengths.extend(counts.take(8).map(|&plus| Some(Length { of: text, times: 0, plus })));
        lengths
    }

    /// Tells sizes, scalars and values apart, by what grows when each number is raised.
    fn find_sizes(&mut self) {
        let mut growths = Vec::new();
        for index in 0..self.layout.places.len() {
            let place = &self.layout.places[index];
            if place.seen.kind == PlaceKind::Number && place.role == PlaceRole::Value {
                growths.extend(self.growth_of(index));
            }
        }
        for (place, rule) in self.layout.places.iter_mut().zip(&mut self.layout.plan.rules) {
            let is_single =
                place.seen.reads <= 1 || rule.sentinel.is_some() && place.seen.reads == 2;
            if place.seen.kind == PlaceKind::Number && place.role == PlaceRole::Value && is_single {
                place.role = PlaceRole::Scalar;
            }
        }
        for Growth { place: index, raised_by, added_items, widened } in growths {
            let place = &mut self.layout.places[index];
            let is_size = match place.role {
                PlaceRole::Scalar => added_items > 0 || !widened.is_empty(),
                // A number that chooses the kind of a query adds only a few reads, and is no size.
                _ => raised_by >= RAISE / 2 && added_items >= raised_by / 2,
            };
            if is_size {
                place.role = PlaceRole::Size;
            }
            for other in widened {
                self.layout.places[other].is_index = true;
            }
        }
        for (place, rule) in self.layout.places.iter().zip(&mut self.layout.plan.rules) {
            rule.restarts = place.role == PlaceRole::Size && place.seen.kind == PlaceKind::Number;
        }
    }

    /// Compares two passes that differ in one number. The scalars and sizes before that number are
    /// set higher than the rest, since its range may depend on them.
    fn growth_of(&mut self, index: usize) -> Option<Growth> {
        let plan = |layout: &Layout, own: i64| {
            layout.plan_up_to(|other, place| match other {
                _ if other == index => own,
                _ if other < index && place.seen.reads <= 2 => 12,
                _ => 3,
            })
        };
        let low = self.pass(&plan(&self.layout, 2));
        let (from, reads) = (low.reached(index)?, low.at(index)?.reads);
        let high = self.pass(&plan(&self.layout, from.saturating_add(RAISE)));
        let is_widened = |other: &usize| match (low.at(*other), high.at(*other)) {
            (Some(low), Some(high)) => high.highest > low.highest,
            _ => false,
        };
        Some(Growth {
            place: index,
            raised_by: high.reached(index)?.saturating_sub(from),
            added_items: high.items.saturating_sub(low.items).div_ceil(reads) as i64,
            widened: (index + 1..self.layout.places.len()).filter(is_widened).collect(),
        })
    }
}

/// What raising one number did.
struct Growth {
    place: usize,
    raised_by: i64,
    /// The items that each read of the number added.
    added_items: i64,
    /// The places whose upper bounds rose.
    widened: Vec<usize>,
}

/// The first place of a loop that did not end.
fn endless_loop(pass: &Pass) -> Option<usize> {
    if pass.ending != Ending::OutOfRoom {
        return None;
    }
    pass.places.iter().position(|seen| seen.reads >= ENDLESS_READS)
}

/// The lines of up to two checks that may test a text's length. Such a check fails in both passes,
/// and for most of the text's reads. If some of these checks blame the text, only they are taken.
fn length_checks(text: usize, one: &Pass, other: &Pass) -> Vec<u64> {
    let reads = one.at(text).map_or(u64::MAX, |seen| seen.reads);
    let mut checks = one.failures.clone();
    checks.retain(|check| check.count > reads / 2 && other.failure_at(check.line).is_some());
    if checks.iter().any(|check| check.blames(text)) {
        checks.retain(|check| check.blames(text));
    }
    checks.iter().take(2).map(|check| check.line).collect()
}
