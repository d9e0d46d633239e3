// Two strings for which at most one window is the shortest.

use crate::Rng;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let letters = *rng.pick(&["ab", "abc", "aAzZ"]);
    let (s_length, t_length) = (rng.int(1..=1 + size / 4), rng.int(1..=2 + size / 20));
    let (mut s, t) = (word(rng, letters, s_length), word(rng, letters, t_length));
    for width in t.len()..=s.len() {
        let starts: Vec<usize> =
            (0..=s.len() - width).filter(|&start| covers(&s[start..start + width], &t)).collect();
        if let Some(second) = starts.get(1) {
            s.truncate(second + width - 1);
        }
        if !starts.is_empty() {
            break;
        }
    }
    format!("{s:?}\n{t:?}")
}

/// The window must run from the only `A` to the only `Z`.
pub fn largest(rng: &mut Rng) -> String {
    const LENGTH: usize = 100_000;
    let letters = *rng.pick(&["ab", "abcdefghijklmnopqrstuvwxyz"]);
    let width = *rng.pick(&[LENGTH / 2, LENGTH - 2]);
    let (before, inside) = (word(rng, letters, LENGTH - 2 - width), word(rng, letters, width));
    let wanted = &inside[..*rng.pick(&[width, width / 2, 10])];
    format!("\"{before}A{inside}Z\"\n\"Z{wanted}A\"")
}

fn word(rng: &mut Rng, letters: &str, length: usize) -> String {
    (0..length).map(|_| char::from(*rng.pick(letters.as_bytes()))).collect()
}

fn covers(window: &str, t: &str) -> bool {
    t.chars().all(|letter| window.matches(letter).count() >= t.matches(letter).count())
}
