// An increasing array that has been rotated, and a target that is in it or next to a value in it.

use crate::Rng;

const LIMIT: i32 = 10_000;

fn input(rng: &mut Rng, length: i32) -> String {
    let nums = rotated(rng, length);
    let target = rng.pick(&nums) + rng.pick(&[0, 0, 1, -1]);
    format!("{nums:?}\n{}", target.clamp(-LIMIT, LIMIT))
}

include!("../common/rotated.rs");
