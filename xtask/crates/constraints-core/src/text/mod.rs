//! Between the text of an input and its columns.

mod error;
mod lines;
mod read_layout;
mod read_values;
mod tree;
mod write;

use self::read_layout::read_layout;
use self::read_values::Reader;
use crate::columns::Columns;
use crate::model::{Format, Model};
use crate::range::Range;

pub use self::error::{Misfit, ReadError};
pub use self::write::{value_text, write, write_row};

pub fn read(model: &Model, input: &str) -> Result<Columns, ReadError> {
    let columns = model.variables.defaults();
    let mut reader = Reader { model, columns, latest: model.variables.filled(Range::ALL) };
    match &model.format {
        Format::Arguments(forms) => reader.arguments(forms, input)?,
        Format::Calls(calls) => reader.calls(calls, input)?,
        Format::Layout(blocks) => read_layout(&mut reader, blocks, input)?,
    }
    Ok(reader.columns)
}
