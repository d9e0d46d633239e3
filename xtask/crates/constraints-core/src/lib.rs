//! The part of `xtask-constraints` that runs for every input. Use that crate, not this one.
//!
//! Only this crate is optimised, and that is slow to build. So work that is done once for a file
//! belongs in `xtask-constraints`: parsing, making the model and the plan, and wording errors.
//! Plain loops are preferred here, since each iterator adapter and each sort is compiled again for
//! every place that uses it.
//!
//! Each module uses only those before it:
//!
//! | module | its job |
//! |---|---|
//! | [`range`], [`real`] | numbers |
//! | [`model`] | what a file means; its page explains the terms |
//! | [`columns`], [`rows`], `seen` | an input as numbers |
//! | [`text`] | between an input's text and its columns |
//! | [`check`] | tests columns against the model |
//! | [`generate`] | makes columns that satisfy the model |

pub mod check;
pub mod columns;
pub mod generate;
pub mod model;
pub mod range;
pub mod real;
pub mod rows;
mod seen;
pub mod text;
