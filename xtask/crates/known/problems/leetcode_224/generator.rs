// A well-formed expression whose numbers together fit in 32 bits, so that every partial sum does.

use crate::Rng;

/// The last term adds fewer characters than this.
const TERM_ROOM: usize = 20;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let (length, limit) = (rng.int(1..=size), *rng.pick(&[9, 200, i32::MAX]));
    let mut text = expression(rng, length, limit);
    for _ in 0..rng.int(0..=3) {
        let place = rng.int(0..=text.len());
        let beside = &text[place.saturating_sub(1)..text.len().min(place + 1)];
        let splits_number = beside.len() == 2 && beside.bytes().all(|byte| byte.is_ascii_digit());
        if !splits_number {
            text.insert(place, ' ');
        }
    }
    format!("{text:?}")
}

pub fn largest(rng: &mut Rng) -> String {
    let limit = *rng.pick(&[9, 10_000]);
    format!("{:?}", expression(rng, 300_000 - TERM_ROOM, limit))
}

fn expression(rng: &mut Rng, length: usize, limit: i32) -> String {
    let brackets = *rng.pick(&[0.4, 0.1]);
    let mut text = rng.pick(&["", "-"]).to_string();
    let (mut depth, mut budget) = (0, i32::MAX);
    loop {
        while text.len() + depth < length && rng.chance(brackets) {
            text += *rng.pick(&["(", "(-"]);
            depth += 1;
        }
        let number = rng.int(0..=limit.min(budget));
        text += &number.to_string();
        budget -= number;
        while depth > 0 && rng.chance(brackets) {
            text += ")";
            depth -= 1;
        }
        if text.len() + depth >= length {
            return text + &")".repeat(depth);
        }
        text += *rng.pick(&["+", "-"]);
    }
}
