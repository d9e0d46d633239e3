//! Makes a row again when a rule refuses it.
//!
//! The first few redraws are random. After that the rows are *counted off*: each gets the next
//! serial number, whose digits are its choices, so even the last free row is found.

use super::builder::{InputBuilder, Row};
use super::failure::Failure;
use crate::columns::Cursors;
use crate::model::{Model, RuleId, Scope, Table};

const RANDOM_REDRAWS: usize = 3;

/// How often a row is made again because its own values ran into a line.
const MAX_DEAD_ENDS: usize = 4;

/// How many rows may be thrown away at first, and how many more for each that is kept.
const INITIAL_PATIENCE: usize = 300;
const PATIENCE_PER_ROW: usize = 16;

pub struct Redrawing {
    /// The serial number of the row being counted off, less the digits that have been used.
    serial: Option<i128>,
    /// For each scope, where its last row stopped. A large input's next row starts there.
    crowding: Table<Scope, Option<Crowding>>,
    patience: usize,
}

#[derive(Clone, Copy)]
struct Crowding {
    rule: RuleId,
    attempt: usize,
}

impl Redrawing {
    pub fn new(model: &Model) -> Self {
        Self { serial: None, crowding: model.scopes.filled(None), patience: INITIAL_PATIENCE }
    }

    pub fn start_run(&mut self, scope: Scope) {
        self.crowding[scope] = None;
    }

    pub fn earn(&mut self, patience: usize) {
        self.patience += patience;
    }

    pub fn is_counting(&self) -> bool {
        self.serial.is_some()
    }

    /// The next choice, from 0 to `last`, if the row is being counted off.
    #[inline]
    pub fn next_digit(&mut self, last: i128) -> Option<i128> {
        let serial = self.serial.as_mut()?;
        let digit = *serial % (last + 1);
        *serial /= last + 1;
        Some(digit)
    }
}

impl InputBuilder<'_> {
    /// Tries until a row satisfies the lines and the rules admit it. It begins at `start`.
    pub(super) fn admitted_row(
        &mut self,
        scope: Scope,
        mut row: Row,
        start: &Cursors,
    ) -> Result<(), Failure> {
        let (own, used) = (&self.model.contents[scope], self.used);
        let (mut refusing, mut dead_ends) = (None, 0);
        if self.request.shape.is_some()
            && let Some(crowding) = self.redrawing.crowding[scope]
        {
            (refusing, row.attempt) = (Some(crowding.rule), crowding.attempt);
        }
        loop {
            let patience = self.redrawing.patience;
            self.ranges.copy_from(row.entry);
            let made = match refusing {
                Some(rule) if row.attempt > RANDOM_REDRAWS => self.counted_row(scope, &row, rule),
                _ => self.row(scope, &row),
            };
            let stuck = match made {
                Ok(()) => match self.refusing_rule(scope, start) {
                    Some(rule) => self.model.rules[*refusing.insert(rule)].stuck(),
                    None => break,
                },
                Err(Failure::Stuck(stuck)) if dead_ends < MAX_DEAD_ENDS || refusing.is_some() => {
                    dead_ends += 1;
                    stuck
                }
                Err(failure) => return Err(failure),
            };
            // A redrawn row loses the retries that its inner rows earned.
            self.redrawing.patience =
                self.redrawing.patience.min(patience).checked_sub(1).ok_or(stuck)?;
            for &var in &own.inner {
                self.columns[var].truncate(start[var]);
                self.recalling.word_ends[var].truncate(start[var]);
            }
            (self.used, row.attempt) = (used, row.attempt + 1);
        }
        self.keep_row(scope, start, refusing, row.attempt);
        Ok(())
    }

    fn counted_row(&mut self, scope: Scope, row: &Row, rule: RuleId) -> Result<(), Failure> {
        self.redrawing.serial = Some(self.memory[rule].cursor);
        self.memory[rule].cursor += 1;
        let made = self.row(scope, row);
        self.redrawing.serial = None;
        made
    }

    fn refusing_rule(&self, scope: Scope, start: &Cursors) -> Option<RuleId> {
        let mut rules = self.plan.scopes[scope].row_tests.iter().map(|&id| &self.model.rules[id]);
        rules.find(|rule| !rule.kind.admits(rule, self, start)).map(|rule| rule.id)
    }

    fn keep_row(
        &mut self,
        scope: Scope,
        start: &Cursors,
        refusing: Option<RuleId>,
        attempt: usize,
    ) {
        let (model, tests) = (self.model, &self.plan.scopes[scope].row_tests);
        for rule in tests.iter().map(|&id| &model.rules[id]) {
            rule.kind.remember(rule, self, start);
        }
        self.redrawing.earn(if model.contents[scope].rules.is_empty() {
            1
        } else {
            PATIENCE_PER_ROW
        });
        let Some(rule) = refusing else { return };
        let was_counted = attempt > RANDOM_REDRAWS;
        // A row that may come again may also be the only one left.
        if was_counted && self.refusing_rule(scope, start).is_none() {
            self.memory[rule].cursor -= 1;
        }
        let attempt = if was_counted { RANDOM_REDRAWS + 1 } else { 1 };
        self.redrawing.crowding[scope] = Some(Crowding { rule, attempt });
    }
}
