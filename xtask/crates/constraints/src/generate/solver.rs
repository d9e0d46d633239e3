//! Keeps a range for each variable, and narrows the others when one is chosen.
//!
//! This is what lets a choice look ahead: after `m` is 1,000, `m * n <= 10^5` leaves `n` at
//! most 100, so nothing has to be tried and thrown away.

use std::collections::VecDeque;

use crate::model::{Model, Relation, ScopeId, Var};
use crate::range::Range;

/// The line that no value could satisfy.
#[derive(Clone, Copy, Debug)]
pub struct Stuck(pub usize);

pub struct Solver {
    pub relations: Vec<Relation>,
    /// For each variable, the relations to look at again when it narrows.
    pub watchers: Vec<Vec<usize>>,
}

impl Solver {
    pub fn new(model: &Model, relations: Vec<Relation>) -> Self {
        let mut watchers = vec![Vec::new(); model.variables.len()];
        for (index, relation) in relations.iter().enumerate() {
            // A relation starts to count when the lists around it are known to have elements.
            let lengths =
                model.chain(relation.scope).filter_map(|scope| Some(model.scopes[scope]?.1));
            relation
                .variables
                .iter()
                .copied()
                .chain(lengths)
                .for_each(|var| watchers[var].push(index));
        }
        Self { relations, watchers }
    }

    /// Narrows every range before anything is chosen.
    pub fn start(&self, model: &Model, ranges: &mut [Range]) -> Result<(), Stuck> {
        self.spread(model, ranges, &mut (0..self.relations.len()).collect(), true)
    }

    /// Holds a variable within `range`. After an error, the ranges are of no use.
    pub fn restrict(
        &self,
        model: &Model,
        ranges: &mut [Range],
        queue: &mut VecDeque<usize>,
        (var, range): (Var, Range),
    ) -> Result<(), Stuck> {
        let range = snapped(model, var, ranges[var].meet(range));
        if range.is_empty() {
            return Err(Stuck(self.line_about(model, var)));
        }
        if range == ranges[var] {
            return Ok(());
        }
        ranges[var] = range;
        queue.clear();
        queue.extend(&self.watchers[var]);
        self.spread(model, ranges, queue, false)
    }

    /// The last line that mentions a variable.
    pub fn line_about(&self, model: &Model, var: Var) -> usize {
        let about = model.relations.iter().filter(|relation| relation.variables.contains(&var));
        let variable = &model.variables[var];
        let others = variable.choices.iter().map(|(_, line)| *line).chain(variable.line);
        about.map(|relation| relation.line).chain(others).max().unwrap_or(0)
    }

    fn spread(
        &self,
        model: &Model,
        ranges: &mut [Range],
        queue: &mut VecDeque<usize>,
        is_start: bool,
    ) -> Result<(), Stuck> {
        // `a < b` with `b < a` would take one step for each value that they can have.
        for _ in 0..1000 + 20 * self.relations.len() {
            let Some(index) = queue.pop_front() else { break };
            let relation = &self.relations[index];
            let has_rows = has_rows(model, relation.scope, ranges);
            if !(has_rows || is_start) || !relation.applies(ranges) {
                continue;
            }
            if !relation.may_hold(ranges) {
                return Err(Stuck(relation.line));
            }
            for &var in &relation.variables {
                // The elements of a list that may be empty say nothing about what is outside it.
                if ranges[var].is_point() || !has_rows && model.scope_of(var) != relation.scope {
                    continue;
                }
                let range = snapped(model, var, relation.narrowed(var, ranges));
                if range.is_empty() {
                    return Err(Stuck(relation.line));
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

fn has_rows(model: &Model, mut scope: ScopeId, ranges: &[Range]) -> bool {
    while let Some((parent, length)) = model.scopes[scope] {
        if ranges[length].lo < 1 {
            return false;
        }
        scope = parent;
    }
    true
}

/// The choices that lie in a range.
pub fn within(choices: &[i128], range: Range) -> &[i128] {
    let start = choices.partition_point(|&choice| choice < range.lo);
    &choices[start..choices.partition_point(|&choice| choice <= range.hi).max(start)]
}

/// The range with its ends moved in to values that the variable can have.
pub fn snapped(model: &Model, var: Var, range: Range) -> Range {
    match model.variables[var].choices.as_ref().map(|(choices, _)| within(choices, range)) {
        None => range,
        Some([]) => Range { lo: 1, hi: 0 },
        Some(choices) => Range { lo: choices[0], hi: choices[choices.len() - 1] },
    }
}
