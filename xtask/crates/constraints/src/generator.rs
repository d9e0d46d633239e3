//! Makes inputs on request, and asks for easier ones when the attempts fail.

use xtask_constraints_core::check::check;
use xtask_constraints_core::columns::Columns;
use xtask_constraints_core::generate::{
    Failure, LARGEST_SIZE, MAX_BYTES, MAX_SMALL_SIZE, MIDDLE_SIZES, Plan, Request, Shape,
    all_inputs, build,
};
use xtask_constraints_core::text::{read, write};
use xtask_runtime::Rng;

use crate::constraints::Constraints;
use crate::error::Error;
use crate::messages::{too_large, unsatisfiable};
use crate::model::{Format, Kind, Model, Role, TOP, Var};
use crate::plan::plan_for;
use crate::plan::shapes::useful_shapes;

/// How many attempts one input gets. An attempt can fail where the ranges do not show what the
/// lines need.
const ATTEMPTS: u32 = 60;

/// The attempts stop once the failed ones have made this many values.
const MAX_WASTED_VALUES: usize = 30_000_000;

/// If even the smallest input is this large, [`Generator::new`] makes no trial input, which would
/// slow every command down.
const SLOW_BYTES: u128 = 1 << 20;

/// Makes the inputs that a file allows.
pub struct Generator {
    constraints: Constraints,
    plan: Plan,
    max_bytes: u128,
}

pub struct Generated {
    pub text: String,
    /// The shape that a large input has. Its values are random if those that were asked for
    /// clashed with the lines.
    pub shape: Option<Shape>,
    /// The input is below its bounds, since they allow too many bytes.
    pub is_scaled_down: bool,
    /// A large input's sizes, as [`Generator::sizes_in`] gives them.
    pub sizes: Vec<(String, i128)>,
    /// The sizes that stayed below their bounds, if a largest input had to be made smaller.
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
        let plan = plan_for(&constraints.model)?;
        let generator = Self { constraints, plan, max_bytes: MAX_BYTES };
        if !(SLOW_BYTES..=MAX_BYTES).contains(&generator.plan.least_bytes) {
            let try_size = |size| generator.input(&mut Rng::from_seed(0), size);
            try_size(1).or_else(|_| try_size(MAX_SMALL_SIZE))?;
        }
        Ok(generator)
    }

    /// Sets about how many bytes an input may have before it is scaled down. The default is 256
    /// MiB.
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
    pub fn input(&self, rng: &mut Rng, size: usize) -> Result<Generated, Error> {
        let (model, plan) = (self.model(), &self.plan);
        let shape = if size > MAX_SMALL_SIZE { Some(Shape::draw(rng)) } else { None };
        let mut request = Request::new(size, shape, self.max_bytes, plan.most_bytes);
        let (mut blamed_line, mut wasted) = (0, 0);
        for attempt in 1..=ATTEMPTS {
            match build(model, plan, rng, request) {
                Ok(columns) => match check(model, &columns) {
                    Ok(_) => return Ok(self.finished(&columns, request)),
                    Err(breach) => {
                        blamed_line = breach.line;
                        wasted += columns.ends().values().sum::<usize>();
                    }
                },
                Err(Failure::Stuck(stuck)) => blamed_line = stuck.line,
                Err(Failure::NeedsScaling) => {
                    request.is_scaled_down = true;
                    continue;
                }
                Err(Failure::TooLarge(var)) => {
                    if request.cut_lengths() {
                        continue;
                    }
                    return Err(too_large(model, var, self.max_bytes));
                }
            }
            if wasted > MAX_WASTED_VALUES {
                break;
            }
            request.ease(attempt);
        }
        Err(unsatisfiable(model, blamed_line, &[]))
    }

    fn finished(&self, columns: &Columns, request: Request) -> Generated {
        let (model, is_scaled_down) = (self.model(), request.is_scaled_down);
        let (mut sizes, mut unreached) = (Vec::new(), Vec::new());
        if request.shape.is_some() {
            let was_cut = request.size >= LARGEST_SIZE && (is_scaled_down || request.halvings > 0);
            for (var, reached) in self.sizes(columns) {
                let (name, bound) = (&model.variables[var].name, self.plan.ranges[var].hi);
                if was_cut
                    && reached < bound
                    && (self.plan.variables[var].is_size || model.is_a_count(var))
                {
                    unreached.push(Shortfall { name: name.clone(), reached, bound });
                }
                sizes.push((name.clone(), reached));
            }
        }
        let text = write(model, columns);
        Generated { text, shape: request.shape, is_scaled_down, sizes, unreached }
    }

    /// The numbers of the shapes that give this file different largest inputs. For example, a file
    /// with no graph needs no shapes of graphs. Random values come first, and then the shapes that
    /// differ most.
    pub fn shape_numbers(&self) -> Vec<u64> {
        useful_shapes(&self.plan, self.model(), self.max_bytes)
    }

    /// A seed that gives a large input the shape with this number. After the last shape, the
    /// numbers start over with new seeds.
    pub fn seed_for_shape(number: u64) -> (u64, Shape) {
        let shape = Shape::ALL[(number % Shape::ALL.len() as u64) as usize];
        (shape.seed(number), shape)
    }

    /// The seed and size of the middle input with this number. Such an input is short enough for a
    /// brute force, and its values are at or near their bounds.
    pub fn middle(number: u64) -> (u64, usize) {
        let mut rng = Rng::from_seed(number);
        // The size is the lesser of two draws, so that most of these inputs are very short.
        let size = rng.int(MIDDLE_SIZES).min(rng.int(MIDDLE_SIZES));
        (rng.pick(&Shape::MIDDLE).seed(number), size)
    }

    /// Every legal input, the shortest first. `None` if there are more than `most`, or if that is
    /// not quick to tell.
    pub fn all_inputs(&self, most: usize) -> Option<Vec<String>> {
        let mut inputs = all_inputs(self.model(), &self.plan, most)?;
        inputs.sort_by(|one, other| (one.len(), one).cmp(&(other.len(), other)));
        inputs.dedup();
        if inputs.is_empty() { None } else { Some(inputs) }
    }

    /// See [`Constraints::respell`].
    pub fn respell(&self, input: &str) -> Option<String> {
        self.constraints.respell(input)
    }

    /// The name and the greatest value of each size in an input. A size is a length, a count, or a
    /// whole number that comes only once.
    pub fn sizes_in(&self, input: &str) -> Vec<(String, i128)> {
        let sizes = self.sizes(&read(self.model(), input).unwrap_or_default()).into_iter();
        sizes.map(|(var, size)| (self.model().variables[var].name.clone(), size)).collect()
    }

    fn sizes(&self, columns: &Columns) -> Vec<(Var, i128)> {
        let shown = columns
            .iter()
            .filter(|&(var, column)| !column.is_empty() && is_shown_as_size(self.model(), var));
        shown.map(|(var, column)| (var, column.bounds(0..column.len()).hi)).collect()
    }
}

fn is_shown_as_size(model: &Model, var: Var) -> bool {
    let variable = &model.variables[var];
    match (variable.role, &model.format) {
        // In a layout, a length such as that of `A[N]` is shown by its count, `N`. A word's length
        // has no count.
        (Role::Length, Format::Layout(_)) => !model.is_counted(var),
        (Role::Length, _) => !model.is_branch(var),
        (Role::Value | Role::Introduced, _) if variable.kind == Kind::Integer => {
            variable.scope == TOP && !model.is_selector(var) || model.is_a_count(var)
        }
        _ => false,
    }
}
