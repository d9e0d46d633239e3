//! Which line an input breaks, and the message that says so.

use crate::error::{Error, ErrorKind};
use crate::model::{Model, Ranges, Var};
use crate::text::spelled;

pub enum Broken {
    AtRow(usize),
    AsAWhole,
}

/// A line that an input breaks.
pub struct Breach {
    pub line: usize,
    evidence: Evidence,
}

enum Evidence {
    Values(Vec<(Var, i128)>),
    Rule(Broken),
}

impl Breach {
    /// A breach whose message shows the values of those variables that are known.
    pub fn with_values(line: usize, variables: &[Var], ranges: &Ranges) -> Self {
        let known = variables.iter().filter(|&&var| ranges[var].is_point());
        Self { line, evidence: Evidence::Values(known.map(|&var| (var, ranges[var].lo)).collect()) }
    }

    pub fn of_rule(line: usize, broken: Broken) -> Self {
        Self { line, evidence: Evidence::Rule(broken) }
    }

    pub fn into_error(self, model: &Model) -> Error {
        let describe = |&(var, value): &(Var, i128)| {
            let variable = &model.variables[var];
            format!("{} is {}", variable.name, spelled(&variable.kind, value))
        };
        let detail = match &self.evidence {
            Evidence::Values(values) if !values.is_empty() => {
                format!(": {}", values.iter().map(describe).collect::<Vec<_>>().join(", "))
            }
            Evidence::Rule(Broken::AtRow(row)) => format!(" at index {row}"),
            Evidence::Values(_) | Evidence::Rule(Broken::AsAWhole) => String::new(),
        };
        let message = format!("{}, does not hold{detail}", model.quote(self.line));
        Error::new(self.line, ErrorKind::Broken, message)
    }
}
