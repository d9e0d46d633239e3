//! A validator that runs backwards, as a source of small inputs or of the largest.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use xtask_constraints::{LARGEST_SIZE, MAX_SMALL_SIZE};
use xtask_model::failure::Fault;
use xtask_model::text::digest::digest;
use xtask_model::text::normalize;
use xtask_process::Launcher;
use xtask_runtime::{Draw, Generated, GeneratorRequest, Rng};

use super::largest::{LargeInput, LargeRequest, largest};
use super::literals::Literals;
use super::pass::Pass;
use super::plan::Plan;
use super::runner::Runner;
use super::small::{replay, small};
use super::study::Study;
use crate::inputs::input::{HowMade, Input, Origin, Provenance, Seed, Sketch};
use crate::inputs::source::{InputSource, Stage, Ticket};
use crate::schedule::Deadline;
use crate::worker::HelperProgram;

/// How many passes, and how much of the validator's CPU time, each job may take.
const STUDY: (u32, Duration) = (900, Duration::from_millis(2000));
const SMALL: (u32, Duration) = (40, Duration::from_millis(500));
const LARGEST: (u32, Duration) = (900, Duration::from_millis(3000));

/// How many different seeds the largest inputs of one theme can have.
const VARIATIONS: u64 = 1 << 16;

/// A pass whose room is no more than this goes to the worker, and has little time.
const SHORT_PASS_BYTES: usize = 1 << 20;
const SHORT_PASS_TIME: Duration = Duration::from_secs(1);

/// The validator's build that runs backwards.
#[derive(Clone)]
struct Backwards<'a> {
    helper: HelperProgram<'a>,
    launcher: Launcher,
}

impl Backwards<'_> {
    fn with_runner<T>(&mut self, budget: (u32, Duration), job: impl FnOnce(&mut Runner) -> T) -> T {
        let run = &mut |plan: &Plan| {
            if self.launcher.is_past_deadline() {
                return None;
            }
            let (request, is_short) = (plan.to_text(), plan.room.bytes <= SHORT_PASS_BYTES);
            let time = if is_short { SHORT_PASS_TIME } else { budget.1 };
            let launcher = &mut self.launcher;
            Pass::read(&self.helper.consult_within(launcher, request.as_bytes(), time, is_short)?)
        };
        job(&mut Runner::new(run, budget.0, budget.1))
    }
}

#[derive(Clone)]
pub struct FromValidator<'a> {
    program: Backwards<'a>,
    study: Arc<Study>,
    /// `Small` or `Largest`.
    stage: Stage,
    origin: Origin,
    most_bytes: usize,
    /// The sketches of the inputs that shrinking has made, by their hashes.
    sketches: Arc<Mutex<HashMap<u64, Sketch>>>,
}

impl<'a> FromValidator<'a> {
    /// The source of small inputs and that of the largest. `None` if no input can be made.
    pub fn both(
        helper: HelperProgram<'a>,
        launcher: Launcher,
        origin: Origin,
        most_bytes: usize,
    ) -> Option<[Self; 2]> {
        let literals = Literals::of(&helper.program.recipe.as_ref()?.source.tokens());
        let mut program = Backwards { helper, launcher };
        let study = Arc::new(program.with_runner(STUDY, |runner| Study::of(runner, literals))?);
        let (stage, sketches) = (Stage::Small, Arc::default());
        let small = Self { program, study, stage, origin, most_bytes, sketches };
        Some([small.clone(), Self { stage: Stage::Largest, ..small }])
    }

    fn small(&mut self, seed: Seed, records: bool) -> Option<Pass> {
        self.program.with_runner(SMALL, |runner| small(runner, &self.study, seed, records))
    }

    /// A largest input has two draws: its theme and its variation. Shrinking keeps both and lowers
    /// `size`. Every four steps of `size` halve the limit on the input's sizes.
    fn largest(&mut self, size: usize, rng: &mut Rng) -> Option<LargeInput> {
        let most = match size {
            LARGEST_SIZE.. => i64::MAX,
            ..=MAX_SMALL_SIZE => return None,
            _ => ((size - MAX_SMALL_SIZE) as f64 / 4.0).exp2() as i64,
        };
        let (theme, seed) = (rng.int(0..=self.study.themes.len() - 1), rng.int(0..=VARIATIONS - 1));
        let wanted = LargeRequest { theme, seed, most, bytes: self.most_bytes };
        self.program.with_runner(LARGEST, |runner| largest(runner, &self.study, &wanted))
    }

    fn draws_of(&self, seed: u64) -> Vec<Draw> {
        vec![(seed % self.count()).into(), (seed / self.count()).into()]
    }

    fn input(&mut self, Ticket { number, seed, .. }: Ticket) -> Option<Input> {
        let mut provenance = Provenance::proposed(self.origin.clone());
        if self.stage == Stage::Small {
            let text = normalize(self.small(seed, false)?.input);
            return Some(Input::new(text, &provenance.into(), HowMade::Drawn(seed)));
        }
        let seed = number % self.count() + seed.seed % VARIATIONS * self.count();
        let made = self.largest(LARGEST_SIZE, &mut Rng::replay(self.draws_of(seed)))?;
        provenance.has_guessed_bound =
            made.rests_on_a_guess && matches!(self.origin, Origin::Borrowed(_));
        let how_made = HowMade::Drawn(Seed { size: LARGEST_SIZE, seed });
        let input = Input::new(normalize(made.text), &provenance.into(), how_made);
        Some(Input { sketch: Some(made.sketch), ..input })
    }
}

impl InputSource for FromValidator<'_> {
    fn stage(&self) -> Stage {
        self.stage
    }

    fn count(&self) -> u64 {
        if self.stage == Stage::Largest { self.study.themes.len() as u64 } else { u64::MAX }
    }

    fn is_validator(&self) -> bool {
        true
    }

    fn fork(&self, deadline: Deadline) -> Box<dyn InputSource + '_> {
        let mut fork = self.clone();
        fork.program.launcher = self.program.launcher.until(deadline.0);
        Box::new(fork)
    }

    fn make(&mut self, ticket: Ticket) -> Result<Input, Fault> {
        self.input(ticket).ok_or_else(|| Fault::Setup("no input passed the checks".into()))
    }

    fn draw(&mut self, request: &GeneratorRequest) -> Option<Generated> {
        if self.stage == Stage::Small {
            let pass = match *request {
                GeneratorRequest::Random { size, seed, record } => {
                    self.small(Seed { size, seed }, record)
                }
                GeneratorRequest::Replay { ref draws, .. } => {
                    self.program.with_runner(SMALL, |runner| replay(runner, &self.study, draws))
                }
            }?;
            return Some(Generated { draws: pass.draws, input: normalize(pass.input) });
        }
        let (size, draws) = match request {
            GeneratorRequest::Random { size, seed, .. } => (*size, self.draws_of(*seed)),
            GeneratorRequest::Replay { size, draws } => (*size, draws.clone()),
        };
        let mut rng = Rng::replay(draws);
        let LargeInput { text, sketch, .. } = self.largest(size, &mut rng)?;
        let input = normalize(text);
        let mut sketches = self.sketches.lock().unwrap_or_else(PoisonError::into_inner);
        sketches.insert(digest(input.as_bytes()), sketch);
        Some(Generated { draws: rng.into_draws(), input })
    }

    fn sketch(&self, input: &str) -> Option<Sketch> {
        let sketches = self.sketches.lock().unwrap_or_else(PoisonError::into_inner);
        sketches.get(&digest(input.as_bytes())).cloned()
    }
}
