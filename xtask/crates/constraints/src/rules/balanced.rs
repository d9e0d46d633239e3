//! `s is balanced`. The word is written from left to right, and always leaves room to close.

use anyhow::{Result, ensure};

use super::{Broken, Presets, RowOrder, Rule, RuleKind, Sample};
use crate::columns::Column;
use crate::compile::{Compiler, Target};
use crate::generate::{InputBuilder, Place, Stuck};
use crate::model::Periodic;
use crate::syntax::Path;

const BRACKETS: [[char; 2]; 4] = [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>']];

struct Balanced {
    /// The brackets of which the alphabet has both.
    pairs: Vec<[i128; 2]>,
    /// The alphabet's characters that are no brackets.
    others: Vec<i128>,
}

#[derive(Clone, Copy)]
enum Step {
    Close,
    Other,
    Open,
}

impl Compiler<'_> {
    pub(super) fn balanced(&mut self, path: &Path, targets: &[Target]) -> Result<()> {
        let subject = self.characters(path, targets)?;
        let mut pairs: Vec<_> = BRACKETS.iter().map(|pair| pair.map(|c| c as i128)).collect();
        let mut others = Vec::new();
        if let Some(alphabet) = &self.model.variables[subject.keys[0]].choices {
            pairs.retain(|pair| pair.iter().all(|&bracket| alphabet.contains(bracket)));
            others.clone_from(&alphabet.values);
            others.retain(|other| !pairs.as_flattened().contains(other));
        }
        ensure!(!pairs.is_empty(), "the alphabet of `{path}` has no pair of brackets");
        if others.is_empty() {
            let even = Periodic { members: vec![true, false], cycle_start: 0 };
            self.restrict_length(&subject, even);
        }
        self.add_rule(&subject, Balanced { pairs, others });
        Ok(())
    }
}

impl RuleKind for Balanced {
    fn check(&self, rule: &Rule, sample: &mut Sample) -> Result<(), Broken> {
        let (letters, mut awaited) = (rule.keys[0], Vec::new());
        for (at, letter) in sample.columns[letters].values(sample.region.span(letters)).enumerate()
        {
            let Some(&[open, close]) = self.pairs.iter().find(|pair| pair.contains(&letter)) else {
                continue;
            };
            if letter == open {
                awaited.push(close as u8);
            } else if awaited.pop() != Some(close as u8) {
                return Err(Broken::AtRow(at));
            }
        }
        if awaited.is_empty() { Ok(()) } else { Err(Broken::AsAWhole) }
    }

    fn preset(
        &self,
        rule: &Rule,
        builder: &mut InputBuilder,
        rows: usize,
    ) -> Result<Presets, Stuck> {
        let (letters, mut word) = (rule.keys[0], Column::default());
        let (mut awaited, mut steps) = (Vec::<u8>::new(), Vec::new());
        for row in 0..rows {
            let room = rows - row - awaited.len();
            steps.clear();
            if !awaited.is_empty() {
                steps.push(Step::Close);
            }
            if room >= 1 && !self.others.is_empty() {
                steps.push(Step::Other);
            }
            if room >= 2 {
                steps.push(Step::Open);
            }
            if steps.is_empty() {
                return Err(rule.stuck());
            }
            let mut pick =
                |count| builder.pick_among(letters, count, Place { row, rows, column: 0 });
            match steps[pick(steps.len())] {
                Step::Close => word.extend(awaited.pop().map(i128::from)),
                Step::Other => word.push(self.others[pick(self.others.len())]),
                Step::Open => {
                    let [open, close] = self.pairs[pick(self.pairs.len())];
                    word.push(open);
                    awaited.push(close as u8);
                }
            }
        }
        Ok(vec![(letters, word)])
    }

    fn row_order(&self) -> RowOrder {
        RowOrder::Kept
    }
}
