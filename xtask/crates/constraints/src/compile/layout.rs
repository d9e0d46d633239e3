//! The variables and scopes of a stdin-style input, from its layout.

use anyhow::{Result, bail, ensure};
use xtask_constraints_core::model::{
    Block, Cell, Expr, Form, Kind, List, NoEarlyEnd, Notation, Repetition, Role, RuleKind, Scope,
    Sentinel, TOP, Test, Var,
};
use xtask_model::signature::Type;

use super::compiler::{Compiler, Counted, Subject};
use super::forms::next_letter;
use crate::syntax::{Content, Ending, Entry, Item, Path, Term};

/// The name that a count uses for the number of the current repetition.
const INDEX: &str = "i";

impl Compiler<'_> {
    pub(super) fn blocks(&mut self, entries: &[Entry], scope: Scope) -> Result<Vec<Block>> {
        let mut blocks = Vec::new();
        for (position, entry) in entries.iter().enumerate() {
            self.move_to(entry);
            blocks.push(match &entry.content {
                Content::Items(items) => match &items[..] {
                    [Item::Grid(name, rows, columns)] => self.grid(name, rows, columns, scope)?,
                    _ => Block::Line(self.cells(items, scope)?),
                },
                Content::Repeat { count, body } => self.repeat(count, body, scope)?,
                Content::Until { count, ending, body } => {
                    let is_last = scope == TOP && position + 1 == entries.len();
                    ensure!(
                        is_last || *ending != Ending::EndOfFile,
                        "nothing can come after `until end`"
                    );
                    self.until(count, ending, body, scope)?
                }
                Content::OneOf(lines) => self.one_of(lines, scope)?,
            });
        }
        Ok(blocks)
    }

    fn move_to(&mut self, entry: &Entry) {
        if entry.line > 0 {
            self.line = entry.line;
        }
    }

    /// Adds a scope for lines that repeat. Returns its length, its index and the scope.
    fn repeated(&mut self, count: String, scope: Scope) -> (Var, Var, Scope) {
        let (length, inner) = self.scope("the number of repeats".into(), scope);
        self.counted.push(Counted { length, count, is_repeat: true });
        (length, self.index(inner), inner)
    }

    fn repeat(&mut self, term: &Term, entries: &[Entry], scope: Scope) -> Result<Block> {
        let count = self.layout_count(term, scope)?;
        let (length, index, inner) = self.repeated(term.to_string(), scope);
        self.relate(Expr::Var(length), Test::Equal, count.clone());
        let body = self.blocks(entries, inner)?;
        if let [Entry { content: Content::Items(items), .. }] = entries
            && let [Item::One(name) | Item::Many(name, _)] = &items[..]
            && (matches!(items[0], Item::Many(..)) || self.has_fixed_length(name))
            && let Some(Form::List(row)) = self.find(name, None).map(|named| &named.form)
        {
            self.grid_rows.push(row.index);
        }
        Ok(Block::Repeat { length, index, repetition: Repetition::Times(count), body })
    }

    fn until(
        &mut self,
        name: &str,
        ending: &Ending,
        entries: &[Entry],
        scope: Scope,
    ) -> Result<Block> {
        let line = self.line;
        let count = self.variable(name.into(), scope, Kind::Integer, Role::Value);
        let (length, index, inner) = self.repeated(name.into(), scope);
        self.relate(Expr::Var(length), Test::Equal, Expr::Var(count));
        let body = self.blocks(entries, inner)?;
        self.line = line;
        // The name is declared after the body, since the lines inside cannot use it as a count.
        self.declare_new(name, Form::Scalar(count))?;
        let sentinel = match ending {
            Ending::EndOfFile => None,
            Ending::Line(last) => Some(self.forbid_early_end(last, inner, &body)),
        };
        Ok(Block::Repeat { length, index, repetition: Repetition::Until { count, sentinel }, body })
    }

    /// Adds the rule that no repetition in `scope` starts with the line `last`.
    fn forbid_early_end(&mut self, last: &str, scope: Scope, body: &[Block]) -> Sentinel {
        let has_exact_spaces = match body.first() {
            Some(Block::Line(cells)) => matches!(cells[..], [Cell::RestOfLine(_)]),
            _ => false,
        };
        let sentinel = Sentinel { line: last.into(), has_exact_spaces };
        let repeat = NoEarlyEnd { sentinel: sentinel.clone(), body: body.to_vec() };
        let subject = Subject { scope, within: scope, keys: Vec::new() };
        self.add_rule(&subject, RuleKind::NoEarlyEnd(repeat));
        sentinel
    }

    fn one_of(&mut self, entries: &[Entry], scope: Scope) -> Result<Block> {
        let selector = self.selector("the kind of line", scope, entries.len());
        let mut lines = Vec::new();
        for entry in entries {
            self.move_to(entry);
            let Content::Items(items) = &entry.content else {
                bail!("under `one of:` come single lines")
            };
            let Some(Item::Literal(name)) = items.first() else {
                bail!("a line under `one of:` starts with a literal, as in `\"push\" x` or `1 x`")
            };
            let is_new = self.model.branches_of(selector).iter().all(|other| other.name != *name);
            ensure!(is_new, "another line of this `one of:` starts with `{name}`");
            let own = self.enter_branch(selector, name, false);
            lines.push(self.cells(items, own)?);
        }
        self.branch = None;
        Ok(Block::OneOf { selector, lines })
    }

    /// Adds a grid. Its rows are lists of numbers, or words if the grid has an alphabet.
    fn grid(&mut self, name: &str, rows: &Term, columns: &Term, scope: Scope) -> Result<Block> {
        let height = self.layout_count(rows, scope)?;
        let (length, inner) = self.scope(format!("{name}.length"), scope);
        self.counted.push(Counted { length, count: rows.to_string(), is_repeat: false });
        self.relate(Expr::Var(length), Test::Equal, height.clone());
        let (index, row) = (self.index(inner), Path::named(name).each("i"));
        let (item, cell) = if self.has_alphabet(name) {
            let width = self.layout_count(columns, inner)?;
            let word = self.list(&Type::Char, &[row], inner, Notation::Text);
            self.relate(Expr::Var(word.length), Test::Equal, width);
            (Form::from(word.clone()), self.single_cell(name, word.into(), true))
        } else {
            self.list_cell(row, columns, inner)?
        };
        self.declare_new(name, List { length, index, item, notation: Notation::Items }.into())?;
        Ok(Block::Repeat {
            length,
            index,
            repetition: Repetition::Times(height),
            body: vec![Block::Line(vec![cell])],
        })
    }

    fn cells(&mut self, items: &[Item], scope: Scope) -> Result<Vec<Cell>> {
        let mut cells = Vec::new();
        for (position, item) in items.iter().enumerate() {
            let (name, (form, cell)) = match item {
                Item::Literal(word) => {
                    cells.push(Cell::Literal(word.clone()));
                    continue;
                }
                Item::One(name) => {
                    let path = Path::named(name);
                    let form = self.form(&self.type_of(&path), &[path], scope);
                    (
                        name,
                        (form.clone(), self.single_cell(name, form, position + 1 == items.len())),
                    )
                }
                Item::Many(name, count) => (name, self.list_cell(Path::named(name), count, scope)?),
                Item::Grid(..) => bail!("a grid takes several lines, so it cannot stand here"),
            };
            self.declare_new(name, form)?;
            cells.push(cell);
        }
        Ok(cells)
    }

    fn single_cell(&mut self, name: &str, form: Form, is_last: bool) -> Cell {
        if is_last && self.may_hold_spaces(name) {
            return Cell::RestOfLine(form);
        }
        self.spaceless.extend(form.variables());
        Cell::One(form)
    }

    fn list_cell(&mut self, path: Path, term: &Term, scope: Scope) -> Result<(Form, Cell)> {
        let count = self.layout_count(term, scope)?;
        let ty = self.type_of(&path.clone().with(next_letter(&path)));
        let list = self.list(&ty, &[path], scope, Notation::Items);
        self.counted.push(Counted {
            length: list.length,
            count: term.to_string(),
            is_repeat: false,
        });
        self.relate(Expr::Var(list.length), Test::Equal, count.clone());
        self.spaceless.extend(list.item.variables());
        let cell = Cell::Many { length: list.length, count, item: list.item.clone() };
        Ok((list.into(), cell))
    }

    fn type_of(&self, each: &Path) -> Type {
        if self.is_word(each) {
            Type::String
        } else if self.decimals_of(&each.name) > 0 {
            Type::Float { name: "f64" }
        } else {
            Type::Any
        }
    }

    /// Declares a name that must be new. Only different branches may share a name.
    fn declare_new(&mut self, name: &str, form: Form) -> Result<()> {
        let is_taken = match self.branch {
            Some(branch) => self.find(name, Some(branch)).is_some(),
            None => self.is_known(name),
        };
        ensure!(!is_taken, "the layout has `{name}` twice; rename one");
        let own = self.decimals_of(name);
        for var in form.variables() {
            if let Kind::Real { decimals } = &mut self.model.variables[var].kind {
                *decimals = own;
            }
        }
        self.declare(name, form);
        Ok(())
    }

    /// Compiles a count, which can use only the values that come before it in the input.
    fn layout_count(&mut self, term: &Term, scope: Scope) -> Result<Expr> {
        let index = self.index_of(self.nearest_repeat(scope));
        let names = self.names.len();
        if let Some(index) = index
            && !self.is_known(INDEX)
        {
            self.declare(INDEX, Form::Scalar(index));
        }
        let count = self.whole_number(term);
        self.names.truncate(names);
        let count = count?;
        for var in count.variables() {
            let variable = &self.model.variables[var];
            let is_in_view = self.model.is_inside(scope, variable.scope)
                && matches!(variable.role, Role::Value | Role::Length | Role::Index);
            ensure!(
                is_in_view,
                "`{}` repeats elsewhere, so it cannot be a count here",
                variable.name
            );
        }
        Ok(count)
    }
}
