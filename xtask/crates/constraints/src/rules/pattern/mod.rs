//! `s matches "0|[1-9][0-9]*"`.
//!
//! The pattern becomes an automaton that knows from which states it can finish in exactly so many
//! steps. A word's length is one that it can fill, and each character keeps it able to finish.

mod automaton;
mod expression;

use anyhow::{Result, ensure};

use self::automaton::Automaton;
use super::{Broken, Presets, RowOrder, Rule, RuleKind, Sample};
use crate::columns::Column;
use crate::compile::Compiler;
use crate::generate::{InputBuilder, Place, Stuck};
use crate::syntax::Path;

pub use self::expression::Expression;

impl Compiler<'_> {
    pub fn pattern(&mut self, path: &Path, pattern: &str) -> Result<()> {
        let targets = self.resolve(path)?;
        let subject = self.characters(path, &targets)?;
        let expression = Expression::parse(pattern)?;
        let letters = subject.keys[0];
        if self.model.variables[letters].choices.is_none() {
            ensure!(
                self.narrow_choices(letters, expression.alphabet()),
                "the pattern has no characters"
            );
        }
        let alphabet = self.model.variables[letters]
            .choices
            .as_ref()
            .map_or(&[][..], |choices| &choices.values);
        let automaton = Automaton::new(&expression, alphabet)?;
        ensure!(
            automaton.lengths.members.contains(&true),
            "no word in the alphabet of `{path}` matches"
        );
        self.restrict_length(&subject, automaton.lengths.clone());
        self.add_rule(&subject, automaton);
        Ok(())
    }
}

impl RuleKind for Automaton {
    fn check(&self, rule: &Rule, sample: &mut Sample) -> Result<(), Broken> {
        let (letters, mut state) = (rule.keys[0], Self::START);
        for (at, letter) in sample.columns[letters].values(sample.region.span(letters)).enumerate()
        {
            state = self.after(state, letter).ok_or(Broken::AtRow(at))?;
        }
        if self.can_finish(state, 0) { Ok(()) } else { Err(Broken::AsAWhole) }
    }

    fn preset(
        &self,
        rule: &Rule,
        builder: &mut InputBuilder,
        rows: usize,
    ) -> Result<Presets, Stuck> {
        let (letters, mut word) = (rule.keys[0], Column::default());
        let (mut state, mut steps) = (Self::START, Vec::new());
        for row in 0..rows {
            steps.clear();
            steps.extend(
                self.steps(state).filter(|&(_, next)| self.can_finish(next, rows - row - 1)),
            );
            if steps.is_empty() {
                return Err(rule.stuck());
            }
            let mut pick =
                |count| builder.pick_among(letters, count, Place { row, rows, column: 0 });
            let (class, next) = steps[pick(steps.len())];
            word.push(class[pick(class.len())]);
            state = next;
        }
        Ok(vec![(letters, word)])
    }

    fn row_order(&self) -> RowOrder {
        RowOrder::Kept
    }
}
