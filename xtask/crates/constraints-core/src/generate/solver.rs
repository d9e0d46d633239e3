//! Keeps a range for each variable, and narrows the others when one is chosen.
//!
//! For example, after `m` is 1,000, `m * n <= 10^5` leaves `n` at most 100, so nothing has to be
//! tried and thrown away.

use std::collections::VecDeque;

use crate::model::{Model, Ranges, Relation, RelationId, Rule, Scope, Table, Var};
use crate::range::Range;

/// Narrowing stops after this many steps. `a < b` with `b < a` would otherwise take one step for
/// each value that they can have.
const MAX_STEPS: usize = 1000;
const MORE_STEPS_PER_RELATION: usize = 20;

/// No value could satisfy this line.
#[derive(Clone, Copy)]
pub struct Stuck {
    pub line: usize,
}

impl Stuck {
    pub fn on(rule: &Rule) -> Self {
        Self { line: rule.line }
    }
}

pub struct Solver {
    pub relations: Table<RelationId, Relation>,
    /// For each variable, the relations to look at again when it narrows.
    pub watchers: Table<Var, Vec<RelationId>>,
}

/// The relations that are yet to be looked at.
pub type Queue = VecDeque<RelationId>;

#[derive(PartialEq)]
pub enum Phase {
    /// Nothing has been chosen yet. A relation narrows the variables of its own scope even if that
    /// scope may have no rows.
    Start,
    Choosing,
}

impl Solver {
    pub fn watching(&self, var: Var) -> impl Iterator<Item = &Relation> {
        self.watchers[var].iter().map(|&id| &self.relations[id])
    }

    /// Keeps a variable within `range`. After an error, the ranges are of no use.
    pub fn restrict(
        &self,
        model: &Model,
        ranges: &mut Ranges,
        queue: &mut Queue,
        (var, range): (Var, Range),
    ) -> Result<(), Stuck> {
        let range = model.variables[var].snapped(ranges[var].intersect(range));
        if range.is_empty() {
            return Err(Stuck { line: model.line_about(var) });
        }
        if range == ranges[var] {
            return Ok(());
        }
        ranges[var] = range;
        queue.clear();
        queue.extend(&self.watchers[var]);
        self.spread(model, ranges, queue, Phase::Choosing)
    }

    /// Narrows the ranges by each queued relation, and queues those that a change affects.
    pub fn spread(
        &self,
        model: &Model,
        ranges: &mut Ranges,
        queue: &mut Queue,
        phase: Phase,
    ) -> Result<(), Stuck> {
        for _ in 0..MAX_STEPS + MORE_STEPS_PER_RELATION * self.relations.len() {
            let Some(id) = queue.pop_front() else { break };
            let relation = &self.relations[id];
            let has_rows = has_rows(model, relation.scope, ranges);
            if !(has_rows || phase == Phase::Start) || !relation.applies(ranges) {
                continue;
            }
            if !relation.claim.may_hold(ranges) {
                return Err(Stuck { line: relation.line });
            }
            for &var in &relation.variables {
                // The elements of a list that may be empty say nothing about what is outside it.
                if ranges[var].is_point() || !has_rows && model.scope_of(var) != relation.scope {
                    continue;
                }
                let range = model.variables[var].snapped(relation.claim.narrowed(var, ranges));
                if range.is_empty() {
                    return Err(Stuck { line: relation.line });
                }
                if range != std::mem::replace(&mut ranges[var], range) {
                    for &watcher in &self.watchers[var] {
                        if !queue.contains(&watcher) {
                            queue.push_back(watcher);
                        }
                    }
                }
            }
        }
        Ok(())
    }
}

fn has_rows(model: &Model, mut scope: Scope, ranges: &Ranges) -> bool {
    while let Some(link) = model.scopes[scope] {
        if ranges[link.length].lo < 1 {
            return false;
        }
        scope = link.parent;
    }
    true
}
