// A circuit that can be completed from exactly one station, or from none.

use crate::Rng;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let count = rng.int(1..=size);
    let limit = *rng.pick(&[3, 1, 20, 4999]);
    input(rng, count, limit)
}

/// Under a limit of 1 the tank stays level, so a wrong start goes a long way before it fails.
pub fn largest(rng: &mut Rng) -> String {
    let limit = *rng.pick(&[1, 1, 4999]);
    input(rng, 100_000, limit)
}

fn input(rng: &mut Rng, count: usize, limit: i32) -> String {
    // The gas that is left after a whole round. On the way from the right start the tank always
    // holds more than this, so a car that starts anywhere else runs out.
    let surplus: i32 = *rng.pick(&[0, -1, 1, 2]);
    let (mut gas, mut cost) = (Vec::new(), Vec::new());
    let mut tank = 0;
    for station in 1..=count {
        let next = if station == count { surplus } else { surplus.max(0) + rng.int(1..=limit) };
        let spent_at_once = rng.int(0..=limit);
        gas.push(spent_at_once + (next - tank).max(0));
        cost.push(spent_at_once + (tank - next).max(0));
        tank = next;
    }
    let start = rng.int(0..=count - 1);
    gas.rotate_right(start);
    cost.rotate_right(start);
    format!("{gas:?}\n{cost:?}")
}
