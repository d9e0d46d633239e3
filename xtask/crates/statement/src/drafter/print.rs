//! Writes the claims as a file.

use xtask_constraints::syntax::{Chain, Comparison, Line, Statement, Term};
use xtask_model::text::wording::clip;

use super::claims::Claims;
use super::lines::{comparisons, is_upward};
use super::meaning::Meaning;

/// These two limits keep the file under the size that the `constraints` crate reads.
const MAX_PROMISES: usize = 50;
const MAX_SENTENCE: usize = 300;

/// The file has the layout or the parameters, the stated lines, the guesses under their reasons,
/// and the `?` lines.
pub fn file(claims: &Claims) -> String {
    let mut lines = claims.head();
    let mut guesses = Vec::new();
    for meaning in claims.admitted() {
        match meaning {
            Meaning::Stated(line) => push_joined(&mut lines, line),
            Meaning::Guessed(line, reason) => guesses.push((*reason, line)),
            Meaning::Graph(_) | Meaning::Unmodelled => {}
        }
    }
    guesses.sort_by_key(|(reason, _)| *reason);
    for alike in guesses.chunk_by(|(reason, _), (other, _)| reason == other) {
        lines.push(Line::Comment(alike[0].0.to_string()));
        lines.extend(alike.iter().map(|&(_, line)| Line::Guessed(line.clone())));
    }
    let mut promises = Vec::new();
    for sentence in claims.open_sentences() {
        let line = Line::Unmodelled(clip(sentence, MAX_SENTENCE).into());
        if !promises.contains(&line) && promises.len() < MAX_PROMISES {
            promises.push(line);
        }
    }
    lines.iter().chain(&promises).map(|line| format!("{line}\n")).collect()
}

/// A line with one comparison: the values that it bounds and, for a lower bound, the least value.
enum Bound<'a> {
    Lower(&'a [Term], i128),
    Upper(&'a [Term]),
}

fn as_bound(chain: &Chain) -> Option<Bound<'_>> {
    let ([left, right], &[link]) = (&chain.groups[..], &chain.links[..]) else { return None };
    match (&left[..], link) {
        ([least], Comparison::Less | Comparison::AtMost) if least.constant().is_some() => {
            Some(Bound::Lower(right, least.constant()? + i128::from(link == Comparison::Less)))
        }
        (_, Comparison::Less | Comparison::AtMost) => Some(Bound::Upper(left)),
        _ => None,
    }
}

/// Writes `x <= 9` and `1 <= x` as one line, and drops a lower bound that is there already.
fn push_joined(lines: &mut Vec<Line>, line: &Statement) {
    let Statement::Chain(chain) = line else { return lines.push(Line::Stated(line.clone())) };
    let bound = as_bound(chain);
    if let Some(Bound::Lower(values, least)) = bound
        && values.iter().all(|value| is_at_least(value, least, lines))
    {
        return;
    }
    if let Some(Line::Stated(Statement::Chain(last))) = lines.last_mut() {
        match (as_bound(last), bound) {
            (Some(Bound::Upper(capped)), Some(Bound::Lower(values, _))) if capped == values => {
                last.groups.insert(0, chain.groups[0].clone());
                return last.links.insert(0, chain.links[0]);
            }
            (Some(Bound::Lower(values, _)), Some(Bound::Upper(capped))) if capped == values => {
                last.groups.push(chain.groups[1].clone());
                return last.links.push(chain.links[0]);
            }
            _ => {}
        }
    }
    lines.push(Line::Stated(line.clone()));
}

fn is_at_least(value: &Term, least: i128, lines: &[Line]) -> bool {
    let says_so = |(left, link, right): (&Term, Comparison, &Term)| {
        right == value && is_upward(link) && left.constant().is_some_and(|known| known >= least)
    };
    lines.iter().any(
        |line| matches!(line, Line::Stated(known) if comparisons(known).into_iter().any(says_so)),
    )
}
