//! A pattern over one alphabet, as a machine that is in one state at a time.

use anyhow::{Result, ensure};
use rustc_hash::FxHashMap;

use super::expression::{Expression, Node, TOO_LARGE};
use crate::model::Periodic;

const MAX_STATES: usize = 2000;
const MAX_PERIOD: usize = 4000;

pub struct Automaton {
    /// The alphabet, in groups that the pattern does not tell apart.
    classes: Vec<Vec<i128>>,
    class_of: FxHashMap<i128, usize>,
    /// For each state, where each class leads.
    next: Vec<Vec<Option<usize>>>,
    /// For each slot of `lengths`, which states lead to a match in so many characters.
    finishing: Vec<Vec<bool>>,
    /// The lengths of the words that match.
    pub lengths: Periodic,
}

impl Automaton {
    pub const START: usize = 0;

    pub fn new(expression: &Expression, alphabet: &[i128]) -> Result<Self> {
        let (mut classes, mut class_of) = (Vec::<Vec<i128>>::new(), FxHashMap::default());
        let mut memberships = Numbering::default();
        for &letter in alphabet {
            let sets = expression.sets.iter();
            let membership: Vec<_> =
                sets.map(|set| set.iter().any(|range| range.contains(&letter))).collect();
            let class = memberships.number(membership);
            classes.resize(memberships.items.len(), Vec::new());
            classes[class].push(letter);
            class_of.insert(letter, class);
        }

        // A state is all the nodes that a word may have reached.
        let (mut states, mut next) = (Numbering::default(), Vec::new());
        states.number(expression.reachable(vec![expression.start]));
        while let Some(state) = states.items.get(next.len()).cloned() {
            ensure!(next.len() < MAX_STATES, TOO_LARGE);
            let after = |membership: &Vec<bool>| {
                let stepped = state.iter().filter_map(|&node| match expression.nodes[node] {
                    Node::Step { set, next } if membership[set] => Some(next),
                    _ => None,
                });
                let reached = expression.reachable(stepped.collect());
                if reached.is_empty() { None } else { Some(states.number(reached)) }
            };
            next.push(memberships.items.iter().map(after).collect::<Vec<_>>());
        }

        let accepts = |&node: &usize| matches!(expression.nodes[node], Node::Accept);
        let mut able: Vec<bool> =
            states.items.iter().map(|state| state.iter().any(accepts)).collect();
        let mut finishing = Numbering::default();
        let cycle_start = loop {
            let known = finishing.items.len();
            ensure!(known < MAX_PERIOD, TOO_LARGE);
            let slot = finishing.number(able.clone());
            if slot < known {
                break slot;
            }
            able = next.iter().map(|row| row.iter().flatten().any(|&state| able[state])).collect();
        };
        let members = finishing.items.iter().map(|able| able[Self::START]).collect();
        let lengths = Periodic { members, cycle_start };
        Ok(Self { classes, class_of, next, finishing: finishing.items, lengths })
    }

    pub fn after(&self, state: usize, letter: i128) -> Option<usize> {
        self.next[state][*self.class_of.get(&letter)?]
    }

    /// The groups of characters that can come next, each with where it leads.
    pub fn steps(&self, state: usize) -> impl Iterator<Item = (&[i128], usize)> {
        let steps = self.classes.iter().zip(&self.next[state]);
        steps.filter_map(|(class, &next)| Some((&class[..], next?)))
    }

    pub fn can_finish(&self, state: usize, characters: usize) -> bool {
        self.finishing[self.lengths.slot(characters as i128)][state]
    }
}

/// Numbers things in the order in which they first come.
#[derive(Default)]
struct Numbering<T> {
    items: Vec<T>,
    numbers: FxHashMap<T, usize>,
}

impl<T: Clone + Eq + std::hash::Hash> Numbering<T> {
    fn number(&mut self, item: T) -> usize {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}
