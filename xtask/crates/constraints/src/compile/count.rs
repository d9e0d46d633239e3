//! `count(grid[i][j] == "S")`.

use anyhow::{Result, ensure};
use xtask_constraints_core::model::{Condition, Count, Kind, Role, RuleKind, Scope, TOP, Var};

use super::compiler::{Compiler, Index, Subject};
use super::paths::align;
use crate::model::deepest;

/// Adds the rule that counts the rows where `conditions` hold. Returns the count's variable.
pub fn add_count(
    compiler: &mut Compiler,
    name: String,
    conditions: Vec<Condition>,
    indexes: &[Index],
) -> Result<Var> {
    let variables: Vec<_> = conditions.iter().flat_map(Condition::variables).collect();
    for &var in &variables {
        let is_plain =
            !matches!(compiler.model.role_of(var), Role::Total | Role::Count | Role::Answer);
        ensure!(is_plain, "a `count` cannot hold a `sum`, another `count` or the answer");
    }
    align(compiler, &variables, indexes)?;
    let scope = deepest(&compiler.model, &variables);
    let within = counted_list(compiler, scope, indexes);
    ensure!(within != TOP, "a `count` is over a list, a string or a grid");
    if let Some(known) = compiler.counts.iter().find(|known| known.conditions == conditions) {
        return Ok(known.total);
    }
    let home = compiler.model.parent(within);
    let total = compiler.variable(name, home, Kind::Integer, Role::Count);
    let mut keys = variables;
    keys.retain(|&var| {
        compiler.model.scope_of(var) == scope && compiler.model.role_of(var) == Role::Value
    });
    let mut earlier = compiler.counts.clone();
    earlier.retain(|count| {
        count.conditions.iter().flat_map(Condition::variables).any(|var| keys.contains(&var))
    });
    compiler.counts.push(Count { total, conditions: conditions.clone(), earlier: Vec::new() });
    compiler.add_rule(
        &Subject { scope, within, keys },
        RuleKind::Count(Count { total, conditions, earlier }),
    );
    Ok(total)
}

/// The list that a count is over: the outermost that its paths step into. If that list is one
/// row of a grid, the count is over the whole grid.
fn counted_list(compiler: &Compiler, scope: Scope, indexes: &[Index]) -> Scope {
    let lettered = indexes.iter().map(|index| compiler.model.scope_of(index.var));
    let outermost = lettered.min_by_key(|&scope| compiler.model.chain(scope).count());
    let list = outermost.unwrap_or_else(|| compiler.nearest_repeat(scope));
    let is_row = |&row: &Var| compiler.model.scope_of(row) == list;
    if compiler.grid_rows.iter().any(is_row) { compiler.model.parent(list) } else { list }
}
