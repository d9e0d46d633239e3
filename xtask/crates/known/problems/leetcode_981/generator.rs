// Calls in which each set has a later time than the one before, and a get may ask for any time.

use crate::Rng;

const LAST_TIME: usize = 10_000_000;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let (count, keys) = (rng.int(1..=size), rng.int(1..=3));
    calls(rng, count, keys)
}

/// With one key, a get has the longest history to search.
pub fn largest(rng: &mut Rng) -> String {
    let keys = *rng.pick(&[1, 1, 1000]);
    calls(rng, 200_000, keys)
}

fn calls(rng: &mut Rng, count: usize, keys: usize) -> String {
    let (mut methods, mut arguments) = (vec!["TimeMap"], vec!["[]".to_owned()]);
    let longest_step = *rng.pick(&[2, LAST_TIME / (count + 1)]);
    let mut now = 0;
    for _ in 0..count {
        let key = format!("k{}", rng.int(1..=keys));
        if rng.chance(0.5) {
            now += rng.int(1..=longest_step);
            methods.push("set");
            arguments.push(format!("[{key:?},\"v{}\",{now}]", rng.int(0..=99)));
        } else {
            methods.push("get");
            arguments.push(format!("[{key:?},{}]", rng.int(1..=now + 1)));
        }
    }
    format!("{methods:?}\n[{}]", arguments.join(","))
}
