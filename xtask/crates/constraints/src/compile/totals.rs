//! `sum` and `calls`.

use anyhow::{Result, bail, ensure};
use xtask_model::text::wording::listed;

use super::Compiler;
use super::terms::Operand;
use crate::model::{Branch, BranchId, Expr, Form, Kind, Role, TOP, Test, Total, Var};
use crate::syntax::{Step, Term};

impl Compiler<'_> {
    /// `nums` as `nums[i]`, for a function that is over all of a list.
    pub fn each_item(&mut self, term: &Term) -> Result<Term> {
        let mut term = term.clone();
        while let Term::Path(path) = &mut term
            && self.is_known(&path.name)
            && matches!(self.resolve(path)?[0].form, Form::List(_))
        {
            path.steps.push(Step::Each(format!("i{}", path.steps.len())));
        }
        Ok(term)
    }

    pub(super) fn sum(&mut self, term: &Term) -> Result<Operand> {
        let term = self.each_item(term)?;
        let Operand { expr, is_real, indexes } = self.operand(&term)?;
        ensure!(indexes.iter().all(|index| !index.is_fixed()), "a `sum` is over every element");
        let variables = expr.variables();
        for &var in &variables {
            let is_plain =
                !matches!(self.model.role_of(var), Role::Total | Role::Count | Role::Answer);
            ensure!(is_plain, "a `sum` cannot hold another, a count or the answer");
        }
        self.align(&variables, &indexes)?;
        let name = match expr {
            Expr::Var(var) => format!("sum({})", self.model.variables[var].name),
            _ => "the sum".into(),
        };
        let total = self.total(expr, name);
        if is_real {
            self.model.variables[total].kind = Kind::Real { decimals: 1 };
        }
        Ok(Operand { expr: Expr::Var(total), is_real, indexes: Vec::new() })
    }

    /// Sums one scope at a time, up to the whole input.
    fn total(&mut self, expr: Expr, name: String) -> Var {
        if let Some((_, total)) = self.sums.iter().find(|(known, _)| *known == expr) {
            return *total;
        }
        let mut item = match expr {
            Expr::Var(var) => var,
            _ => {
                let scope = self.model.deepest(&expr.variables());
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
        ensure!(branches.len() > 0, "only a design problem, or a layout with `one of:`, has calls");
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

    /// How often a branch is taken in its repeat or, in a `before` line, in the earlier rows.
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
