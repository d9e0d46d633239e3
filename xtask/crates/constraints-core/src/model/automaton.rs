//! A pattern over one alphabet, as a machine that is in one state at a time.

use rustc_hash::FxHashMap;

use super::variable::Periodic;

pub struct Automaton {
    /// The alphabet, in groups that the pattern does not tell apart.
    pub classes: Vec<Vec<i128>>,
    pub class_of: FxHashMap<i128, usize>,
    /// For each state and class, the next state. `None` means that the word cannot match.
    pub next: Vec<Vec<Option<usize>>>,
    /// `finishing[lengths.slot(n)][state]` says whether exactly `n` more characters can complete a
    /// match from `state`.
    pub finishing: Vec<Vec<bool>>,
    /// The lengths of the words that match.
    pub lengths: Periodic,
}

impl Automaton {
    pub const START: usize = 0;

    pub fn after(&self, state: usize, letter: i128) -> Option<usize> {
        self.next[state][*self.class_of.get(&letter)?]
    }

    pub fn can_finish(&self, state: usize, characters: usize) -> bool {
        self.finishing[self.lengths.slot(characters as i128)][state]
    }
}
