//! How an input is made to satisfy each kind of rule, one module to a kind.
//!
//! A rule can act at three times. Before a run is made, the rule may *preset* values. After each
//! new row, the rule *admits* the row or has it drawn again. When a row of its home is complete,
//! the rule may *finish* that row by changing values.

mod balanced;
mod count;
mod disjoint;
pub mod distinct;
mod graph;
mod member;
mod pattern;
mod permutation;
mod sorted;
mod symmetric;
mod unequal;

use super::partial::{PartialInput, Presets};
use super::solver::Stuck;
use crate::check::rules::starts_with_sentinel;
use crate::columns::Cursors;
use crate::model::{Rule, RuleKind};
use crate::rows::Region;

/// The first values of the rule's variables, in a run of so many rows.
pub fn preset(rule: &Rule, input: &mut PartialInput, rows: usize) -> Result<Presets, Stuck> {
    match &rule.kind {
        RuleKind::Balanced(brackets) => balanced::preset(brackets, rule, input, rows),
        RuleKind::Graph(graph) => graph::preset(graph, rule, input, rows),
        RuleKind::Pattern(automaton) => pattern::preset(automaton, rule, input, rows),
        RuleKind::Permutation { original } => permutation::preset(*original, rule, input, rows),
        _ => Ok(Vec::new()),
    }
}

/// Whether the row that runs from `start` to the ends of the columns may stay. Only a rule with
/// [`Rule::tests_rows`] is asked.
pub fn admits(rule: &Rule, input: &PartialInput, start: &Cursors) -> bool {
    match &rule.kind {
        RuleKind::Disjoint { partner } => disjoint::admits(*partner, rule, input, start),
        RuleKind::Distinct => distinct::admits(rule, input, start),
        RuleKind::Graph(graph) => graph::admits(graph, rule, input, start),
        RuleKind::NoEarlyEnd(repeat) => {
            !starts_with_sentinel(repeat, input.model, &input.columns, &mut start.clone())
        }
        _ => true,
    }
}

/// Records a row that all the rules have admitted.
pub fn remember(rule: &Rule, input: &mut PartialInput, start: &Cursors) {
    match &rule.kind {
        RuleKind::Disjoint { partner } => disjoint::remember(*partner, rule, input, start),
        RuleKind::Distinct => distinct::remember(rule, input, start),
        RuleKind::Graph(_) => graph::remember(rule, input),
        _ => {}
    }
}

/// Changes the last row of the rule's home, which `region` spans, until the rule holds there.
pub fn finish(rule: &Rule, input: &mut PartialInput, region: Region) -> Result<(), Stuck> {
    match &rule.kind {
        RuleKind::Count(count) => count::finish(count, rule, input, region)?,
        RuleKind::Member { member } => member::finish(member, rule, input, region)?,
        RuleKind::Sorted { descending } => sorted::finish(*descending, rule, input, region),
        RuleKind::Symmetric => symmetric::finish(rule, input, region),
        RuleKind::Unequal(other) => unequal::finish(other, rule, input, region)?,
        _ => {}
    }
    Ok(())
}
