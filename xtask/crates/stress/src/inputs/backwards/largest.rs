//! Makes one largest input from a theme's plan, and tells how near its sizes came to their bounds.

use xtask_constraints::Shortfall;

use super::fit::{CUT_BYTES, Fitter};
use super::layout::{Layout, Place, PlaceRole, UNBOUNDED};
use super::pass::PlaceKind;
use super::plan::{Manner, Plan, Room, Symbols, letters};
use super::runner::{Runner, Trial};
use super::study::{Lowered, Study, Tests};
use crate::inputs::input::Sketch;

/// The sizes of each test, where an input is to have as many tests as it may.
const TINY: i64 = 4;

/// A text of at most this many digits is taken to be a number, so its length is no size.
const LONGEST_NUMERAL: i64 = 20;

pub struct LargeRequest {
    pub theme: usize,
    pub seed: u64,
    /// An upper limit on every size. Shrinking lowers this limit.
    pub most: i64,
    pub bytes: usize,
}

pub struct LargeInput {
    pub text: String,
    pub sketch: Sketch,
    /// Whether the input has many tests, or a size with no bound. A statement often gives no bound
    /// for these, so the validator's may be a guess.
    pub rests_on_a_guess: bool,
}

pub fn largest(runner: &mut Runner, study: &Study, wanted: &LargeRequest) -> Option<LargeInput> {
    let (layout, theme) = (&study.layout, study.themes[wanted.theme]);
    // `safe` is known to be legal, and `goal` has every size at its bound.
    let safe = Plan { seed: wanted.seed, ..study.plan_of(runner, wanted.theme)?.clone() };
    let (mut goal, mut sizes, mut scalars) = (safe.clone(), Vec::new(), Vec::new());
    for (index, (place, rule)) in layout.places.iter().zip(&mut goal.rules).enumerate().rev() {
        if place.is_sized(rule) {
            rule.most = wanted.most;
            if place.seen.highest >= UNBOUNDED && place.seen.kind != PlaceKind::Number {
                rule.most = rule.most.min(layout.literals.above_any_bound());
            }
            if place.role != PlaceRole::Tests {
                sizes.push(index);
            }
        } else if place.role == PlaceRole::Scalar && rule.manner == Manner::High {
            rule.most = wanted.most;
            scalars.push(index);
        }
    }
    if theme.lowered == Lowered::First {
        sizes.reverse();
    }
    let mut one_test = goal.clone();
    if let Some(tests) = layout.tests() {
        one_test.rules[tests].most = 1;
    }
    if theme.tests == Tests::Tiny {
        for &size in &sizes {
            one_test.rules[size].most = TINY.min(safe.rules[size].most);
        }
    }

    let (counts, evenly) = (&layout.literals.counts, theme.lowered == Lowered::All);
    // The sizes are first fitted to the start of the input, which is cheap, and then to all of it.
    let parameters = [&scalars[..], &sizes].concat();
    let start_only =
        Fitter::new(runner, counts, None).fit(&one_test, &safe, &parameters, evenly)?;
    let mut fitter = Fitter::new(runner, counts, Some(wanted.bytes));
    let mut made = if start_only.pass.is_legal() {
        start_only.clone()
    } else {
        fitter.fit(&start_only.plan, &safe, &[sizes, scalars].concat(), evenly)?
    };
    let mut rests_on_a_guess = false;
    if let Some(tests) = layout.tests()
        && theme.tests != Tests::One
    {
        let most = made.pass.at(tests)?.highest.min(goal.rules[tests].most);
        if made.pass.bytes.saturating_mul(most as usize) > wanted.bytes {
            fitter.bytes = Some(CUT_BYTES.min(wanted.bytes));
        }
        made = match layout.places[tests].seen.kind {
            PlaceKind::Loop => fitter.raise_loop(made, &goal, tests),
            _ => fitter.raise(made, &goal, &[tests]),
        };
        rests_on_a_guess = made.pass.reached(tests) > Some(1);
    }

    let mut sketch = Sketch {
        shape: Some(theme.name.into()),
        is_scaled_down: fitter.was_cut,
        is_from_validator: true,
        ..Sketch::default()
    };
    for (index, (place, rule)) in layout.places.iter().zip(&made.plan.rules).enumerate() {
        let is_fixed_scalar = place.role == PlaceRole::Scalar && !place.is_index;
        if !place.is_sized(rule) && !is_fixed_scalar {
            continue;
        }
        let reached = made.pass.reached(index).unwrap_or(0);
        let declared = made.pass.at(index).unwrap_or(&place.seen).highest;
        let bound = if declared >= UNBOUNDED && place.seen.kind != PlaceKind::Number {
            bound_in_source(place, rule.common, counts, reached)
        } else if reached < declared && is_real_bound(runner, layout, &start_only, index, reached) {
            Some(reached)
        } else {
            Some(declared)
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
    Some(LargeInput { text: made.pass.input, sketch, rests_on_a_guess })
}

/// For a length or a loop with no declared bound: the number in the validator's source that a check
/// most likely limits it to. `None` if there seems to be no limit.
fn bound_in_source(place: &Place, common: Symbols, counts: &[i64], reached: i64) -> Option<i64> {
    let used = if common == 0 { place.seen.letters } else { common };
    let is_numeral =
        place.is_text() && used & !letters(b'0'..=b'9') == 0 && reached <= LONGEST_NUMERAL;
    // The check's number may be higher by one, since it may count a sentinel or a first letter.
    if is_numeral || reached > 2 && counts.iter().any(|count| (0..=1).contains(&(count - reached)))
    {
        return Some(reached);
    }
    counts.last().copied().filter(|&greatest| greatest > reached.max(2))
}

/// Whether a check such as `K < N` or `N * M <= 1000000` makes `reached` the real bound of a place.
/// `start_only` has the sizes that the start of the input allows.
fn is_real_bound(
    runner: &mut Runner,
    layout: &Layout,
    start_only: &Trial,
    place: usize,
    reached: i64,
) -> bool {
    let Some(seen) = start_only.pass.at(place).filter(|seen| seen.reached <= reached) else {
        return false;
    };
    let mut pinned = Plan { redraws: Vec::new(), ..start_only.plan.clone() };
    pinned.room = Room { bytes: Room::SMALL.bytes, ..pinned.room };
    for (other, rule) in pinned.rules.iter_mut().enumerate() {
        if rule.most == i64::MAX && rule.manner == Manner::High && rule.length.is_none() {
            rule.most = start_only.pass.reached(other).unwrap_or(rule.most);
        }
    }
    let mut is_refused = |plan: &Plan, most: i64| {
        runner.pass(&plan.with(place, |rule| rule.most = most)).blames(place)
    };
    if seen.kind != PlaceKind::Number || !is_refused(&pinned, reached + 1) {
        return false;
    }
    if seen.highest.abs_diff(reached) <= 2.max(seen.highest.unsigned_abs() / 100) {
        return true;
    }
    // A check that also refuses the next lower number, such as "is a square", sets no bound.
    if is_refused(&pinned, reached.saturating_sub(1)) {
        return false;
    }
    // A check sets no bound either if it allows more once the other scalars are low.
    for (other, rule) in pinned.rules.iter_mut().enumerate() {
        if other != place && layout.places[other].role == PlaceRole::Scalar {
            rule.manner = Manner::Low;
        }
    }
    is_refused(&pinned, reached + 1)
}
