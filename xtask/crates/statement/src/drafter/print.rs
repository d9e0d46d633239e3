//! Writes the claims as a file.

use xtask_constraints::MissingBound;
use xtask_constraints::syntax::{Chain, Comparison, Layout, Line, Statement, Term};
use xtask_model::text::wording::clip;

use super::claims::{Claim, Meaning, Standing};
use super::lines::is_upward;

/// Starts the comment for a value that has no bound yet.
pub const TO_FILL_IN: &str = "Fill in a line such as: ";

/// These two keep the file under the size that the engine takes.
const MAX_LINES: usize = 150;
const MAX_SENTENCE: usize = 300;

pub fn file(layout: Option<&Layout>, claims: &[Claim], missing: &[MissingBound]) -> String {
    let mut lines = Vec::from_iter(layout.cloned().map(Line::Layout));
    for claim in claims.iter().filter(|claim| claim.standing == Standing::Admitted) {
        match &claim.meaning {
            Meaning::Stated(line) => push_joined(&mut lines, line),
            Meaning::Guessed(line, doubt) => {
                lines.extend([Line::Comment(doubt.to_string()), Line::Stated(line.clone())]);
            }
            Meaning::Graph(_) | Meaning::Unmodelled => {}
        }
    }
    let open = claims.iter().filter(|claim| claim.standing == Standing::Open);
    for sentence in open.filter_map(|claim| claim.source.as_ref()) {
        let line = Line::Unmodelled(clip(sentence, MAX_SENTENCE).into());
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    lines.truncate(MAX_LINES);
    lines.extend(
        missing.iter().map(|bound| Line::Comment(format!("{TO_FILL_IN}{}", bound.example()))),
    );
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// Writes `x <= 9` and then `1 <= x` as one line, and drops a lower bound that is there already.
fn push_joined(lines: &mut Vec<Line>, line: &Statement) {
    if let Statement::Chain(lower) = line
        && let ([least, values], [link]) = (&lower.groups[..], &lower.links[..])
        && matches!(&least[..], [term] if term.constant().is_some())
        && is_upward(*link)
    {
        if lines.iter().any(
            |known| matches!(known, Line::Stated(Statement::Chain(known)) if implies(known, lower)),
        ) {
            return;
        }
        if let Some(Line::Stated(Statement::Chain(upper))) = lines.last_mut()
            && upper.groups[0] == *values
            && is_upward(upper.links[0])
        {
            upper.groups.insert(0, least.clone());
            upper.links.insert(0, *link);
            return;
        }
    }
    lines.push(Line::Stated(line.clone()));
}

/// Whether `known` has both bounds for the same values, and the lower one is as high.
fn implies(known: &Chain, lower: &Chain) -> bool {
    let is_same = known.groups[0] == lower.groups[0] && known.links[0] == lower.links[0];
    let is_as_high = matches!(
        (&known.groups[0][..], &lower.groups[0][..]),
        ([Term::Integer(1..)], [Term::Integer(1)])
    ) && [known.links[0], lower.links[0]] == [Comparison::AtMost; 2];
    known.groups[1] == lower.groups[1]
        && known.links.get(1).is_some_and(|&link| is_upward(link))
        && (is_same || is_as_high)
}
