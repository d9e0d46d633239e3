// Two strings whose answer fits in 32 bits, as does the answer for any parts of them.

use crate::Rng;

/// In a string of this length, the count of any subsequence fits in 32 bits.
const SAFE_LENGTH: usize = 33;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let letters = *rng.pick(&["ab", "a", "abc", "aAzZ"]);
    let s_length = rng.int(1..=size.min(SAFE_LENGTH));
    let longest = *rng.pick(&[1 + s_length / 2, 1 + s_length]);
    let t_length = rng.int(1..=longest);
    format!("{:?}\n{:?}", word(rng, letters, s_length), word(rng, letters, t_length))
}

/// Only `SAFE_LENGTH` letters of `s` are ones that `t` has.
pub fn largest(rng: &mut Rng) -> String {
    let mut s = word(rng, "XYZ", 1000 - SAFE_LENGTH);
    for _ in 0..SAFE_LENGTH {
        s.insert(rng.int(0..=s.len()), 'a');
    }
    let t = "a".repeat(*rng.pick(&[SAFE_LENGTH / 2, 500, 1000]));
    format!("{s:?}\n{t:?}")
}

fn word(rng: &mut Rng, letters: &str, length: usize) -> String {
    (0..length).map(|_| char::from(*rng.pick(letters.as_bytes()))).collect()
}
