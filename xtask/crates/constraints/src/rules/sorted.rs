//! `nums is sorted` and its variants, and `root is bst`. The finished list is sorted.

use std::cmp::Ordering;

use anyhow::{Result, ensure};

use super::subject::Subject;
use super::{Broken, RowOrder, Rule, RuleKind, Sample, Stage};
use crate::columns::Columns;
use crate::compile::{Compiler, Target};
use crate::generate::{InputBuilder, Stuck};
use crate::model::{Model, Role, Test};
use crate::rows::{Region, Spans};
use crate::syntax::Path;

struct Sorted {
    descending: bool,
}

impl Compiler<'_> {
    pub(super) fn sorted(&mut self, mut subject: Subject, strictly: bool, descending: bool) {
        if strictly {
            self.distinct(&subject);
        }
        // Strings and lists are ordered by their elements, not by their lengths.
        if subject.keys.len() > 1 {
            subject.keys.retain(|&key| self.model.role_of(key) != Role::Length);
        }
        let rule = self.add_rule(&subject, Sorted { descending });
        self.order_around_positions(rule, Test::AtMost, descending);
    }

    /// A tree's nodes are held from left to right, so they only have to increase.
    pub(super) fn bst(&mut self, path: &Path, targets: &[Target]) -> Result<()> {
        let subject = self.rows(path, targets)?;
        let mut variables = self.model.variables.values();
        let is_tree = variables
            .any(|variable| variable.role == Role::Depth && variable.scope == subject.scope);
        ensure!(is_tree, "`{path}` is no binary tree");
        self.sorted(subject, true, false);
        Ok(())
    }
}

impl Sorted {
    /// Compares two of the rule's rows, by their numbers.
    fn comparer(
        &self,
        rule: &Rule,
        model: &Model,
        columns: &Columns,
        region: Region,
    ) -> impl Fn(usize, usize) -> Ordering {
        let rows = region.row_count(model, columns, rule.scope);
        let spans_of =
            |key| Spans::new(model, rule.scope, key, region.start).indexed(columns, rows);
        let keys: Vec<_> = rule.keys.iter().map(|&key| (&columns[key], spans_of(key))).collect();
        move |a, b| {
            for (column, spans) in &keys {
                let order = column.values(spans.of_row(a)).cmp(column.values(spans.of_row(b)));
                if order.is_ne() {
                    return if self.descending { order.reverse() } else { order };
                }
            }
            Ordering::Equal
        }
    }
}

impl RuleKind for Sorted {
    fn check(&self, rule: &Rule, sample: &mut Sample) -> Result<(), Broken> {
        let Sample { model, columns, region, .. } = *sample;
        let compare = self.comparer(rule, model, columns, region);
        let mut rows = 1..region.row_count(model, columns, rule.scope);
        rows.find(|&row| compare(row - 1, row).is_gt())
            .map_or(Ok(()), |row| Err(Broken::AtRow(row)))
    }

    /// A list's first order moves whole rows. Any other sorts its own column.
    fn finish(&self, rule: &Rule, builder: &mut InputBuilder, region: Region) -> Result<(), Stuck> {
        let (model, own) = (builder.model, &builder.model.contents[rule.within]);
        let first =
            own.rules_within.iter().find(|&&id| model.rules[id].kind.stage() == Stage::Sort);
        let is_one_column = own.given.len() == 1 && own.children.is_empty();
        let moves_rows = first == Some(&rule.id) && rule.scope == rule.within && !is_one_column;
        if moves_rows && builder.plan.scopes[rule.scope].rows_can_move {
            let compare = self.comparer(rule, model, &builder.columns, region);
            let rows = region.row_count(model, &builder.columns, rule.scope);
            let mut order: Vec<u32> = (0..rows as u32).collect();
            order.sort_by(move |&a, &b| compare(a as usize, b as usize));
            builder.move_rows(rule.scope, region.start, &order);
            return Ok(());
        }
        let (column, span) = (&mut builder.columns[rule.keys[0]], region.span(rule.keys[0]));
        column.sort(span.clone());
        if self.descending {
            column.reverse(span);
        }
        Ok(())
    }

    fn stage(&self) -> Stage {
        Stage::Sort
    }

    fn row_order(&self) -> RowOrder {
        RowOrder::Kept
    }
}
