//! `A is symmetric`. The finished grid's upper half is copied to its lower half.

use crate::check::rules::mirrored_cells;
use crate::generate::partial::PartialInput;
use crate::model::Rule;
use crate::rows::Region;

pub fn finish(rule: &Rule, input: &mut PartialInput, region: Region) {
    let cells = &mut input.columns[rule.keys[0]];
    for (_, [lower, upper]) in mirrored_cells(rule, region) {
        cells.set(lower, cells.get(upper));
    }
}
