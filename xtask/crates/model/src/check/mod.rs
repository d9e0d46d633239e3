//! The built-in checkers: pure comparisons of an answer with the expected one.

mod advice;
mod compare;
mod comparison;
mod doubt;
mod text;
mod values;

pub use advice::Looser;
pub use comparison::Comparison;
pub use text::trimmed_lines;

#[cfg(test)]
mod tests;
