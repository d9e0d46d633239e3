//! Reads a stdin-style input.

use xtask_model::text::wording::{clip, listed};
use xtask_model::value::Value;

use super::lines::Lines;
use super::read_values::Reader;
use crate::error::{Error, Misfit};
use crate::model::{Block, Cell, Expr, Form, Kind, Repetition, Sentinel, Var};
use crate::range::Range;

/// A line that may be empty can be read even after the input has ended. After this many rows that
/// is an error, so that a huge count cannot hang the reader.
const MAX_MISSING_LINES: i128 = 1000;

impl Reader<'_> {
    pub(super) fn layout(&mut self, blocks: &[Block], input: &str) -> Result<(), Error> {
        let lines = &mut Lines::of(input);
        if let Err(why) = self.blocks(blocks, lines) {
            let number = lines.number.max(1);
            let place = format!("line {number} of the input does not fit the layout");
            return Err(why.within(place).at_input_line(number));
        }
        if !lines.is_at_end() {
            let last = lines.number;
            let message = format!("the input goes on after line {last}, where the layout ends");
            return Err(Error::misfit(Misfit::GoesOn, message).at_input_line(last + 1));
        }
        Ok(())
    }

    fn blocks(&mut self, blocks: &[Block], lines: &mut Lines) -> Result<(), Error> {
        for block in blocks {
            match block {
                Block::Line(cells) => self.line(cells, lines)?,
                Block::OneOf { selector, lines: kinds } => {
                    let kind = self.kind_of_line(*selector, lines)?;
                    self.take_branch(*selector, kind);
                    self.line(&kinds[kind], lines)?;
                }
                Block::Repeat { length, index, repetition: Repetition::Times(count), body } => {
                    for row in 0..self.counted(*length, count)? {
                        if row >= MAX_MISSING_LINES && lines.rest.is_empty() {
                            return Err(Error::misfit(Misfit::EndsEarly, "the input ends early"));
                        }
                        self.latest[*index] = Range::point(row);
                        self.blocks(body, lines)?;
                    }
                }
                Block::Repeat {
                    length,
                    index,
                    repetition: Repetition::Until { count, sentinel },
                    body,
                } => {
                    let rows = self.until(*index, sentinel.as_ref(), body, lines)?;
                    self.push(*length, rows);
                    self.push(*count, rows);
                }
            }
        }
        Ok(())
    }

    /// Returns how many repetitions there were.
    fn until(
        &mut self,
        index: Var,
        sentinel: Option<&Sentinel>,
        body: &[Block],
        lines: &mut Lines,
    ) -> Result<i128, Error> {
        let mut rows = 0;
        while !lines.is_at_end() {
            let mut ahead = *lines;
            if let Some(sentinel) = sentinel {
                // Blank lines are skipped, unless they may be repetitions.
                if !sentinel.has_exact_spaces {
                    ahead.current();
                }
                if sentinel.is(ahead.rest_of_line()) {
                    *lines = ahead;
                    lines.finish_line()?;
                    return Ok(rows);
                }
            }
            let before = lines.number;
            self.latest[index] = Range::point(rows);
            self.blocks(body, lines)?;
            if lines.number == before {
                return Err(Error::misfit(Misfit::GoesOn, "the repeated lines read nothing here"));
            }
            rows += 1;
        }
        let Some(sentinel) = sentinel else { return Ok(rows) };
        let message = format!("the input ends without the line `{}`", sentinel.line);
        Err(Error::misfit(Misfit::EndsEarly, message))
    }

    fn kind_of_line(&self, selector: Var, lines: &mut Lines) -> Result<usize, Error> {
        lines.current();
        let word = lines.clone().word()?;
        let names = || self.model.branches_of(selector).map(|branch| &branch.name);
        names().position(|name| name == word).ok_or_else(|| {
            let message =
                format!("found `{}`, and the kinds are {}", clip(word, 40), listed(names()));
            Error::misfit(Misfit::WrongLiteral { found: word.into() }, message)
        })
    }

    fn counted(&mut self, length: Var, count: &Expr) -> Result<i128, Error> {
        let count = count.range(&self.latest);
        if !count.is_point() || count.lo < 0 {
            return Err(Error::misfit(Misfit::Other, format!("a count is {}", count.lo)));
        }
        self.push(length, count.lo);
        Ok(count.lo)
    }

    fn line(&mut self, cells: &[Cell], lines: &mut Lines) -> Result<(), Error> {
        for cell in cells {
            match cell {
                Cell::Literal(wanted) => literal(wanted, lines.word()?)?,
                Cell::One(form) => self.word(form, lines)?,
                Cell::RestOfLine(form) => {
                    self.value(form, &Value::Text(lines.rest_of_line().into()))?
                }
                Cell::Many { length, count, item } => {
                    let count = self.counted(*length, count)?;
                    for _ in 0..count {
                        if lines.current().trim_start().is_empty() {
                            let message = format!("expected {count} values");
                            return Err(Error::misfit(Misfit::TooFewValues, message));
                        }
                        self.word(item, lines)?;
                    }
                }
            }
        }
        lines.finish_line()
    }

    fn word(&mut self, form: &Form, lines: &mut Lines) -> Result<(), Error> {
        let Form::Scalar(var) = form else {
            return self.value(form, &Value::Text(lines.word_or_nothing().into()));
        };
        let word = lines.word()?;
        let number = match self.model.variables[*var].kind {
            Kind::Integer => word.parse().map(Value::Int).ok(),
            Kind::Real { .. } => word.parse().map(Value::Float).ok(),
            _ => None,
        };
        self.value(form, &number.unwrap_or_else(|| Value::Text(word.into())))
    }
}

fn literal(wanted: &str, found: &str) -> Result<(), Error> {
    let is_same_number = wanted.parse::<i128>().is_ok_and(|number| found.parse() == Ok(number));
    if found == wanted || is_same_number {
        return Ok(());
    }
    let message = format!("expected `{wanted}`, found `{}`", clip(found, 40));
    Err(Error::misfit(Misfit::WrongLiteral { found: found.into() }, message))
}
