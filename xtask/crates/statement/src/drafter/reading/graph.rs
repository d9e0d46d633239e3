//! Sentences that call the input a tree, a simple graph or the like.

use super::filler::is_filler;
use super::phrases::GRAPHS;
use super::stance::{self, Stance};
use crate::drafter::meaning::Meaning;
use crate::pattern::patterns;
use crate::text::blank;

patterns! {
    NOT_ABOUT_EDGES, like "a binary tree":
        r"(?i)search tree|binary tree|\bparents?\b|\bpar\b|in the tree";
    GRAPH_FILLER, like "undirected graph":
        r"(?i)\b(?:graph|edges\d?|roads|there|represents?|forms?|valid|(?:un)?directed
        |\w+-vertex)\b";
}

/// The facts that a sentence gives about a graph. `None` if it gives none.
pub fn read(text: &str) -> Option<Vec<Meaning>> {
    if NOT_ABOUT_EDGES.is_match(text) {
        return None;
    }
    let (mut rest, mut found) = (text.to_owned(), Vec::new());
    for (pattern, facts) in GRAPHS.iter() {
        if let Some(span) = pattern.find(&rest).map(|phrase| phrase.range()) {
            blank(&mut rest, span.clone());
            found.push((span, facts));
        }
    }
    if found.is_empty() {
        return None;
    }
    if !is_filler(&GRAPH_FILLER.replace_all(&stance::without_waivers(&rest), " ")) {
        return Some(vec![Meaning::Unmodelled]);
    }
    let mut meanings = Vec::new();
    for (span, facts) in found {
        match stance::of(&rest, span) {
            Stance::Asserted => meanings.extend(facts.iter().copied().map(Meaning::Graph)),
            Stance::Waived => {}
            Stance::Doubtful => meanings.push(Meaning::Unmodelled),
        }
    }
    Some(meanings)
}
