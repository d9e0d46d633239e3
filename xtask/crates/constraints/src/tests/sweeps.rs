//! What must hold for every file.

use std::sync::LazyLock;

use proptest::prelude::*;
use xtask_runtime::Rng;

use super::files::FILES;
use super::*;

#[test]
fn the_validator_tells_legal_from_illegal() {
    for (parameters, text, legal, illegal, _) in FILES.iter().filter(|file| !file.2.is_empty()) {
        let constraints = parse(parameters, text).unwrap_or_else(|why| panic!("{text}: {why}"));
        let verdicts = [legal, illegal].map(|input| constraints.check(&input.replace(';', "\n")));
        assert!(verdicts[0].is_ok() && verdicts[1].is_err(), "{text}: {verdicts:?}");
    }
}

/// The greatest size in any of the largest inputs, none of which may have been cut.
fn greatest_size(parameters: &str, text: &str) -> Result<i128, String> {
    let generator =
        parse(parameters, text).and_then(Generator::new).map_err(|why| why.to_string())?;
    let mut reached = 0;
    for shape in 0..Shape::ALL.len() as u64 {
        let rng = &mut Rng::from_seed(Generator::seed_for_shape(shape).0);
        let in_shape = |why| format!("shape {shape}: {why}");
        let input = generator.input(rng, LARGEST_SIZE).map_err(in_shape)?;
        generator.constraints().check_with_guesses(&input.text).map_err(in_shape)?;
        if !input.unreached.is_empty() {
            return Err(format!("shape {shape}: {:?}", input.unreached));
        }
        reached =
            generator.sizes_in(&input.text).iter().fold(reached, |most, size| most.max(size.1));
    }
    Ok(reached)
}

#[test]
fn the_largest_inputs_are_legal_and_reach_the_bounds() {
    let mut failures = Vec::new();
    for &(parameters, text, _, _, bound) in FILES {
        let reached = greatest_size(parameters, text);
        if reached != Ok(bound) {
            failures.push(format!("{text}: {reached:?}"));
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

/// Settings that make a property test repeat itself and leave no file behind.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        max_shrink_iters: 0,
        failure_persistence: None,
        ..<_>::default()
    }
}

static GENERATORS: LazyLock<Vec<Generator>> =
    LazyLock::new(|| FILES.iter().map(|file| generator(file.0, file.1)).collect());

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn every_input_satisfies_every_line(file in 0..FILES.len(), seed: u64, size in 1..130usize) {
        let (text, generator, mut rng) = (FILES[file].1, &GENERATORS[file], Rng::from_seed(seed));
        let input = generator.input(&mut rng, size);
        let input = input.unwrap_or_else(|why| panic!("{text}: {why}")).text;
        let constraints = generator.constraints();
        let verdict = constraints.check_with_guesses(&input);
        prop_assert!(verdict.is_ok(), "{text}: {verdict:?}\n{input}");
        prop_assert_eq!(constraints.respell(&input), Some(input.clone()));

        // The shrinker cuts and zeroes draws, and must get a legal input or none.
        let mut draws = rng.into_draws();
        let replayed = generator.input(&mut Rng::replay(draws.clone()), size).unwrap();
        prop_assert_eq!(&replayed.text, &input);
        draws.truncate(seed as usize % (draws.len() + 1));
        if let Ok(edited) = generator.input(&mut Rng::replay(draws).trusting(), size) {
            prop_assert!(constraints.check_with_guesses(&edited.text).is_ok());
        }
    }
}
