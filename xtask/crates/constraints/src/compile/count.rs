//! `count(grid[i][j] == "S")`.

use anyhow::{Result, ensure};

use super::compiler::{Compiler, Index, Subject};
use super::paths::align;
use crate::model::{
    Condition, Count, Kind, Model, Role, RuleKind, Scope, TOP, Var, deepest, nearest_repeat,
};

/// Adds the rule that counts the rows where `conditions` hold. Returns the count's variable.
pub fn add_count(
    compiler: &mut Compiler,
    name: String,
    conditions: Vec<Condition>,
    indexes: &[Index],
) -> Result<Var> {
    let variables: Vec<_> = conditions.iter().flat_map(Condition::variables).collect();
    let is_nested = has_aggregate(&compiler.model, &variables);
    ensure!(!is_nested, "a `count` cannot hold a `sum`, another `count` or the answer");
    align(compiler, &variables, indexes)?;
    let model = &compiler.model;
    let scope = deepest(model, &variables);
    let within = counted_list(compiler, scope, indexes);
    ensure!(within != TOP, "a `count` is over a list, a string or a grid");
    let mut keys = variables;
    keys.retain(|&var| model.scope_of(var) == scope && model.role_of(var) == Role::Value);
    let mut earlier = Vec::new();
    for rule in model.rules.values() {
        let RuleKind::Count(known) = &rule.kind else { continue };
        if known.conditions == conditions {
            return Ok(known.total);
        }
        if known.conditions.iter().any(|own| own.variables().iter().any(|var| keys.contains(var))) {
            earlier.push(Count { earlier: Vec::new(), ..known.clone() });
        }
    }
    let total = compiler.variable(name, model.parent(within), Kind::Integer, Role::Count);
    let count = Count { total, conditions, earlier };
    compiler.add_rule(&Subject { scope, within, keys }, RuleKind::Count(count));
    Ok(total)
}

/// The list that a count is over: the outermost that its paths step into. If that list is one
/// row of a grid, the count is over the whole grid.
fn counted_list(compiler: &Compiler, scope: Scope, indexes: &[Index]) -> Scope {
    let lettered = indexes.iter().map(|index| compiler.model.scope_of(index.var));
    let outermost = lettered.min_by_key(|&scope| compiler.model.chain(scope).count());
    let list = outermost.unwrap_or_else(|| nearest_repeat(&compiler.model, scope));
    let is_row = |&row: &Var| compiler.model.scope_of(row) == list;
    if compiler.grid_rows.iter().any(is_row) { compiler.model.parent(list) } else { list }
}

/// Whether one of the variables is a sum, a count or the answer.
pub fn has_aggregate(model: &Model, variables: &[Var]) -> bool {
    variables
        .iter()
        .any(|&var| matches!(model.role_of(var), Role::Total | Role::Count | Role::Answer))
}
