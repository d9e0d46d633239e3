//! The changes to one place's rule that may satisfy a failed check. If two changes do equally well,
//! `repair` takes the earlier. So the changes that keep the values most varied come first.

use super::layout::{Layout, PlaceRole};
use super::plan::{Graph, Manner, Plan, Rule, Symbols, letters};

/// Mixes of common and rare symbols are tried only for a place with at most this many symbols.
const FEW_SYMBOLS: u32 = 10;

/// For a place that is read many times, or a text. `run_length` is the place's shortest run.
pub fn of_values(layout: &Layout, plan: &Plan, index: usize, run_length: u64) -> Vec<Plan> {
    use Manner::*;
    let (place, rule) = (&layout.places[index], &plan.rules[index]);
    let in_manner = |manner| plan.with(index, |rule| rule.manner = manner);
    let mut plans = vec![in_manner(Random)];
    if place.is_text() {
        plans.extend(alphabets(layout, plan, index));
        if place.is_sized(rule) {
            plans.extend([16, 8, 4, 2, 1].map(|most| plan.with(index, |rule| rule.most = most)));
        }
        plans.extend([Symmetric, Distinct, Up, Down].map(in_manner));
    } else {
        plans.push(in_manner(Distinct));
        // A row may have to start with the last number of the row before. The edges of a path do
        // that too, but only until every vertex is used, so `Same` is tried before them.
        if place.seen.follower.is_some_and(|follower| follower != index) {
            plans.push(in_manner(Same));
        }
        plans.extend(pairs(layout, plan, index));
        plans.extend([Above, Below, Earlier, Symmetric, Up, Down].map(in_manner));
        for reach in [1000, 10, 1] {
            plans.push(plan.with(index, |rule| (rule.manner, rule.reach) = (Random, reach)));
        }
        plans.extend([Next, Same].map(in_manner));
    }
    plans.extend(mixes(layout, plan, index, run_length));
    plans.extend([High, Low].map(in_manner));
    plans
}

/// For a size or a scalar. `medium` is the usual `most` of the plan's sizes.
pub fn of_parameter(layout: &Layout, plan: &Plan, index: usize, medium: i64) -> Vec<Plan> {
    use Manner::*;
    let mosts = [medium - 1, medium / 2, 2 * medium, medium / 8, 1, 0];
    let mut plans: Vec<_> = mosts.map(|most| plan.with(index, |rule| rule.most = most)).into();
    if layout.places[index].role == PlaceRole::Scalar {
        for manner in [High, Above, Below, Random, Same, Next, Low] {
            plans.push(plan.with(index, |rule| (rule.manner, rule.most) = (manner, i64::MAX)));
        }
    }
    plans
}

/// The symbols that a place's rule leaves out or makes rare, unless there are too many to try.
pub fn uncommon_symbols(layout: &Layout, rule: &Rule, index: usize) -> Vec<Symbols> {
    let left_out = layout.places[index].symbols(rule) & !rule.common;
    if rule.common == 0 || left_out.count_ones() > 2 * FEW_SYMBOLS {
        return Vec::new();
    }
    each(left_out).collect()
}

fn each(symbols: Symbols) -> impl Iterator<Item = Symbols> {
    (0..Symbols::BITS).map(|bit| 1 << bit).filter(move |symbol| symbols & symbol != 0)
}

/// A place and the one after it, as the two ends of an edge or the two parts of a point.
fn pairs(layout: &Layout, plan: &Plan, first: usize) -> Vec<Plan> {
    let follower = layout.places[first].seen.follower;
    let is_number = |&second: &usize| {
        layout
            .places
            .get(second)
            .is_some_and(|place| place.role == PlaceRole::Value && !place.is_text())
    };
    let Some(second) = follower.filter(is_number) else { return Vec::new() };
    let both = |manners: [Manner; 2], graph| {
        let mut plan = plan.clone();
        for (index, manner) in [first, second].into_iter().zip(manners) {
            let rule = &mut plan.rules[index];
            *rule = Rule { manner, graph, sentinel: rule.sentinel, ..Rule::new(rule.id) };
        }
        plan
    };
    let (plain, connected) = (Graph::default(), Graph { is_connected: true, ..Graph::default() });
    let graphs = [
        Graph { is_renumbered: true, ..connected },
        plain,
        connected,
        Graph { is_reversed: true, ..plain },
        Graph { is_reversed: true, ..connected },
    ];
    let mut plans: Vec<_> = graphs.map(|graph| both([Manner::Edge; 2], graph)).into();
    plans.extend([Manner::Distinct, Manner::Up].map(|own| both([own, Manner::Lap], plain)));
    plans
}

/// Smaller alphabets and lists of words, for a text whose pattern allows more than the checks do.
fn alphabets(layout: &Layout, plan: &Plan, index: usize) -> Vec<Plan> {
    let seen = &layout.places[index].seen;
    let in_source = layout.literals.letters;
    let with = |uses_words, common| {
        plan.with(index, |rule| {
            (rule.uses_words, rule.common, rule.rare) = (uses_words, common, 0);
        })
    };
    let mut plans = Vec::new();
    let ranges = [b'a'..=b'z', b'A'..=b'Z', b'0'..=b'9', b'1'..=b'9'].map(letters);
    for alphabet in ranges.into_iter().chain([in_source, in_source & !(1 << b' '), 1 << b'1']) {
        if alphabet & seen.letters != 0 && seen.letters & !alphabet != 0 {
            plans.push(with(false, alphabet & seen.letters));
        }
    }
    // The lowest bit is the word `0`, which is not from the validator's source.
    if seen.words > 1 && seen.letters != 0 {
        plans.push(with(true, seen.words & !1));
        plans.extend(each(seen.words).take(8).map(|word| with(true, word)));
    }
    plans
}

/// Rules under which some symbols fill the input, and others come only a few times or never, as in
/// a grid with exactly one `S`.
fn mixes(layout: &Layout, plan: &Plan, index: usize, run_length: u64) -> Vec<Plan> {
    let rule = &plan.rules[index];
    let mut all = layout.places[index].symbols(rule);
    if all.count_ones() > FEW_SYMBOLS && layout.places[index].is_text() {
        all &= layout.literals.letters;
    }
    if all.count_ones() > FEW_SYMBOLS {
        return Vec::new();
    }
    // Each mix is the common symbols, the rare symbols, and the copies of each rare one.
    let mut mixes = Vec::new();
    for symbol in each(all) {
        if rule.common != 0 {
            let (common, rare) = (rule.common & !symbol, rule.rare & !symbol);
            mixes
                .extend([(common, rare | symbol, rule.copies.max(1)), (common, rare, rule.copies)]);
        }
        let others = all & !symbol;
        mixes.extend([(others, symbol, 1), (symbol, others, 1), (others, 0, 0), (symbol, 0, 0)]);
        mixes.extend([(others, symbol, 2), (others, symbol, 10)]);
    }
    mixes.retain(|&(common, ..)| common != 0);
    let with = |(common, rare, copies)| {
        plan.with(index, |rule| *rule = Rule { common, rare, copies, run_length, ..rule.clone() })
    };
    mixes.into_iter().map(with).collect()
}
