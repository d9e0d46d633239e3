// Digits for which the number of decodings, of the whole or of any part, fits in 32 bits.

use crate::Rng;

/// For any string of this length, the number of decodings fits in 32 bits.
const SAFE_LENGTH: usize = 45;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let length = rng.int(1..=size.min(SAFE_LENGTH));
    let choices = *rng.pick(&["120", "1122670", "123456789", "1234567890"]);
    format!("{:?}", digits(rng, choices, length))
}

/// A digit above 2 starts no pair, so the padding adds no decodings.
pub fn largest(rng: &mut Rng) -> String {
    let padding = digits(rng, "3456789", 100 - SAFE_LENGTH);
    format!("{:?}", padding + &digits(rng, "12", SAFE_LENGTH))
}

fn digits(rng: &mut Rng, choices: &str, length: usize) -> String {
    (0..length).map(|_| char::from(*rng.pick(choices.as_bytes()))).collect()
}
