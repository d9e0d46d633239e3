//! `t is permutation of s`, whose later list is the earlier one shuffled, and
//! `p is permutation of 1..n`, which is a distinct list that fills its range.

use anyhow::{Result, ensure};

use super::subject::how_many;
use super::{Broken, Presets, Rule, RuleKind, Sample};
use crate::columns::Column;
use crate::compile::{Compiler, Target};
use crate::generate::{InputBuilder, Stuck};
use crate::model::{Test, Var};
use crate::syntax::{Path, Term};

struct Permutation {
    original: Var,
}

impl Compiler<'_> {
    pub(super) fn permutation_of_range(
        &mut self,
        path: &Path,
        targets: &[Target],
        ends: &[Term; 2],
    ) -> Result<()> {
        let subject = self.rows(path, targets)?;
        let length = self.plain_length(&subject, 1)?;
        let ends = self.bound_keys(&subject, ends)?;
        self.relate(length, Test::Equal, how_many(&ends));
        self.distinct(&subject);
        Ok(())
    }

    pub(super) fn permutation_of(
        &mut self,
        path: &Path,
        targets: &[Target],
        other: &Path,
    ) -> Result<()> {
        let others = self.resolve(other)?;
        let (a, b) = (self.items(path, targets)?, self.items(other, &others)?);
        let lengths = (self.plain_length(&a, 1)?, self.plain_length(&b, 1)?);
        let [first, second] = if a.scope < b.scope { [a, b] } else { [b, a] };
        let are_side_by_side = first.scope != second.scope
            && self.model.parent(first.scope) == self.model.parent(second.scope);
        ensure!(
            are_side_by_side && self.are_alike(&first.keys, &second.keys),
            "these are not two lists of one kind, side by side"
        );
        self.relate(lengths.0, Test::Equal, lengths.1);
        let (original, copy) = (first.keys[0], second.keys[0]);
        self.model.subsets.extend([(copy, original), (original, copy)]);
        self.add_rule(&second, Permutation { original });
        Ok(())
    }
}

impl RuleKind for Permutation {
    fn check(&self, rule: &Rule, sample: &mut Sample) -> Result<(), Broken> {
        let [own, original] = [rule.keys[0], self.original].map(|var| {
            let mut values: Column = sample.columns[var].values(sample.region.span(var)).collect();
            values.sort(0..values.len());
            values
        });
        let are_equal = own.values(0..own.len()).eq(original.values(0..original.len()));
        if are_equal { Ok(()) } else { Err(Broken::AsAWhole) }
    }

    fn preset(
        &self,
        rule: &Rule,
        builder: &mut InputBuilder,
        rows: usize,
    ) -> Result<Presets, Stuck> {
        let original = &builder.columns[self.original];
        let latest = original.len().checked_sub(rows).ok_or(rule.stuck())?;
        let mut values: Column = original.values(latest..latest + rows).collect();
        for row in 1..rows {
            values.swap(row - 1, builder.rng.int(row - 1..=rows - 1));
        }
        Ok(vec![(rule.keys[0], values)])
    }
}
