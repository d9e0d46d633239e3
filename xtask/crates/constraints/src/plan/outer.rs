//! The bounds of a list's variables, as expressions of the variables outside that list.

use xtask_constraints_core::generate::End;
use xtask_constraints_core::range::{HUGE, Operator};

use crate::model::{Expr, Kind, Model, Ranges, Relation, Rule, Scope, Test, Var};

/// Through how many variables a bound is followed, as from `u` through `v` in `u < v <= n`.
const REACH: u32 = 2;

/// More bounds than this would only make the expression slow.
const MAX_BOUNDS: usize = 4;

pub struct OuterBounds<'a> {
    pub model: &'a Model,
    pub ranges: &'a Ranges,
}

impl OuterBounds<'_> {
    /// The least or the greatest number of a rule's rows, in terms of the values that are chosen
    /// before them.
    pub fn rows(&self, rule: &Rule, end: End) -> Expr {
        let scopes = self.model.descent(self.model.home_of(rule), rule.scope).into_iter();
        let lengths = scopes.map(|scope| self.bound(self.model.length(scope), end, rule.within));
        lengths.reduce(Expr::times).unwrap_or(Expr::Number(1))
    }

    /// How many values a variable can have, in terms of what is outside `scope`.
    pub fn value_count(&self, var: Var, scope: Scope) -> Expr {
        let variable = &self.model.variables[var];
        match &variable.choices {
            Some(choices) => Expr::Number(choices.within(self.ranges[var]).len() as i128),
            None if matches!(variable.kind, Kind::Real { .. }) => Expr::Number(HUGE),
            None => {
                let span =
                    self.bound(var, End::High, scope).minus(self.bound(var, End::Low, scope));
                span.plus(1).with(Operator::Max, Expr::Number(0))
            }
        }
    }

    /// A variable's bound, in terms of what is outside `scope`.
    pub fn bound(&self, var: Var, end: End, scope: Scope) -> Expr {
        self.bound_within_reach(var, end, scope, REACH)
    }

    /// As [`Self::bound`]. `reach` says through how many inner variables a bound is followed.
    pub fn bound_within_reach(&self, var: Var, end: End, scope: Scope, reach: u32) -> Expr {
        let is_outer = |&var: &Var| !self.model.is_inside(self.model.scope_of(var), scope);
        if is_outer(&var) {
            return Expr::Var(var);
        }
        let (fixed, tighter, inward, own_side) = match end {
            End::Low => (self.ranges[var].lo, Operator::Max, 1, 1),
            End::High => (self.ranges[var].hi, Operator::Min, -1, 0),
        };
        let bound_from = |Relation { claim, when, .. }: &Relation| {
            let side = claim.side_of(var)?;
            let is_bound =
                claim.test == Test::Equal || claim.test != Test::Unequal && side == own_side;
            if !is_bound || !when.is_empty() {
                return None;
            }
            match &claim.sides[1 - side] {
                Expr::Number(_) => None,
                other if other.variables().iter().all(is_outer) => {
                    Some(other.clone().plus(if claim.test == Test::Less { inward } else { 0 }))
                }
                Expr::Var(inner) if reach > 0 => {
                    Some(self.bound_within_reach(*inner, end, scope, reach - 1))
                }
                _ => None,
            }
        };
        let bounds = self.model.relations.iter().filter_map(bound_from).take(MAX_BOUNDS);
        bounds.fold(Expr::Number(fixed), |so_far, next| so_far.with(tighter, next))
    }
}
