//! From a source to a program that can be run. Nothing here knows of cases or checkers.

mod builder;
mod cache;
mod program;
pub mod rust;
pub mod scan;
mod source;

pub use builder::Builder;
pub use program::{Interface, Program};
pub use source::Source;

use crate::model::cause::{Cause, Crash};
use crate::model::signature::{Clues, Signature};
use crate::model::site::Site;
use crate::process::{End, Invocation, Launcher};

pub trait Language: Sync {
    fn comments(&self) -> scan::Comments;

    /// What a function-style source takes and returns. A syntax error is [`Cause::Compile`].
    fn signature(&self, source: &Source, site: &Site, clues: &Clues) -> Result<Signature, Cause>;

    /// The command that runs a build, or `None` if this source has no such variant.
    fn build(
        &self,
        builder: &Builder,
        launcher: &mut Launcher,
        recipe: &Recipe,
        variant: Variant,
    ) -> Result<Option<Invocation>, Cause>;

    /// Reads the runtime's report of a crash, and gives the stderr that came before it.
    /// A place in the file `label` is preferred to one in a library.
    fn crash<'a>(&self, end: End, stderr: &'a str, label: &str) -> Option<(Crash, &'a str)>;

    /// What works here and would fail on the judge. `builds` is false after a compile error.
    fn check_paste(&self, launcher: &mut Launcher, recipe: &Recipe, builds: bool)
    -> Vec<Objection>;
}

/// All that decides a program, but for the variant.
#[derive(Clone)]
pub struct Recipe {
    pub source: Source,
    pub site: &'static Site,
    pub role: Role,
}

#[derive(Clone)]
pub enum Role {
    /// A program with its own `main`.
    Main,
    Function(Signature),
    /// A function-style source that does not parse, built for the compiler's account of why.
    Unparsed,
    /// A `generator.rs`.
    Generator,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub profile: Profile,
    /// Whether it stays alive and answers one input after another.
    pub served: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Profile {
    /// As the judge builds.
    Judge,
    /// Able to say on which of the user's lines it crashed.
    Traced,
    /// The same, and it stops at an integer overflow.
    Checked,
}

impl Profile {
    pub fn fresh(self) -> Variant {
        Variant { profile: self, served: false }
    }

    pub fn served(self) -> Variant {
        Variant { profile: self, served: true }
    }
}

/// A finding of the paste check.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Objection {
    pub line: Option<usize>,
    pub reason: String,
    /// Otherwise it is a warning.
    pub refuses: bool,
}

impl Objection {
    pub fn at(line: usize, reason: String) -> Self {
        Self { line: Some(line), reason, refuses: true }
    }
}
