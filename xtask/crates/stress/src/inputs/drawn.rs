//! The inputs that `constraints.txt` makes: the small ones and the largest.

use std::sync::Arc;

use anyhow::Context;
use xtask_constraints::{Generator, LARGEST_SIZE, Shape};
use xtask_model::failure::Fault;
use xtask_runtime::{Generated, GeneratorRequest, Rng};

use super::hints::Hints;
use super::input::{HowMade, Input, Origin, Provenance, Seed, Sketch};
use super::source::{InputSource, Stage, Ticket};
use super::{near, redigit};
use crate::schedule::{Deadline, LEAST_CASES};

/// After the first round, every third input is an edit of another, and every 13th is of middle
/// size. These periods share no factor with the cycle of sizes.
const NEAR_PERIOD: u64 = 3;
const MIDDLE_PERIOD: u64 = 13;

/// Both kinds are slow. So after `LONG_RUN` inputs, edits become `THINNING` times rarer, and inputs
/// of middle size become rarer by the square of that.
const LONG_RUN: u64 = 6000;
const THINNING: u64 = 7;

/// The chance that an edit changes digits in place, where the input has any that it may change.
const REDIGIT: f64 = 0.5;

#[derive(Clone)]
pub struct FromConstraints<'a> {
    generator: &'a Generator,
    /// `Small` or `Largest`.
    stage: Stage,
    provenance: Arc<Provenance>,
    hints: Arc<Hints>,
    has_promises: bool,
}

impl<'a> FromConstraints<'a> {
    pub fn new(generator: &'a Generator, stage: Stage, hints: Arc<Hints>) -> Self {
        let constraints = generator.constraints();
        let provenance = Provenance::under(constraints, Origin::Constraints);
        let has_promises = !constraints.unmodelled().is_empty();
        Self { generator, stage, provenance, hints, has_promises }
    }

    fn plain(&self, seed: Seed) -> Result<Input, Fault> {
        let made = self.generator.input(&mut Rng::from_seed(seed.seed), seed.size);
        let made = made.context("constraints.txt")?;
        let mut input = Input::new(made.text, &self.provenance, HowMade::Drawn(seed));
        if self.stage == Stage::Largest {
            input.sketch = Some(Sketch {
                sizes: made.sizes,
                shape: made.shape.map(|shape| shape.to_string()),
                is_scaled_down: made.is_scaled_down,
                unreached: made.unreached,
                is_from_validator: false,
            });
        }
        Ok(input)
    }

    fn small(&self, Ticket { number, seed, parents }: Ticket) -> Result<Input, Fault> {
        // The first round has no edited inputs, since other inputs shrink better. But where there
        // is a promise, edits start at once: an edited case is more likely to keep the promise.
        if number < LEAST_CASES && !self.has_promises {
            return self.plain(seed);
        }
        let Some(parents) = parents else { return self.plain(seed) };
        let thinning = if number < LONG_RUN { 1 } else { THINNING };
        if number.is_multiple_of(MIDDLE_PERIOD * thinning * thinning) {
            let (seed, size) = Generator::middle(seed.seed);
            return self.plain(Seed { size, seed });
        }
        if number.is_multiple_of(NEAR_PERIOD * thinning)
            && let Some(parent) = parents.pick(&self.hints.cases, &mut Rng::from_seed(!seed.seed))
            && let Some(text) = self.neighbour(parent, seed.seed)
        {
            return Ok(Input::new(text, &self.provenance, HowMade::Edited(seed.seed)));
        }
        self.plain(seed)
    }

    fn largest(&self, number: u64) -> Result<Input, Fault> {
        let shapes = self.generator.shape_numbers();
        let (round, turn) = (number / shapes.len() as u64, number % shapes.len() as u64);
        let among_all = (round % (1 << 56)) * Shape::ALL.len() as u64 + shapes[turn as usize];
        self.plain(Seed { size: LARGEST_SIZE, seed: Generator::seed_for_shape(among_all).0 })
    }

    /// A change of digits may break a `~` line, since guesses come from a few samples.
    fn redigited(&self, parent: &str, rng: &mut Rng) -> Option<String> {
        let edited = redigit::edit(parent, &self.hints.promised, rng)?;
        self.generator.constraints().check(&edited).ok()?;
        let sizes = |input| self.generator.sizes_in(input).len();
        if sizes(&edited) == sizes(parent) { Some(edited) } else { None }
    }
}

impl InputSource for FromConstraints<'_> {
    fn stage(&self) -> Stage {
        self.stage
    }

    fn count(&self) -> u64 {
        match self.stage {
            Stage::Largest => self.generator.shape_numbers().len() as u64,
            _ => u64::MAX,
        }
    }

    fn is_doubtful(&self) -> bool {
        !self.provenance.doubts.is_empty()
    }

    fn fork(&self, _: Deadline) -> Box<dyn InputSource + '_> {
        Box::new(self.clone())
    }

    fn make(&mut self, ticket: Ticket) -> Result<Input, Fault> {
        match self.stage {
            Stage::Largest => self.largest(ticket.number),
            _ => self.small(ticket),
        }
    }

    fn draw(&mut self, request: &GeneratorRequest) -> Option<Generated> {
        let (mut rng, size) = match request {
            GeneratorRequest::Random { size, seed, .. } => (Rng::from_seed(*seed), *size),
            GeneratorRequest::Replay { size, draws } => {
                (Rng::replay(draws.clone()).trusting(), *size)
            }
        };
        let input = self.generator.input(&mut rng, size).ok()?.text;
        Some(Generated { draws: rng.into_draws(), input })
    }

    fn neighbour(&self, parent: &str, seed: u64) -> Option<String> {
        let rng = &mut Rng::from_seed(seed);
        if self.is_doubtful()
            && rng.chance(REDIGIT)
            && let Some(edited) = self.redigited(parent, rng)
        {
            return Some(edited);
        }
        near::neighbour(self.generator, parent, &self.hints.literals, rng)
    }

    fn sketch(&self, input: &str) -> Option<Sketch> {
        Some(Sketch { sizes: self.generator.sizes_in(input), ..Sketch::default() })
    }

    fn strangeness(&self, input: &str) -> usize {
        self.hints.strangeness(input)
    }
}
