// Equations that agree with each other, since each variable has a hidden value.

use crate::Rng;

/// A longer name is a variable of its own, not a product.
const NAMES: [&str; 12] = ["a", "b", "c", "ab", "d", "e", "x1", "bc", "f", "g", "0", "zzzzz"];

/// The ratio of any two is at most 20, and is exact in five decimals.
const HIDDEN_VALUES: [f64; 8] = [1.0, 2.0, 4.0, 5.0, 8.0, 10.0, 16.0, 20.0];

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let most = (1 + size / 5).min(20);
    let (equations, queries) = (rng.int(1..=most), rng.int(1..=most));
    let variables = rng.int(2..=(most + 2).min(NAMES.len() - 1));
    input(rng, variables, equations, queries)
}

pub fn largest(rng: &mut Rng) -> String {
    input(rng, NAMES.len() - 1, 20, 20)
}

fn input(rng: &mut Rng, variables: usize, equation_count: usize, query_count: usize) -> String {
    let hidden: Vec<f64> = (0..variables).map(|_| *rng.pick(&HIDDEN_VALUES)).collect();
    let (mut equations, mut values) = (Vec::new(), Vec::new());
    for _ in 0..equation_count {
        let top = rng.int(0..=variables - 1);
        let bottom = (top + rng.int(1..=variables - 1)) % variables;
        equations.push([NAMES[top], NAMES[bottom]]);
        values.push(hidden[top] / hidden[bottom]);
    }
    // The last of these names is in no equation.
    let asked = &NAMES[..=variables];
    let queries: Vec<_> = (0..query_count).map(|_| [rng.pick(asked), rng.pick(asked)]).collect();
    format!("{equations:?}\n{values:?}\n{queries:?}")
}
