//! Between the text of an input and its columns.

mod lines;
mod read_layout;
mod read_values;
mod tree;
mod write;

use self::read_values::Reader;
use crate::columns::{Column, Columns};
use crate::error::Error;
use crate::model::{Format, Model};
use crate::range::Range;

pub use self::write::{spelled, write, write_row};

pub fn read(model: &Model, input: &str) -> Result<Columns, Error> {
    let columns = model.variables.filled(Column::default());
    let mut reader = Reader { model, columns, latest: model.variables.filled(Range::ALL) };
    match &model.format {
        Format::Arguments(forms) => reader.arguments(forms, input)?,
        Format::Calls(calls) => reader.calls(calls, input)?,
        Format::Layout(blocks) => reader.layout(blocks, input)?,
    }
    Ok(reader.columns)
}
