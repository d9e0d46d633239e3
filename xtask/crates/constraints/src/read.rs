//! From the text of an input to columns.

use anyhow::{Context, Result, bail, ensure};
use xtask_model::signature::same_name;
use xtask_model::text::wording::{clip, count};
use xtask_model::value::{Value, as_calls, parse_values};

use super::model::{Calls, Columns, Expr, Form, Kind, List, Model, Notation, REAL_ONE, Var, Whole};
use super::range::Range;
use super::tree;
use crate::{Error, ErrorKind, Misfit};

struct Reader<'a> {
    model: &'a Model,
    columns: Columns,
    /// The latest value of each variable, for a layout's counts.
    latest: Vec<Range>,
}

pub fn read(model: &Model, input: &str) -> Result<Columns, Error> {
    let mut lines = Lines { rest: input, number: 0, current: None };
    read_all(model, input, &mut lines).map_err(|why| {
        let misfit = match why.downcast_ref::<Error>() {
            Some(Error { kind: ErrorKind::Misfit { misfit, .. }, .. }) => misfit.clone(),
            _ => Misfit::Other,
        };
        let input_line = if lines.number > 0 { Some(lines.number) } else { None };
        Error::new(0, ErrorKind::Misfit { input_line, misfit }, format!("{why:#}"))
    })
}

fn read_all(model: &Model, input: &str, lines: &mut Lines) -> Result<Columns> {
    let width = model.variables.len();
    let mut reader =
        Reader { model, columns: vec![Vec::new(); width], latest: vec![Range::ALL; width] };
    match &model.whole {
        Whole::Arguments(forms) => reader.tuple(forms, &parse_values(input)?)?,
        Whole::Calls(calls) => reader.calls(calls, &parse_values(input)?)?,
        Whole::Layout(forms) => {
            let read = reader.lines(forms, lines);
            read.with_context(|| {
                format!("line {} of the input does not fit the layout", lines.number.max(1))
            })?;
            ensure!(
                lines.rest.trim().is_empty(),
                Error::misfit(
                    Misfit::GoesOn,
                    format!("the input goes on after line {}, where the layout ends", lines.number)
                )
            );
        }
    }
    Ok(reader.columns)
}

impl Reader<'_> {
    fn push(&mut self, var: Var, value: i128) {
        self.columns[var].push(value);
        self.latest[var] = Range::new(value, value);
    }

    fn misfit(&self, form: &Form, found: &str) -> anyhow::Error {
        let name = form.variables().first().map_or("", |&var| &self.model.variables[var].name);
        let name = name.trim_end_matches(".length");
        let message = format!("`{name}` cannot be {}", clip(found, 40));
        Error::misfit(Misfit::WrongType { name: name.into(), found: found.into() }, message).into()
    }

    fn tuple(&mut self, forms: &[Form], values: &[Value]) -> Result<()> {
        let (wanted, found) = (count(forms.len(), "value"), values.len());
        ensure!(forms.len() == found, "expected {wanted}, found {found}");
        forms.iter().zip(values).try_for_each(|(form, value)| self.value(form, value))
    }

    fn value(&mut self, form: &Form, value: &Value) -> Result<()> {
        match (form, value) {
            (Form::Scalar(var), _) => {
                let held = held(&self.model.variables[*var].kind, value);
                self.push(*var, held.ok_or_else(|| self.misfit(form, &value.brief()))?);
                Ok(())
            }
            (Form::Tuple(parts), Value::List(items)) => {
                self.tuple(parts, items).with_context(|| value.brief())
            }
            (Form::List(list), Value::Text(text)) if matches!(list.notation, Notation::Text) => {
                self.push(list.length, text.chars().count() as i128);
                self.columns[list.item.variables()[0]].extend(text.chars().map(|it| it as i128));
                Ok(())
            }
            (Form::List(list), Value::List(items)) if !matches!(list.notation, Notation::Text) => {
                self.list(list, items)
            }
            (Form::List(list), Value::Null) => self.list(list, &[]),
            _ => Err(self.misfit(form, &value.brief())),
        }
    }

    fn list(&mut self, list: &List, items: &[Value]) -> Result<()> {
        let Notation::Tree { depth } = list.notation else {
            self.push(list.length, items.len() as i128);
            return items.iter().try_for_each(|item| self.value(&list.item, item));
        };
        let is_node: Vec<_> = items.iter().map(|item| *item != Value::Null).collect();
        let nodes = tree::in_order(&is_node).context("a node of a tree has no parent")?;
        self.push(list.length, nodes.len() as i128);
        nodes.into_iter().try_for_each(|(slot, level)| {
            self.push(depth, level);
            self.value(&list.item, &items[slot])
        })
    }

    fn calls(&mut self, calls: &Calls, values: &[Value]) -> Result<()> {
        let lists = as_calls(values)
            .filter(|(names, lists)| names.len() == lists.len() && !names.is_empty());
        let (names, lists) =
            lists.context("expected a list of methods and one of their arguments")?;
        self.push(calls.count, names.len() as i128 - 1);
        for (number, (name, arguments)) in names.into_iter().zip(lists).enumerate() {
            let mut forms = &calls.constructor;
            if number > 0 {
                let called = calls.methods.iter().position(|it| same_name(&it.name, name));
                let called = called.with_context(|| format!("there is no method `{name}`"))?;
                self.push(calls.method, called as i128);
                for (index, method) in calls.methods.iter().enumerate() {
                    self.push(method.is_called, i128::from(index == called));
                }
                forms = &calls.methods[called].arguments;
            }
            // Older statements write a call without arguments as `[null]`.
            let arguments =
                if forms.is_empty() && arguments == [Value::Null] { &[] } else { arguments };
            self.tuple(forms, arguments).with_context(|| format!("call {}", number + 1))?;
        }
        Ok(())
    }

    fn counted(&mut self, list: &List, count: &Expr) -> Result<i128> {
        let length = count.range(&self.latest);
        ensure!(length.is_point() && length.lo >= 0, "a count is {}", length.lo);
        self.push(list.length, length.lo);
        Ok(length.lo)
    }

    fn lines(&mut self, forms: &[Form], lines: &mut Lines) -> Result<()> {
        for form in forms {
            match form {
                Form::List(list) => {
                    let (Notation::Lines(count), Form::Tuple(body)) = (&list.notation, &list.item)
                    else {
                        continue;
                    };
                    for row in 0..self.counted(list, count)? {
                        // Lines that may be empty would be found without end.
                        ensure!(
                            row < 1000 || !lines.rest.is_empty(),
                            Error::misfit(Misfit::EndsEarly, "the input ends early")
                        );
                        self.lines(body, lines)?;
                    }
                }
                Form::Tuple(items) => {
                    for (index, item) in items.iter().enumerate() {
                        self.word(item, lines, index + 1 == items.len())?;
                    }
                    lines.finish()?;
                }
                Form::Scalar(_) | Form::Fixed(_) => {}
            }
        }
        Ok(())
    }

    fn word(&mut self, form: &Form, lines: &mut Lines, is_last: bool) -> Result<()> {
        let var = match form {
            Form::List(list) => {
                if let Notation::Spaced(count) = &list.notation {
                    let length = self.counted(list, count)?;
                    return (0..length).try_for_each(|_| {
                        ensure!(
                            !lines.current().trim().is_empty(),
                            Error::misfit(
                                Misfit::TooFewValues,
                                format!("expected {length} values")
                            )
                        );
                        self.word(&list.item, lines, false)
                    });
                }
                let alphabet = &self.model.variables[list.item.variables()[0]].choices;
                let has_spaces =
                    alphabet.as_ref().is_some_and(|(all, _)| all.contains(&(' ' as i128)));
                return self.value(form, &Value::Text(lines.text(is_last && has_spaces).into()));
            }
            Form::Scalar(var) => *var,
            _ => {
                let word = lines.word()?;
                ensure!(
                    matches!(form, Form::Fixed(it) if word.parse() == Ok(*it)),
                    "found `{}`",
                    clip(word, 40)
                );
                return Ok(());
            }
        };
        let word = lines.word()?;
        let value = match self.model.variables[var].kind {
            Kind::Integer => word.parse().map(Value::Int).ok(),
            Kind::Real { .. } => word.parse().map(Value::Float).ok(),
            _ => None,
        };
        self.value(form, &value.unwrap_or_else(|| Value::Text(word.into())))
    }
}

/// A value as a variable of this kind holds it.
fn held(kind: &Kind, value: &Value) -> Option<i128> {
    match (kind, value) {
        (Kind::Integer, Value::Int(integer)) => Some(Range::new(*integer, *integer).lo),
        (Kind::Real { .. }, _) => {
            Some((value.as_number()?.clamp(-1e25, 1e25) * REAL_ONE as f64).round() as i128)
        }
        (Kind::Bool, Value::Bool(flag)) => Some(i128::from(*flag)),
        (Kind::Char, Value::Text(text)) => text.parse::<char>().ok().map(|it| it as i128),
        (Kind::Word(words), Value::Text(text)) => {
            words.binary_search(text).ok().map(|at| at as i128)
        }
        _ => None,
    }
}

/// A stdin-style input. Extra spaces and blank lines are let through.
struct Lines<'a> {
    rest: &'a str,
    number: usize,
    /// What is left of the line being read.
    current: Option<&'a str>,
}

impl<'a> Lines<'a> {
    fn next_line(&mut self) -> &'a str {
        let (line, rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
        (self.rest, self.number) = (rest, self.number + 1);
        line.trim_end_matches('\r')
    }

    /// Starts on the next line that is not blank, if none has been started.
    fn current(&mut self) -> &'a str {
        while self.current.is_none() {
            self.current =
                Some(self.next_line()).filter(|it| !it.trim().is_empty() || self.rest.is_empty());
        }
        self.current.unwrap_or_default()
    }

    fn word(&mut self) -> Result<&'a str> {
        self.current();
        Some(self.text(false))
            .filter(|word| !word.is_empty())
            .ok_or_else(|| Error::misfit(Misfit::TooFewValues, "it has too few values").into())
    }

    /// A word that may be empty, or all that is left of the line.
    fn text(&mut self, takes_all: bool) -> &'a str {
        let line = self.current.unwrap_or_else(|| self.next_line());
        let line = if takes_all { line } else { line.trim_start() };
        let (text, rest) =
            line.split_once([' ', '\t']).filter(|_| !takes_all).unwrap_or((line, ""));
        self.current = Some(rest);
        text
    }

    fn finish(&mut self) -> Result<()> {
        match self.current.take().map(str::trim) {
            Some("") => {}
            Some(rest) => bail!(Error::misfit(
                Misfit::LeftOver { rest: rest.into() },
                format!("`{}` is left over", clip(rest, 40))
            )),
            // The line of an empty list may be missing.
            None if self.rest.lines().next().is_some_and(|it| it.trim().is_empty()) => {
                self.next_line();
            }
            None => {}
        }
        Ok(())
    }
}
