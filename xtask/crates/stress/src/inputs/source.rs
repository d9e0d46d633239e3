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

    /// Whether its inputs count toward `--cases`.
    pub fn is_counted(self) -> bool {
        !matches!(self, Self::Cases | Self::Findings)
    }
}

/// Which input a source is to make.
#[derive(Clone, Copy)]
pub struct Ticket<'a> {
    /// A list takes this as an index. Largest inputs take their shapes in turn by it.
    pub number: u64,
    pub seed: Seed,
    /// The inputs that the new one may be made near. `None` asks for a plain one.
    pub parents: Option<&'a Parents>,
}

impl Ticket<'_> {
    /// Asks for the input with this number among those of a search's seed, with no parent.
    pub fn plain(seed: u64, number: u64) -> Self {
        Self { number, seed: Seed::of_case(seed, number), parents: None }
    }
}

pub trait Source: Send {
    fn stage(&self) -> Stage;

    /// How many inputs a search should take from it. Small inputs have no end.
    fn count(&self) -> u64 {
        u64::MAX
    }

    /// Whether its inputs may not be legal.
    fn is_doubtful(&self) -> bool {
        false
    }

    /// Whether it is the user's program, whose failure to make an input ends the search.
    fn is_users(&self) -> bool {
        false
    }

    /// Whether it is a validator run backwards. An input that it fails to make is not counted.
    fn is_validator(&self) -> bool {
        false
    }

    /// The same source for another thread. Its programs are stopped at the deadline.
    fn fork(&self, deadline: Deadline) -> Box<dyn Source + '_>;

    fn make(&mut self, ticket: Ticket) -> Result<Input, Fault>;

    /// A program can make many inputs for one request, which is much faster.
    fn make_all(&mut self, tickets: &[Ticket]) -> Vec<Result<Input, Fault>> {
        tickets.iter().map(|&ticket| self.make(ticket)).collect()
    }

    /// An input with its draws, for a source whose inputs are `Making::Drawn`.
    fn draw(&mut self, _request: &GeneratorRequest) -> Option<Generated> {
        None
    }

    /// A legal input near `parent`, for a source whose inputs are `Making::Edited`.
    fn neighbour(&self, _parent: &str, _seed: u64) -> Option<String> {
        None
    }

    /// The sizes of one of its inputs, if it knows their names.
    fn sketch(&self, _input: &str) -> Option<Sketch> {
        None
    }

    /// How unlike the problem's cases one of its inputs is. Under a promise that is not modelled,
    /// that is the only clue to whether the input is legal.
    fn strangeness(&self, _input: &str) -> usize {
        0
    }
}

pub type Sources<'a> = Vec<Box<dyn Source + 'a>>;
