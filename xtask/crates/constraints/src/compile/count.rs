//! `count(grid[i][j] == "S")`.

use anyhow::{Result, ensure};
use xtask_constraints_core::model::{Condition, Count, Kind, Role, RuleKind, Scope, TOP, Var};

use super::compiler::{Compiler, Index, Subject};
use crate::model::deepest;

impl Compiler<'_> {
    /// Adds the rule that counts the rows where `conditions` hold. Returns the count's variable.
    pub(super) fn add_count(
        &mut self,
        name: String,
        conditions: Vec<Condition>,
        indexes: &[Index],
    ) -> Result<Var> {
        let variables: Vec<_> = conditions.iter().flat_map(Condition::variables).collect();
        for &var in &variables {
            let is_plain =
                !matches!(self.model.role_of(var), Role::Total | Role::Count | Role::Answer);
            ensure!(is_plain, "a `count` cannot hold a `sum`, another `count` or the answer");
        }
        self.align(&variables, indexes)?;
        let scope = deepest(&self.model, &variables);
        let within = self.counted_list(scope, indexes);
        ensure!(within != TOP, "a `count` is over a list, a string or a grid");
        if let Some(known) = self.counts.iter().find(|known| known.conditions == conditions) {
            return Ok(known.total);
        }
        let home = self.model.parent(within);
        let total = self.variable(name, home, Kind::Integer, Role::Count);
        let mut keys = variables;
        keys.retain(|&var| {
            self.model.scope_of(var) == scope && self.model.role_of(var) == Role::Value
        });
        let mut earlier = self.counts.clone();
        earlier.retain(|count| {
            count.conditions.iter().flat_map(Condition::variables).any(|var| keys.contains(&var))
        });
        self.counts.push(Count { total, conditions: conditions.clone(), earlier: Vec::new() });
        self.add_rule(
            &Subject { scope, within, keys },
            RuleKind::Count(Count { total, conditions, earlier }),
        );
        Ok(total)
    }

    /// The list that a count is over: the outermost that its paths step into. If that list is one
    /// row of a grid, the count is over the whole grid.
    fn counted_list(&self, scope: Scope, indexes: &[Index]) -> Scope {
        let lettered = indexes.iter().map(|index| self.model.scope_of(index.var));
        let outermost = lettered.min_by_key(|&scope| self.model.chain(scope).count());
        let list = outermost.unwrap_or_else(|| self.nearest_repeat(scope));
        let is_row = |&row: &Var| self.model.scope_of(row) == list;
        if self.grid_rows.iter().any(is_row) { self.model.parent(list) } else { list }
    }
}
