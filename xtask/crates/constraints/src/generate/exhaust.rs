//! Lists every input of a file that allows only a few.
//!
//! An input is a series of choices, one for each value. They are counted through like the digits
//! of an odometer, and `check` throws out what breaks a rule.

use super::{Domain, Generator};
use crate::check::check;
use crate::columns::{Column, Columns};
use crate::model::{Kind, Ranges, Role, Scope, TOP, Var, Variable};
use crate::range::Range;
use crate::text::write;

/// Inputs that can be this long are not few.
const MAX_BYTES: u128 = 4096;

/// The count is given up after this many values, which takes a few hundredths of a second.
const MAX_VALUES: usize = 400_000;

impl Generator {
    /// Every legal input, the shortest first. `None` if there are more than `most`, or if that is
    /// not quick to tell.
    pub fn all_inputs(&self, most: usize) -> Option<Vec<String>> {
        let model = self.model();
        if self.plan.most_bytes > MAX_BYTES || !model.variables.values().all(can_be_counted) {
            return None;
        }
        let mut odometer = Odometer::default();
        let mut inputs = Vec::new();
        loop {
            let mut attempt = Attempt {
                generator: self,
                odometer: &mut odometer,
                columns: model.variables.filled(Column::default()),
                ranges: self.plan.ranges.clone(),
            };
            if attempt.fill_row(TOP) && check(model, &attempt.columns).is_ok() {
                inputs.push(write(model, &attempt.columns));
            }
            if inputs.len() > most || odometer.values_made > MAX_VALUES {
                return None;
            }
            if !odometer.advance() {
                break;
            }
        }
        inputs.sort_by(|one, other| (one.len(), one).cmp(&(other.len(), other)));
        inputs.dedup();
        if inputs.is_empty() { None } else { Some(inputs) }
    }
}

/// A float has more values than its decimals show, and a tree's shape and a `null` are no values.
fn can_be_counted(variable: &Variable) -> bool {
    let is_real = matches!(variable.kind, Kind::Real { .. });
    !is_real && !variable.is_nullable && variable.role != Role::Depth
}

#[derive(Default)]
struct Odometer {
    digits: Vec<Digit>,
    /// How many digits the current attempt has read.
    position: usize,
    values_made: usize,
}

struct Digit {
    number: i128,
    last: i128,
}

impl Odometer {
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
    generator: &'a Generator,
    odometer: &'a mut Odometer,
    columns: Columns,
    ranges: Ranges,
}

impl Attempt<'_> {
    /// False if the earlier choices leave some value nothing to be.
    fn fill_row(&mut self, scope: Scope) -> bool {
        let (model, plan) = (self.generator.model(), &self.generator.plan);
        for &var in &model.contents[scope].given {
            let range = self.range_of(var);
            if range.is_empty() {
                return false;
            }
            let domain = Domain::new(&model.variables[var], range);
            let value = domain.value(self.odometer.read(domain.last));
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

    /// What the comparisons within its own row leave of a variable's range.
    fn range_of(&mut self, var: Var) -> Range {
        let model = self.generator.model();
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

#[cfg(test)]
mod tests {
    use xtask_runtime::Rng;

    use crate::{Constraints, Generator};

    fn generator(lines: &str) -> Generator {
        Generator::new(Constraints::parse(&format!("input:\n{lines}\n"), None).unwrap()).unwrap()
    }

    #[test]
    fn the_count_is_right_and_no_generated_input_is_missing() {
        for (lines, count) in [
            ("  N\n-3 <= N <= 97", 101),
            ("  A B\n1 <= A < B <= 40", 780),
            ("  A B\n1 <= A, B <= 1000\nA + B == 1001", 1000),
            ("  S\n1 <= S.length <= 3\nS in \"abc\"", 3 + 9 + 27),
            ("  N\n  P[N]\n1 <= N <= 5\nP is permutation of 1..N", 1 + 2 + 6 + 24 + 120),
            ("  N\n  A[N]\n0 <= N <= 2\n0 <= A[i] <= i", 1 + 1 + 2),
            ("  G[2][2]\nG in \".#\"\nG[0][0] == \".\"\ncount(G[i][j] == \"#\") <= 1", 4),
            (
                "  Q\n  Q times:\n    one of:\n      \"pop\"\n      \"push\" x\nQ == 2\n1 <= x <= 2",
                9,
            ),
            ("  T times until end: x\n1 <= T <= 2\n1 <= x <= 3", 3 + 9),
        ] {
            let generator = generator(lines);
            let all = generator.all_inputs(2000).unwrap_or_else(|| panic!("{lines}"));
            assert_eq!(all.len(), count, "{lines}");
            for seed in 0..100 {
                let input = generator.input(&mut Rng::from_seed(seed), 1 + seed as usize).unwrap();
                assert!(all.contains(&input.text), "{lines}: {}", input.text);
            }
        }
    }

    #[test]
    fn a_large_domain_and_a_float_are_not_listed() {
        for lines in [
            "  N\n1 <= N <= 2001",
            "  x\n0.0 <= x <= 0.001",
            "  N\n  A[N]\n1 <= N <= 10^5\nA[i] == 1",
        ] {
            assert_eq!(generator(lines).all_inputs(2000), None, "{lines}");
        }
    }
}
