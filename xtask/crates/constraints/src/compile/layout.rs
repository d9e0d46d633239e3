//! The variables and scopes of a stdin-style input, from its layout.

use anyhow::{Result, bail, ensure};
use xtask_model::signature::Type;

use super::compiler::{Compiler, Subject};
use super::forms::{add_selector, enter_branch, form_of, list_of, next_letter};
use super::hints::{decimals_of, has_alphabet, has_fixed_length, is_word, may_hold_spaces};
use super::terms::whole_number;
use crate::model::{
    Block, Cell, Expr, Form, Kind, List, NoEarlyEnd, Notation, Repetition, Role, RuleKind, Scope,
    Sentinel, TOP, Test, Var, index_of, nearest_repeat,
};
use crate::syntax::{Content, Ending, Entry, Item, Path, Term};

/// The name that a count uses for the number of the current repetition.
const INDEX: &str = "i";

pub fn layout_blocks(
    compiler: &mut Compiler,
    entries: &[Entry],
    scope: Scope,
) -> Result<Vec<Block>> {
    let mut blocks = Vec::new();
    for (position, entry) in entries.iter().enumerate() {
        move_to_line_of(compiler, entry);
        blocks.push(match &entry.content {
            Content::Items(items) => match &items[..] {
                [Item::Grid(name, rows, columns)] => {
                    grid_block(compiler, name, rows, columns, scope)?
                }
                _ => Block::Line(line_cells(compiler, items, scope)?),
            },
            Content::Repeat { count, body } => repeat_block(compiler, count, body, scope)?,
            Content::Until { count, ending, body } => {
                let is_last = scope == TOP && position + 1 == entries.len();
                ensure!(
                    is_last || *ending != Ending::EndOfFile,
                    "nothing can come after `until end`"
                );
                until_block(compiler, count, ending, body, scope)?
            }
            Content::OneOf(lines) => one_of_block(compiler, lines, scope)?,
        });
    }
    Ok(blocks)
}

fn move_to_line_of(compiler: &mut Compiler, entry: &Entry) {
    if entry.line > 0 {
        compiler.line = entry.line;
    }
}

/// Adds a scope for lines that repeat. Returns its length, its index and the scope.
fn add_repeat_scope(compiler: &mut Compiler, count: String, scope: Scope) -> (Var, Var, Scope) {
    let (length, inner) = compiler.scope("the number of repeats".into(), scope);
    compiler.counts.push((length, count));
    compiler.repeats.push(length);
    (length, compiler.index(inner), inner)
}

fn repeat_block(
    compiler: &mut Compiler,
    term: &Term,
    entries: &[Entry],
    scope: Scope,
) -> Result<Block> {
    let count = layout_count(compiler, term, scope)?;
    let (length, index, inner) = add_repeat_scope(compiler, term.to_string(), scope);
    compiler.relate(Expr::Var(length), Test::Equal, count.clone());
    let body = layout_blocks(compiler, entries, inner)?;
    if let [Entry { content: Content::Items(items), .. }] = entries
        && let [Item::One(name) | Item::Many(name, _)] = &items[..]
        && (matches!(items[0], Item::Many(..)) || has_fixed_length(compiler.file, name))
        && let Some(Form::List(row)) = compiler.find(name, None).map(|named| &named.form)
    {
        compiler.grid_rows.push(row.index);
    }
    Ok(Block::Repeat { length, index, repetition: Repetition::Times(count), body })
}

fn until_block(
    compiler: &mut Compiler,
    name: &str,
    ending: &Ending,
    entries: &[Entry],
    scope: Scope,
) -> Result<Block> {
    let line = compiler.line;
    let count = compiler.variable(name.into(), scope, Kind::Integer, Role::Value);
    let (length, index, inner) = add_repeat_scope(compiler, name.into(), scope);
    compiler.relate(Expr::Var(length), Test::Equal, Expr::Var(count));
    let body = layout_blocks(compiler, entries, inner)?;
    compiler.line = line;
    // The name is declared after the body, since the lines inside cannot use it as a count.
    declare_new(compiler, name, Form::Scalar(count))?;
    let sentinel = match ending {
        Ending::EndOfFile => None,
        Ending::Line(last) => Some(forbid_early_end(compiler, last, inner, &body)),
    };
    Ok(Block::Repeat { length, index, repetition: Repetition::Until { count, sentinel }, body })
}

/// Adds the rule that no repetition in `scope` starts with the line `last`.
fn forbid_early_end(compiler: &mut Compiler, last: &str, scope: Scope, body: &[Block]) -> Sentinel {
    let has_exact_spaces = match body.first() {
        Some(Block::Line(cells)) => matches!(cells[..], [Cell::RestOfLine(_)]),
        _ => false,
    };
    let sentinel = Sentinel { line: last.into(), has_exact_spaces };
    let repeat = NoEarlyEnd { sentinel: sentinel.clone(), body: body.to_vec() };
    let subject = Subject { scope, within: scope, keys: Vec::new() };
    compiler.add_rule(&subject, RuleKind::NoEarlyEnd(repeat));
    sentinel
}

fn one_of_block(compiler: &mut Compiler, entries: &[Entry], scope: Scope) -> Result<Block> {
    let selector = add_selector(compiler, "the kind of line", scope, entries.len());
    let mut lines = Vec::new();
    for entry in entries {
        move_to_line_of(compiler, entry);
        let Content::Items(items) = &entry.content else {
            bail!("under `one of:` come single lines")
        };
        let Some(Item::Literal(name)) = items.first() else {
            bail!("a line under `one of:` starts with a literal, as in `\"push\" x` or `1 x`")
        };
        let is_new = compiler.model.branches_of(selector).iter().all(|other| other.name != *name);
        ensure!(is_new, "another line of this `one of:` starts with `{name}`");
        let own = enter_branch(compiler, selector, name, false);
        lines.push(line_cells(compiler, items, own)?);
    }
    compiler.branch = None;
    Ok(Block::OneOf { selector, lines })
}

/// Adds a grid. Its rows are lists of numbers, or words if the grid has an alphabet.
fn grid_block(
    compiler: &mut Compiler,
    name: &str,
    rows: &Term,
    columns: &Term,
    scope: Scope,
) -> Result<Block> {
    let height = layout_count(compiler, rows, scope)?;
    let (length, inner) = compiler.scope(format!("{name}.length"), scope);
    compiler.counts.push((length, rows.to_string()));
    compiler.relate(Expr::Var(length), Test::Equal, height.clone());
    let (index, row) = (compiler.index(inner), Path::named(name).each("i"));
    let (item, cell) = if has_alphabet(compiler.file, name) {
        let width = layout_count(compiler, columns, inner)?;
        let word = list_of(compiler, &Type::Char, &[row], inner, Notation::Text);
        compiler.relate(Expr::Var(word.length), Test::Equal, width);
        (Form::from(word.clone()), single_cell(compiler, name, word.into(), true))
    } else {
        list_cell(compiler, row, columns, inner)?
    };
    declare_new(compiler, name, List { length, index, item, notation: Notation::Items }.into())?;
    let body = vec![Block::Line(vec![cell])];
    Ok(Block::Repeat { length, index, repetition: Repetition::Times(height), body })
}

fn line_cells(compiler: &mut Compiler, items: &[Item], scope: Scope) -> Result<Vec<Cell>> {
    let mut cells = Vec::new();
    for (position, item) in items.iter().enumerate() {
        cells.push(match item {
            Item::Literal(word) => Cell::Literal(word.clone()),
            Item::One(name) => {
                let path = Path::named(name);
                let form = form_of(compiler, &type_of(compiler, &path), &[path], scope);
                let cell = single_cell(compiler, name, form.clone(), position + 1 == items.len());
                declare_new(compiler, name, form)?;
                cell
            }
            Item::Many(name, count) => {
                let (form, cell) = list_cell(compiler, Path::named(name), count, scope)?;
                declare_new(compiler, name, form)?;
                cell
            }
            Item::Grid(..) => bail!("a grid takes several lines, so it cannot stand here"),
        });
    }
    Ok(cells)
}

fn single_cell(compiler: &mut Compiler, name: &str, form: Form, is_last: bool) -> Cell {
    if is_last && may_hold_spaces(compiler.file, name) {
        return Cell::RestOfLine(form);
    }
    compiler.spaceless.extend(form.variables());
    Cell::One(form)
}

fn list_cell(
    compiler: &mut Compiler,
    path: Path,
    term: &Term,
    scope: Scope,
) -> Result<(Form, Cell)> {
    let count = layout_count(compiler, term, scope)?;
    let ty = type_of(compiler, &path.clone().with(next_letter(&path)));
    let list = list_of(compiler, &ty, &[path], scope, Notation::Items);
    compiler.counts.push((list.length, term.to_string()));
    compiler.relate(Expr::Var(list.length), Test::Equal, count.clone());
    compiler.spaceless.extend(list.item.variables());
    let cell = Cell::Many { length: list.length, count, item: list.item.clone() };
    Ok((list.into(), cell))
}

fn type_of(compiler: &Compiler, each: &Path) -> Type {
    if is_word(compiler.file, each) {
        Type::String
    } else if decimals_of(compiler.file, &each.name) > 0 {
        Type::Float { name: "f64" }
    } else {
        Type::Any
    }
}

/// Declares a name that must be new. Only different branches may share a name.
fn declare_new(compiler: &mut Compiler, name: &str, form: Form) -> Result<()> {
    let is_taken = match compiler.branch {
        Some(branch) => compiler.find(name, Some(branch)).is_some(),
        None => compiler.is_known(name),
    };
    ensure!(!is_taken, "the layout has `{name}` twice; rename one");
    let own = decimals_of(compiler.file, name);
    for var in form.variables() {
        if let Kind::Real { decimals } = &mut compiler.model.variables[var].kind {
            *decimals = own;
        }
    }
    compiler.declare(name, form);
    Ok(())
}

/// Compiles a count, which can use only the values that come before it in the input.
fn layout_count(compiler: &mut Compiler, term: &Term, scope: Scope) -> Result<Expr> {
    let index = index_of(&compiler.model, nearest_repeat(&compiler.model, scope));
    let names = compiler.names.len();
    if let Some(index) = index
        && !compiler.is_known(INDEX)
    {
        compiler.declare(INDEX, Form::Scalar(index));
    }
    let count = whole_number(compiler, term);
    compiler.names.truncate(names);
    let count = count?;
    for var in count.variables() {
        let variable = &compiler.model.variables[var];
        let is_visible = compiler.model.is_inside(scope, variable.scope)
            && matches!(variable.role, Role::Value | Role::Length | Role::Index);
        ensure!(is_visible, "`{}` repeats elsewhere, so it cannot be a count here", variable.name);
    }
    Ok(count)
}
