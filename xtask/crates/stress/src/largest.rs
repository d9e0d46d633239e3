//! The largest inputs, one of each shape, and what the solution took on them.

use xtask_constraints::{Generator, LARGEST_SIZE, Shape, Shortfall};
use xtask_model::limits::Usage;

use crate::round::Pass;
use crate::{Gap, Inputs, Plan, Seed};

/// How many inputs `largest` in a `generator.rs` is asked for.
const LARGEST_BY_PROGRAM: u64 = 10;

/// How an input can be told in a few words.
#[derive(Clone, Default)]
pub struct Sketch {
    pub sizes: Vec<(String, i128)>,
    /// `None` for a small input.
    pub shape: Option<Shape>,
    /// The bounds allow more than an input may hold.
    pub is_scaled_down: bool,
    pub unreached: Vec<Shortfall>,
}

impl Sketch {
    /// How a large input falls short of the bounds, if it does.
    pub fn shortfall(&self) -> Option<Gap> {
        if self.is_scaled_down {
            Some(Gap::ScaledDown)
        } else if self.unreached.is_empty() {
            None
        } else {
            Some(Gap::BoundsNotReached(self.unreached.clone()))
        }
    }
}

#[derive(Default)]
pub struct Largest {
    pub planned: u64,
    /// Those on which the solution ran and passed.
    pub passed: Vec<Sketch>,
    /// The most time and the most memory, with the input that took that time.
    pub worst: Option<(Usage, Sketch)>,
}

impl Largest {
    pub(crate) fn record(&mut self, pass: Pass) {
        let (Some(usage), sketch) = (pass.usage, pass.sketch.unwrap_or_default()) else { return };
        self.passed.push(sketch.clone());
        self.worst = Some(match self.worst.take() {
            Some((most, slowest)) if most.time >= usage.time => (most.max(usage), slowest),
            Some((most, _)) => (most.max(usage), sketch),
            None => (usage, sketch),
        });
    }
}

impl Inputs<'_> {
    /// How many different largest inputs there are.
    pub fn largest_count(&self) -> u64 {
        match self.constraints {
            _ if self.has_largest_program() => LARGEST_BY_PROGRAM,
            Some(generator) => generator.shape_numbers().len() as u64,
            None => 0,
        }
    }

    /// The largest input with this number, if there are any. Numbers in a row give the shapes in turn.
    pub fn largest(&self, number: u64) -> Plan {
        let (Some(generator), false) = (self.constraints, self.has_largest_program()) else {
            return Plan::LargestByProgram(Seed::of_case(number, 0).seed);
        };
        let shapes = generator.shape_numbers();
        let (round, turn) = (number / shapes.len() as u64, number % shapes.len() as u64);
        let among_all = (round % (1 << 56)) * Shape::ALL.len() as u64 + shapes[turn as usize];
        Plan::Large(Seed { size: LARGEST_SIZE, seed: Generator::seed_for_shape(among_all).0 })
    }
}
