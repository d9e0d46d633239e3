// Words to add, and searches with at most two dots that often match one of them or nearly do.

use crate::Rng;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let (count, letters) = (rng.int(1..=size), *rng.pick(&["ab", "abz"]));
    calls(rng, count, letters, 1, 2 + size / 25)
}

pub fn largest(rng: &mut Rng) -> String {
    let shortest = *rng.pick(&[25, 1]);
    calls(rng, 10_000, "abcdefghijklmnopqrstuvwxyz", shortest, 25)
}

fn calls(rng: &mut Rng, count: usize, letters: &str, shortest: usize, longest: usize) -> String {
    let (mut methods, mut arguments) = (vec!["WordDictionary"], vec![vec![]]);
    let mut added: Vec<String> = Vec::new();
    for _ in 0..count {
        let length = rng.int(shortest..=longest);
        let mut word: String =
            (0..length).map(|_| char::from(*rng.pick(letters.as_bytes()))).collect();
        if rng.chance(0.5) {
            methods.push("addWord");
            added.push(word.clone());
        } else {
            methods.push("search");
            if !added.is_empty() && rng.chance(0.5) {
                word = rng.pick(&added).clone();
            }
            for _ in 0..rng.int(0..=2) {
                let place = rng.int(0..=word.len() - 1);
                word.replace_range(place..=place, ".");
            }
        }
        arguments.push(vec![word]);
    }
    format!("{methods:?}\n{arguments:?}")
}
