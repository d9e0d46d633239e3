//! What a caller asks of a search, and the events that report its progress.

use std::path::PathBuf;

use xtask_judge::Submission;
use xtask_model::cause::Cause;

use crate::findings::Summary;
use crate::inputs::source::Stage;
use crate::schedule::Budget;

pub struct Options {
    pub submission: Submission,
    /// A shell command to use in place of the problem's generator.
    pub generator: Option<String>,
    /// A source to use in place of the problem's reference.
    pub reference: Option<PathBuf>,
    pub seed: u64,
    pub budget: Budget,
}

impl Options {
    /// For the problem's own solution, generator and reference.
    pub fn new(seed: u64, budget: Budget) -> Self {
        Self { submission: Submission::Solution, generator: None, reference: None, seed, budget }
    }
}

#[allow(clippy::large_enum_variant, reason = "events are few, and none is stored")]
pub enum Event<'a> {
    /// The string names a program. Several programs may be built at once.
    Building(&'a str),
    Built(&'a str),
    /// The solution fails this case of the problem's own. The search goes on, for a smaller input.
    FailsOwnCase {
        name: &'a str,
        cause: &'a Cause,
    },
    Trying {
        stage: Stage,
        so_far: Summary,
    },
    Shrinking {
        steps: usize,
        bytes: usize,
    },
}

pub type Notify<'a> = &'a (dyn Fn(Event) + Sync);

/// Does `build`, and tells the caller when it starts and ends.
pub(crate) fn announced<T>(notify: Notify, what: &str, build: impl FnOnce() -> T) -> T {
    notify(Event::Building(what));
    let built = build();
    notify(Event::Built(what));
    built
}
