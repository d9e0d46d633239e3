//! Sorts the finished model's variables, relations and rules by their scopes.

use crate::model::{Contents, Model, Role, RuleId, Scope, Table, Test, Var};

pub fn contents_of(model: &Model) -> Table<Scope, Contents> {
    let mut all: Table<Scope, Contents> = model.scopes.defaults();
    for (var, variable) in model.variables.iter() {
        match variable.role {
            Role::Value | Role::Length => all[variable.scope].stored.push(var),
            Role::Index => all[variable.scope].indexes.push(var),
            Role::Pin => all[variable.scope].has_pins = true,
            _ => {}
        }
        for scope in model.chain(variable.scope) {
            all[scope].inner.push(var);
        }
    }
    for (position, relation) in model.relations.iter().enumerate() {
        let is_introduced = |&var: &Var| model.role_of(var) == Role::Introduced;
        if relation.claim.test == Test::Equal && relation.variables.iter().any(is_introduced) {
            all[relation.scope].definitions.push(position);
        }
        all[relation.scope].relations.push(position);
    }
    for (id, rule) in model.rules.iter() {
        all[rule.scope].rules.push(id);
        all[rule.within].rules_within.push(id);
        let at_home = &mut all[model.home_of(rule)].rules_at_home;
        let is_earlier = |&other: &RuleId| model.rules[other].kind.stage() <= rule.kind.stage();
        at_home.insert(at_home.partition_point(is_earlier), id);
    }
    for &total in &model.totals {
        all[model.scope_of(total.item)].totals.push(total);
    }
    for &total in &model.running_totals {
        all[model.scope_of(total.item)].running_totals.push(total);
    }
    for (scope, link) in model.scopes.iter() {
        let backward: Vec<_> = all[scope].definitions.iter().rev().copied().collect();
        all[scope].definitions.extend(backward);
        if let Some(link) = link {
            all[link.parent].children.push((scope, link.length));
        }
    }
    all
}
