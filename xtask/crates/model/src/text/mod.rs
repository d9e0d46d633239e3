//! Decoding and escaping text, and the small pieces of messages.

pub mod digest;
pub mod markdown;
mod read;
pub mod visible;
pub mod wording;

pub use read::*;
