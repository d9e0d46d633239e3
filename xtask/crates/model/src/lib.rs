//! The plain types that every other crate of xtask shares. Nothing here starts a process.
//!
//! A [`Site`](site::Site) holds the last known facts about a judge. A case holds
//! [`Value`](value::Value)s, which must fit a [`Signature`](signature::Signature). A
//! [`Comparison`](check::Comparison) sets an answer beside the expected one. A
//! [`Cause`](cause::Cause) says why a program was not accepted, and a [`Fault`](failure::Fault) why
//! it could not be judged. A [`Failure`](failure::Failure) is either, and has a
//! [`Verdict`](verdict::Verdict). [`text`] reads users' files, and makes their text safe to print.
//!
//! ```
//! use xtask_model::cause::Cause;
//! use xtask_model::check::Comparison;
//! use xtask_model::checker::Checker;
//! use xtask_model::site::Style;
//! use xtask_model::verdict::Verdict;
//!
//! let comparison = Comparison::new(Style::Function, Checker::AnyOrder, 1e-5);
//! let (input, expected) = ("nums = [2,7], target = 9", "[0,1]");
//! assert!(comparison.compare(input, expected, b"[1, 0]").is_ok());
//!
//! let mismatch = comparison.compare(input, expected, b"[1,1]").unwrap_err();
//! assert_eq!(Cause::Mismatch(mismatch).verdict(), Verdict::Wa);
//! ```

pub mod cause;
pub mod check;
pub mod checker;
pub mod failure;
pub mod limits;
pub mod signature;
pub mod site;
pub mod text;
pub mod value;
pub mod verdict;

/// Settings that make a property test repeat itself and leave no file behind.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..<_>::default() }
}
