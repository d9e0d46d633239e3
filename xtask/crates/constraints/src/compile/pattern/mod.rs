//! `s matches "0|[1-9][0-9]*"`.

mod automaton;
pub mod expression;

use anyhow::{Result, ensure};
use xtask_constraints_core::model::RuleKind;

use self::automaton::automaton_of;
use self::expression::Expression;
use super::compiler::Compiler;
use crate::syntax::Path;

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
        let automaton = automaton_of(&expression, alphabet)?;
        ensure!(
            automaton.lengths.members.contains(&true),
            "no word in the alphabet of `{path}` matches"
        );
        self.restrict_length(&subject, automaton.lengths.clone());
        self.add_rule(&subject, RuleKind::Pattern(automaton));
        Ok(())
    }
}
