//! What is known of a validator's places.

use super::literals::Literals;
use super::pass::{Pass, PlaceKind, PlaceReport};
use super::plan::{Manner, Plan, Room, Rule, Symbols};

/// The header reports this bound for a length or a loop that has none.
pub const UNBOUNDED: i64 = 1 << 40;

/// The numbers of a range count as symbols if there are at most this many.
const MOST_SYMBOLS: i64 = 15;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum PlaceRole {
    /// How many tests an input has.
    Tests,
    /// A number or a loop that decides how long the input is, or how high other values may be.
    Size,
    /// Any other number that a test has once.
    Scalar,
    /// A text, or any other number that is read many times.
    #[default]
    Value,
}

#[derive(Default)]
pub struct Place {
    /// What all passes so far have seen there. `reads` is the highest count of any one pass.
    pub seen: PlaceReport,
    pub role: PlaceRole,
    /// Whether the upper bound depends on an earlier number, as a vertex's depends on `N`.
    pub is_index: bool,
}

impl Place {
    pub fn is_text(&self) -> bool {
        self.seen.kind == PlaceKind::Text
    }

    /// Whether the validator allows more than one value, or more than one length.
    pub fn varies(&self) -> bool {
        self.seen.lowest < self.seen.highest
    }

    /// Whether the place is a size or a scalar, such as `N` and `K` on an input's first line.
    pub fn is_parameter(&self) -> bool {
        matches!(self.role, PlaceRole::Size | PlaceRole::Scalar)
    }

    /// Whether `rule.most` decides how large the input is.
    pub fn is_sized(&self, rule: &Rule) -> bool {
        let has_free_length = self.is_text() && rule.length.is_none() && !rule.uses_words;
        matches!(self.role, PlaceRole::Tests | PlaceRole::Size) || has_free_length && self.varies()
    }

    pub fn symbols(&self, rule: &Rule) -> Symbols {
        let count = self.seen.highest.saturating_sub(self.seen.lowest).saturating_add(1);
        match self.seen.kind {
            PlaceKind::Text if rule.uses_words => self.seen.words,
            PlaceKind::Text => self.seen.letters,
            PlaceKind::Number if !self.is_index && (2..=MOST_SYMBOLS).contains(&count) => {
                (1 << count) - 1
            }
            _ => 0,
        }
    }

    /// The name of the place's size, for the user.
    pub fn label(&self) -> String {
        let name = &self.seen.name;
        match (self.seen.kind, name.strip_prefix('@')) {
            (PlaceKind::Loop, _) if self.role == PlaceRole::Tests => "tests".into(),
            (PlaceKind::Loop, line) => format!("rounds at line {}", line.unwrap_or(name)),
            (PlaceKind::Text, Some(line)) => format!("the length at line {line}"),
            (PlaceKind::Text, None) => format!("{name}.length"),
            (PlaceKind::Number, Some(line)) => format!("the number at line {line}"),
            (PlaceKind::Number, None) => name.clone(),
        }
    }
}

pub struct Layout {
    pub places: Vec<Place>,
    /// A rule for each place, with the sentinels and the lengths that are known.
    pub plan: Plan,
    pub literals: Literals,
}

impl Layout {
    pub fn new(literals: Literals) -> Self {
        let words = literals.words.clone().into();
        let plan = Plan { room: Room::SMALL, words, ..Plan::default() };
        Self { places: Vec::new(), plan, literals }
    }

    pub fn tests(&self) -> Option<usize> {
        self.places.iter().position(|place| place.role == PlaceRole::Tests)
    }

    /// Adds what a pass saw. The plan of that pass must have had a rule for each known place.
    pub fn learn(&mut self, pass: &Pass) {
        for (index, seen) in pass.places.iter().enumerate().filter(|(_, seen)| seen.reads > 0) {
            let Some(Place { seen: known, .. }) = self.places.get_mut(index) else {
                let role =
                    if seen.kind == PlaceKind::Loop { PlaceRole::Size } else { PlaceRole::Value };
                self.places.push(Place { seen: seen.clone(), role, is_index: false });
                self.plan.rules.push(Rule::new(seen.id));
                continue;
            };
            known.reads = known.reads.max(seen.reads);
            known.lowest = known.lowest.min(seen.lowest);
            known.highest = known.highest.max(seen.highest);
            known.follower = known.follower.or(seen.follower);
            known.letters |= seen.letters;
        }
    }

    /// A plan for one test, in which each number, length and loop is as near to `most` as the
    /// validator allows.
    pub fn plan_up_to(&self, most: impl Fn(usize, &Place) -> i64) -> Plan {
        let mut plan = self.plan.clone();
        for (index, (place, rule)) in self.places.iter().zip(&mut plan.rules).enumerate() {
            rule.most = if place.role == PlaceRole::Tests { 1 } else { most(index, place) };
            rule.length_manner = Manner::High;
            if !place.is_text() {
                rule.manner = Manner::High;
            }
        }
        plan
    }
}
