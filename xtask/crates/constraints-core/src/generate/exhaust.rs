//! Lists every input of a file that allows only a few.
//!
//! An input is a series of choices, one for each value. The choices are the digits of a number that
//! counts up, and `check` rejects each input that breaks a rule.

use super::palette::Domain;
use super::plan::Plan;
use crate::check::check;
use crate::columns::Columns;
use crate::model::{Kind, Model, Ranges, Role, Scope, TOP, Var, Variable};
use crate::range::Range;
use crate::text::write;

/// A file whose inputs can have more bytes than this is assumed to have too many to list.
const MAX_BYTES: u128 = 4096;

/// The listing is given up after this many values, which takes a few hundredths of a second.
const MAX_VALUES: usize = 400_000;

/// Every legal input, in no useful order and perhaps with repeats. `None` if there are more than
/// `most`, or if that is not quick to tell.
pub fn all_inputs(model: &Model, plan: &Plan, most: usize) -> Option<Vec<String>> {
    if plan.most_bytes > MAX_BYTES || !model.variables.values().all(can_be_listed) {
        return None;
    }
    let mut series = Series::default();
    let mut inputs = Vec::new();
    loop {
        let mut attempt = Attempt {
            model,
            plan,
            series: &mut series,
            columns: model.variables.defaults(),
            ranges: plan.ranges.clone(),
        };
        if attempt.fill_row(TOP) && check(model, &attempt.columns).is_ok() {
            inputs.push(write(model, &attempt.columns));
        }
        if inputs.len() > most || series.values_made > MAX_VALUES {
            return None;
        }
        if !series.advance() {
            return Some(inputs);
        }
    }
}

/// Choices cannot list every input that has a float, a tree's shape or a `null`.
fn can_be_listed(variable: &Variable) -> bool {
    let is_real = matches!(variable.kind, Kind::Real { .. });
    !is_real && !variable.is_nullable && variable.role != Role::Depth
}

#[derive(Default)]
struct Series {
    digits: Vec<Digit>,
    /// How many digits the current attempt has read.
    position: usize,
    values_made: usize,
}

struct Digit {
    number: i128,
    last: i128,
}

impl Series {
    /// The next digit. A new one starts at 0, and will go up to `last`.
    fn read(&mut self, last: i128) -> i128 {
        if self.position == self.digits.len() {
            self.digits.push(Digit { number: 0, last });
        }
        self.position += 1;
        self.values_made += 1;
        self.digits[self.position - 1].number
    }

    /// Moves on to the next series, if there is one.
    fn advance(&mut self) -> bool {
        self.position = 0;
        while let Some(digit) = self.digits.last_mut() {
            if digit.number < digit.last {
                digit.number += 1;
                return true;
            }
            self.digits.pop();
        }
        false
    }
}

/// The input that one series of choices gives.
struct Attempt<'a> {
    model: &'a Model,
    plan: &'a Plan,
    series: &'a mut Series,
    columns: Columns,
    ranges: Ranges,
}

impl Attempt<'_> {
    /// Returns false if the earlier choices leave no possible value for some variable.
    fn fill_row(&mut self, scope: Scope) -> bool {
        let (model, plan) = (self.model, self.plan);
        for &var in &model.contents[scope].stored {
            let range = self.range_of(var);
            if range.is_empty() {
                return false;
            }
            let domain = Domain::new(&model.variables[var], range);
            let value = domain.value(self.series.read(domain.last));
            self.ranges[var] = Range::point(value);
            self.columns[var].push(value);
        }
        for &(child, length) in &model.contents[scope].children {
            for row in 0..self.ranges[length].lo {
                for &index in &model.contents[child].indexes {
                    self.ranges[index] = Range::point(row);
                }
                if !self.fill_row(child) {
                    return false;
                }
                for &var in &model.contents[child].inner {
                    self.ranges[var] = plan.ranges[var];
                }
            }
        }
        true
    }

    /// The variable's range, narrowed by the comparisons within its own row.
    fn range_of(&mut self, var: Var) -> Range {
        let model = self.model;
        for &position in &model.contents[model.scope_of(var)].relations {
            let relation = &model.relations[position];
            if relation.variables.contains(&var) && relation.applies(&self.ranges) {
                self.ranges[var] = relation.claim.narrowed(var, &mut self.ranges);
            }
            if self.ranges[var].is_empty() {
                return Range::EMPTY;
            }
        }
        model.variables[var].snapped(self.ranges[var])
    }
}
