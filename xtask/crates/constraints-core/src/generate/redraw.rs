//! Makes a row again when a rule refuses it.
//!
//! The first few redraws are random. After that the rows are *numbered*: each gets the next serial
//! number, whose digits are its choices, so even the last free row is found.

use super::request::Request;
use crate::model::{Graph, Model, Rule, RuleId, RuleKind, Scope, Table};

const RANDOM_REDRAWS: usize = 3;

/// A DAG refuses half of all random edges for their direction, so a few refusals in a row do not
/// show that the free edges are running out.
const RANDOM_REDRAWS_IN_LARGE_DAG: usize = 24;

/// How often a row is made again because the lines left no value for one of its variables.
pub const MAX_DEAD_ENDS: usize = 4;

/// How many rows may be thrown away at first. Each row that is kept adds to this: `RETRIES_PER_ROW`
/// if a rule is about it, and otherwise one.
const INITIAL_RETRIES: usize = 300;
pub const RETRIES_PER_ROW: usize = 16;

pub struct Redrawing {
    /// The serial number of the row that is being made, without the digits already used. `None`
    /// unless the rows are numbered.
    pub serial: Option<i128>,
    /// For each scope, the last refusal in the current run. In a large input the next row starts
    /// from that attempt, since the earlier attempts would fail again.
    pub last_refusal: Table<Scope, Option<Refusal>>,
    pub retries_left: usize,
}

#[derive(Clone, Copy)]
pub struct Refusal {
    pub rule: RuleId,
    pub attempt: usize,
}

impl Redrawing {
    pub fn new(model: &Model) -> Self {
        Self { serial: None, last_refusal: model.scopes.defaults(), retries_left: INITIAL_RETRIES }
    }

    /// The next choice, from 0 to `last`, if the row has a serial number.
    #[inline]
    pub fn next_digit(&mut self, last: i128) -> Option<i128> {
        let serial = self.serial.as_mut()?;
        let digit = *serial % (last + 1);
        *serial /= last + 1;
        Some(digit)
    }
}

/// How often a row that the rule refuses is drawn at random, before the rows are numbered.
pub fn random_redraws(rule: &Rule, request: &Request) -> usize {
    let is_dag = matches!(rule.kind, RuleKind::Graph(Graph { is_dag: true, .. }));
    if is_dag && request.shape.is_some() { RANDOM_REDRAWS_IN_LARGE_DAG } else { RANDOM_REDRAWS }
}
