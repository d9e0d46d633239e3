//! Which line an input breaks, and where.

use crate::model::{Ranges, Var};

/// A line that an input breaks.
pub struct Breach {
    pub line: usize,
    pub evidence: Evidence,
}

pub enum Evidence {
    /// The values of the line's variables, as far as they are known.
    Values(Vec<(Var, i128)>),
    /// The number of the first row that breaks a rule.
    Row(usize),
    /// A list breaks a rule as a whole.
    WholeList,
}

impl Breach {
    pub fn with_values(line: usize, variables: &[Var], ranges: &Ranges) -> Self {
        let mut known = Vec::new();
        for &var in variables {
            if ranges[var].is_point() {
                known.push((var, ranges[var].lo));
            }
        }
        Self { line, evidence: Evidence::Values(known) }
    }
}
