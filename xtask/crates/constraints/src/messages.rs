//! The errors that quote a file's lines.

use xtask_constraints_core::check::breach::{Breach, Evidence};
use xtask_constraints_core::text::value_text;
use xtask_model::text::wording::clip;

use crate::error::{Error, ErrorKind};
use crate::model::{Model, Var, text_of};

/// How many other lines a message quotes.
const MAX_QUOTED: usize = 2;

/// The error for an input or an answer that breaks a line.
pub fn broken(model: &Model, Breach { line, evidence }: Breach) -> Error {
    let describe = |&(var, value): &(Var, i128)| {
        let variable = &model.variables[var];
        format!("{} is {}", variable.name, value_text(&variable.kind, value))
    };
    let detail = match evidence {
        Evidence::Values(values) if !values.is_empty() => {
            format!(": {}", values.iter().map(describe).collect::<Vec<_>>().join(", "))
        }
        Evidence::Row(row) => format!(" at index {row}"),
        Evidence::Values(_) | Evidence::WholeList => String::new(),
    };
    Error::new(line, ErrorKind::Broken, format!("{}, does not hold{detail}", quote(model, line)))
}

pub fn too_large(model: &Model, size: Var, max_bytes: u128) -> Error {
    let (line, limit) = (model.line_about(size), max_bytes.div_ceil(1 << 20));
    let place = quote(model, line);
    let message =
        format!("{place}: even the smallest input would be over {limit} MiB; lower the bound");
    Error::new(line, ErrorKind::TooLarge, message)
}

/// The error for a line that no input satisfied. The message also quotes the lines that are known
/// to clash with that line, and others about the same values.
pub fn unsatisfiable(model: &Model, line: usize, clashing: &[usize]) -> Error {
    const ADVICE: &str = "loosen a bound, or put `?` before the line";
    if line == 0 {
        let message = format!("found no input that satisfies the lines; {ADVICE}");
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
    let related = variables.iter().flat_map(|&var| lines_about(model, var).into_iter().rev());
    for other in clashing.iter().copied().chain(related) {
        if other != line && !others.contains(&other) {
            others.push(other);
        }
    }
    others.dedup();
    let mut quoted: Vec<_> =
        others.iter().take(MAX_QUOTED).map(|&other| quote(model, other)).collect();
    if others.is_empty() || others.len() > MAX_QUOTED {
        quoted.push("the others".into());
    }
    let (own, quoted) = (quote(model, line), quoted.join(", and "));
    Error::new(line, kind, format!("found no input that satisfies {own}, with {quoted}; {ADVICE}"))
}

/// The lines that mention a variable, in order.
fn lines_about(model: &Model, var: Var) -> Vec<usize> {
    let variable = &model.variables[var];
    let relations = model.relations.iter().filter(|relation| relation.variables.contains(&var));
    let mut lines: Vec<_> = relations.map(|relation| relation.line).collect();
    lines.extend(variable.choices.iter().map(|choices| choices.line));
    lines.push(variable.line);
    lines.retain(|&line| line > 0);
    lines.sort_unstable();
    lines.dedup();
    lines
}

/// A line as a message quotes it, such as ``line 3, `1 <= n <= 9` ``.
fn quote(model: &Model, line: usize) -> String {
    format!("line {line}, `{}`", clip(text_of(model, line), 80))
}
