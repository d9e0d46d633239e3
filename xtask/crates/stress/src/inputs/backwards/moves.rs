//! The changes to one place's rule that may make a failed check pass. The earlier of two that do
//! equally well is taken, so those that keep the most variety come first.

use super::layout::{Layout, Role};
use super::plan::{Graph, Manner, Plan, Rule, Symbols};

/// With more symbols than this, not each is tried as the one that fills a grid.
const FEW_SYMBOLS: u32 = 10;

/// For a place that is read many times, or a text. `run_length` is what a pass saw there.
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
        // A row may have to start where the last one ended. A path would do that only up to a size.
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

/// For a size or a scalar, whose `most` is that of an input of middle size.
pub fn of_heads(layout: &Layout, plan: &Plan, index: usize, middle: i64) -> Vec<Plan> {
    use Manner::*;
    let mosts = [middle - 1, middle / 2, 2 * middle, middle / 8, 1, 0];
    let mut plans: Vec<_> = mosts.map(|most| plan.with(index, |rule| rule.most = most)).into();
    if layout.places[index].role == Role::Scalar {
        for manner in [High, Above, Below, Random, Same, Next, Low] {
            plans.push(plan.with(index, |rule| (rule.manner, rule.most) = (manner, i64::MAX)));
        }
    }
    plans
}

/// Each symbol that is left out or rare, made common.
pub fn richer(layout: &Layout, rule: &Rule, index: usize) -> Vec<Symbols> {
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
        layout.places.get(second).is_some_and(|place| place.role == Role::Value && !place.is_text())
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

/// For a pattern that allows more than the checks do.
fn alphabets(layout: &Layout, plan: &Plan, index: usize) -> Vec<Plan> {
    let seen = &layout.places[index].seen;
    let span = |first: u8, last: u8| -> Symbols { (first..=last).map(|letter| 1 << letter).sum() };
    let named = layout.literals.letters;
    let with = |uses_words, common| {
        plan.with(index, |rule| {
            (rule.uses_words, rule.common, rule.rare) = (uses_words, common, 0);
        })
    };
    let mut plans = Vec::new();
    let (digits, lower, upper) = (span(b'0', b'9'), span(b'a', b'z'), span(b'A', b'Z'));
    for alphabet in [lower, upper, digits, span(b'1', b'9'), named, named & !(1 << b' '), 1 << b'1']
    {
        if alphabet & seen.letters != 0 && seen.letters & !alphabet != 0 {
            plans.push(with(false, alphabet & seen.letters));
        }
    }
    // The first word is not from the source.
    if seen.words > 1 && seen.letters != 0 {
        plans.push(with(true, seen.words & !1));
        plans.extend(each(seen.words).take(8).map(|word| with(true, word)));
    }
    plans
}

/// Some symbols fill the input, and others come only a few times or never.
fn mixes(layout: &Layout, plan: &Plan, index: usize, run_length: u64) -> Vec<Plan> {
    let rule = &plan.rules[index];
    let mut all = layout.places[index].symbols(rule);
    if all.count_ones() > FEW_SYMBOLS && layout.places[index].is_text() {
        all &= layout.literals.letters;
    }
    if all.count_ones() > FEW_SYMBOLS {
        return Vec::new();
    }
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
