use crate::Rng;

/// Returns the text of an `.in` file. `size` runs from 1 to 100: keep small sizes tiny.
///
/// Make every choice with `rng.int(lo..=hi)`, `rng.chance(p)`, `rng.pick(&items)` or
/// `rng.shuffle(&mut items)`, so that a failing input can be shrunk. The ranges here are
/// guesses: fit them to the statement.
pub fn generate(rng: &mut Rng, size: usize) -> String {
    let count = rng.int(1..=size);
    let numbers: Vec<_> = (0..count).map(|_| rng.int(1..=100).to_string()).collect();
    format!("{count}\n{}\n", numbers.join(" "))
}
