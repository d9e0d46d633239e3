//! Builds the solver, and runs it once before any value is chosen.

use xtask_constraints_core::generate::{Phase, Solver, Stuck};
use xtask_constraints_core::range::Range;

use crate::error::Error;
use crate::messages::unsatisfiable;
use crate::model::{Model, Ranges, Relation, RelationId, Table, Var};

pub fn solver_for(model: &Model, relations: Vec<Relation>) -> Solver {
    let relations: Table<RelationId, _> = relations.into_iter().collect();
    let mut watchers: Table<Var, Vec<_>> = model.variables.defaults();
    for (id, relation) in relations.iter() {
        // A relation takes effect once the lists around it are known not to be empty.
        let lengths = model.chain(relation.scope).map(|scope| model.length(scope));
        for var in relation.variables.iter().copied().chain(lengths) {
            watchers[var].push(id);
        }
    }
    Solver { relations, watchers }
}

/// Narrows every range before anything is chosen. Fails if the lines clash.
pub fn narrow_all(model: &Model, solver: &Solver, ranges: &mut Ranges) -> Result<(), Error> {
    let spread = |ranges: &mut Ranges| {
        let mut queue = solver.relations.ids().collect();
        solver.spread(model, ranges, &mut queue, Phase::Start).map(|()| queue.is_empty())
    };
    let to_error = |stuck: Stuck| unsatisfiable(model, stuck.line, &[]);
    if spread(ranges).map_err(to_error)? {
        return Ok(());
    }
    // The steps ran out while some ranges were still shrinking. A pair such as `m < n` and
    // `m == n` does that, and it clashes unless it holds at an end of a range. That is decided
    // here, or each later choice would take all the steps again.
    let before = ranges.clone();
    spread(ranges).map_err(to_error)?;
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
    for relation in solver.relations.values() {
        if relation.variables.iter().filter(|var| shrinking.contains(var)).count() > 1 {
            lines.push(relation.line);
        }
    }
    lines.retain(|&line| line > 0);
    lines.sort_unstable();
    lines.reverse();
    let line = lines.first().copied().unwrap_or_else(|| model.line_about(shrinking[0]));
    Err(unsatisfiable(model, line, &lines))
}
