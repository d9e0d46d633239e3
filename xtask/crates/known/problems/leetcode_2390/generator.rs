// Letters and stars, where each star has a letter on its left to remove.

use crate::Rng;

const LONGEST: usize = 100_000;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let length = rng.int(1..=size);
    input(rng, length, 0)
}

pub fn largest(rng: &mut Rng) -> String {
    let first_star = *rng.pick(&[LONGEST / 2, 0]);
    input(rng, LONGEST, first_star)
}

fn input(rng: &mut Rng, length: usize, first_star: usize) -> String {
    let stars = *rng.pick(&[0.3, 0.6, 1.0]);
    let (mut text, mut letters) = (String::new(), 0);
    for index in 0..length {
        if letters > 0 && index >= first_star && rng.chance(stars) {
            text.push('*');
            letters -= 1;
        } else {
            text.push(rng.int(b'a'..=b'z').into());
            letters += 1;
        }
    }
    format!("{text:?}")
}
