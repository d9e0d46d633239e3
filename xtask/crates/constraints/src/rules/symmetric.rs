//! `A is symmetric`. The finished grid's upper half is copied to its lower half.

use anyhow::{Result, bail};

use super::subject::{Subject, require_every_row};
use super::{Broken, RowOrder, Rule, RuleKind, Sample, Stage};
use crate::compile::{Compiler, Target};
use crate::generate::{Facts, InputBuilder, Stuck};
use crate::model::{Expr, Form, Relation, Role, TOP, Test};
use crate::rows::Region;
use crate::syntax::Path;

struct Symmetric;

impl Compiler<'_> {
    pub fn symmetric(&mut self, path: &Path, targets: &[Target]) -> Result<()> {
        require_every_row(path, targets)?;
        let mut form = &targets[0].form;
        while let Form::List(list) = form {
            form = &list.item;
        }
        let scope = self.model.scope_of(form.variables()[0]);
        let within = self.model.parent(scope);
        let cell = match *form {
            Form::Scalar(cell)
                if within != TOP
                    && targets.len() == 1
                    && self.model.role_of(cell) == Role::Value =>
            {
                cell
            }
            _ => bail!("`{path}` is no grid"),
        };
        let [width, height] = [scope, within].map(|scope| Expr::Var(self.model.length(scope)));
        self.relate(width, Test::Equal, height);
        self.add_rule(&Subject { scope, within, keys: vec![cell] }, Symmetric);
        Ok(())
    }
}

/// The positions of each cell below the diagonal and of its mirror image, after its row.
fn mirrored(rule: &Rule, region: Region) -> impl Iterator<Item = (usize, [usize; 2])> {
    let cells = region.span(rule.keys[0]);
    let (first, side) = (cells.start, cells.len().isqrt());
    (0..side).flat_map(move |row| {
        (0..row)
            .map(move |column| (row, [first + row * side + column, first + column * side + row]))
    })
}

impl RuleKind for Symmetric {
    fn check(&self, rule: &Rule, sample: &mut Sample) -> Result<(), Broken> {
        let cells = &sample.columns[rule.keys[0]];
        let mut pairs = mirrored(rule, sample.region);
        let unequal = pairs.find(|&(_, [lower, upper])| cells.get(lower) != cells.get(upper));
        unequal.map_or(Ok(()), |(row, _)| Err(Broken::AtRow(row)))
    }

    /// What a line says of one cell holds for its mirror image.
    fn implied(&self, rule: &Rule, facts: &Facts) -> Vec<Relation> {
        let model = facts.model;
        let (rows, columns) =
            (&model.contents[rule.within].indexes, &model.contents[rule.scope].indexes);
        let (Some(&row), Some(&column)) = (rows.first(), columns.first()) else {
            return Vec::new();
        };
        let mut swap: Vec<_> = rows.iter().map(|&index| (index, Expr::Var(column))).collect();
        swap.extend(columns.iter().map(|&index| (index, Expr::Var(row))));
        let mut mirrored = Vec::new();
        for relation in &model.relations {
            if relation.variables.contains(&rule.keys[0]) && !relation.when.is_empty() {
                let when =
                    relation.when.iter().map(|condition| condition.replaced(&swap)).collect();
                mirrored.push(model.relation_where(
                    relation.line,
                    relation.claim.replaced(&swap),
                    when,
                ));
            }
        }
        mirrored
    }

    fn finish(&self, rule: &Rule, builder: &mut InputBuilder, region: Region) -> Result<(), Stuck> {
        let cells = &mut builder.columns[rule.keys[0]];
        for (_, [lower, upper]) in mirrored(rule, region) {
            cells.set(lower, cells.get(upper));
        }
        Ok(())
    }

    fn stage(&self) -> Stage {
        Stage::Mirror
    }

    fn row_order(&self) -> RowOrder {
        RowOrder::Kept
    }
}
