// The tickets of one journey from JFK, out of order.

use crate::Rng;

const AIRPORTS: [&str; 10] = ["JFK", "AAA", "ZZZ", "JFA", "KUL", "ATL", "SFO", "AAB", "NRT", "ICN"];

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let count = rng.int(1..=1 + size / 4);
    input(rng, count)
}

pub fn largest(rng: &mut Rng) -> String {
    input(rng, 300)
}

fn input(rng: &mut Rng, count: usize) -> String {
    let airports = rng.int(2..=AIRPORTS.len());
    let mut tickets = Vec::new();
    let mut here = 0;
    for _ in 0..count {
        let next = (here + rng.int(1..=airports - 1)) % airports;
        tickets.push([AIRPORTS[here], AIRPORTS[next]]);
        here = next;
    }
    rng.shuffle(&mut tickets);
    format!("{tickets:?}")
}
