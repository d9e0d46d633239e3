//! Commands and queries of several kinds, such as `push X` and `pop`.

use super::{Kind, Slot};
use crate::drafter::notation;
use crate::pattern::patterns;

const MAX_KINDS: usize = 12;

patterns! {
    /// The groups are an opening quote, the kind's word, its values, and the mark after them.
    DECLARED_KIND, like "push X: adds X":
        r#"^(?:(?:Type|Query) \w+ ?[:.]? ?)?([`"'])?(\d|[A-Za-z][A-Za-z_]*|[-+?!])[`"']?
        ((?: [`"']?[A-Za-z]\w?(?:_\w)?)*)[`"']?(?:( ?[:：]| [-—] )|$)"#;
}

/// The kind that a readable line starts with, as `push X: adds X` does, and the rest of the line.
pub fn declared_in(line: &str) -> Option<(Kind, &str)> {
    let found = DECLARED_KIND.captures(line)?;
    // A bare word is more likely a name in a picture, or a heading.
    if found.get(1).is_none() && found.get(4).is_none() && found[2].starts_with(char::is_alphabetic)
    {
        return None;
    }
    let names = notation::plain(&found[3], true);
    let slot = |name: &str| {
        Slot::new(&name.replace("[i]", "").replace(['`', '"', '\'', '[', ']'], ""), None)
    };
    let kind =
        Kind { literal: found[2].into(), slots: names.split_whitespace().map(slot).collect() };
    Some((kind, line[found[0].len()..].trim()))
}

/// The kinds that the lines declare. If no kind has a value, the lines only explain symbols.
pub fn declared<'a>(lines: impl Iterator<Item = &'a String>) -> Vec<Kind> {
    let all: Vec<_> = lines.filter_map(|line| Some(declared_in(line)?.0)).collect();
    let Some(example) = all.iter().find(|kind| !kind.slots.is_empty()) else { return Vec::new() };
    // A real kind looks like the first one that has a value: both are numbers, or of one case.
    let class = |kind: &Kind| {
        (kind.literal.contains(char::is_numeric), kind.literal.contains(char::is_uppercase))
    };
    let mut kinds: Vec<Kind> = Vec::new();
    for kind in all.iter().filter(|kind| class(kind) == class(example)) {
        if kinds.iter().all(|known| known.literal != kind.literal) {
            kinds.push(kind.clone());
        }
    }
    if (2..=MAX_KINDS).contains(&kinds.len()) { kinds } else { Vec::new() }
}
