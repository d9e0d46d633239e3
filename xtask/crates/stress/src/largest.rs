//! Tries the largest inputs, one of each shape, each in a fresh process.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use xtask_constraints::{Generator, LARGEST_SIZE, Shape};
use xtask_model::limits::Usage;
use xtask_runtime::Rng;

use super::inputs::Plan;
use super::search::{Budget, Hit, Searched};
use super::tester::{Tester, Tried};

pub const SHAPES: u64 = Shape::ALL.len() as u64;

/// How an input that `constraints.txt` made can be told in a few words.
#[derive(Clone, Default)]
pub struct Sketch {
    pub sizes: Vec<(String, i128)>,
    /// `None` for a small input.
    pub shape: Option<Shape>,
}

#[derive(Default)]
pub struct Largest {
    /// How many shapes were reached, and on how many of them the solution ran.
    pub reached: u64,
    pub passed: u64,
    /// The most time and the most memory, with the input that took that time.
    pub worst: Option<(Usage, Sketch)>,
    pub is_scaled_down: bool,
}

/// A shape that has been started is always finished, so this may overrun its time.
pub fn search(
    tester: &Tester,
    generator: &Generator,
    seed: u64,
    budget: Budget,
) -> (Searched, Largest) {
    let (started, has_failed) = (Instant::now(), AtomicBool::new(false));
    let numbers: Vec<_> = (0..budget.cases).collect();
    let results = tester.judge.engine.pool.map(&numbers, |_, &number| {
        if number > 0 && (has_failed.load(Relaxed) || started.elapsed() > budget.time) {
            return None;
        }
        let (seed, shape) = Generator::seed_for_shape((seed % (1 << 56)) * SHAPES + number);
        let mut tester = tester.clone();
        let Ok(input) = generator.input(&mut Rng::from_seed(seed), LARGEST_SIZE) else {
            tester.tally.skipped += 1;
            return Some((tester.tally, None));
        };
        tester.tally.add(&input.text);
        let tried = tester.attempt(&input.text, Some(tester.solution.limits));
        has_failed.fetch_or(matches!(tried, Ok(Tried::Failed(_)) | Err(_)), Relaxed);
        let sketch = Sketch { sizes: input.sizes, shape: Some(shape) };
        let plan = Plan { size: LARGEST_SIZE, seed };
        Some((tester.tally, Some((plan, tried, sketch, input.is_scaled_down))))
    });

    let (mut searched, mut largest) = (Searched::default(), Largest::default());
    for (tally, result) in results.into_iter().flatten() {
        searched.tally.merge(&tally);
        searched.cases += 1;
        let Some((plan, tried, sketch, is_scaled_down)) = result else { continue };
        largest.is_scaled_down |= is_scaled_down;
        let failure = match tried {
            Ok(Tried::Passed(Some(usage))) => {
                largest.record(usage, sketch);
                continue;
            }
            Ok(Tried::Passed(None) | Tried::Skipped) => continue,
            Ok(Tried::Failed(failed)) => Ok(*failed),
            Err(cause) => Err(cause),
        };
        searched.hit = Some(Hit { plan, failure });
        break;
    }
    largest.reached = searched.cases;
    (searched, largest)
}

impl Largest {
    fn record(&mut self, usage: Usage, sketch: Sketch) {
        self.passed += 1;
        self.worst = Some(match self.worst.take() {
            Some((most, slowest)) if most.time >= usage.time => (most.max(usage), slowest),
            earlier => (earlier.map_or(usage, |(most, _)| most.max(usage)), sketch),
        });
    }
}
