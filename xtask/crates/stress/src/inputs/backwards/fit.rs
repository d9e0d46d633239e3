//! Raises a plan's sizes as far as the checks and the room allow.

use super::pass::Ending;
use super::plan::{Plan, Room};
use super::runner::{Runner, Trial};

/// Room for only the start of an input. Most checks on sizes come there, and the pass is cheap.
const START_ONLY: Room = Room { reads: 150, bytes: 1 << 20 };

/// An input that has to be cut anyway is cut to a size that is quick to try.
pub const CUT_BYTES: usize = 4 << 20;

/// For an input longer than this, a size within 5% of the greatest legal one is good enough.
const COSTLY_BYTES: usize = 300_000;

/// Enough redraws to find a prime just below a bound.
const MANY_RETRIES: u32 = 60;
/// Enough redraws to find an odd number, or to satisfy `K < N`.
const FEW_RETRIES: u32 = 3;

/// Why some sizes gave no legal input.
#[derive(Clone, Copy, PartialEq)]
enum Miss {
    TooLong,
    CheckFailed,
}

pub struct Fitter<'a, 'b> {
    pub runner: &'a mut Runner<'b>,
    /// The counts in the validator's source, which are the likeliest bounds.
    pub counts: &'a [i64],
    /// How long the input may be. With `None`, only the start of the input is made.
    pub bytes: Option<usize>,
    /// Whether a size was kept lower because the input would be too long.
    pub was_cut: bool,
    /// The sizes that have failed, as each rule's `most`.
    misses: Vec<(Vec<i64>, Miss)>,
}

impl<'a, 'b> Fitter<'a, 'b> {
    pub fn new(runner: &'a mut Runner<'b>, counts: &'a [i64], bytes: Option<usize>) -> Self {
        Self { runner, counts, bytes, was_cut: false, misses: Vec::new() }
    }

    /// `goal`, or else `goal` with lower sizes. `safe` has sizes that were legal once. The places
    /// in `sizes` are lowered in their order, or all to the same value if `evenly`.
    pub fn fit(
        &mut self,
        goal: &Plan,
        safe: &Plan,
        sizes: &[usize],
        evenly: bool,
    ) -> Option<Trial> {
        if let Ok(tried) = self.attempt(goal, MANY_RETRIES) {
            return Some(tried);
        }
        let lowered = |places: &[usize], to_lowest: bool| {
            let mut plan = goal.clone();
            for &place in places {
                let most = &mut plan.rules[place].most;
                *most = if to_lowest { 1 } else { safe.rules[place].most.min(*most) };
            }
            plan
        };
        // Any legal plan with lower sizes will do as a start. Its sizes are raised again below.
        let mut starts = Vec::new();
        for to_lowest in [false, true] {
            if !evenly {
                starts.extend(sizes.iter().map(|&place| lowered(&[place], to_lowest)));
            }
            // Passes over the whole input are slow, so there all sizes are lowered together sooner.
            if to_lowest || self.bytes.is_some() {
                starts.push(lowered(sizes, false));
            }
        }
        starts.push(lowered(sizes, true));
        let mut best = starts.iter().find_map(|start| self.attempt(start, FEW_RETRIES).ok())?;
        if evenly {
            best = self.raise(best, goal, sizes);
        }
        for &place in sizes.iter().rev() {
            best = self.raise(best, goal, &[place]);
        }
        Some(best)
    }

    /// Raises the `places` together from where `best` has them, up to where `goal` has.
    pub fn raise(&mut self, mut best: Trial, goal: &Plan, places: &[usize]) -> Trial {
        let at = |best: &Trial, most: i64| {
            let mut plan = best.plan.clone();
            for &place in places {
                plan.rules[place].most = most.min(goal.rules[place].most);
            }
            plan
        };
        let (mut good, mut bad) = (i64::MAX, i64::MIN);
        for &place in places {
            if let (Some(reached), Some(seen)) = (best.pass.reached(place), best.pass.at(place)) {
                good = good.min(reached);
                bad = bad.max(seen.highest.min(goal.rules[place].most));
            }
        }
        if good >= bad {
            return best;
        }
        let mut miss = match self.attempt(&at(&best, i64::MAX), FEW_RETRIES) {
            Ok(tried) => return tried,
            Err(miss) => miss,
        };
        while let Some(most) = self.next_size(good, bad, miss, best.pass.bytes) {
            match self.attempt(&at(&best, most), FEW_RETRIES) {
                Ok(tried) => (good, best) = (most, tried),
                Err(newer) => (bad, miss) = (most, newer),
            }
        }
        self.was_cut |= miss == Miss::TooLong;
        // A size may be legal only because a redraw lowered it. Later tries drop the redraws, so
        // the rule takes the value that was really written.
        for &place in places {
            if let Some(reached) = best.pass.reached(place) {
                best.plan.rules[place].most = reached;
            }
        }
        best
    }

    /// Like `raise`, for a loop whose rounds only a check can bound. Such a bound is usually a
    /// number in the validator's source. So a size just above those numbers is tried first, since
    /// failing there costs far less than failing at `goal`.
    pub fn raise_loop(&mut self, best: Trial, goal: &Plan, place: usize) -> Trial {
        let above_counts = self.counts.last().map_or(0, |greatest| greatest + 2);
        if above_counts < goal.rules[place].most {
            let lower_goal = goal.with(place, |rule| rule.most = above_counts);
            let raised = self.raise(best.clone(), &lower_goal, &[place]);
            if raised.pass.reached(place) < Some(above_counts) {
                return raised;
            }
        }
        self.raise(best, goal, &[place])
    }

    /// The next size to try between a good one, which took `bytes`, and a bad one.
    fn next_size(&self, good: i64, bad: i64, miss: Miss, bytes: usize) -> Option<i64> {
        if bad.abs_diff(good) <= 1 || self.runner.is_spent() {
            return None;
        }
        let is_between = |most: &i64| (good + 1..bad).contains(most);
        if let (Miss::TooLong, Some(room)) = (miss, self.bytes) {
            if bytes > room / 4 * 3 {
                return None;
            }
            let in_proportion = (good as f64 * 0.9 * room as f64 / bytes.max(1) as f64) as i64;
            if is_between(&in_proportion) {
                return Some(in_proportion);
            }
        } else if let Some(&count) = self.counts.iter().rfind(|count| is_between(count)) {
            return Some(count);
        } else if self.counts.contains(&good) {
            return Some(good + 1);
        }
        if self.bytes.is_some()
            && bytes > COSTLY_BYTES
            && bad.abs_diff(good) <= good.unsigned_abs() / 20
        {
            return None;
        }
        let geometric = (good.max(1) as f64 * bad as f64).sqrt() as i64;
        Some(Some(geometric).filter(is_between).unwrap_or(good.midpoint(bad)))
    }

    /// Like `try_plan`, but sizes that have failed once are not tried again.
    fn attempt(&mut self, plan: &Plan, retries: u32) -> Result<Trial, Miss> {
        let sizes: Vec<_> = plan.rules.iter().map(|rule| rule.most).collect();
        if let Some(&(_, miss)) = self.misses.iter().find(|(known, _)| *known == sizes) {
            return Err(miss);
        }
        let result = self.try_plan(plan, retries);
        if let Err(miss) = result {
            self.misses.push((sizes, miss));
        }
        result
    }

    fn try_plan(&mut self, plan: &Plan, retries: u32) -> Result<Trial, Miss> {
        let mut tried = self
            .runner
            .redraw(Plan { room: START_ONLY, redraws: Vec::new(), ..plan.clone() }, retries);
        let is_fine_so_far =
            tried.pass.ending == Ending::OutOfRoom && tried.pass.failures.is_empty();
        match self.bytes {
            None if is_fine_so_far => return Ok(tried),
            Some(bytes) if is_fine_so_far => {
                let room = Room { reads: u64::MAX, bytes };
                tried = self.runner.redraw(Plan { room, ..tried.plan }, FEW_RETRIES);
            }
            _ => {}
        }
        if self.bytes.is_some_and(|room| tried.pass.bytes > room) {
            self.bytes = self.bytes.min(Some(CUT_BYTES));
            return Err(Miss::TooLong);
        }
        if tried.pass.is_legal() { Ok(tried) } else { Err(Miss::CheckFailed) }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::super::pass::{FailedCheck, Pass, PlaceReport};
    use super::super::plan::Rule;
    use super::*;

    /// Fits a grid of N by M cells, each up to 100,000, that `is_legal` judges.
    fn fit_grid(is_legal: fn(i64, i64) -> bool, room: usize, evenly: bool) -> (i64, i64, bool) {
        let run = &mut |plan: &Plan| {
            let [n, m] = [0, 1].map(|place| plan.rules[place].most.clamp(1, 100_000));
            let seen = |reached| PlaceReport {
                reads: 1,
                lowest: 1,
                highest: 100_000,
                reached,
                ..PlaceReport::default()
            };
            let cells = (n * m) as u64;
            let most = plan.room.reads.min(plan.room.bytes as u64);
            Some(Pass {
                ending: if cells > most { Ending::OutOfRoom } else { Ending::Finished },
                bytes: cells.min(most + 1) as usize,
                places: vec![seen(n), seen(m)],
                failures: vec![
                    FailedCheck { line: 1, count: 1, places: 3 };
                    usize::from(!is_legal(n, m))
                ],
                ..Pass::default()
            })
        };
        let plan = |most| Plan { rules: vec![Rule { most, ..Rule::new(0) }; 2], ..Plan::default() };
        let runner = &mut Runner::new(run, 500, Duration::MAX);
        let mut fitter = Fitter::new(runner, &[], Some(room));
        let pass = fitter.fit(&plan(i64::MAX), &plan(8), &[1, 0], evenly).unwrap().pass;
        (pass.places[0].reached, pass.places[1].reached, fitter.was_cut)
    }

    #[test]
    fn a_bound_on_a_product_is_met_by_lowering_the_chosen_size() {
        assert_eq!(fit_grid(|n, m| n * m <= 250_000, 1 << 20, true), (500, 500, false));
        assert_eq!(fit_grid(|n, m| n * m <= 900_000, 1 << 20, false), (100_000, 9, false));
    }

    /// Raises a loop toward 1,000 rounds, of which a check allows `bound`. Gives the rounds that
    /// were reached, and the most that any pass had.
    fn raise_rounds(bound: i64) -> (Option<i64>, i64) {
        let mut longest = 0;
        let run = &mut |plan: &Plan| {
            let reached = plan.rules[0].most;
            longest = reached.max(longest);
            let place = PlaceReport { reads: 1, highest: i64::MAX, reached, ..Default::default() };
            let check = FailedCheck { line: 1, count: 1, places: 1 };
            let failures = vec![check; usize::from(reached > bound)];
            Some(Pass {
                ending: Ending::Finished,
                places: vec![place],
                failures,
                ..Pass::default()
            })
        };
        let plan = |most| Plan { rules: vec![Rule { most, ..Rule::new(0) }], ..Plan::default() };
        let runner = &mut Runner::new(run, 500, Duration::MAX);
        let one_round = runner.redraw(plan(1), 0);
        let raised = Fitter::new(runner, &[20, 75], None).raise_loop(one_round, &plan(1000), 0);
        (raised.pass.reached(0), longest)
    }

    #[test]
    fn a_loop_that_a_check_bounds_is_never_tried_far_above_that_bound() {
        assert_eq!(raise_rounds(20), (Some(20), 77));
        assert_eq!(raise_rounds(i64::MAX), (Some(1000), 1000));
    }

    #[test]
    fn an_input_that_is_too_long_is_cut_and_says_so() {
        let (n, m, was_cut) = fit_grid(|_, _| true, 4 << 20, false);
        assert!(was_cut && n == 100_000 && (31..=41).contains(&m), "{n} {m}");
    }
}
