//! From a source to a program that can be run. Nothing here knows of cases or checkers.
//!
//! A [`Source`] is a file in some [`Language`], perhaps with an adapter. A [`Recipe`] adds the site
//! and the [`Role`] that it plays. The [`Builder`] makes a [`Program`] of a recipe, and on demand
//! its other [`Variant`]s, such as one that stops at an overflow. Builds are cached by content.
//!
//! A function-style source gets a driver that calls it. Which function that is comes from reading
//! the source, with no compiler:
//!
//! ```
//! use xtask_language::Source;
//! use xtask_model::signature::{Clues, Signature};
//! use xtask_model::site::Site;
//!
//! # let root = xtask_workspace::Root::open(None, None)?;
//! let code = "class Solution:\n    def double(self, n: int) -> int: return 2 * n\n";
//! let source = Source::of_text(&root, "leetcode_1.py".as_ref(), code.into())?;
//! let signature = source.signature(Site::with_prefix("leetcode"), &Clues::default());
//! assert!(matches!(signature, Ok(Signature::Function(entry)) if entry.name == "double"));
//! # anyhow::Ok(())
//! ```

mod adapter;
mod builder;
mod cache;
mod cpp;
mod declarations;
mod declared;
mod derived;
mod entry;
mod error;
mod includes;
mod java;
mod program;
mod python;
mod rust;
pub mod scan;
mod source;
mod sweep;

use anyhow::Result;
use xtask_model::cause::Crash;
use xtask_model::limits::{Extra, Usage};
use xtask_model::signature::{Clues, Signature};
use xtask_model::site::Site;
use xtask_process::{End, Invocation, Launcher};
use xtask_workspace::Root;

pub use adapter::{NEEDS_ADAPTER, REJECTION};
pub use builder::Builder;
pub use cpp::backwards::source as backwards_validator;
pub use derived::{Derived, Wanted, camel_case, derive as derive_starter};
pub use error::BuildError;
pub use program::{Interface, Program};
pub use rust::checker::{recipe as typed_checker_recipe, template as checker_template};
pub use rust::generator::{has_largest, template as generator_template};
pub use rust::manifest::{sync as sync_manifest, templates as cargo_templates};
pub use rust::subtraction::classify as classify_subtraction;
pub use source::Source;
pub use sweep::sweep as sweep_cache;

pub const BUILT_IN: [&dyn Language; 4] = [&rust::Rust, &java::Java, &cpp::Cpp, &python::Python];

pub fn named(root: &Root, name: &str) -> Option<&'static dyn Language> {
    let declared = root.languages.declared.iter().map(|declared| declared as &dyn Language);
    BUILT_IN.into_iter().chain(declared).find(|language| language.facts().name == name)
}

pub trait Language: Sync {
    fn facts(&self) -> Facts<'_>;

    /// `None` for a language that works only in stdin style.
    fn function_style(&self) -> Option<&dyn FunctionStyle> {
        None
    }

    /// The time and memory that a site grants it beyond a problem's limits.
    fn extra(&self, _site: &Site) -> Extra {
        Extra::NONE
    }

    /// The command that runs a build, or `None` if this source has no such variant.
    fn build(
        &self,
        builder: &Builder,
        launcher: &mut Launcher,
        recipe: &Recipe,
        variant: Variant,
    ) -> Result<Option<Invocation>, BuildError>;

    /// Why this machine cannot make or run the checked build that the language has.
    fn missing_checks(&self, _: &Builder, _: &mut Launcher, _: &Recipe) -> Option<String> {
        None
    }

    /// How the build falls short of the judge's, as sentences.
    fn notes(&self, _: &Builder, _: &mut Launcher, _: &Recipe) -> Vec<String> {
        Vec::new()
    }

    /// Reads the runtime's report of a crash, and gives the stderr that came before it.
    /// A place in the file `label` is preferred to one in a library.
    fn crash<'a>(&self, _end: End, _stderr: &'a str, _label: &str) -> Option<(Crash, &'a str)> {
        None
    }

    /// The code as a write-up shows it, without what is only there for an editor.
    fn for_publishing(&self, code: &str) -> String {
        code.into()
    }

    /// What works here and would fail on the judge. `builds` is false after a compile error.
    fn check_paste(
        &self,
        builder: &Builder,
        launcher: &mut Launcher,
        recipe: &Recipe,
        builds: bool,
    ) -> Vec<Objection>;
}

pub struct Facts<'a> {
    /// As `--lang` takes it.
    pub name: &'a str,
    pub comments: scan::Comments,
    /// What a new stdin-style solution holds.
    pub template: &'a str,
    /// A generous figure for what an empty program takes.
    pub start_up: Usage,
    /// A memory limit below this cannot be the one that a judge gives the language.
    pub least_memory: u64,
    /// The exit codes by which a checker rejects an answer.
    pub rejections: &'a [i32],
    /// Whether its integers may wrap with no build to tell of it.
    pub hides_overflow: bool,
}

impl Facts<'_> {
    /// A compiled language, whose checkers follow testlib.
    const USUAL: Self = Self {
        name: "",
        comments: scan::Comments::Slashes,
        template: "",
        start_up: Usage::new(0, 0),
        least_memory: 0,
        rejections: &[1, 2],
        hides_overflow: false,
    };
}

/// What it takes to read and to start a solution that is a function or a class.
pub trait FunctionStyle {
    /// What a source takes and returns. What may be a syntax error is [`BuildError::Compile`].
    fn signature(
        &self,
        source: &Source,
        site: &Site,
        clues: &Clues,
    ) -> Result<Signature, BuildError>;

    /// What a solution holds until there is starter code.
    fn placeholder(&self) -> String;

    /// Tells starter code in this language from a statement, and from other languages.
    fn recognizes(&self, text: &str) -> bool;

    /// A site's starter code, made to build and to fail as unfinished.
    fn complete(&self, starter: &str, site: &Site) -> Result<String>;

    /// Completed starter code as it is to lie in this root.
    fn for_root(&self, code: &str, _root: &Root) -> Result<String> {
        Ok(code.into())
    }

    /// A warning that the code is written for another language than the one that it is judged in.
    fn caveat(&self, _code: &str, _site: &Site) -> Option<String> {
        None
    }

    /// What a new `adapter.EXT` holds.
    fn adapter_template(&self) -> &'static str;

    /// Whether completed starter code has no work in it.
    fn is_blank(&self, code: &str) -> bool;

    /// The starter code that a solution grew from.
    fn starter_of(&self, source: &Source, site: &Site, signature: &Signature) -> String;

    /// Every function of a source, or `None` if it does not parse.
    fn functions(&self, source: &Source, site: &Site) -> Option<entry::Outline>;

    /// Starter code with only these functions, or `None` if one has a type that cannot be written.
    /// `own` is the source that they are from, if that is in this language.
    fn starter_with(
        &self,
        offer: &derived::Offer,
        own: Option<&Source>,
        site: &Site,
    ) -> Option<String>;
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
    /// A generator with its own `main`, which takes a seed as its argument.
    Seeded,
}

impl Role {
    fn is_function_style(&self) -> bool {
        matches!(self, Self::Function(_) | Self::Unparsed)
    }

    /// How a server hands it the request and takes the answer.
    fn serving_mode(&self) -> &'static str {
        match self {
            Self::Function(_) => "function",
            Self::Seeded => "seed",
            _ => "stdin",
        }
    }
}

/// The environment variable that makes a C++, Python or Java program a server.
const SERVING_MODE: &str = "XTASK_SERVE";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub profile: Profile,
    /// Whether it stays alive and answers one input after another. A function is then called
    /// again in one process, on a new `Solution`, so its globals carry over as they do on LeetCode.
    pub served: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Profile {
    /// As the judge builds.
    Judge,
    /// Able to say on which of the user's lines it crashed.
    Traced,
    /// It stops at an integer overflow, or at undefined behaviour.
    Checked,
    /// With those checks and assertions, and without optimisation, for a debugger.
    Debug,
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
    fn warning(reason: String) -> Self {
        Self { line: None, reason, refuses: false }
    }

    pub fn at(line: usize, reason: String) -> Self {
        Self { line: Some(line), reason, refuses: true }
    }
}
