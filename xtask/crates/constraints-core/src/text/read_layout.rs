//! Reads a stdin-style input.

use xtask_model::text::wording::{clip, listed};
use xtask_model::value::Value;

use super::error::ReadError;
use super::lines::Lines;
use super::read_values::Reader;
use crate::model::{Block, Cell, Expr, Form, Kind, Repetition, Sentinel, Var};
use crate::range::Range;

/// A line that may be empty can be read even after the input has ended. After this many rows, a
/// missing line is an error, so that a huge count cannot hang the reader.
const MAX_MISSING_LINES: i128 = 1000;

pub fn read_layout(reader: &mut Reader, blocks: &[Block], input: &str) -> Result<(), ReadError> {
    let mut layout = LayoutReader { reader, lines: Lines::of(input) };
    if let Err(why) = layout.blocks(blocks) {
        let number = layout.lines.number.max(1);
        let place = format!("line {number} of the input does not fit the layout");
        return Err(ReadError { input_line: Some(number), ..why.within(place) });
    }
    if !layout.lines.is_at_end() {
        let last = layout.lines.number;
        let message = format!("the input goes on after line {last}, where the layout ends");
        return Err(ReadError { input_line: Some(last + 1), ..ReadError::new(message) });
    }
    Ok(())
}

struct LayoutReader<'a, 'm> {
    reader: &'a mut Reader<'m>,
    lines: Lines<'a>,
}

impl LayoutReader<'_, '_> {
    fn blocks(&mut self, blocks: &[Block]) -> Result<(), ReadError> {
        for block in blocks {
            match block {
                Block::Line(cells) => self.line(cells)?,
                Block::OneOf { selector, lines: kinds } => {
                    let kind = self.kind_of_line(*selector)?;
                    self.reader.take_branch(*selector, kind);
                    self.line(&kinds[kind])?;
                }
                Block::Repeat { length, index, repetition: Repetition::Times(count), body } => {
                    for row in 0..self.counted(*length, count)? {
                        if row >= MAX_MISSING_LINES && self.lines.rest.is_empty() {
                            return Err(ReadError::new("the input ends early".into()));
                        }
                        self.reader.latest[*index] = Range::point(row);
                        self.blocks(body)?;
                    }
                }
                Block::Repeat {
                    length,
                    index,
                    repetition: Repetition::Until { count, sentinel },
                    body,
                } => {
                    let rows = self.until(*index, sentinel.as_ref(), body)?;
                    self.reader.push(*length, rows);
                    self.reader.push(*count, rows);
                }
            }
        }
        Ok(())
    }

    /// Reads repetitions up to the sentinel or the end of the input, and returns their number.
    fn until(
        &mut self,
        index: Var,
        sentinel: Option<&Sentinel>,
        body: &[Block],
    ) -> Result<i128, ReadError> {
        let mut rows = 0;
        while !self.lines.is_at_end() {
            let mut ahead = self.lines;
            if let Some(sentinel) = sentinel {
                // Blank lines are skipped, unless they may be repetitions.
                if !sentinel.has_exact_spaces {
                    ahead.current();
                }
                if sentinel.is(ahead.rest_of_line()) {
                    self.lines = ahead;
                    self.lines.finish_line()?;
                    return Ok(rows);
                }
            }
            let before = self.lines.number;
            self.reader.latest[index] = Range::point(rows);
            self.blocks(body)?;
            if self.lines.number == before {
                return Err(ReadError::new("the repeated lines read nothing here".into()));
            }
            rows += 1;
        }
        let Some(sentinel) = sentinel else { return Ok(rows) };
        let message = format!("the input ends without the line `{}`", sentinel.line);
        Err(ReadError::new(message))
    }

    fn kind_of_line(&mut self, selector: Var) -> Result<usize, ReadError> {
        self.lines.current();
        let word = self.lines.clone().word()?;
        let names = || self.reader.model.branches_of(selector).iter().map(|branch| &branch.name);
        names().position(|name| name == word).ok_or_else(|| {
            let message =
                format!("found `{}`, and the kinds are {}", clip(word, 40), listed(names()));
            ReadError::new(message)
        })
    }

    fn counted(&mut self, length: Var, count: &Expr) -> Result<i128, ReadError> {
        let count = count.range(&self.reader.latest);
        if !count.is_point() || count.lo < 0 {
            return Err(ReadError::new(format!("a count is {}", count.lo)));
        }
        self.reader.push(length, count.lo);
        Ok(count.lo)
    }

    fn line(&mut self, cells: &[Cell]) -> Result<(), ReadError> {
        for cell in cells {
            match cell {
                Cell::Literal(wanted) => literal(wanted, self.lines.word()?)?,
                Cell::One(form) => self.word(form)?,
                Cell::RestOfLine(form) => {
                    self.reader.value(form, &Value::Text(self.lines.rest_of_line().into()))?
                }
                Cell::Many { length, count, item } => {
                    let count = self.counted(*length, count)?;
                    for _ in 0..count {
                        if self.lines.current().trim_start().is_empty() {
                            let message = format!("expected {count} values");
                            return Err(ReadError::new(message));
                        }
                        self.word(item)?;
                    }
                }
            }
        }
        self.lines.finish_line()
    }

    fn word(&mut self, form: &Form) -> Result<(), ReadError> {
        let Form::Scalar(var) = form else {
            return self.reader.value(form, &Value::Text(self.lines.word_or_nothing().into()));
        };
        let word = self.lines.word()?;
        let number = match self.reader.model.variables[*var].kind {
            Kind::Integer => word.parse().map(Value::Int).ok(),
            Kind::Real { .. } => word.parse().map(Value::Float).ok(),
            _ => None,
        };
        self.reader.value(form, &number.unwrap_or_else(|| Value::Text(word.into())))
    }
}

fn literal(wanted: &str, found: &str) -> Result<(), ReadError> {
    let is_same_number = wanted.parse::<i128>().is_ok_and(|number| found.parse() == Ok(number));
    if found == wanted || is_same_number {
        return Ok(());
    }
    let message = format!("expected `{wanted}`, found `{}`", clip(found, 40));
    Err(ReadError::new(message))
}
