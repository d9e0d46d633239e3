//! Avoids small inputs like those that the reference was slow to answer.
//!
//! A short input may hold a huge number, on which a brute force takes very long. So after a slow
//! input, a new input is made again if both its length and its greatest number come close to those.

use xtask_model::failure::Fault;

use super::input::{Input, Seed};
use super::source::{InputSource, Ticket};

const REDRAWS: u64 = 16;

/// If a slow input's greatest number is `n`, numbers from `n` to this power upwards count as close.
const EXCLUDED_POWER: f64 = 0.7;

/// An input's length in bytes, and its greatest number.
#[derive(Clone, Copy)]
struct Magnitude {
    length: usize,
    number: u64,
}

impl Magnitude {
    fn of(input: &str) -> Self {
        let runs = input.split(|character: char| !character.is_ascii_digit());
        let numbers = runs.filter(|run| !run.is_empty()).map(|run| run.parse().unwrap_or(u64::MAX));
        Self { length: input.len(), number: numbers.max().unwrap_or(0) }
    }
}

/// The least magnitudes at which an input is taken to be slow.
#[derive(Clone, Default)]
pub struct SlowInputs(Vec<Magnitude>);

impl SlowInputs {
    pub fn learn(&mut self, input: &str) {
        let Magnitude { length, number } = Magnitude::of(input);
        let number = (number as f64).powf(EXCLUDED_POWER) as u64;
        self.0.push(Magnitude { length: length / 2, number });
    }

    fn is_likely_slow(&self, input: &str) -> bool {
        if self.0.is_empty() {
            return false;
        }
        let own = Magnitude::of(input);
        self.0.iter().any(|slow| own.length >= slow.length && own.number >= slow.number)
    }

    /// `input`, or a smaller one that `source` makes in its place.
    pub fn replace_if_slow(
        &self,
        source: &mut dyn InputSource,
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
