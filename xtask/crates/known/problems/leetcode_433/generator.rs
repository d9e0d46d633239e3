// A family of distinct genes, each one mutation from another. The bank has most of them.

use crate::Rng;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let mutations = rng.int(1..=size.min(10));
    input(rng, mutations)
}

pub fn largest(rng: &mut Rng) -> String {
    input(rng, 10)
}

fn input(rng: &mut Rng, mutations: usize) -> String {
    const BASES: &str = "ACGT";
    let start: String = (0..8).map(|_| char::from(*rng.pick(BASES.as_bytes()))).collect();
    // Mutations at few places give several routes to one gene.
    let first_place = rng.int(0..=6);
    let mut genes = vec![start.clone()];
    for _ in 0..mutations {
        let parent = if rng.chance(0.3) { rng.pick(&genes) } else { &genes[genes.len() - 1] };
        let place = rng.int(first_place..=7);
        let others = BASES.replace(&parent[place..=place], "");
        let base = char::from(*rng.pick(others.as_bytes()));
        let gene = format!("{}{base}{}", &parent[..place], &parent[place + 1..]);
        if !genes.contains(&gene) {
            genes.push(gene);
        }
    }
    let end = rng.pick(&genes[1..]).clone();
    genes.retain(|_| !rng.chance(0.15));
    rng.shuffle(&mut genes);
    genes.truncate(10);
    format!("{start:?}\n{end:?}\n{genes:?}")
}
