//! `t is permutation of s`. The later list is the earlier one, shuffled.

use crate::generate::partial::{PartialInput, Presets};
use crate::generate::solver::Stuck;
use crate::model::{Rule, Var};

pub fn preset(
    original: Var,
    rule: &Rule,
    input: &mut PartialInput,
    rows: usize,
) -> Result<Presets, Stuck> {
    let original = &input.columns[original];
    let latest = original.len().checked_sub(rows).ok_or(Stuck::on(rule))?;
    let mut values = original.part(latest..latest + rows);
    for row in 1..rows {
        values.swap(row - 1, input.rng.int(row - 1..=rows - 1));
    }
    Ok(vec![(rule.keys[0], values)])
}
