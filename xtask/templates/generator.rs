use crate::Rng;

/// Inputs that are known to be legal. Once `random` fits the problem, empty this list.
const KNOWN: &[&str] = &[];

/// Returns the text of an `.in` file. `size` runs from 1 to 100: keep small sizes tiny.
pub fn generate(rng: &mut Rng, size: usize) -> String {
    if KNOWN.is_empty() { random(rng, size) } else { rng.pick(KNOWN).to_string() }
}

/// Make every choice with `rng.int(lo..=hi)`, `rng.chance(p)`, `rng.pick(&items)` or
/// `rng.shuffle(&mut items)`, so that a failing input can be shrunk.
fn random(rng: &mut Rng, size: usize) -> String {
    let count = rng.int(1..=size);
    let numbers: Vec<_> = (0..count).map(|_| rng.int(1..=100).to_string()).collect();
    format!("{count}\n{}\n", numbers.join(" "))
}
