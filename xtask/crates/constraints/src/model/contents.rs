//! What belongs to a scope, gathered once so that a row costs no search.

use super::{Model, Role, RuleId, Scope, Table, Test, Total, Var};

#[derive(Clone, Default)]
pub struct Contents {
    /// Its variables that the input holds.
    pub given: Vec<Var>,
    pub indexes: Vec<Var>,
    pub has_pins: bool,
    /// All the variables in it, at any depth.
    pub inner: Vec<Var>,
    /// The scopes directly inside it, each with its length.
    pub children: Vec<(Scope, Var)>,
    /// The sums over its rows.
    pub totals: Vec<Total>,
    pub running_totals: Vec<Total>,
    /// The rules that are about its rows.
    pub rules: Vec<RuleId>,
    /// The rules that start afresh with each of its runs.
    pub rules_within: Vec<RuleId>,
    /// The rules that are about the lists in one of its rows, in the order of their stages.
    pub rules_at_home: Vec<RuleId>,
    /// Positions in the model's relations.
    pub relations: Vec<usize>,
    /// Those that may give an introduced name its value.
    pub definitions: Vec<usize>,
}

impl Contents {
    pub fn of(model: &Model) -> Table<Scope, Self> {
        let mut all = model.scopes.filled(Self::default());
        for (var, variable) in model.variables.iter() {
            match variable.role {
                Role::Value | Role::Length => all[variable.scope].given.push(var),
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
            all[model.parent(rule.within)].rules_at_home.push(id);
        }
        for &total in &model.totals {
            all[model.scope_of(total.item)].totals.push(total);
        }
        for &total in &model.running_totals {
            all[model.scope_of(total.item)].running_totals.push(total);
        }
        for (scope, link) in model.scopes.iter() {
            all[scope].rules_at_home.sort_by_key(|&id| model.rules[id].kind.stage());
            if let Some(link) = link {
                all[link.parent].children.push((scope, link.length));
            }
        }
        all
    }
}
