//! Keeps a range for each variable, and narrows the others when one is chosen.
//!
//! This is what lets a choice look ahead: after `m` is 1,000, `m * n <= 10^5` leaves `n` at
//! most 100, so nothing has to be tried and thrown away.

use std::collections::VecDeque;

use crate::model::{Model, Ranges, Relation, RelationId, Rule, Scope, Table, Var};
use crate::range::Range;

/// Narrowing stops after this many steps. `a < b` with `b < a` would otherwise take one step for
/// each value that they can have.
const MAX_STEPS: usize = 1000;
const MORE_STEPS_PER_RELATION: usize = 20;

/// No value could satisfy this line.
#[derive(Clone, Copy, Debug)]
pub struct Stuck {
    pub line: usize,
}

impl Stuck {
    pub fn on(rule: &Rule) -> Self {
        Self { line: rule.line }
    }
}

/// Lines that no input satisfies.
pub struct Clash {
    pub stuck: Stuck,
    /// The lines that take part in the clash, if they are known, from the last to the first.
    pub lines: Vec<usize>,
}

pub struct Solver {
    pub relations: Table<RelationId, Relation>,
    /// For each variable, the relations to look at again when it narrows.
    pub watchers: Table<Var, Vec<RelationId>>,
}

/// The relations that are yet to be looked at.
pub type Queue = VecDeque<RelationId>;

#[derive(PartialEq)]
enum Phase {
    /// Nothing has been chosen yet. A relation narrows the variables of its own scope even if that
    /// scope may have no rows.
    Start,
    Choosing,
}

impl Solver {
    pub fn new(model: &Model, relations: Vec<Relation>) -> Self {
        let relations: Table<RelationId, _> = relations.into_iter().collect();
        let mut watchers = model.variables.filled(Vec::new());
        for (id, relation) in relations.iter() {
            // A relation takes effect once the lists around it are known not to be empty.
            let lengths = model.chain(relation.scope).map(|scope| model.length(scope));
            for var in relation.variables.iter().copied().chain(lengths) {
                watchers[var].push(id);
            }
        }
        Self { relations, watchers }
    }

    pub fn watching(&self, var: Var) -> impl Iterator<Item = &Relation> {
        self.watchers[var].iter().map(|&id| &self.relations[id])
    }

    /// Narrows every range before anything is chosen.
    pub fn start(&self, model: &Model, ranges: &mut Ranges) -> Result<(), Clash> {
        let spread = |ranges: &mut Ranges| {
            let mut queue = self.relations.ids().collect();
            self.spread(model, ranges, &mut queue, Phase::Start).map(|()| queue.is_empty())
        };
        let alone = |stuck| Clash { stuck, lines: Vec::new() };
        if spread(ranges).map_err(alone)? {
            return Ok(());
        }
        // The steps ran out while some ranges were still shrinking. Lines such as `m < n` and `m ==
        // n` do that, and they clash unless they hold at an end of a range. That is decided here,
        // or each later choice would take all the steps again.
        let before = ranges.clone();
        spread(ranges).map_err(alone)?;
        let shrinking: Vec<_> = ranges.ids().filter(|&var| ranges[var] != before[var]).collect();
        let holds_at = |var: Var, end: i128| {
            let mut tried = ranges.clone();
            tried[var] = Range::point(end);
            spread(&mut tried).is_ok_and(|has_ended| has_ended)
        };
        let holds = |&var: &Var| holds_at(var, ranges[var].lo) || holds_at(var, ranges[var].hi);
        if shrinking.is_empty() || shrinking.iter().any(holds) {
            return Ok(());
        }
        let mut lines = Vec::new();
        for relation in self.relations.values() {
            if relation.variables.iter().filter(|var| shrinking.contains(var)).count() > 1 {
                lines.push(relation.line);
            }
        }
        lines.retain(|&line| line > 0);
        lines.sort_unstable_by(|a, b| b.cmp(a));
        let line = lines.first().copied().unwrap_or_else(|| model.line_about(shrinking[0]));
        Err(Clash { stuck: Stuck { line }, lines })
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
    fn spread(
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
