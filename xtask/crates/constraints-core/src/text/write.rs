//! From columns to the text of an input.

use xtask_runtime::Encode;

use super::tree;
use crate::columns::{Columns, Cursors, Span};
use crate::model::{
    Block, Calls, Cell, Form, Format, Kind, List, Model, Notation, Repetition, Var,
};
use crate::real::real_text;

struct Writer<'a> {
    model: &'a Model,
    columns: &'a Columns,
    /// How much of each column has been written.
    cursors: &'a mut Cursors,
    is_json: bool,
    out: String,
}

pub fn write(model: &Model, columns: &Columns) -> String {
    let (cursors, is_json) = (&mut columns.filled(0), !matches!(model.format, Format::Layout(_)));
    let mut writer = Writer { model, columns, cursors, is_json, out: String::new() };
    match &model.format {
        Format::Arguments(forms) => {
            for form in forms {
                writer.value(form);
                writer.out.push('\n');
            }
        }
        Format::Calls(calls) => writer.calls(calls),
        Format::Layout(blocks) => writer.blocks(blocks),
    }
    writer.out
}

/// The lines of the one repetition that starts at `cursors`. The cursors move past it.
pub fn write_row(
    model: &Model,
    columns: &Columns,
    cursors: &mut Cursors,
    body: &[Block],
) -> String {
    let mut writer = Writer { model, columns, cursors, is_json: false, out: String::new() };
    writer.blocks(body);
    writer.out
}

/// One value as a message shows it.
pub fn value_text(kind: &Kind, value: i128) -> String {
    let mut out = String::new();
    scalar(kind, value, true, &mut out);
    out
}

fn character(value: i128) -> char {
    u32::try_from(value).ok().and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER)
}

fn scalar(kind: &Kind, value: i128, is_json: bool, out: &mut String) {
    match kind {
        // Most values fit in 64 bits, which are quicker to format than 128.
        Kind::Integer => match i64::try_from(value) {
            Ok(small) => out.push_str(itoa::Buffer::new().format(small)),
            Err(_) => out.push_str(itoa::Buffer::new().format(value)),
        },
        Kind::Real { decimals } => out.push_str(&real_text(value, *decimals)),
        Kind::Bool => (value != 0).encode(out),
        Kind::Char => character(value).encode(out),
        Kind::Word(words) if is_json => words[value as usize].encode(out),
        Kind::Word(words) => out.push_str(&words[value as usize]),
    }
}

impl Writer<'_> {
    fn take(&mut self, var: Var, count: usize) -> Span {
        self.cursors[var] += count;
        self.cursors[var] - count..self.cursors[var]
    }

    fn next(&mut self, var: Var) -> i128 {
        self.columns[var].get(self.take(var, 1).start)
    }

    fn separated(&mut self, count: usize, mut item: impl FnMut(&mut Self, usize)) {
        let (open, separator, close) = if self.is_json { ("[", ',', "]") } else { ("", ' ', "") };
        self.out.push_str(open);
        for index in 0..count {
            if index > 0 {
                self.out.push(separator);
            }
            item(self, index);
        }
        self.out.push_str(close);
    }

    fn tuple(&mut self, parts: &[Form]) {
        self.separated(parts.len(), |writer, index| writer.value(&parts[index]));
    }

    fn items(&mut self, count: usize, item: &Form) {
        self.separated(count, |writer, _| writer.value(item));
    }

    fn value(&mut self, form: &Form) {
        match form {
            Form::Scalar(var) => {
                let value = self.next(*var);
                scalar(&self.model.variables[*var].kind, value, self.is_json, &mut self.out);
            }
            Form::Tuple(parts) => self.tuple(parts),
            Form::List(list) => self.list(list),
        }
    }

    fn list(&mut self, list: &List) {
        let (columns, length) = (self.columns, self.next(list.length) as usize);
        match (list.notation, &list.item) {
            (Notation::Text, &Form::Scalar(var)) => {
                let mut quoted = String::new();
                let span = self.take(var, length);
                let out = if self.is_json { &mut quoted } else { &mut self.out };
                out.reserve(length);
                for at in span {
                    out.push(character(columns[var].get(at)));
                }
                if self.is_json {
                    quoted.encode(&mut self.out);
                }
            }
            (Notation::Tree { depth }, &Form::Scalar(var)) => {
                let (first, first_depth) =
                    (self.take(var, length).start, self.take(depth, length).start);
                let slots =
                    tree::level_order(length, |node| columns[depth].get(first_depth + node));
                self.separated(slots.len(), |writer, index| match slots[index] {
                    Some(node) => {
                        let value = columns[var].get(first + node as usize);
                        scalar(&Kind::Integer, value, true, &mut writer.out);
                    }
                    None => writer.out.push_str("null"),
                });
            }
            (_, item) => self.items(length, item),
        }
    }

    fn calls(&mut self, calls: &Calls) {
        let (count, called) = (self.next(calls.count) as usize, &self.columns[calls.selector]);
        let methods = self.model.branches_of(calls.selector);
        self.separated(count + 1, |writer, index| match index {
            0 => calls.class.encode(&mut writer.out),
            _ => methods[called.get(index - 1) as usize].name.encode(&mut writer.out),
        });
        self.out.push('\n');
        self.separated(count + 1, |writer, index| match index {
            0 => writer.tuple(&calls.constructor),
            _ => writer.tuple(&calls.methods[called.get(index - 1) as usize]),
        });
        self.out.push('\n');
    }

    fn blocks(&mut self, blocks: &[Block]) {
        for block in blocks {
            match block {
                Block::Line(cells) => self.line(cells),
                Block::OneOf { selector, lines } => {
                    let kind = self.next(*selector) as usize;
                    self.line(&lines[kind]);
                }
                Block::Repeat { length, repetition, body, .. } => {
                    for _ in 0..self.next(*length) {
                        self.blocks(body);
                    }
                    if let Repetition::Until { sentinel: Some(sentinel), .. } = repetition {
                        self.out.push_str(&sentinel.line);
                        self.out.push('\n');
                    }
                }
            }
        }
    }

    /// Writes one line. An empty list adds no space to it.
    fn line(&mut self, cells: &[Cell]) {
        let start = self.out.len();
        for cell in cells {
            let before = self.out.len();
            if before > start {
                self.out.push(' ');
            }
            let spaced = self.out.len();
            match cell {
                Cell::Literal(word) => self.out.push_str(word),
                Cell::One(form) | Cell::RestOfLine(form) => self.value(form),
                Cell::Many { length, item, .. } => {
                    let count = self.next(*length) as usize;
                    self.items(count, item);
                }
            }
            if self.out.len() == spaced {
                self.out.truncate(before);
            }
        }
        self.out.push('\n');
    }
}
