// Calls with at most 300,000 letters in all, whose words often start as earlier ones do.

use crate::Rng;

const MAX_LETTERS: usize = 300_000;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let (count, letters) = (rng.int(1..=size), *rng.pick(&["ab", "abz"]));
    calls(rng, count, letters, 2 + size / 20)
}

/// Many short words, or a few long ones.
pub fn largest(rng: &mut Rng) -> String {
    let longest = *rng.pick(&[10, 10, 2000]);
    calls(rng, MAX_LETTERS / longest, "abcdefghijklmnopqrstuvwxyz", longest)
}

fn calls(rng: &mut Rng, count: usize, letters: &str, longest: usize) -> String {
    let (mut methods, mut words) = (vec!["Trie"], Vec::<String>::new());
    for _ in 0..count {
        let mut word = String::new();
        if !words.is_empty() && rng.chance(0.5) {
            word = rng.pick(&words).clone();
        }
        let length = if rng.chance(0.3) { longest } else { rng.int(1..=longest) };
        word.truncate(length);
        while word.len() < length {
            word.push(char::from(*rng.pick(letters.as_bytes())));
        }
        methods.push(*rng.pick(&["insert", "search", "startsWith"]));
        words.push(word);
    }
    let mut arguments: Vec<&[String]> = vec![&[]];
    arguments.extend(words.chunks(1));
    format!("{methods:?}\n{arguments:?}")
}
