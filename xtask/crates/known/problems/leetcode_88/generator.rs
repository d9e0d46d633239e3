// Two sorted arrays, the first padded with a zero for each value of the second.

use crate::Rng;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let total = rng.int(1..=size);
    input(rng, total)
}

pub fn largest(rng: &mut Rng) -> String {
    input(rng, 200)
}

fn input(rng: &mut Rng, total: usize) -> String {
    let limit = *rng.pick(&[2, 20, 1_000_000_000]);
    let m = rng.int(0..=total);
    let n = total - m;
    let (mut nums1, nums2) = (sorted(rng, m, limit), sorted(rng, n, limit));
    nums1.resize(total, 0);
    format!("{nums1:?}\n{m}\n{nums2:?}\n{n}")
}

fn sorted(rng: &mut Rng, length: usize, limit: i32) -> Vec<i32> {
    let mut values: Vec<i32> = (0..length).map(|_| rng.int(-limit..=limit)).collect();
    values.sort();
    values
}
