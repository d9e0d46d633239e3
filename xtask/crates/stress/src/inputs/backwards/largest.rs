//! Makes one largest input from a theme's plan, and tells how near its sizes came to their bounds.

use xtask_constraints::Shortfall;

use super::fit::{CUT_BYTES, Fitter};
use super::layout::{Layout, Place, Role, UNBOUNDED};
use super::pass::Kind;
use super::plan::{Manner, Plan, Room};
use super::runner::{Runner, Tried};
use super::study::{Study, Tests, Yielding};
use crate::inputs::input::Sketch;

/// The sizes of each test, where an input is to have as many tests as it may.
const TINY: i64 = 4;

/// A text of digits is this long at most, if it stands for a number.
const LONGEST_NUMERAL: i64 = 20;

pub struct Wanted {
    pub theme: usize,
    pub seed: u64,
    /// No size goes above this. It is lowered to shrink a failure.
    pub most: i64,
    pub bytes: usize,
}

pub struct Largest {
    pub text: String,
    pub sketch: Sketch,
    /// Whether it has many tests, or a size that nothing bounds. Validators often guess there.
    pub rests_on_a_guess: bool,
}

pub fn largest(runner: &mut Runner, study: &Study, wanted: &Wanted) -> Option<Largest> {
    let (layout, theme) = (&study.layout, study.themes[wanted.theme]);
    let safe = Plan { seed: wanted.seed, ..study.plan_of(runner, wanted.theme)?.clone() };
    let (mut goal, mut sizes, mut scalars) = (safe.clone(), Vec::new(), Vec::new());
    for (index, (place, rule)) in layout.places.iter().zip(&mut goal.rules).enumerate().rev() {
        if place.is_sized(rule) {
            rule.most = wanted.most;
            if place.seen.highest >= UNBOUNDED && place.seen.kind != Kind::Number {
                rule.most = rule.most.min(layout.literals.past_any_bound());
            }
            if place.role != Role::Tests {
                sizes.push(index);
            }
        } else if place.role == Role::Scalar && rule.manner == Manner::High {
            rule.most = wanted.most;
            scalars.push(index);
        }
    }
    if theme.yielding == Yielding::First {
        sizes.reverse();
    }
    let mut single = goal.clone();
    if let Some(tests) = layout.tests() {
        single.rules[tests].most = 1;
    }
    if theme.tests == Tests::Tiny {
        for &size in &sizes {
            single.rules[size].most = TINY.min(safe.rules[size].most);
        }
    }

    let (counts, evenly) = (&layout.literals.counts, theme.yielding == Yielding::All);
    let heads = [&scalars[..], &sizes].concat();
    let started = Fitter::new(runner, counts, None).fit(&single, &safe, &heads, evenly)?;
    let mut fitter = Fitter::new(runner, counts, Some(wanted.bytes));
    let mut made = match started.pass.is_legal() {
        true => started.clone(),
        false => fitter.fit(&started.plan, &safe, &[sizes, scalars].concat(), evenly)?,
    };
    let mut rests_on_a_guess = false;
    if let Some(tests) = layout.tests()
        && theme.tests != Tests::One
    {
        let most = made.pass.at(tests)?.highest.min(goal.rules[tests].most);
        if made.pass.bytes.saturating_mul(most as usize) > wanted.bytes {
            fitter.bytes = Some(CUT_BYTES.min(wanted.bytes));
        }
        made = fitter.raise(made, &goal, &[tests]);
        rests_on_a_guess = made.pass.reached(tests) > Some(1);
    }

    let mut sketch = Sketch {
        shape: Some(theme.name.into()),
        is_scaled_down: fitter.was_cut,
        is_from_validator: true,
        ..Sketch::default()
    };
    for (index, (place, rule)) in layout.places.iter().zip(&made.plan.rules).enumerate() {
        let is_fixed_scalar = place.role == Role::Scalar && !place.is_index;
        if !place.is_sized(rule) && !is_fixed_scalar {
            continue;
        }
        let reached = made.pass.reached(index).unwrap_or(0);
        let declared = made.pass.at(index).unwrap_or(&place.seen).highest;
        let bound = match declared >= UNBOUNDED && place.seen.kind != Kind::Number {
            true => bound_in_source(place, rule.common, counts, reached),
            false
                if reached < declared
                    && is_held_by_check(runner, layout, &started, index, reached) =>
            {
                Some(reached)
            }
            false => Some(declared),
        };
        sketch.sizes.push((place.label(), reached.into()));
        match bound {
            None => (sketch.is_scaled_down, rests_on_a_guess) = (true, true),
            Some(bound) if reached < bound => sketch.unreached.push(Shortfall {
                name: place.label(),
                reached: reached.into(),
                bound: bound.into(),
            }),
            Some(_) => {}
        }
    }
    Some(Largest { text: made.pass.input, sketch, rests_on_a_guess })
}

/// The bound of a length or a loop that only a check limits. `None` if nothing seems to.
fn bound_in_source(place: &Place, common: u128, counts: &[i64], reached: i64) -> Option<i64> {
    let digits: u128 = (b'0'..=b'9').map(|digit| 1 << digit).sum();
    let letters = if common == 0 { place.seen.letters } else { common };
    let is_numeral = place.is_text() && letters & !digits == 0 && reached <= LONGEST_NUMERAL;
    // A check may count a sentinel or a first letter too.
    if is_numeral || reached > 2 && counts.iter().any(|count| (0..=1).contains(&(count - reached)))
    {
        return Some(reached);
    }
    counts.last().copied().filter(|&greatest| greatest > reached.max(2))
}

/// Whether a check on the place's own line is what keeps it from its declared bound, as with
/// `K < N` or `N * M <= 1000000`. `started` has the sizes that the start of the input allows.
fn is_held_by_check(
    runner: &mut Runner,
    layout: &Layout,
    started: &Tried,
    place: usize,
    reached: i64,
) -> bool {
    let Some(seen) = started.pass.at(place).filter(|seen| seen.reached <= reached) else {
        return false;
    };
    let mut pinned = Plan { redraws: Vec::new(), ..started.plan.clone() };
    pinned.room = Room { bytes: Room::SMALL.bytes, ..pinned.room };
    for (other, rule) in pinned.rules.iter_mut().enumerate() {
        if rule.most == i64::MAX && rule.manner == Manner::High && rule.length.is_none() {
            rule.most = started.pass.reached(other).unwrap_or(rule.most);
        }
    }
    let mut is_refused = |plan: &Plan, most: i64| {
        runner.pass(&plan.with(place, |rule| rule.most = most)).blames(place)
    };
    if seen.kind != Kind::Number || !is_refused(&pinned, reached + 1) {
        return false;
    }
    if seen.highest.abs_diff(reached) <= 2.max(seen.highest.unsigned_abs() / 100) {
        return true;
    }
    // A check that also refuses the next lower number is no bound, as with "is a square".
    if is_refused(&pinned, reached.saturating_sub(1)) {
        return false;
    }
    // Nor is one that a lower scalar would get past.
    for (other, rule) in pinned.rules.iter_mut().enumerate() {
        if other != place && layout.places[other].role == Role::Scalar {
            rule.manner = Manner::Low;
        }
    }
    is_refused(&pinned, reached + 1)
}
