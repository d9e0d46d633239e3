//! Makes small inputs: varies the plan that is known to be legal, and keeps what stays legal.

use xtask_runtime::{Draw, Rng};

use super::layout::PlaceRole;
use super::pass::Pass;
use super::plan::{Manner, Plan, Tree};
use super::runner::Runner;
use super::study::Study;
use crate::inputs::input::Seed;

/// Each attempt stays closer to the study's base plan than the attempt before.
const ATTEMPTS: u32 = 4;
const RETRIES: u32 = 2;

pub fn small(runner: &mut Runner, study: &Study, seed: Seed, records: bool) -> Option<Pass> {
    let rng = &mut Rng::from_seed(seed.seed);
    for attempt in 0..ATTEMPTS {
        let plan = Plan { records, ..varied(study, seed.size as u64, attempt, rng) };
        let pass = runner.redraw(plan, RETRIES).pass;
        if pass.is_legal() {
            return Some(pass);
        }
    }
    None
}

pub fn replay(runner: &mut Runner, study: &Study, draws: &[Draw]) -> Option<Pass> {
    let plan = Plan { records: true, replay: Some(draws.into()), ..study.base.plan.clone() };
    Some(runner.pass(&plan)).filter(Pass::is_legal)
}

/// The base plan with small sizes, and with other manners for some of its places.
fn varied(study: &Study, size: u64, attempt: u32, rng: &mut Rng) -> Plan {
    // Sizes grow slowly at first, because a reference may take exponential time.
    let mut reach = 1 + size / 8 + size * size / 270;
    let has_nested_sizes = study.base.pass.items > 10 * study.medium as u64;
    if has_nested_sizes {
        reach = reach.min(1 + (2 * reach).isqrt());
    }
    if attempt == ATTEMPTS - 1 {
        reach = reach.clamp(3, study.medium.max(3) as u64);
    }
    let mut plan = study.base.plan.clone();
    plan.seed = rng.int(0..=u64::MAX);
    plan.tree = *rng.pick(&[Tree::Random, Tree::Random, Tree::Path, Tree::Star]);
    let shared_style = style(size, rng);
    for (place, rule) in study.layout.places.iter().zip(&mut plan.rules) {
        let (manner, value_reach) = if rng.chance(0.7) { shared_style } else { style(size, rng) };
        // A place that needed no special rule may take any manner. The first attempt risks others.
        let may_change = rule.manner == Manner::Random && rule.reach == u64::MAX
            || attempt == 0 && rng.chance(0.5);
        rule.length_manner = Manner::Random;
        match place.role {
            PlaceRole::Tests => {
                (rule.manner, rule.most) = (Manner::Random, 1 + rng.int(0..=reach.min(2)) as i64)
            }
            PlaceRole::Size => (rule.manner, rule.reach) = (Manner::Random, reach),
            PlaceRole::Scalar if may_change || rule.manner == Manner::High => {
                (rule.manner, rule.most, rule.reach) = (manner, i64::MAX, value_reach);
            }
            PlaceRole::Scalar => {}
            PlaceRole::Value if place.is_text() => {
                rule.reach = reach;
                if may_change && value_reach < u64::MAX && attempt < 2 {
                    rule.manner = Manner::Few;
                }
            }
            PlaceRole::Value if may_change && attempt < ATTEMPTS - 1 => {
                rule.manner = manner;
                rule.reach = if place.is_index { u64::MAX } else { value_reach };
            }
            // The manner stays, but the values can be small: a short input needs few distinct ones.
            PlaceRole::Value if attempt < 2 && !place.is_index => {
                rule.reach = rule.reach.min(value_reach.saturating_add(reach));
            }
            PlaceRole::Value => {}
        }
    }
    plan
}

/// A manner and a reach for values.
fn style(size: u64, rng: &mut Rng) -> (Manner, u64) {
    match rng.int(0..=9) {
        0..=4 => (Manner::Random, 2 + size / 2),
        5 => (Manner::Few, 2 + size),
        6 => (Manner::Random, 1000),
        7 => (Manner::Extremes, u64::MAX),
        _ => (Manner::Random, u64::MAX),
    }
}
