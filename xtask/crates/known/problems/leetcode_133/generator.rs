// The neighbours of each node of a connected graph, with no loop and no edge twice.

use crate::Rng;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let count = rng.int(0..=1 + size / 5);
    input(rng, count)
}

pub fn largest(rng: &mut Rng) -> String {
    input(rng, 100)
}

fn input(rng: &mut Rng, count: usize) -> String {
    let density = *rng.pick(&[0.0, 0.05, 0.3, 1.0]);
    let mut labels: Vec<usize> = (1..=count).collect();
    rng.shuffle(&mut labels);
    let mut neighbours = vec![Vec::new(); count];
    for (index, &node) in labels.iter().enumerate().skip(1) {
        // One edge to an earlier node keeps the graph connected.
        let parent = *rng.pick(&labels[..index]);
        for &other in &labels[..index] {
            if other == parent || rng.chance(density) {
                neighbours[node - 1].push(other);
                neighbours[other - 1].push(node);
            }
        }
    }
    format!("{neighbours:?}")
}
