//! `A is symmetric`. The finished grid's upper half is copied to its lower half.

use crate::generate::partial::PartialInput;
use crate::model::Rule;
use crate::rows::Region;

pub fn finish(rule: &Rule, input: &mut PartialInput, region: Region) {
    let (cells, span) = (&mut input.columns[rule.keys[0]], region.span(rule.keys[0]));
    let (first, side) = (span.start, span.len().isqrt());
    for row in 0..side {
        for column in 0..row {
            cells.set(first + row * side + column, cells.get(first + column * side + row));
        }
    }
}
