//! What a search learns of a validator before it starts, and the themes of the largest inputs.

use std::sync::OnceLock;

use super::climb::climb;
use super::layout::{Layout, Role};
use super::literals::Literals;
use super::pass::Ending;
use super::plan::{Manner, Plan, Tree};
use super::runner::{Runner, Tried};
use super::survey::survey;

/// The sizes of an input of middle size are the first of these that leaves it few enough items.
const MIDDLES: [i64; 4] = [32, 12, 5, 2];
const MIDDLE_ITEMS: u64 = 2500;

/// How many passes one climb may take.
const CLIMB_PASSES: u32 = 250;

/// In a range at least this long, random values are seldom equal until the input is large.
const WIDE: i64 = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Tests {
    One,
    /// As many as fit, each at full size.
    Full,
    /// As many as are allowed, each of them tiny.
    Tiny,
}

/// Which sizes give way, where not all can be at their bounds.
#[derive(Clone, Copy, PartialEq)]
pub enum Yielding {
    Last,
    First,
    All,
}

/// What a largest input is like, as far as the checks allow.
#[derive(Clone, Copy)]
pub struct Theme {
    pub name: &'static str,
    manner: Manner,
    /// For the values that are no indices.
    reach: u64,
    /// Whether checks are passed by redrawing alone, which leaves the values most random.
    is_loose: bool,
    pub tree: Tree,
    pub tests: Tests,
    pub yielding: Yielding,
}

const RANDOM: Theme = Theme {
    name: "random values",
    manner: Manner::Distinct,
    reach: u64::MAX,
    is_loose: false,
    tree: Tree::Random,
    tests: Tests::One,
    yielding: Yielding::Last,
};
const SMALL: Theme = Theme {
    name: "small values",
    manner: Manner::Random,
    reach: 100,
    tree: Tree::Path,
    yielding: Yielding::All,
    ..RANDOM
};
const HIGH: Theme = Theme {
    name: "highest values",
    manner: Manner::High,
    tree: Tree::Star,
    yielding: Yielding::First,
    ..RANDOM
};
const LOW: Theme = Theme { name: "lowest values", manner: Manner::Low, ..RANDOM };

/// The most different come first, since a short search gets to only a few.
const THEMES: [Theme; 10] = [
    RANDOM,
    SMALL,
    HIGH,
    Theme { name: "many random tests", tests: Tests::Full, ..RANDOM },
    LOW,
    Theme { name: "many tiny tests", tests: Tests::Tiny, ..SMALL },
    Theme { name: "rising values", manner: Manner::Up, tree: Tree::Path, ..HIGH },
    Theme { name: "values at both bounds", manner: Manner::Extremes, ..RANDOM },
    Theme { name: "falling values", manner: Manner::Down, reach: u64::MAX, ..SMALL },
    Theme { name: "random values", manner: Manner::Random, is_loose: true, ..RANDOM },
];

pub struct Study {
    pub layout: Layout,
    /// A legal input of middle size. Small inputs vary its plan.
    pub base: Tried,
    pub middle: i64,
    pub themes: Vec<Theme>,
    /// Each theme's plan at middle size, which is looked for at its first use.
    plans: Vec<OnceLock<Option<Plan>>>,
}

impl Study {
    /// `None` if no legal input was found.
    pub fn of(runner: &mut Runner, literals: Literals) -> Option<Self> {
        let layout = survey(runner, literals);
        let is_short = |middle: &i64| {
            let pass = runner.pass(&start(&layout, &layout.plan, RANDOM, *middle));
            pass.ending != Ending::OutOfRoom && pass.items <= MIDDLE_ITEMS
        };
        let middle = MIDDLES.into_iter().find(is_short).unwrap_or(2);
        // Where a promise is too hard to keep, luck may still keep it in a very short input.
        let starts = [(RANDOM, middle), (LOW, middle), (HIGH, middle), (RANDOM, 4), (SMALL, 2)];
        let (base, middle) = starts.into_iter().find_map(|(theme, middle)| {
            let plan = start(&layout, &layout.plan, theme, middle);
            Some((bounded_climb(runner, &layout, plan, middle)?, middle))
        })?;
        if base.pass.items == 0 {
            return None;
        }
        let mut themes = THEMES.to_vec();
        themes.retain(|theme| theme.tests == Tests::One || layout.tests().is_some());
        let plans = themes.iter().map(|_| OnceLock::new()).collect();
        Some(Self { layout, base, middle, themes, plans })
    }

    pub fn plan_of(&self, runner: &mut Runner, index: usize) -> Option<&Plan> {
        let theme = self.themes[index];
        let find = || {
            if theme.manner == RANDOM.manner {
                return Some(self.base.plan.clone());
            }
            let plan = start(&self.layout, &self.base.plan, theme, self.middle);
            if theme.is_loose {
                let settles = runner.settle(plan.clone(), 2).pass.is_legal();
                return if settles { Some(plan) } else { None };
            }
            Some(bounded_climb(runner, &self.layout, plan, self.middle)?.plan)
        };
        self.plans[index].get_or_init(find).as_ref()
    }
}

fn bounded_climb(runner: &mut Runner, layout: &Layout, plan: Plan, middle: i64) -> Option<Tried> {
    let reserved = runner.passes_left.saturating_sub(CLIMB_PASSES);
    runner.passes_left -= reserved;
    let climbed = climb(runner, layout, plan, middle);
    runner.passes_left += reserved;
    climbed
}

/// A theme at middle size. It keeps the alphabets and the sizes of `known`.
fn start(layout: &Layout, known: &Plan, theme: Theme, middle: i64) -> Plan {
    let mut plan = Plan { tree: theme.tree, ..known.clone() };
    for (place, rule) in layout.places.iter().zip(&mut plan.rules) {
        let is_wide = place.seen.highest.saturating_sub(place.seen.lowest) >= WIDE;
        let most = if rule.most == i64::MAX { middle } else { rule.most };
        let mut manner = theme.manner;
        if manner == Manner::Distinct && (place.is_index || place.is_text() || !is_wide) {
            manner = Manner::Random;
        }
        rule.length_manner = Manner::High;
        (rule.manner, rule.most, rule.reach) = match place.role {
            Role::Tests => (Manner::High, 1, u64::MAX),
            Role::Size => (Manner::High, most, u64::MAX),
            Role::Scalar if place.is_index && matches!(manner, Manner::High | Manner::Low) => {
                (manner, i64::MAX, u64::MAX)
            }
            Role::Scalar if place.is_index || theme.is_loose || manner == Manner::Extremes => {
                (Manner::Random, i64::MAX, u64::MAX)
            }
            Role::Scalar => (Manner::High, most, u64::MAX),
            Role::Value if place.is_text() && theme.reach < u64::MAX => {
                (Manner::Few, most, u64::MAX)
            }
            Role::Value if place.is_text() => (manner, most, u64::MAX),
            Role::Value if place.is_index => (manner, i64::MAX, u64::MAX),
            Role::Value => (manner, i64::MAX, theme.reach),
        };
    }
    plan
}
