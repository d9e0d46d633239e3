//! What belongs to each scope. The lists are made once, so that no row has to search the model.

use super::ids::{RuleId, Scope, Var};

#[derive(Clone, Default)]
pub struct Contents {
    /// The scope's own variables that have a column: its values and its lengths.
    pub stored: Vec<Var>,
    pub indexes: Vec<Var>,
    pub has_pins: bool,
    /// All the variables in the scope, at any depth.
    pub inner: Vec<Var>,
    /// The scopes directly inside this one, each with its length.
    pub children: Vec<(Scope, Var)>,
    /// The sums over the scope's rows.
    pub totals: Vec<Total>,
    pub running_totals: Vec<Total>,
    /// The rules that have this scope as their `scope`.
    pub rules: Vec<RuleId>,
    /// The rules that have this scope as their `within`. These rules start again with each run.
    pub rules_within: Vec<RuleId>,
    /// The rules that have this scope as their home, in the order of their stages. These rules are
    /// about the lists inside one row.
    pub rules_at_home: Vec<RuleId>,
    /// The relations that hold in each row, as positions in the model's `relations`.
    pub relations: Vec<usize>,
    /// The relations that may give an introduced name its value, as positions too. They are listed
    /// forward and then backward, since a name may depend on one from a later line.
    pub definitions: Vec<usize>,
}

/// `total` is the sum of `item`. A plain total is in the parent scope, and sums a whole run. A
/// running total is in the item's scope, and sums the earlier rows.
#[derive(Clone, Copy)]
pub struct Total {
    pub item: Var,
    pub total: Var,
    pub line: usize,
}
