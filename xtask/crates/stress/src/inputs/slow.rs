//! Steers small inputs away from those that the reference was slow to answer.
//!
//! A short input may hold a huge number, and a brute force may take for ever on it. So once an
//! input has been slow, one that comes near it in both length and greatest number is drawn again.

use xtask_model::failure::Fault;

use super::input::{Input, Seed};
use super::source::{Source, Ticket};

const REDRAWS: u64 = 16;

/// Each slow input excludes the numbers above its own greatest one to this power.
const EXCLUDED_POWER: f64 = 0.7;

/// An input's length in bytes, and its greatest number.
#[derive(Clone, Copy)]
struct Weight {
    length: usize,
    number: u64,
}

impl Weight {
    fn of(input: &str) -> Self {
        let runs = input.split(|character: char| !character.is_ascii_digit());
        let numbers = runs.filter(|run| !run.is_empty()).map(|run| run.parse().unwrap_or(u64::MAX));
        Self { length: input.len(), number: numbers.max().unwrap_or(0) }
    }
}

/// The least weights at which an input is taken to be slow.
#[derive(Clone, Default)]
pub struct SlowInputs(Vec<Weight>);

impl SlowInputs {
    pub fn learn(&mut self, input: &str) {
        let Weight { length, number } = Weight::of(input);
        let number = (number as f64).powf(EXCLUDED_POWER) as u64;
        self.0.push(Weight { length: length / 2, number });
    }

    fn is_likely_slow(&self, input: &str) -> bool {
        if self.0.is_empty() {
            return false;
        }
        let own = Weight::of(input);
        self.0.iter().any(|slow| own.length >= slow.length && own.number >= slow.number)
    }

    /// `input`, or a lighter one that `source` makes in its place.
    pub fn lighten(
        &self,
        source: &mut dyn Source,
        ticket: Ticket,
        mut input: Input,
    ) -> Result<Input, Fault> {
        let mut size = ticket.seed.size;
        for attempt in 0..REDRAWS {
            if !self.is_likely_slow(input.text()) {
                break;
            }
            size -= size / 4;
            let seed = Seed { size, ..Seed::of_case(ticket.seed.seed, attempt) };
            input = source.make(Ticket { seed, parents: None, ..ticket })?;
        }
        Ok(input)
    }
}
