// A base and an exponent whose power is defined, and is between -10^4 and 10^4.

use crate::Rng;

/// Bases are drawn in the site's steps of 0.00001.
const ONE: i32 = 100_000;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let steps = match rng.int(0..=3) {
        0 => rng.int(0..=3) * ONE,
        1 => rng.int(0..=2 * ONE),
        2 => rng.int(ONE - 9..=ONE + 9),
        _ => rng.int(0..=100 * ONE - 1),
    };
    let exponent = if rng.chance(0.2) { huge(rng) } else { rng.int(-(size as i32)..=size as i32) };
    input(rng, steps, exponent)
}

pub fn largest(rng: &mut Rng) -> String {
    let (steps, exponent) = (*rng.pick(&[ONE, ONE, ONE - 1, 2 * ONE]), huge(rng));
    input(rng, steps, exponent)
}

fn huge(rng: &mut Rng) -> i32 {
    *rng.pick(&[i32::MAX, i32::MIN, i32::MAX - 1, i32::MIN + 1])
}

fn input(rng: &mut Rng, steps: i32, mut exponent: i32) -> String {
    let base = f64::from(steps * rng.pick(&[1, -1])) / f64::from(ONE);
    while base.abs().powf(f64::from(exponent)) > 1e4 {
        exponent /= 2;
    }
    if steps == 0 {
        exponent = exponent.max(1);
    }
    format!("{base:.5}\n{exponent}")
}
