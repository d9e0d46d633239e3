//! What is known of a validator's places.

use super::literals::Literals;
use super::pass::{Kind, Pass, Seen};
use super::plan::{Manner, Plan, Room, Rule, Symbols};

/// A bound this high stands for none.
pub const UNBOUNDED: i64 = 1 << 40;

/// The values of a range up to this long can be common or rare, as letters can.
const MOST_SYMBOLS: i64 = 15;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Role {
    /// How many tests an input has.
    Tests,
    /// It decides how long the input is, or how high other values may be.
    Size,
    /// Any other number that a test has once.
    Scalar,
    #[default]
    Value,
}

#[derive(Default)]
pub struct Place {
    /// What all passes so far have seen there. `reads` is the most in any one.
    pub seen: Seen,
    pub role: Role,
    /// Whether its highest value follows another number, as a vertex follows their count.
    pub is_index: bool,
}

impl Place {
    pub fn is_text(&self) -> bool {
        self.seen.kind == Kind::Text
    }

    /// Whether the validator gives it a range with more than one value, or more than one length.
    pub fn varies(&self) -> bool {
        self.seen.lowest < self.seen.highest
    }

    /// Whether `rule.most` decides how large the input is.
    pub fn is_sized(&self, rule: &Rule) -> bool {
        let has_free_length = self.is_text() && rule.length.is_none() && !rule.uses_words;
        matches!(self.role, Role::Tests | Role::Size) || has_free_length && self.varies()
    }

    pub fn symbols(&self, rule: &Rule) -> Symbols {
        let count = self.seen.highest.saturating_sub(self.seen.lowest).saturating_add(1);
        match self.seen.kind {
            Kind::Text if rule.uses_words => self.seen.words,
            Kind::Text => self.seen.letters,
            Kind::Number if !self.is_index && (2..=MOST_SYMBOLS).contains(&count) => {
                (1 << count) - 1
            }
            _ => 0,
        }
    }

    /// Its size as a report names it.
    pub fn label(&self) -> String {
        let name = &self.seen.name;
        match (self.seen.kind, name.strip_prefix('@')) {
            (Kind::Loop, _) if self.role == Role::Tests => "tests".into(),
            (Kind::Loop, line) => format!("rounds at line {}", line.unwrap_or(name)),
            (Kind::Text, Some(line)) => format!("the length at line {line}"),
            (Kind::Text, None) => format!("{name}.length"),
            (Kind::Number, Some(line)) => format!("the number at line {line}"),
            (Kind::Number, None) => name.clone(),
        }
    }
}

pub struct Layout {
    pub places: Vec<Place>,
    /// It has a rule for each place, with the sentinels and the lengths that are known.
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
        self.places.iter().position(|place| place.role == Role::Tests)
    }

    /// Takes in a pass whose plan had a rule for each known place.
    pub fn learn(&mut self, pass: &Pass) {
        for (index, seen) in pass.places.iter().enumerate().filter(|(_, seen)| seen.reads > 0) {
            let Some(Place { seen: known, .. }) = self.places.get_mut(index) else {
                let role = if seen.kind == Kind::Loop { Role::Size } else { Role::Value };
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

    /// One test, in which each number, length and loop is as near to its `most` as it may be.
    pub fn capped(&self, most: impl Fn(usize, &Place) -> i64) -> Plan {
        let mut plan = self.plan.clone();
        for (index, (place, rule)) in self.places.iter().zip(&mut plan.rules).enumerate() {
            rule.most = if place.role == Role::Tests { 1 } else { most(index, place) };
            rule.length_manner = Manner::High;
            if !place.is_text() {
                rule.manner = Manner::High;
            }
        }
        plan
    }
}
