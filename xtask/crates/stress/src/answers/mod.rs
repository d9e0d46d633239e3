//! Asking the programs that judge an input. All of them are behind [`ask::Ask`].

pub mod ask;
#[cfg(test)]
pub mod fake;
pub mod processes;
