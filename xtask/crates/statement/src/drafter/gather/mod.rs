//! Passes a statement's sentences to `reading`, and adds their meanings to the claims.

pub mod graph;
mod qualities;
pub mod story;

use super::claims::Claims;
use super::meaning::Meaning;
use super::notation;
use super::reading::clause::Piece;
use super::reading::{self, prose};
use super::vocabulary::Vocabulary;

/// Adds a readable sentence that is known to restrict the input.
pub fn constraint(sentence: &str, input: &Vocabulary, claims: &mut Claims) {
    claims.add(sentence, reading::constraint(&notation::plain(sentence, input.is_stdin), input));
}

/// Adds a sentence of an input section. It is read as a constraint if that works, or else as prose.
pub fn input_sentence(sentence: &str, pieces: &[Piece], input: &Vocabulary, claims: &mut Claims) {
    let plain: String = pieces.iter().map(|piece| piece.text).collect();
    let whole = reading::sentence::read(&plain, input);
    let is_understood = !whole.contains(&Meaning::Unmodelled)
        && whole.iter().filter_map(Meaning::line).all(|line| claims.admits(line));
    claims.add(sentence, if is_understood { whole } else { prose::read(pieces, input) });
}
