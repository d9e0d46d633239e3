//! `beginWord != endWord`. A word that equals the other gets another last character.

use anyhow::{Result, ensure};

use super::subject::{Subject, require_every_row};
use super::{Broken, Rule, RuleKind, Sample};
use crate::columns::{Columns, Span};
use crate::compile::Compiler;
use crate::generate::{InputBuilder, Stuck};
use crate::model::{Form, Model, Notation, Var};
use crate::rows::{Region, Spans};
use crate::syntax::{Path, Term};

/// The rule's own rows are the characters of one word. The other may be one of a list.
struct Unequal {
    length: Var,
    letters: Var,
}

impl Compiler<'_> {
    /// Returns false, and adds nothing, if these are not two strings.
    pub fn unequal_words(&mut self, left: &Term, right: &Term) -> Result<bool> {
        let (Term::Path(left), Term::Path(right)) = (left, right) else { return Ok(false) };
        let (Some(a), Some(b)) = (self.word(left)?, self.word(right)?) else { return Ok(false) };
        let row = |word: &Unequal| self.model.scope_of(word.length);
        let (outer, inner) = if self.model.is_inside(row(&b), row(&a)) { (a, b) } else { (b, a) };
        ensure!(
            self.model.is_inside(row(&inner), row(&outer)) && inner.letters != outer.letters,
            "for the words of lists, see `is distinct` and `is disjoint from`"
        );
        let scope = self.model.scope_of(outer.letters);
        self.add_rule(&Subject { scope, within: scope, keys: vec![outer.letters] }, inner);
        Ok(true)
    }

    fn word(&mut self, path: &Path) -> Result<Option<Unequal>> {
        if !self.is_known(&path.name) {
            return Ok(None);
        }
        let targets = self.resolve(path)?;
        let Form::List(list) = &targets[0].form else { return Ok(None) };
        if list.notation != Notation::Text || targets.len() > 1 {
            return Ok(None);
        }
        require_every_row(path, &targets)?;
        Ok(Some(Unequal { length: list.length, letters: list.item.variables()[0] }))
    }
}

impl Unequal {
    /// Where the words are that equal the rule's own.
    fn equals(&self, rule: &Rule, model: &Model, columns: &Columns, region: Region) -> Vec<Span> {
        let own = || columns[rule.keys[0]].values(region.span(rule.keys[0]));
        let mut words = Spans::new(model, model.scope_of(self.length), self.letters, region.start);
        let words = region.span(self.length).map(|_| words.next(columns));
        words.filter(|word| columns[self.letters].values(word.clone()).eq(own())).collect()
    }
}

impl RuleKind for Unequal {
    fn check(&self, rule: &Rule, sample: &mut Sample) -> Result<(), Broken> {
        let equals = self.equals(rule, sample.model, sample.columns, sample.region);
        if equals.is_empty() { Ok(()) } else { Err(Broken::AsAWhole) }
    }

    fn finish(&self, rule: &Rule, builder: &mut InputBuilder, region: Region) -> Result<(), Stuck> {
        let alphabet = builder.domain(self.letters);
        for word in self.equals(rule, builder.model, &builder.columns, region) {
            let (letters, last) =
                (&mut builder.columns[self.letters], word.last().ok_or(rule.stuck())?);
            let mut others = [0, alphabet.last].into_iter().map(|number| alphabet.value(number));
            letters
                .set(last, others.find(|&other| other != letters.get(last)).ok_or(rule.stuck())?);
        }
        Ok(())
    }
}
