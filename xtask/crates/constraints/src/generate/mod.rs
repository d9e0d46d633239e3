//! Makes inputs. Every choice goes through the recorded `Rng`, so they shrink like any other.

mod arrange;
mod choose;
mod implied;
mod maker;
mod pick;
mod plan;
pub mod shape;
mod solver;

use crate::{Error, ErrorKind, Result};
use xtask_runtime::Rng;

use self::maker::{Failure, Maker};
use self::plan::{Plan, unsatisfiable};
use self::shape::Shape;
use self::solver::Stuck;
use super::Constraints;
use super::check::check;
use super::model::{Columns, Kind, Role, TOP, Whole};
use super::write::write;

/// Sizes up to this give small inputs, as they do for a `generator.rs`.
pub const MAX_SMALL_SIZE: usize = 100;

/// The size of the largest inputs. Those between the two keep their shapes with shorter lists,
/// which is how a large failure shrinks.
pub const LARGEST_SIZE: usize = 200;

const MAX_INPUT: u128 = 256 << 20;

/// How many attempts one input gets, where the lines are more tangled than ranges can foresee.
const ATTEMPTS: u32 = 60;

#[derive(Clone, Copy, PartialEq)]
enum Scaling {
    None,
    Down,
}

impl Scaling {
    /// An input that has to be cut anyway is cut to a size that is quick to try.
    fn room(self) -> u128 {
        if self == Self::None { MAX_INPUT } else { 16 << 20 }
    }
}

/// What kind of input is wanted.
#[derive(Clone, Copy)]
struct Aim {
    size: usize,
    /// `None` for a small one.
    shape: Option<Shape>,
    /// How often lengths are halved, after failed attempts.
    easing: u32,
    scaling: Scaling,
    /// Whether the bounds allow an input that is too large.
    may_outgrow: bool,
}

impl Aim {
    /// The most that a length may be in a large input. It doubles with every fourth size.
    fn cap(self) -> i128 {
        match self.size {
            LARGEST_SIZE.. => i128::MAX,
            size => ((size - MAX_SMALL_SIZE) as f64 / 4.0).exp2() as i128,
        }
    }

    /// How far a length may be above its least in a small input. It grows slowly at first,
    /// because a reference may take exponential time.
    fn small_cap(self, is_nested: bool) -> i128 {
        let cap = 1 + self.size / 8 + self.size * self.size / 270;
        (if is_nested { cap.min(1 + (2 * cap).isqrt()) } else { cap }) as i128
    }
}

pub struct Generator {
    constraints: Constraints,
    plan: Plan,
    may_outgrow: bool,
}

pub struct Input {
    pub text: String,
    /// The bounds allow more than an input may hold.
    pub is_scaled_down: bool,
    /// For a large one, as [`Generator::sizes_in`] gives them.
    pub sizes: Vec<(String, i128)>,
}

impl Generator {
    /// Fails if a value has no bound, or if no input can be made.
    pub fn new(constraints: Constraints) -> Result<Self> {
        let plan = Plan::new(crate::compile::compile(
            &constraints.lines,
            &constraints.model.lines,
            constraints.signature.as_ref(),
        )?)?;
        let may_outgrow = plan.weight(TOP, &plan.ranges, |range| range.hi) > MAX_INPUT;
        let least = plan.weight(TOP, &plan.ranges, |range| range.lo);
        let generator = Self { constraints, plan, may_outgrow };
        // Trying an input that is large at its least would hold up every command.
        if !(1 << 20..=MAX_INPUT).contains(&least) {
            let try_size = |size| generator.input(&mut Rng::from_seed(0), size);
            try_size(1).or_else(|_| try_size(MAX_SMALL_SIZE))?;
        }
        Ok(generator)
    }

    pub fn input(&self, rng: &mut Rng, size: usize) -> Result<Input> {
        let (plan, model) = (&self.plan, &self.plan.model);
        let shape = (size > MAX_SMALL_SIZE).then(|| *rng.pick(&Shape::ALL));
        let mut aim =
            Aim { size, shape, easing: 0, scaling: Scaling::None, may_outgrow: self.may_outgrow };
        let (mut blamed, mut values_wasted) = (Stuck(0), 0);
        for attempt in 1..=ATTEMPTS {
            match Maker::make(plan, rng, aim) {
                Ok(columns) => match check(model, &plan.contents, &columns) {
                    Ok(()) => {
                        let is_scaled_down = aim.scaling == Scaling::Down;
                        let sizes = shape.map(|_| self.sizes(&columns)).unwrap_or_default();
                        return Ok(Input { text: write(model, &columns), is_scaled_down, sizes });
                    }
                    Err(breach) => {
                        blamed = Stuck(breach.line);
                        values_wasted += columns.iter().map(Vec::len).sum::<usize>();
                    }
                },
                Err(Failure::Stuck(stuck)) => blamed = stuck,
                Err(Failure::NeedsScaling) => {
                    aim.scaling = Scaling::Down;
                    continue;
                }
                Err(Failure::TooLarge(var)) => {
                    let line = plan.solver.line_about(model, var);
                    let message = format!(
                        "{}: even the smallest input would be over 256 MiB; lower the bound",
                        model.quote(line)
                    );
                    return Err(Error::new(line, ErrorKind::TooLarge, message));
                }
            }
            if values_wasted > 10_000_000 {
                break;
            }
            // A shape may be at odds with a line, as all lowest is with `a + b >= 10`.
            aim.shape = shape.map(|shape| {
                if attempt > 1 { Shape { values: shape::Values::Random, ..shape } } else { shape }
            });
            aim.easing = if shape.is_some() { attempt.saturating_sub(3) } else { attempt / 16 };
        }
        Err(unsatisfiable(model, blamed))
    }

    /// A seed that gives the largest input the shape with this number, however large it is.
    pub fn seed_for_shape(number: u64) -> (u64, Shape) {
        let shape = Shape::ALL[(number % Shape::ALL.len() as u64) as usize];
        let mut seeds = Rng::from_seed(number);
        loop {
            let seed = seeds.int(0..=u64::MAX);
            if Self::shape_of(seed) == shape {
                return (seed, shape);
            }
        }
    }

    pub fn shape_of(seed: u64) -> Shape {
        *Rng::from_seed(seed).pick(&Shape::ALL)
    }

    /// The error names the line that the input breaks.
    pub fn check(&self, input: &str) -> anyhow::Result<()> {
        Ok(self.constraints().check(input)?)
    }

    pub fn constraints(&self) -> &Constraints {
        &self.constraints
    }

    /// See [`Constraints::respell`].
    pub fn respell(&self, input: &str) -> Option<String> {
        self.constraints.respell(input)
    }

    /// What tells how large an input is: each length, and each number that comes once or is a
    /// count, by name and at its greatest.
    pub fn sizes_in(&self, input: &str) -> Vec<(String, i128)> {
        self.sizes(&super::read::read(&self.plan.model, input).unwrap_or_default())
    }

    fn sizes(&self, columns: &Columns) -> Vec<(String, i128)> {
        let model = &self.plan.model;
        let is_telling = |var: usize| {
            let variable = &model.variables[var];
            match (variable.role, &model.whole) {
                // A layout's counts have names of their own, and a word's length has none.
                (Role::Length, Whole::Layout(_)) => !model.is_counted(var),
                (Role::Length, _) => !variable.name.starts_with("calls("),
                _ => {
                    variable.kind == Kind::Integer
                        && (variable.scope == TOP || model.is_a_count(var))
                }
            }
        };
        let greatest = |(var, column): (usize, &Vec<i128>)| {
            Some((
                model.variables[var].name.clone(),
                *column.iter().max().filter(|_| is_telling(var))?,
            ))
        };
        columns.iter().enumerate().filter_map(greatest).collect()
    }
}
