//! Makes inputs. Every choice goes through the recorded `Rng`, so they shrink like any other.
//!
//! A `Plan` is worked out once. An `InputBuilder` then fills the columns a row at a time, while
//! the `solver` keeps each later choice possible. Where it cannot see far enough, something is
//! tried again, at the smallest scale that helps:
//!
//! | what failed | what is done | where |
//! |---|---|---|
//! | the lines rule out a value | the nearest one that they allow is taken | `values` |
//! | a distinct list has the value | the next unused one is taken | `rules::distinct` |
//! | a rule refuses a row | it is drawn again, and then rows are counted off | `redraw` |
//! | anything else | the whole input is made again, and at last with shorter lists | here |

mod arrange;
mod builder;
mod edges;
mod exhaust;
mod facts;
mod failure;
mod implied;
mod lattice;
mod pick;
mod plan;
mod recall;
mod redraw;
mod request;
mod run;
mod settle;
mod shape;
mod sizes;
mod solver;
mod totals;
mod values;

use xtask_runtime::Rng;

use self::failure::Failure;
use self::plan::Plan;
use self::request::{MAX_BYTES, Request};
use crate::check::check;
use crate::columns::Columns;
use crate::model::{Format, Kind, Model, Role, TOP, Var};
use crate::text::{read, write};
use crate::{Constraints, Error};

pub use self::builder::{InputBuilder, Row};
pub use self::facts::{End, Facts};
pub use self::pick::{Domain, Place};
pub use self::request::{LARGEST_SIZE, MAX_SMALL_SIZE, MIDDLE_SIZES};
pub use self::shape::{Shape, Values};
pub use self::solver::Stuck;

/// How many attempts one input gets, where the lines are more tangled than ranges can foresee.
const ATTEMPTS: u32 = 60;

/// The attempts stop once this many values have been made in vain.
const MAX_WASTED_VALUES: usize = 30_000_000;

/// Trying an input that is this large at its least would hold up every command.
const SLOW_BYTES: u128 = 1 << 20;

pub struct Generator {
    constraints: Constraints,
    plan: Plan,
    max_bytes: u128,
}

pub struct Input {
    pub text: String,
    /// The bounds allow more than an input may hold.
    pub is_scaled_down: bool,
    /// For a large one, as [`Generator::sizes_in`] gives them.
    pub sizes: Vec<(String, i128)>,
    /// For a largest one that had to be made smaller than the lines allow.
    pub unreached: Vec<Shortfall>,
}

/// A size that stayed below its bound.
#[derive(Clone, Debug, PartialEq)]
pub struct Shortfall {
    pub name: String,
    pub reached: i128,
    pub bound: i128,
}

impl Generator {
    /// Fails if a value has no bound, or if no input can be made.
    pub fn new(constraints: Constraints) -> Result<Self, Error> {
        let plan = Plan::new(&constraints.model)?;
        let generator = Self { constraints, plan, max_bytes: MAX_BYTES };
        if !(SLOW_BYTES..=MAX_BYTES).contains(&generator.plan.least_bytes) {
            let try_size = |size| generator.input(&mut Rng::from_seed(0), size);
            try_size(1).or_else(|_| try_size(MAX_SMALL_SIZE))?;
        }
        Ok(generator)
    }

    /// Scales down an input that would be over about so many bytes. The default is 256 MiB.
    pub fn set_max_bytes(&mut self, max_bytes: usize) {
        self.max_bytes = MAX_BYTES.min(max_bytes as u128);
    }

    pub fn constraints(&self) -> &Constraints {
        &self.constraints
    }

    fn model(&self) -> &Model {
        &self.constraints.model
    }

    /// A `size` up to [`MAX_SMALL_SIZE`] gives a small input. A greater one gives an input with a
    /// [`Shape`], whose lists grow with the size up to [`LARGEST_SIZE`].
    pub fn input(&self, rng: &mut Rng, size: usize) -> Result<Input, Error> {
        let (model, plan) = (self.model(), &self.plan);
        let shape = if size > MAX_SMALL_SIZE { Some(Shape::draw(rng)) } else { None };
        let mut request = Request::new(size, shape, self.max_bytes, plan.most_bytes);
        let (mut blamed, mut wasted) = (Stuck { line: 0 }, 0);
        for attempt in 1..=ATTEMPTS {
            match InputBuilder::build(model, plan, rng, request) {
                Ok(columns) => match check(model, &columns) {
                    Ok(_) => return Ok(self.finished(&columns, request)),
                    Err(breach) => {
                        blamed = Stuck { line: breach.line };
                        wasted += columns.ends().values().sum::<usize>();
                    }
                },
                Err(Failure::Stuck(stuck)) => blamed = stuck,
                Err(Failure::NeedsScaling) => {
                    request.is_scaled_down = true;
                    continue;
                }
                Err(Failure::TooLarge(var)) => {
                    if request.cut_lengths() {
                        continue;
                    }
                    return Err(failure::too_large(model, var, self.max_bytes));
                }
            }
            if wasted > MAX_WASTED_VALUES {
                break;
            }
            request.ease(attempt);
        }
        Err(failure::unsatisfiable(model, blamed, &[]))
    }

    fn finished(&self, columns: &Columns, request: Request) -> Input {
        let (model, is_scaled_down) = (self.model(), request.is_scaled_down);
        let (mut sizes, mut unreached) = (Vec::new(), Vec::new());
        if request.shape.is_some() {
            let was_cut = request.size >= LARGEST_SIZE && (is_scaled_down || request.halvings > 0);
            for (var, reached) in self.sizes(columns) {
                let (name, bound) = (&model.variables[var].name, self.plan.ranges[var].hi);
                if was_cut
                    && reached < bound
                    && (self.plan.traits[var].is_size || model.is_a_count(var))
                {
                    unreached.push(Shortfall { name: name.clone(), reached, bound });
                }
                sizes.push((name.clone(), reached));
            }
        }
        Input { text: write(model, columns), is_scaled_down, sizes, unreached }
    }

    /// The numbers of the shapes that give this file's largest inputs something new. One with no
    /// graph, for example, needs no graph's shapes. Random comes first, then the most different.
    pub fn shape_numbers(&self) -> Vec<u64> {
        let features = self.plan.features(self.model(), self.max_bytes);
        (0..)
            .zip(Shape::ALL)
            .filter(|(_, shape)| shape.is_useful(&features))
            .map(|(number, _)| number)
            .collect()
    }

    /// A seed that gives a large input the shape with this number, however great that is.
    pub fn seed_for_shape(number: u64) -> (u64, Shape) {
        let shape = Shape::ALL[(number % Shape::ALL.len() as u64) as usize];
        (shape.seed(number), shape)
    }

    /// The seed and size of the middle input with this number. It is short enough for a brute
    /// force, and its values are at or near their bounds.
    pub fn middle(number: u64) -> (u64, usize) {
        let mut rng = Rng::from_seed(number);
        // The lesser of two, so that most are very short.
        let size = rng.int(MIDDLE_SIZES).min(rng.int(MIDDLE_SIZES));
        (rng.pick(&Shape::MIDDLE).seed(number), size)
    }

    pub fn shape_of(seed: u64) -> Shape {
        Shape::draw(&mut Rng::from_seed(seed))
    }

    /// See [`Constraints::respell`].
    pub fn respell(&self, input: &str) -> Option<String> {
        self.constraints.respell(input)
    }

    /// What tells how large an input is: each length, and each number that comes once or is a
    /// count, by name and at its greatest.
    pub fn sizes_in(&self, input: &str) -> Vec<(String, i128)> {
        let sizes = self.sizes(&read(self.model(), input).unwrap_or_default()).into_iter();
        sizes.map(|(var, size)| (self.model().variables[var].name.clone(), size)).collect()
    }

    fn sizes(&self, columns: &Columns) -> Vec<(Var, i128)> {
        let telling = columns
            .iter()
            .filter(|&(var, column)| column.len() > 0 && is_telling(self.model(), var));
        telling.map(|(var, column)| (var, column.bounds(0..column.len()).hi)).collect()
    }
}

fn is_telling(model: &Model, var: Var) -> bool {
    let variable = &model.variables[var];
    match (variable.role, &model.format) {
        // A layout's counts have names of their own, and a word's length has none.
        (Role::Length, Format::Layout(_)) => !model.is_counted(var),
        (Role::Length, _) => !model.is_branch(var),
        (Role::Value | Role::Introduced, _) if variable.kind == Kind::Integer => {
            variable.scope == TOP && !model.is_selector(var) || model.is_a_count(var)
        }
        _ => false,
    }
}
