// An increasing array that has been rotated, perhaps all the way round.

use crate::Rng;

const LIMIT: i32 = 5000;

fn input(rng: &mut Rng, length: i32) -> String {
    format!("{:?}", rotated(rng, length))
}

include!("../common/rotated.rs");
