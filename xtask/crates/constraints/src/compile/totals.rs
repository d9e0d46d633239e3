//! `sum` and `calls`.

use anyhow::{Result, bail, ensure};
use xtask_model::text::wording::listed;

use super::compiler::Compiler;
use crate::model::{BranchId, Expr, Kind, Role, TOP, Test, Total, Var, deepest};

/// The variable for the sum of `expr` over the whole input. Each scope around the expression gets a
/// total of its own.
pub fn sum_variable(compiler: &mut Compiler, expr: Expr, name: String) -> Var {
    if let Some((_, total)) = compiler.sums.iter().find(|(known, _)| *known == expr) {
        return *total;
    }
    let mut item = match expr {
        Expr::Var(var) => var,
        _ => {
            let scope = deepest(&compiler.model, &expr.variables());
            let item = compiler.variable("the term".into(), scope, Kind::Integer, Role::Introduced);
            compiler.relate(Expr::Var(item), Test::Equal, expr.clone());
            item
        }
    };
    while let Some(link) = compiler.model.scopes[compiler.model.scope_of(item)] {
        let total = compiler.variable(name.clone(), link.parent, Kind::Integer, Role::Total);
        compiler.model.totals.push(Total { item, total, line: compiler.line });
        item = total;
    }
    compiler.sums.push((expr, item));
    item
}

pub fn branches_named(compiler: &Compiler, name: &str) -> Result<Vec<BranchId>> {
    let branches = &compiler.model.branches;
    ensure!(!branches.is_empty(), "only a design problem, or a layout with `one of:`, has calls");
    let named: Vec<_> =
        branches.ids().filter(|&id| compiler.file.is_same_name(&branches[id].name, name)).collect();
    let what = if compiler.file.layout.is_some() { "kinds of line" } else { "methods" };
    let all = branches.values().map(|branch| &branch.name);
    ensure!(!named.is_empty(), "the {what} are {}", listed(all));
    Ok(named)
}

/// The variable that counts a branch's calls: over its whole repeat, or over the earlier rows
/// in a `before` line.
pub fn calls_variable(compiler: &mut Compiler, name: &str) -> Result<Var> {
    let mut named = branches_named(compiler, name)?;
    let (model, is_before) = (&compiler.model, compiler.is_before);
    if is_before && let Some(own) = compiler.branch {
        named.retain(|&other| model.branches[other].selector == model.branches[own].selector);
    }
    let [branch] = named[..] else {
        bail!("`calls({name})` must be about just one `one of:`, the line's own")
    };
    let item = model.branches[branch].is_taken;
    let scope = model.scope_of(item);
    ensure!(scope != TOP, "this `one of:` is in no repeat");
    let totals = if is_before { &model.running_totals } else { &model.totals };
    if let Some(known) = totals.iter().find(|total| total.item == item) {
        return Ok(known.total);
    }
    let home = if is_before { scope } else { model.parent(scope) };
    let total = compiler.variable(format!("calls({name})"), home, Kind::Integer, Role::Count);
    let model = &mut compiler.model;
    let totals = if is_before { &mut model.running_totals } else { &mut model.totals };
    totals.push(Total { item, total, line: compiler.line });
    Ok(total)
}
