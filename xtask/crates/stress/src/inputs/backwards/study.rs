//! What a search learns of a validator before it starts, and the themes of the largest inputs.

use std::sync::OnceLock;

use super::layout::{Layout, PlaceRole};
use super::literals::Literals;
use super::pass::Ending;
use super::plan::{Manner, Plan, Tree};
use super::repair::repair;
use super::runner::{Runner, Trial};
use super::survey::survey;

/// An input of medium size uses the first of these sizes that gives at most `MEDIUM_ITEMS` items.
const MEDIUM_SIZES: [i64; 4] = [32, 12, 5, 2];
const MEDIUM_ITEMS: u64 = 2500;

/// Values from a range at least this long start as `Distinct`. Random ones would seldom be equal
/// at medium size, so a check against repeats would fail only in a large input.
const WIDE: i64 = 100;

/// How many tests a largest input has.
#[derive(Clone, Copy, PartialEq)]
pub enum Tests {
    One,
    /// As many as fit, each at full size.
    Full,
    /// As many as are allowed, each of them tiny.
    Tiny,
}

/// Which of an input's sizes is lowered, where not all can be at their bounds.
#[derive(Clone, Copy, PartialEq)]
pub enum Lowered {
    Last,
    First,
    All,
}

/// What a largest input is like, as far as the checks allow.
#[derive(Clone, Copy)]
pub struct Theme {
    pub name: &'static str,
    manner: Manner,
    /// The `Rule::reach` of the values that are not indices.
    reach: u64,
    /// Whether checks are satisfied only by redrawing, which keeps the values most random.
    only_redraws: bool,
    pub tree: Tree,
    pub tests: Tests,
    pub lowered: Lowered,
}

const RANDOM: Theme = Theme {
    name: "random values",
    manner: Manner::Distinct,
    reach: u64::MAX,
    only_redraws: false,
    tree: Tree::Random,
    tests: Tests::One,
    lowered: Lowered::Last,
};
const SMALL: Theme = Theme {
    name: "small values",
    manner: Manner::Random,
    reach: 100,
    tree: Tree::Path,
    lowered: Lowered::All,
    ..RANDOM
};
const HIGH: Theme = Theme {
    name: "highest values",
    manner: Manner::High,
    tree: Tree::Star,
    lowered: Lowered::First,
    ..RANDOM
};
const LOW: Theme = Theme { name: "lowest values", manner: Manner::Low, ..RANDOM };

/// The themes that differ most come first, since a short search has time for only a few.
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
    Theme { name: "random values", manner: Manner::Random, only_redraws: true, ..RANDOM },
];

pub struct Study {
    pub layout: Layout,
    /// A plan of medium size that is legal, perhaps after redrawing. Small inputs vary this plan.
    pub base: Trial,
    /// The `most` of the sizes in `base`.
    pub medium: i64,
    pub themes: Vec<Theme>,
    /// Each theme's plan at medium size. A plan is searched for when it is first needed.
    plans: Vec<OnceLock<Option<Plan>>>,
}

impl Study {
    /// `None` if no legal input was found.
    pub fn of(runner: &mut Runner, literals: Literals) -> Option<Self> {
        let layout = survey(runner, literals);
        let is_short = |medium: &i64| {
            let pass = runner.pass(&first_plan(&layout, &layout.plan, RANDOM, *medium));
            pass.ending != Ending::OutOfRoom && pass.items <= MEDIUM_ITEMS
        };
        let medium = MEDIUM_SIZES.into_iter().find(is_short).unwrap_or(2);
        // A very short input may satisfy by chance a check that no rule satisfies.
        let starts = [(RANDOM, medium), (LOW, medium), (HIGH, medium), (RANDOM, 4), (SMALL, 2)];
        let (base, medium) = starts.into_iter().find_map(|(theme, medium)| {
            let plan = first_plan(&layout, &layout.plan, theme, medium);
            Some((repair(runner, &layout, plan, medium)?, medium))
        })?;
        if base.pass.items == 0 {
            return None;
        }
        let mut themes = THEMES.to_vec();
        themes.retain(|theme| theme.tests == Tests::One || layout.tests().is_some());
        let plans = themes.iter().map(|_| OnceLock::new()).collect();
        Some(Self { layout, base, medium, themes, plans })
    }

    pub fn plan_of(&self, runner: &mut Runner, index: usize) -> Option<&Plan> {
        let theme = self.themes[index];
        let find = || {
            if theme.manner == RANDOM.manner {
                return Some(self.base.plan.clone());
            }
            let plan = first_plan(&self.layout, &self.base.plan, theme, self.medium);
            if theme.only_redraws {
                let is_legal = runner.redraw(plan.clone(), 2).pass.is_legal();
                return if is_legal { Some(plan) } else { None };
            }
            Some(repair(runner, &self.layout, plan, self.medium)?.plan)
        };
        self.plans[index].get_or_init(find).as_ref()
    }
}

/// A theme's plan at medium size, before any repair. The alphabets and sizes come from `known`.
fn first_plan(layout: &Layout, known: &Plan, theme: Theme, medium: i64) -> Plan {
    let mut plan = Plan { tree: theme.tree, ..known.clone() };
    for (place, rule) in layout.places.iter().zip(&mut plan.rules) {
        let is_wide = place.seen.highest.saturating_sub(place.seen.lowest) >= WIDE;
        let most = if rule.most == i64::MAX { medium } else { rule.most };
        let mut manner = theme.manner;
        if manner == Manner::Distinct && (place.is_index || place.is_text() || !is_wide) {
            manner = Manner::Random;
        }
        rule.length_manner = Manner::High;
        (rule.manner, rule.most, rule.reach) = match place.role {
            PlaceRole::Tests => (Manner::High, 1, u64::MAX),
            PlaceRole::Size => (Manner::High, most, u64::MAX),
            PlaceRole::Scalar if place.is_index && matches!(manner, Manner::High | Manner::Low) => {
                (manner, i64::MAX, u64::MAX)
            }
            PlaceRole::Scalar
                if place.is_index || theme.only_redraws || manner == Manner::Extremes =>
            {
                (Manner::Random, i64::MAX, u64::MAX)
            }
            PlaceRole::Scalar => (Manner::High, most, u64::MAX),
            PlaceRole::Value if place.is_text() && theme.reach < u64::MAX => {
                (Manner::Few, most, u64::MAX)
            }
            PlaceRole::Value if place.is_text() => (manner, most, u64::MAX),
            PlaceRole::Value if place.is_index => (manner, i64::MAX, u64::MAX),
            PlaceRole::Value => (manner, i64::MAX, theme.reach),
        };
    }
    plan
}
