//! Reads a function-style input.

use xtask_model::signature::same_name;
use xtask_model::text::wording::{clip, count};
use xtask_model::value::{Value, as_calls, parse_values};

use super::tree;
use crate::columns::Columns;
use crate::error::{Error, Misfit};
use crate::model::{Calls, Form, Kind, List, Model, Notation, Ranges, Var};
use crate::range::Range;
use crate::real::scaled;

fn misfit(message: impl Into<String>) -> Error {
    Error::misfit(Misfit::Other, message)
}

fn parse(input: &str) -> Result<Vec<Value>, Error> {
    parse_values(input).map_err(|why| misfit(format!("{why:#}")))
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
        for (number, branch) in self.model.branches_of(selector).enumerate() {
            self.push(branch.is_taken, i128::from(number == taken));
        }
    }

    pub fn wrong_type(&self, form: &Form, found: String) -> Error {
        let name = form.variables().first().map_or("", |&var| &self.model.variables[var].name);
        let name = name.trim_end_matches(".length");
        let message = format!("`{name}` cannot be {}", clip(&found, 40));
        Error::misfit(Misfit::WrongType { name: name.into(), found }, message)
    }

    pub(super) fn arguments(&mut self, forms: &[Form], input: &str) -> Result<(), Error> {
        self.tuple(forms, &parse(input)?)
    }

    pub(super) fn calls(&mut self, calls: &Calls, input: &str) -> Result<(), Error> {
        let values = parse(input)?;
        let (names, lists) = as_calls(&values).unwrap_or_default();
        if names.is_empty() || names.len() != lists.len() {
            return Err(misfit("expected a list of methods and one of their arguments"));
        }
        self.push(calls.count, names.len() as i128 - 1);
        for (number, (name, mut arguments)) in names.into_iter().zip(lists).enumerate() {
            let mut forms = &calls.constructor;
            if number > 0 {
                let mut methods = self.model.branches_of(calls.selector);
                let Some(called) = methods.position(|method| same_name(&method.name, name)) else {
                    return Err(misfit(format!("there is no method `{name}`")));
                };
                self.take_branch(calls.selector, called);
                forms = &calls.methods[called];
            }
            // Older statements write a call without arguments as `[null]`.
            if forms.is_empty() && arguments == [Value::Null] {
                arguments = &[];
            }
            self.tuple(forms, arguments)
                .map_err(|why| why.within(format!("call {}", number + 1)))?;
        }
        Ok(())
    }

    fn tuple(&mut self, forms: &[Form], values: &[Value]) -> Result<(), Error> {
        if forms.len() != values.len() {
            let (wanted, found) = (count(forms.len(), "value"), values.len());
            return Err(misfit(format!("expected {wanted}, found {found}")));
        }
        forms.iter().zip(values).try_for_each(|(form, value)| self.value(form, value))
    }

    pub(super) fn value(&mut self, form: &Form, value: &Value) -> Result<(), Error> {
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
                self.push(list.length, text.chars().count() as i128);
                self.columns[list.item.variables()[0]].extend(text.chars().map(|c| c as i128));
                Ok(())
            }
            (Form::List(list), Value::List(items)) if list.notation != Notation::Text => {
                self.list(list, items)
            }
            (Form::List(list), Value::Null) => self.list(list, &[]),
            _ => Err(self.wrong_type(form, value.brief())),
        }
    }

    fn list(&mut self, list: &List, items: &[Value]) -> Result<(), Error> {
        let Notation::Tree { depth } = list.notation else {
            self.push(list.length, items.len() as i128);
            return items.iter().try_for_each(|item| self.value(&list.item, item));
        };
        let is_node: Vec<_> = items.iter().map(|item| *item != Value::Null).collect();
        let nodes =
            tree::in_order(&is_node).ok_or_else(|| misfit("a node of a tree has no parent"))?;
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
