//! `sum` and `calls`.

use anyhow::{Result, bail, ensure};
use xtask_constraints_core::model::{Branch, BranchId, Expr, Kind, Role, TOP, Test, Total, Var};
use xtask_model::text::wording::listed;

use super::compiler::Compiler;
use crate::model::deepest;

impl Compiler<'_> {
    /// The variable for the sum of `expr` over the whole input. Each scope on the way out gets a
    /// total of its own.
    pub(super) fn total(&mut self, expr: Expr, name: String) -> Var {
        if let Some((_, total)) = self.sums.iter().find(|(known, _)| *known == expr) {
            return *total;
        }
        let mut item = match expr {
            Expr::Var(var) => var,
            _ => {
                let scope = deepest(&self.model, &expr.variables());
                let item = self.variable("the term".into(), scope, Kind::Integer, Role::Introduced);
                self.relate(Expr::Var(item), Test::Equal, expr.clone());
                item
            }
        };
        while let Some(link) = self.model.scopes[self.model.scope_of(item)] {
            let total = self.variable(name.clone(), link.parent, Kind::Integer, Role::Total);
            self.model.totals.push(Total { item, total, line: self.line });
            item = total;
        }
        self.sums.push((expr, item));
        item
    }

    pub(super) fn branches_named(&self, name: &str) -> Result<Vec<BranchId>> {
        let branches = &self.model.branches;
        ensure!(
            !branches.is_empty(),
            "only a design problem, or a layout with `one of:`, has calls"
        );
        let named: Vec<_> =
            branches.ids().filter(|&id| self.is_same_name(&branches[id].name, name)).collect();
        let what = if self.file.layout.is_some() { "kinds of line" } else { "methods" };
        ensure!(
            !named.is_empty(),
            "the {what} are {}",
            listed(branches.values().map(|branch| &branch.name))
        );
        Ok(named)
    }

    /// The variable that counts a branch's calls: over its whole repeat, or over the earlier rows
    /// in a `before` line.
    pub(super) fn calls(&mut self, name: &str) -> Result<Var> {
        let mut named = self.branches_named(name)?;
        if self.is_before
            && let Some(own) = self.branch
        {
            named.retain(|&other| {
                self.model.branches[other].selector == self.model.branches[own].selector
            });
        }
        let [branch] = named[..] else {
            bail!("`calls({name})` must be about just one `one of:`, the line's own")
        };
        let Branch { is_taken: item, .. } = self.model.branches[branch];
        let scope = self.model.scope_of(item);
        ensure!(scope != TOP, "this `one of:` is in no repeat");
        let totals = if self.is_before { &self.model.running_totals } else { &self.model.totals };
        if let Some(known) = totals.iter().find(|total| total.item == item) {
            return Ok(known.total);
        }
        let home = if self.is_before { scope } else { self.model.parent(scope) };
        let total = self.variable(format!("calls({name})"), home, Kind::Integer, Role::Count);
        let totals =
            if self.is_before { &mut self.model.running_totals } else { &mut self.model.totals };
        totals.push(Total { item, total, line: self.line });
        Ok(total)
    }
}
