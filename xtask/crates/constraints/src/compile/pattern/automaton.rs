//! Turns a regular expression into an automaton over one alphabet.

use anyhow::{Result, ensure};
use rustc_hash::FxHashMap;

use super::expression::{Node, Regex, TOO_LARGE};
use crate::model::{Automaton, Periodic};

const MAX_STATES: usize = 2000;

const MAX_PERIOD: usize = 4000;

pub fn automaton_of(expression: &Regex, alphabet: &[i128]) -> Result<Automaton> {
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
                Node::Character { set, next } if membership[set] => Some(next),
                _ => None,
            });
            let reached = expression.reachable(stepped.collect());
            if reached.is_empty() { None } else { Some(states.number(reached)) }
        };
        next.push(memberships.items.iter().map(after).collect::<Vec<_>>());
    }

    let accepts = |&node: &usize| matches!(expression.nodes[node], Node::Accept);
    let mut able: Vec<bool> = states.items.iter().map(|state| state.iter().any(accepts)).collect();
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
    let members = finishing.items.iter().map(|able| able[Automaton::START]).collect();
    let lengths = Periodic { members, cycle_start };
    Ok(Automaton { classes, class_of, next, finishing: finishing.items, lengths })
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
