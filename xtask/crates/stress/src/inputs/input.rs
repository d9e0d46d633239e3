//! An input, with where it came from and how it was made.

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
    /// The expected answer is set if one was stored with the input, or a reference has given one.
    pub case: CaseText,
    pub provenance: Arc<Provenance>,
    pub how_made: HowMade,
    /// For a large input from `constraints.txt` or from a validator.
    pub sketch: Option<Sketch>,
}

impl Input {
    pub fn new(text: String, provenance: &Arc<Provenance>, how_made: HowMade) -> Self {
        let case = CaseText { input: text, expected: None };
        Self { case, provenance: provenance.clone(), how_made, sketch: None }
    }

    pub fn text(&self) -> &str {
        &self.case.input
    }
}

/// Where an input came from, and why it may not be legal.
pub struct Provenance {
    pub origin: Origin,
    pub doubts: Vec<Doubt>,
    /// A validator that ran backwards made the input. The real validator must still accept it.
    pub is_proposed: bool,
    /// The input depends on a bound that a borrowed validator may have guessed, such as the number
    /// of tests. So the input may take longer than any of the judge's.
    pub has_guessed_bound: bool,
}

impl Provenance {
    fn new(origin: Origin) -> Self {
        Self { origin, doubts: Vec::new(), is_proposed: false, has_guessed_bound: false }
    }

    pub fn legal(origin: Origin) -> Arc<Self> {
        Arc::new(Self::new(origin))
    }

    pub fn proposed(origin: Origin) -> Self {
        Self { is_proposed: true, ..Self::new(origin) }
    }

    /// Whether the user's own generator made the input. Such an input is required to be legal.
    pub fn is_from_users_generator(&self) -> bool {
        matches!(self.origin, Origin::Generator(_)) && !self.is_proposed
    }

    /// For an input that only `constraints` calls legal.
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
pub enum HowMade {
    /// The input's source cannot make a smaller one like it.
    Once,
    /// The input's source can record its draws, and those can be edited.
    Drawn(Seed),
    /// A program printed the input for a seed. Other seeds can be tried.
    Printed(u64),
    /// The input is a few edits away from another. The number is the seed of those edits.
    Edited(u64),
}

/// What a generator needs to make one input.
#[derive(Clone, Copy)]
pub struct Seed {
    pub size: usize,
    pub seed: u64,
}

impl Seed {
    /// Depends only on the arguments, so a search makes the same inputs with any number of jobs.
    /// The sizes cycle, because some mistakes show only on a longer input.
    pub fn of_case(seed: u64, index: u64) -> Self {
        let first = Rng::from_seed(seed).int(0..=u64::MAX);
        let size = (index % MAX_SMALL_SIZE as u64) as usize + 1;
        Self { size, seed: Rng::from_seed(first ^ index).int(0..=u64::MAX) }
    }

    pub fn request(self, record: bool) -> GeneratorRequest {
        GeneratorRequest::Random { size: self.size, seed: self.seed, record }
    }
}

/// A short description of an input, such as "N = 100,000, all highest".
#[derive(Clone, Default)]
pub struct Sketch {
    pub sizes: Vec<(String, i128)>,
    /// `None` for a small input.
    pub shape: Option<String>,
    /// The bounds allow more than an input may hold.
    pub is_scaled_down: bool,
    pub unreached: Vec<Shortfall>,
    /// A validator's names and bounds may differ from those of `constraints.txt`.
    pub is_from_validator: bool,
}
