//! `beginWord != endWord`.

use anyhow::{Result, ensure};
use xtask_constraints_core::model::{Form, Notation, OtherWord, RuleKind};

use super::compiler::{Compiler, Subject};
use super::paths::require_every_row;
use crate::syntax::{Path, Term};

impl Compiler<'_> {
    /// Adds the rule that two strings differ. Returns false, and adds nothing, if the terms are not
    /// two strings.
    pub(super) fn unequal_words(&mut self, left: &Term, right: &Term) -> Result<bool> {
        let (Term::Path(left), Term::Path(right)) = (left, right) else { return Ok(false) };
        let (Some(a), Some(b)) = (self.word(left)?, self.word(right)?) else { return Ok(false) };
        let row = |word: &OtherWord| self.model.scope_of(word.length);
        let (outer, inner) = if self.model.is_inside(row(&b), row(&a)) { (a, b) } else { (b, a) };
        ensure!(
            self.model.is_inside(row(&inner), row(&outer)) && inner.letters != outer.letters,
            "for the words of lists, see `is distinct` and `is disjoint from`"
        );
        let scope = self.model.scope_of(outer.letters);
        self.add_rule(
            &Subject { scope, within: scope, keys: vec![outer.letters] },
            RuleKind::Unequal(inner),
        );
        Ok(true)
    }

    fn word(&mut self, path: &Path) -> Result<Option<OtherWord>> {
        if !self.is_known(&path.name) {
            return Ok(None);
        }
        let targets = self.resolve(path)?;
        let Form::List(list) = &targets[0].form else { return Ok(None) };
        if list.notation != Notation::Text || targets.len() > 1 {
            return Ok(None);
        }
        require_every_row(path, &targets)?;
        Ok(Some(OtherWord { length: list.length, letters: list.item.variables()[0] }))
    }
}
