//! Plain types that every other module shares.

pub mod limits;
pub mod markdown;
pub mod site;
pub mod value;
pub mod verdict;
pub mod visible;
pub mod wording;
