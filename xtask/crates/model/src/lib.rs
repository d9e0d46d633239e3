//! Plain types that every other module shares.

pub mod cause;
pub mod check;
pub mod checker;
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
