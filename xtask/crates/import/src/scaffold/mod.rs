//! Writes a problem's files, and never over anything that the user has made.

mod cases;
mod change;
mod from_clone;
mod helpers;
mod replace;
mod settings;
mod solution;
mod start;

pub use cases::CaseName;
pub use change::{Change, Supplier};
pub use replace::sample_number;

use xtask_workspace::Problem;

/// Each module adds the methods for one kind of file, and `start` calls them all.
pub struct Scaffold<'a> {
    problem: &'a Problem,
    /// The files that come with the tool for this problem.
    known: Vec<&'static xtask_known::File>,
    /// The draft of `constraints.txt` that a clone's statement gives.
    borrowed_constraints: Option<String>,
    pub changes: Vec<Change>,
}

impl<'a> Scaffold<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let known = xtask_known::files(problem.name.as_str()).collect();
        Self { problem, known, borrowed_constraints: None, changes: Vec::new() }
    }
}
