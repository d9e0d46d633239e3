//! `s matches "0|[1-9][0-9]*"`.
//!
//! The automaton knows from which states it can finish in exactly so many steps. The word's length
//! is one that can match, and each character leads to a state that can still finish.

use crate::columns::Column;
use crate::generate::palette::Place;
use crate::generate::partial::{PartialInput, Presets};
use crate::generate::pick::pick_among;
use crate::generate::solver::Stuck;
use crate::model::{Automaton, Rule};

pub fn preset(
    automaton: &Automaton,
    rule: &Rule,
    input: &mut PartialInput,
    rows: usize,
) -> Result<Presets, Stuck> {
    let (letters, mut word) = (rule.keys[0], Column::default());
    let (mut state, mut steps) = (Automaton::START, Vec::new());
    for row in 0..rows {
        steps.clear();
        for (class, &next) in automaton.next[state].iter().enumerate() {
            if let Some(next) = next
                && automaton.can_finish(next, rows - row - 1)
            {
                steps.push((&automaton.classes[class], next));
            }
        }
        if steps.is_empty() {
            return Err(Stuck::on(rule));
        }
        let mut pick = |count| pick_among(input, letters, count, Place { row, rows, column: 0 });
        let (class, next) = steps[pick(steps.len())];
        word.push(class[pick(class.len())]);
        state = next;
    }
    Ok(vec![(letters, word)])
}
