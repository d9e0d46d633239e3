//! `T times until "0 0":`. A repetition that starts with that line is drawn again.

use super::subject::Subject;
use super::{Broken, Rule, RuleKind, Sample};
use crate::columns::{Columns, Cursors};
use crate::compile::Compiler;
use crate::generate::InputBuilder;
use crate::model::{Block, Model, Scope, Sentinel};
use crate::text::write_row;

struct NoEarlyEnd {
    sentinel: Sentinel,
    body: Vec<Block>,
}

impl Compiler<'_> {
    pub fn forbid_early_end(&mut self, scope: Scope, sentinel: Sentinel, body: Vec<Block>) {
        let subject = Subject { scope, within: scope, keys: Vec::new() };
        self.add_rule(&subject, NoEarlyEnd { sentinel, body });
    }
}

impl NoEarlyEnd {
    /// For the row at `cursors`, which move past it.
    fn is_end(&self, model: &Model, columns: &Columns, cursors: &mut Cursors) -> bool {
        let text = write_row(model, columns, cursors, &self.body);
        text.lines().next().is_some_and(|line| self.sentinel.is(line))
    }
}

impl RuleKind for NoEarlyEnd {
    fn check(&self, rule: &Rule, sample: &mut Sample) -> Result<(), Broken> {
        let Sample { model, columns, region, .. } = *sample;
        let cursors = &mut region.start.clone();
        let mut rows = 0..region.row_count(model, columns, rule.scope);
        rows.find(|_| self.is_end(model, columns, cursors))
            .map_or(Ok(()), |row| Err(Broken::AtRow(row)))
    }

    fn tests_rows(&self, _: &Rule) -> bool {
        true
    }

    fn admits(&self, _: &Rule, builder: &InputBuilder, start: &Cursors) -> bool {
        !self.is_end(builder.model, &builder.columns, &mut start.clone())
    }
}
