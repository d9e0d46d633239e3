//! What is known of a problem outside its folder.
//!
//! An [`Archive`] is a public repository with a folder for each of a site's problems. `.xtask.toml`
//! points to a clone of it, which is only ever read. What comes from one is *borrowed*: the user
//! did not write it and cannot mend it.

mod doocs;
mod interface;
mod lookup;
mod metadata;
mod testcase_ac;

pub use interface::{About, Archive, Dialect, FixedInput};
pub use lookup::ARCHIVES;
pub(crate) use lookup::{Clones, own_format};
pub use metadata::Metadata;
