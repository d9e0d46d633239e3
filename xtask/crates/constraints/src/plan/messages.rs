//! The errors for a file from which no input was made.

use xtask_constraints_core::error::{Error, ErrorKind};
use xtask_constraints_core::generate::solver::Stuck;
use xtask_constraints_core::model::{Model, Var};

/// How many other lines a message quotes.
const MAX_QUOTED: usize = 2;

pub fn too_large(model: &Model, size: Var, max_bytes: u128) -> Error {
    let (line, limit) = (model.line_about(size), max_bytes.div_ceil(1 << 20));
    let place = model.quote(line);
    let message =
        format!("{place}: even the smallest input would be over {limit} MiB; lower the bound");
    Error::new(line, ErrorKind::TooLarge, message)
}

/// The error for a line that no input satisfied. It also quotes the lines that are known to clash
/// with it, and others about the same values.
pub fn unsatisfiable(model: &Model, Stuck { line }: Stuck, clashing: &[usize]) -> Error {
    const WAY_OUT: &str = "loosen a bound, or put `?` before the line";
    if line == 0 {
        let message = format!("found no input that satisfies the lines; {WAY_OUT}");
        return Error::new(0, ErrorKind::Unsatisfiable, message);
    }
    let mut variables = Vec::new();
    for relation in model.relations.iter().filter(|relation| relation.line == line) {
        variables.extend(relation.claim.variables());
    }
    let own_rules = || model.rules.values().filter(|rule| rule.line == line);
    variables.extend(own_rules().flat_map(|rule| &rule.keys));
    let rules =
        model.rules.values().filter(|rule| rule.keys.iter().any(|key| variables.contains(key)));
    let mut others: Vec<_> = rules.map(|rule| rule.line).filter(|&other| other != line).collect();
    let kind = match others.first() {
        Some(&other_line) if own_rules().next().is_some() => ErrorKind::Conflict { other_line },
        _ => ErrorKind::Unsatisfiable,
    };
    let related = variables.iter().flat_map(|&var| model.lines_about(var).into_iter().rev());
    for other in clashing.iter().copied().chain(related) {
        if other != line && !others.contains(&other) {
            others.push(other);
        }
    }
    others.dedup();
    let mut quoted: Vec<_> =
        others.iter().take(MAX_QUOTED).map(|&other| model.quote(other)).collect();
    if others.is_empty() || others.len() > MAX_QUOTED {
        quoted.push("the others".into());
    }
    let (own, quoted) = (model.quote(line), quoted.join(", and "));
    Error::new(line, kind, format!("found no input that satisfies {own}, with {quoted}; {WAY_OUT}"))
}
