//! The variables and scopes of a stdin-style input, from its layout.

use anyhow::{Result, bail, ensure};
use xtask_model::signature::Type;

use super::Compiler;
use super::forms::next_letter;
use crate::model::{
    Block, Cell, Expr, Form, Kind, List, Notation, Repetition, Role, Scope, Sentinel, TOP, Test,
    Var,
};
use crate::syntax::{Content, Ending, Entry, Item, Path, Term};

/// In a count, the number of the current repetition.
const INDEX: &str = "i";

pub struct Counted {
    pub length: Var,
    /// As it is written.
    pub count: String,
    /// It counts lines or calls, whose names are compared with no index.
    pub is_repeat: bool,
}

impl Compiler<'_> {
    pub(super) fn layout(&mut self, entries: &[Entry]) -> Result<Vec<Block>> {
        self.blocks(entries, TOP)
    }

    fn blocks(&mut self, entries: &[Entry], scope: Scope) -> Result<Vec<Block>> {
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

    /// A scope for lines that repeat, after its length and its index.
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
        // Only now, since the lines inside cannot use it as a count.
        self.declare_new(name, Form::Scalar(count))?;
        let Ending::Line(last) = ending else {
            return Ok(Block::Repeat {
                length,
                index,
                repetition: Repetition::Until { count, sentinel: None },
                body,
            });
        };
        let spaces_count = matches!(&body[..], [Block::Line(cells), ..] if matches!(cells[..], [Cell::RestOfLine(_)]));
        let sentinel = Sentinel { line: last.clone(), spaces_count };
        self.forbid_early_end(inner, sentinel.clone(), body.clone());
        Ok(Block::Repeat {
            length,
            index,
            repetition: Repetition::Until { count, sentinel: Some(sentinel) },
            body,
        })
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
            let is_new = self.model.branches_of(selector).all(|other| other.name != *name);
            ensure!(is_new, "another line of this `one of:` starts with `{name}`");
            let own = self.enter_branch(selector, name, false);
            lines.push(self.cells(items, own)?);
        }
        self.branch = None;
        Ok(Block::OneOf { selector, lines })
    }

    /// Rows of numbers, or words if there is an alphabet.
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
            (Form::from(word.clone()), self.one(name, word.into(), true))
        } else {
            self.many(row, columns, inner)?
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
                    (name, (form.clone(), self.one(name, form, position + 1 == items.len())))
                }
                Item::Many(name, count) => (name, self.many(Path::named(name), count, scope)?),
                Item::Grid(..) => bail!("a grid takes several lines, so it cannot stand here"),
            };
            self.declare_new(name, form)?;
            cells.push(cell);
        }
        Ok(cells)
    }

    fn one(&mut self, name: &str, form: Form, is_last: bool) -> Cell {
        if is_last && self.may_hold_spaces(name) {
            return Cell::RestOfLine(form);
        }
        self.spaceless.extend(form.variables());
        Cell::One(form)
    }

    fn many(&mut self, path: Path, term: &Term, scope: Scope) -> Result<(Form, Cell)> {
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

    /// Branches may share a name with each other, and with nothing else.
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

    /// A count can use only what has been read by then.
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
