//! Between the text of an input and its columns.

mod lines;
mod read_layout;
mod read_values;
mod tree;
mod write;

use xtask_model::text::wording::clip;

use crate::columns::{Column, Columns};
use crate::model::{Form, Format, Model, REAL_ONE, Ranges, Var};
use crate::range::Range;
use crate::{Error, Misfit};

pub use self::write::{real, spelled, write, write_row};

/// A float beyond this would not fit when it is scaled.
const MAX_REAL: f64 = 1e25;

struct Reader<'a> {
    model: &'a Model,
    columns: Columns,
    /// The latest value of each variable, for a layout's counts.
    latest: Ranges,
}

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

/// A float as a column holds it.
pub fn scaled(float: f64) -> i128 {
    (float.clamp(-MAX_REAL, MAX_REAL) * REAL_ONE as f64).round() as i128
}

impl Reader<'_> {
    fn push(&mut self, var: Var, value: i128) {
        self.columns[var].push(value);
        self.latest[var] = Range::point(value);
    }

    /// Records that a row takes the selector's branch with this number.
    fn take_branch(&mut self, selector: Var, taken: usize) {
        self.push(selector, taken as i128);
        for (number, branch) in self.model.branches_of(selector).enumerate() {
            self.push(branch.is_taken, i128::from(number == taken));
        }
    }

    fn wrong_type(&self, form: &Form, found: String) -> Error {
        let name = form.variables().first().map_or("", |&var| &self.model.variables[var].name);
        let name = name.trim_end_matches(".length");
        let message = format!("`{name}` cannot be {}", clip(&found, 40));
        Error::misfit(Misfit::WrongType { name: name.into(), found }, message)
    }
}
