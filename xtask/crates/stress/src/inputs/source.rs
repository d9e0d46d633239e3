//! What every source of inputs can do.

use xtask_model::failure::Fault;
use xtask_runtime::{Generated, GeneratorRequest};

use super::input::{Input, Seed, Sketch};
use super::parents::Parents;
use crate::schedule::Deadline;

/// The parts of a search, in their order. Each source serves one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    /// The problem's own cases.
    Cases,
    /// The certain findings of earlier searches.
    Findings,
    /// Stored inputs with no answers.
    Fixed,
    /// Every input that `constraints.txt` allows, where those are few.
    Domain,
    Small,
    Largest,
}

impl Stage {
    pub const COUNT: usize = Self::Largest as usize + 1;

    /// Inputs that may be large get fresh processes, and the reference may fail on them.
    pub fn may_be_large(self) -> bool {
        !matches!(self, Self::Domain | Self::Small)
    }

    /// Whether the stage's inputs count toward `--cases`.
    pub fn is_counted(self) -> bool {
        !matches!(self, Self::Cases | Self::Findings)
    }
}

/// Which input a source is to make.
#[derive(Clone, Copy)]
pub struct Ticket<'a> {
    /// The index into a list of inputs, or the number that chooses a largest input's shape.
    pub number: u64,
    pub seed: Seed,
    /// The inputs that the source may edit into the new one. `None` allows no editing.
    pub parents: Option<&'a Parents>,
}

impl Ticket<'_> {
    /// Asks for the input with this number among those of a search's seed, with no parent.
    pub fn plain(seed: u64, number: u64) -> Self {
        Self { number, seed: Seed::of_case(seed, number), parents: None }
    }
}

pub trait InputSource: Send {
    fn stage(&self) -> Stage;

    /// How many inputs a search should take. A source of small inputs has no limit.
    fn count(&self) -> u64 {
        u64::MAX
    }

    /// Whether the source's inputs may be illegal.
    fn is_doubtful(&self) -> bool {
        false
    }

    /// Whether the source is the user's program. If such a program fails, the search ends.
    fn is_users(&self) -> bool {
        false
    }

    /// Whether the source is a validator that runs backwards. Its failures are not counted.
    fn is_validator(&self) -> bool {
        false
    }

    /// The same source for another thread. Its programs are stopped at the deadline.
    fn fork(&self, deadline: Deadline) -> Box<dyn InputSource + '_>;

    fn make(&mut self, ticket: Ticket) -> Result<Input, Fault>;

    /// A program can make many inputs for one request, which is much faster.
    fn make_all(&mut self, tickets: &[Ticket]) -> Vec<Result<Input, Fault>> {
        tickets.iter().map(|&ticket| self.make(ticket)).collect()
    }

    /// An input with its draws, for a source whose inputs are `HowMade::Drawn`.
    fn draw(&mut self, _request: &GeneratorRequest) -> Option<Generated> {
        None
    }

    /// A legal input near `parent`, for a source whose inputs are `HowMade::Edited`.
    fn neighbour(&self, _parent: &str, _seed: u64) -> Option<String> {
        None
    }

    /// The sizes of an input that this source made, if the source knows their names.
    fn sketch(&self, _input: &str) -> Option<Sketch> {
        None
    }

    /// How unlike the problem's cases an input is. Where there is a promise, this is the only
    /// sign of whether the input is legal.
    fn strangeness(&self, _input: &str) -> usize {
        0
    }
}

pub type Sources<'a> = Vec<Box<dyn InputSource + 'a>>;
