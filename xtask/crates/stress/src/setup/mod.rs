//! Builds what a search needs from a problem's files.

pub mod backwards;
pub mod build;
pub mod programs;
pub mod sources;
