// Letters and groups such as `12[ab]`, which may nest.

use crate::Rng;

const LONGEST: usize = 30;
const MOST_DECODED: usize = 100_000;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let length = rng.int(1..=LONGEST.min(3 + size));
    let most_repeats = *rng.pick(&[3, 12, 300]);
    format!("{:?}", encoded(rng, length, most_repeats, MOST_DECODED / LONGEST))
}

pub fn largest(rng: &mut Rng) -> String {
    let letters: String = (0..rng.int(2..=20)).map(|_| char::from(rng.int(b'a'..=b'z'))).collect();
    format!("\"300[{}[{letters}]]\"", MOST_DECODED / 300 / letters.len())
}

/// A text of this length, in which no letter comes more than `most_copies` times when decoded.
fn encoded(rng: &mut Rng, length: usize, most_repeats: usize, most_copies: usize) -> String {
    let mut text = String::new();
    while text.len() < length {
        let repeats = rng.int(1..=most_repeats.min(most_copies));
        let room = (length - text.len()).saturating_sub(format!("{repeats}[]").len());
        if room > 0 && rng.chance(0.5) {
            let inner_length = rng.int(1..=room);
            let inner = encoded(rng, inner_length, most_repeats, most_copies / repeats);
            text += &format!("{repeats}[{inner}]");
        } else {
            text.push(rng.int(b'a'..=b'z').into());
        }
    }
    text
}
