//! An input, with all that must be known of it from its making to the report.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use xtask_constraints::{Constraints, MAX_SMALL_SIZE, Shortfall};
use xtask_model::text::wording::shown;
use xtask_runtime::{GeneratorRequest, Rng};
use xtask_workspace::Problem;
use xtask_workspace::cases::CaseText;

use crate::doubt::Doubt;

#[derive(Clone)]
pub struct Input {
    /// It has an expected answer if one was stored with it, or once a reference has given one.
    pub case: CaseText,
    pub provenance: Arc<Provenance>,
    pub making: Making,
    /// For a large one from `constraints.txt` or from a validator.
    pub sketch: Option<Sketch>,
}

impl Input {
    pub fn new(text: String, provenance: &Arc<Provenance>, making: Making) -> Self {
        let case = CaseText { input: text, expected: None };
        Self { case, provenance: provenance.clone(), making, sketch: None }
    }

    pub fn text(&self) -> &str {
        &self.case.input
    }
}

/// Whose input it is, and why it may not be legal.
pub struct Provenance {
    pub origin: Origin,
    pub doubts: Vec<Doubt>,
    /// A validator made it, run backwards. It counts only once the real one has accepted it.
    pub is_proposed: bool,
    /// It rests on a bound that a borrowed validator may have guessed, such as how many tests
    /// there are. So it may take longer than any input of the judge's.
    pub may_outdo_judge: bool,
}

impl Provenance {
    fn new(origin: Origin) -> Self {
        Self { origin, doubts: Vec::new(), is_proposed: false, may_outdo_judge: false }
    }

    pub fn legal(origin: Origin) -> Arc<Self> {
        Arc::new(Self::new(origin))
    }

    pub fn proposed(origin: Origin) -> Self {
        Self { is_proposed: true, ..Self::new(origin) }
    }

    /// Whether the user's own generator made it, whose inputs must all be legal.
    pub fn is_from_users_generator(&self) -> bool {
        matches!(self.origin, Origin::Generator(_)) && !self.is_proposed
    }

    /// For an input that is legal only as far as `constraints` goes.
    pub fn under(constraints: &Constraints, origin: Origin) -> Arc<Self> {
        let mut doubts = Vec::new();
        let mut add = |lines: Vec<String>, doubt: fn(Vec<String>) -> Doubt| {
            if !lines.is_empty() {
                doubts.push(doubt(lines));
            }
        };
        add(constraints.unmodelled(), Doubt::Unmodelled);
        add(constraints.guesses(), Doubt::Guessed);
        add(constraints.answer_lines(), Doubt::AnswerUnknown);
        Arc::new(Self { doubts, ..Self::new(origin) })
    }
}

/// A string is a path, or a case's name.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    Constraints,
    /// A generator or a validator that is the user's to mend.
    Generator(String),
    /// A program or a file from a clone, which the user cannot mend.
    Borrowed(String),
    /// The problem reads nothing.
    NoInput,
    Case(String),
    /// A certain finding of an earlier search, in this file.
    Finding(PathBuf),
}

impl Origin {
    pub(crate) fn of_program(problem: &Problem, path: &Path) -> Self {
        let name = shown(path);
        if problem.root.is_borrowed(path) { Self::Borrowed(name) } else { Self::Generator(name) }
    }
}

/// How an input was made, which decides how it can be made smaller.
#[derive(Clone, Copy)]
pub enum Making {
    /// There is no other like it.
    Fixed,
    /// Its source has recorded draws, which can be edited.
    Drawn(Seed),
    /// A program printed it for a seed. Other seeds can be tried.
    Printed(u64),
    /// It is a few edits away from another input.
    Edited(u64),
}

/// What a generator needs to make one input.
#[derive(Clone, Copy)]
pub struct Seed {
    pub size: usize,
    pub seed: u64,
}

impl Seed {
    /// A case depends on nothing else, so any number of jobs agree. Sizes cycle, because some
    /// mistakes show only on a longer input.
    pub fn of_case(seed: u64, index: u64) -> Self {
        let first = Rng::from_seed(seed).int(0..=u64::MAX);
        let size = (index % MAX_SMALL_SIZE as u64) as usize + 1;
        Self { size, seed: Rng::from_seed(first ^ index).int(0..=u64::MAX) }
    }

    pub fn request(self, record: bool) -> GeneratorRequest {
        GeneratorRequest::Random { size: self.size, seed: self.seed, record }
    }
}

/// How an input can be told in a few words.
#[derive(Clone, Default)]
pub struct Sketch {
    pub sizes: Vec<(String, i128)>,
    /// `None` for a small input.
    pub shape: Option<String>,
    /// The bounds allow more than an input may hold.
    pub is_scaled_down: bool,
    pub unreached: Vec<Shortfall>,
    /// A validator has names and bounds of its own.
    pub is_from_validator: bool,
}
