//! From a source to a program that can be run. Nothing here knows of cases or checkers.
//!
//! A [`Source`] is a file in some [`Language`], perhaps with an adapter. A [`Recipe`] adds the site
//! and the [`Role`] that it plays. The [`Builder`] makes a [`Program`] of a recipe, and on demand
//! its other [`Variant`]s, such as one that stops at an overflow. Builds are cached by content.
//!
//! A function-style source gets a driver that calls it. The function to call is found by reading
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
mod building;
mod cache;
mod compile;
mod cpp;
mod declarations;
mod declared;
mod derived;
mod entry;
mod error;
mod facts;
mod includes;
mod java;
mod languages;
mod memo;
mod objection;
mod offer;
mod program;
mod python;
mod rust;
pub mod scan;
mod source;
mod sweep;
mod variant;

pub use builder::Builder;
pub use cpp::backwards::source as backwards_validator;
pub use derived::{Derived, derive as derive_starter};
pub use error::BuildError;
pub use facts::Facts;
pub use languages::{BUILT_IN, named};
pub use objection::Objection;
pub use offer::{Wanted, camel_case};
pub use program::{Interface, Program};
pub use rust::checker::{recipe as typed_checker_recipe, template as checker_template};
pub use rust::generator::{has_largest, template as generator_template};
pub use rust::manifest::{sync as sync_manifest, templates as cargo_templates};
pub use rust::subtraction::classify as classify_subtraction;
pub use source::{FunctionStyle, Language, Recipe, Source};
pub use variant::{Profile, Role, Variant};
