//! The part of xtask that runs no program. It is a crate of its own so that it alone is
//! optimised: every case and every generated input passes through it.

#![forbid(unsafe_code)]

pub mod check;
pub mod constraints;
pub mod model;
pub mod text;

/// Settings that make a property test repeat itself and leave no file behind.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..<_>::default() }
}
