//! From columns to the text of an input.

use xtask_runtime::Encode;

use super::model::{
    Calls, Columns, Form, Kind, List, Model, Notation, REAL_DECIMALS, REAL_ONE, Var, Whole,
};
use super::tree;

struct Writer<'a> {
    model: &'a Model,
    columns: &'a Columns,
    /// How much of each column has been written.
    cursors: Vec<usize>,
    is_json: bool,
    out: String,
}

pub fn write(model: &Model, columns: &Columns) -> String {
    let (cursors, is_json) = (vec![0; columns.len()], !matches!(model.whole, Whole::Layout(_)));
    let mut writer = Writer { model, columns, cursors, is_json, out: String::new() };
    match &model.whole {
        Whole::Arguments(forms) => forms.iter().for_each(|form| {
            writer.value(form);
            writer.out.push('\n');
        }),
        Whole::Calls(calls) => writer.calls(calls),
        Whole::Layout(lines) => writer.lines(lines),
    }
    writer.out
}

/// One value as a message shows it.
pub fn spelled(kind: &Kind, value: i128) -> String {
    let mut out = String::new();
    scalar(kind, value, true, &mut out);
    out
}

/// A float, with at least so many decimals.
pub fn real(scaled: i128, decimals: u32) -> String {
    let (sign, size) = (if scaled < 0 { "-" } else { "" }, scaled.abs());
    let fraction = format!("{:01$}", size % REAL_ONE, REAL_DECIMALS as usize);
    let kept = fraction.trim_end_matches('0').len().max(decimals.clamp(1, REAL_DECIMALS) as usize);
    format!("{sign}{}.{}", size / REAL_ONE, &fraction[..kept])
}

fn character(value: i128) -> char {
    u32::try_from(value).ok().and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER)
}

fn scalar(kind: &Kind, value: i128, is_json: bool, out: &mut String) {
    match kind {
        // Most values fit, and 128 bits are slower to divide.
        Kind::Integer => match i64::try_from(value) {
            Ok(small) => out.push_str(itoa::Buffer::new().format(small)),
            Err(_) => out.push_str(itoa::Buffer::new().format(value)),
        },
        Kind::Real { decimals } => out.push_str(&real(value, *decimals)),
        Kind::Bool => (value != 0).encode(out),
        Kind::Char => character(value).encode(out),
        Kind::Word(words) if is_json => words[value as usize].encode(out),
        Kind::Word(words) => out.push_str(&words[value as usize]),
    }
}

impl<'a> Writer<'a> {
    fn take(&mut self, var: Var, count: usize) -> &'a [i128] {
        self.cursors[var] += count;
        &self.columns[var][self.cursors[var] - count..self.cursors[var]]
    }

    fn next(&mut self, var: Var) -> i128 {
        self.take(var, 1)[0]
    }

    fn separated(&mut self, count: usize, mut item: impl FnMut(&mut Self, usize)) {
        self.out.extend(self.is_json.then_some('['));
        for index in 0..count {
            if index > 0 {
                self.out.push(if self.is_json { ',' } else { ' ' });
            }
            item(self, index);
        }
        self.out.extend(self.is_json.then_some(']'));
    }

    fn tuple(&mut self, parts: &[Form]) {
        self.separated(parts.len(), |writer, index| writer.value(&parts[index]));
    }

    fn value(&mut self, form: &Form) {
        match form {
            Form::Scalar(var) => {
                let value = self.next(*var);
                scalar(&self.model.variables[*var].kind, value, self.is_json, &mut self.out);
            }
            Form::Fixed(number) => scalar(&Kind::Integer, *number, false, &mut self.out),
            Form::Tuple(parts) => self.tuple(parts),
            Form::List(list) => self.list(list),
        }
    }

    fn list(&mut self, list: &List) {
        let length = self.next(list.length) as usize;
        match (&list.notation, &list.item) {
            (Notation::Text, Form::Scalar(var)) => {
                let text: String =
                    self.take(*var, length).iter().map(|&it| character(it)).collect();
                if self.is_json { text.encode(&mut self.out) } else { self.out.push_str(&text) }
            }
            (Notation::Tree { depth }, Form::Scalar(var)) => {
                let (values, slots) =
                    (self.take(*var, length), tree::level_order(self.take(*depth, length)));
                self.separated(slots.len(), |writer, index| match slots[index] {
                    Some(node) => scalar(&Kind::Integer, values[node], true, &mut writer.out),
                    None => writer.out.push_str("null"),
                });
            }
            (_, item) => self.separated(length, |writer, _| writer.value(item)),
        }
    }

    fn calls(&mut self, calls: &Calls) {
        let count = self.next(calls.count) as usize;
        let called = self.take(calls.method, count);
        let method = |index: usize| Some(&calls.methods[called[index.checked_sub(1)?] as usize]);
        self.separated(count + 1, |writer, index| {
            method(index).map_or(&calls.class, |method| &method.name).encode(&mut writer.out);
        });
        self.out.push('\n');
        self.separated(count + 1, |writer, index| {
            writer.tuple(method(index).map_or(&calls.constructor, |method| &method.arguments));
        });
        self.out.push('\n');
    }

    fn lines(&mut self, lines: &[Form]) {
        for line in lines {
            if let Form::List(repeat) = line
                && let Form::Tuple(body) = &repeat.item
            {
                (0..self.next(repeat.length)).for_each(|_| self.lines(body));
            } else if let Form::Tuple(items) = line {
                self.line(items);
            }
        }
    }

    /// An empty list leaves no space behind.
    fn line(&mut self, items: &[Form]) {
        let start = self.out.len();
        for item in items {
            let before = self.out.len();
            self.out.extend((before > start).then_some(' '));
            let spaced = self.out.len();
            self.value(item);
            if self.out.len() == spaced {
                self.out.truncate(before);
            }
        }
        self.out.push('\n');
    }
}
