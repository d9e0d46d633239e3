//! `s matches "0|[1-9][0-9]*"`.

mod automaton;
pub mod expression;

use anyhow::{Result, ensure};

use self::automaton::automaton_of;
use self::expression::Regex;
use super::choices::narrow_choices;
use super::compiler::Compiler;
use super::paths::resolve;
use super::subject::{characters_of, restrict_length};
use crate::model::RuleKind;
use crate::syntax::Path;

pub fn add_pattern(compiler: &mut Compiler, path: &Path, pattern: &str) -> Result<()> {
    let targets = resolve(compiler, path)?;
    let subject = characters_of(compiler, path, &targets)?;
    let expression = Regex::parse(pattern)?;
    let letters = subject.keys[0];
    if compiler.model.variables[letters].choices.is_none() {
        let has_letters = narrow_choices(compiler, letters, expression.alphabet());
        ensure!(has_letters, "the pattern has no characters");
    }
    let choices = compiler.model.variables[letters].choices.as_ref();
    let alphabet = choices.map_or(&[][..], |choices| &choices.values);
    let automaton = automaton_of(&expression, alphabet)?;
    ensure!(
        automaton.lengths.members.contains(&true),
        "no word in the alphabet of `{path}` matches"
    );
    restrict_length(compiler, &subject, automaton.lengths.clone());
    compiler.add_rule(&subject, RuleKind::Pattern(automaton));
    Ok(())
}
