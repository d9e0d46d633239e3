//! Plain types that every other module shares.

pub mod cause;
pub mod checker;
pub mod limits;
pub mod signature;
pub mod site;
pub mod value;
pub mod verdict;
