//! Reads a function-style input, and each single value of a stdin-style one.

use xtask_model::signature::same_name;
use xtask_model::text::wording::{clip, count};
use xtask_model::value::{Value, as_calls, parse_values};

use super::error::{Misfit, ReadError};
use super::tree;
use crate::columns::Columns;
use crate::model::{Calls, Form, Kind, List, Model, Notation, Ranges, Var};
use crate::range::Range;
use crate::real::scaled;

fn parse(input: &str) -> Result<Vec<Value>, ReadError> {
    parse_values(input).map_err(|why| ReadError::new(format!("{why:#}")))
}

pub struct Reader<'a> {
    pub model: &'a Model,
    pub columns: Columns,
    /// The latest value of each variable, for a layout's counts.
    pub latest: Ranges,
}

impl Reader<'_> {
    pub fn push(&mut self, var: Var, value: i128) {
        self.columns[var].push(value);
        self.latest[var] = Range::point(value);
    }

    /// Records that a row takes the selector's branch with this number.
    pub fn take_branch(&mut self, selector: Var, taken: usize) {
        self.push(selector, taken as i128);
        for (number, branch) in self.model.branches_of(selector).iter().enumerate() {
            self.push(branch.is_taken, i128::from(number == taken));
        }
    }

    fn wrong_type(&self, form: &Form, found: String) -> ReadError {
        let name = form.variables().first().map_or("", |&var| &self.model.variables[var].name);
        let name = name.trim_end_matches(".length");
        let message = format!("`{name}` cannot be {}", clip(&found, 40));
        ReadError {
            misfit: Misfit::WrongType { name: name.into(), found },
            ..ReadError::new(message)
        }
    }

    pub fn arguments(&mut self, forms: &[Form], input: &str) -> Result<(), ReadError> {
        self.tuple(forms, &parse(input)?)
    }

    pub fn calls(&mut self, calls: &Calls, input: &str) -> Result<(), ReadError> {
        let values = parse(input)?;
        let (names, lists) = as_calls(&values).unwrap_or_default();
        if names.is_empty() || names.len() != lists.len() {
            return Err(ReadError::new(
                "expected a list of methods and one of their arguments".into(),
            ));
        }
        self.push(calls.count, names.len() as i128 - 1);
        for number in 0..names.len() {
            let (name, mut arguments) = (names[number], lists[number]);
            let mut forms = &calls.constructor;
            if number > 0 {
                let mut methods = self.model.branches_of(calls.selector).iter();
                let Some(called) = methods.position(|method| same_name(&method.name, name)) else {
                    return Err(ReadError::new(format!("there is no method `{name}`")));
                };
                self.take_branch(calls.selector, called);
                forms = &calls.methods[called];
            }
            // Older statements write a call without arguments as `[null]`.
            if forms.is_empty() && matches!(arguments, [Value::Null]) {
                arguments = &[];
            }
            self.tuple(forms, arguments)
                .map_err(|why| why.within(format!("call {}", number + 1)))?;
        }
        Ok(())
    }

    fn tuple(&mut self, forms: &[Form], values: &[Value]) -> Result<(), ReadError> {
        if forms.len() != values.len() {
            let (wanted, found) = (count(forms.len(), "value"), values.len());
            return Err(ReadError::new(format!("expected {wanted}, found {found}")));
        }
        for at in 0..forms.len() {
            self.value(&forms[at], &values[at])?;
        }
        Ok(())
    }

    pub fn value(&mut self, form: &Form, value: &Value) -> Result<(), ReadError> {
        match (form, value) {
            (&Form::Scalar(var), Value::Null) if self.model.variables[var].is_nullable => {
                self.push(var, 0);
                Ok(())
            }
            (Form::Scalar(var), _) => {
                let number = as_number(&self.model.variables[*var].kind, value);
                self.push(*var, number.ok_or_else(|| self.wrong_type(form, value.brief()))?);
                Ok(())
            }
            (Form::Tuple(parts), Value::List(items)) => {
                self.tuple(parts, items).map_err(|why| why.within(value.brief()))
            }
            (Form::List(list), Value::Text(text)) if list.notation == Notation::Text => {
                self.text(list, text);
                Ok(())
            }
            (Form::List(list), Value::List(items)) if list.notation != Notation::Text => {
                self.list(list, items)
            }
            (Form::List(list), Value::Null) => self.list(list, &[]),
            _ => Err(self.wrong_type(form, value.brief())),
        }
    }

    fn text(&mut self, list: &List, text: &str) {
        let Form::Scalar(letters) = list.item else {
            unreachable!("a string's items are characters")
        };
        let before = self.columns[letters].len();
        for letter in text.chars() {
            self.columns[letters].push(letter as i128);
        }
        self.push(list.length, (self.columns[letters].len() - before) as i128);
    }

    fn list(&mut self, list: &List, items: &[Value]) -> Result<(), ReadError> {
        let Notation::Tree { depth } = list.notation else {
            self.push(list.length, items.len() as i128);
            for item in items {
                self.value(&list.item, item)?;
            }
            return Ok(());
        };
        let nodes = tree::in_order(items)
            .ok_or_else(|| ReadError::new("a node of a tree has no parent".into()))?;
        self.push(list.length, nodes.len() as i128);
        for (slot, level) in nodes {
            self.push(depth, level);
            self.value(&list.item, &items[slot])?;
        }
        Ok(())
    }
}

/// A value as a variable of this kind holds it.
fn as_number(kind: &Kind, value: &Value) -> Option<i128> {
    match (kind, value) {
        (Kind::Integer, Value::Int(integer)) => Some(Range::new(*integer, *integer).lo),
        (Kind::Real { .. }, _) => value.as_number().map(scaled),
        (Kind::Bool, Value::Bool(flag)) => Some(i128::from(*flag)),
        (Kind::Char, Value::Text(text)) => Some(text.parse::<char>().ok()? as i128),
        (Kind::Word(words), Value::Text(text)) => Some(words.binary_search(text).ok()? as i128),
        _ => None,
    }
}
