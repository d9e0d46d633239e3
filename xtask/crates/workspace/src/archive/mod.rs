//! What is known of a problem outside its folder.
//!
//! An [`Archive`] is a public repository with a folder for each of a site's problems. `.xtask.toml`
//! points to a clone of it, which is only ever read. What comes from one is *borrowed*: the user
//! did not write it and cannot mend it.

mod clones;
mod doocs;
mod interface;
mod metadata;
mod testcase_ac;

pub use clones::ARCHIVES;
pub(crate) use clones::{Clones, copied_from};
pub use interface::{Archive, ArchiveFacts, Dialect, FixedInput};
pub use metadata::Metadata;
