//! `beginWord != endWord`.

use anyhow::{Result, ensure};

use super::compiler::{Compiler, Subject};
use super::paths::{require_every_row, resolve};
use crate::model::{Form, Notation, OtherWord, RuleKind};
use crate::syntax::{Path, Term};

/// Adds the rule that two strings differ. Returns false, and adds nothing, if the terms are not
/// two strings.
pub fn add_unequal_words(compiler: &mut Compiler, left: &Term, right: &Term) -> Result<bool> {
    let (Term::Path(left), Term::Path(right)) = (left, right) else { return Ok(false) };
    let (Some(a), Some(b)) = (word_at(compiler, left)?, word_at(compiler, right)?) else {
        return Ok(false);
    };
    let row = |word: &OtherWord| compiler.model.scope_of(word.length);
    let (outer, inner) = if compiler.model.is_inside(row(&b), row(&a)) { (a, b) } else { (b, a) };
    ensure!(
        compiler.model.is_inside(row(&inner), row(&outer)) && inner.letters != outer.letters,
        "for the words of lists, see `is distinct` and `is disjoint from`"
    );
    let scope = compiler.model.scope_of(outer.letters);
    compiler.add_rule(
        &Subject { scope, within: scope, keys: vec![outer.letters] },
        RuleKind::Unequal(inner),
    );
    Ok(true)
}

fn word_at(compiler: &mut Compiler, path: &Path) -> Result<Option<OtherWord>> {
    if !compiler.is_known(&path.name) {
        return Ok(None);
    }
    let targets = resolve(compiler, path)?;
    let Form::List(list) = &targets[0].form else { return Ok(None) };
    if list.notation != Notation::Text || targets.len() > 1 {
        return Ok(None);
    }
    require_every_row(path, &targets)?;
    Ok(Some(OtherWord { length: list.length, letters: list.item.variables()[0] }))
}
