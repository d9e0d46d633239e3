//! `nums is sorted` and its variants, and `root is bst`. The finished list is sorted.

use crate::check::rules::row_comparer;
use crate::generate::arrange::move_rows;
use crate::generate::partial::PartialInput;
use crate::model::{Rule, Stage};
use crate::rows::Region;

/// The first sorting rule of a list moves whole rows. Any other rule sorts only its own column.
pub fn finish(descending: bool, rule: &Rule, input: &mut PartialInput, region: Region) {
    let (model, own) = (input.model, &input.model.contents[rule.within]);
    let first = own.rules_within.iter().find(|&&id| model.rules[id].kind.stage() == Stage::Sort);
    let is_one_column = own.stored.len() == 1 && own.children.is_empty();
    let moves_rows = first == Some(&rule.id) && rule.scope == rule.within && !is_one_column;
    if moves_rows && input.plan.scopes[rule.scope].rows_can_move {
        let compare = row_comparer(descending, rule, model, &input.columns, region);
        let rows = region.row_count(model, &input.columns, rule.scope);
        let mut order: Vec<u32> = (0..rows as u32).collect();
        order.sort_by(move |&a, &b| compare(a as usize, b as usize));
        move_rows(input, rule.scope, region.start, &order);
        return;
    }
    let (column, span) = (&mut input.columns[rule.keys[0]], region.span(rule.keys[0]));
    column.sort(span.clone());
    if descending {
        column.reverse(span);
    }
}
