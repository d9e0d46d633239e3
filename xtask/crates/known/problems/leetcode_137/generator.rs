// One number occurs once, and each of the others three times.

use std::collections::BTreeSet;

use crate::Rng;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let mut values = BTreeSet::new();
    for _ in 0..rng.int(1..=1 + size / 3) {
        values.insert(match rng.int(0..=2) {
            0 => rng.int(-9..=9),
            1 => *rng.pick(&[i32::MAX, i32::MIN]),
            _ => rng.int(i32::MIN..=i32::MAX),
        });
    }
    input(rng, values)
}

pub fn largest(rng: &mut Rng) -> String {
    let values = (0..10_000).map(|_| rng.int(i32::MIN..=i32::MAX)).collect();
    input(rng, values)
}

fn input(rng: &mut Rng, values: BTreeSet<i32>) -> String {
    let single = rng.int(0..=values.len() - 1);
    let mut nums = Vec::new();
    for (index, value) in values.into_iter().enumerate() {
        let copies = if index == single { 1 } else { 3 };
        nums.extend(vec![value; copies]);
    }
    rng.shuffle(&mut nums);
    format!("{nums:?}")
}
