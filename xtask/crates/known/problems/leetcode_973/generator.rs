// Points, and a k for which no tie decides which are the k closest.

use crate::Rng;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let (count, limit) = (rng.int(1..=size), *rng.pick(&[2, 10, 10_000]));
    input(rng, count, limit)
}

pub fn largest(rng: &mut Rng) -> String {
    let limit = *rng.pick(&[10_000, 10_000, 1]);
    input(rng, 10_000, limit)
}

fn input(rng: &mut Rng, count: usize, limit: i32) -> String {
    let points: Vec<[i32; 2]> =
        (0..count).map(|_| [rng.int(-limit..=limit), rng.int(-limit..=limit)]).collect();
    let squared_distance = |[x, y]: &[i32; 2]| x * x + y * y;
    let cutoff = squared_distance(rng.pick(&points));
    let k = points.iter().filter(|point| squared_distance(point) <= cutoff).count();
    format!("{points:?}\n{k}")
}
