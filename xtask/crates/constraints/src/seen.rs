//! The rows that a list has had so far.

use rustc_hash::FxHashMap;

use super::model::{Rule, RuleKind, Var};

/// Neighbouring keys share one entry, a bit each, so a million of `1..=10^6` stay in the cache.
#[derive(Clone, Default)]
pub struct Seen {
    blocks: FxHashMap<u64, u64>,
    pub count: usize,
}

impl Seen {
    pub fn contains(&self, key: u64) -> bool {
        self.blocks.get(&(key / 64)).is_some_and(|block| block >> (key % 64) & 1 == 1)
    }

    /// Returns whether it is new.
    pub fn insert(&mut self, key: u64) -> bool {
        let (block, bit) = (self.blocks.entry(key / 64).or_default(), 1 << (key % 64));
        let is_new = *block & bit == 0;
        *block |= bit;
        self.count += usize::from(is_new);
        is_new
    }
}

/// A hash of what a row holds. An edge is the same in either direction.
pub fn row_key<'a>(rule: &Rule, mut values: impl FnMut(Var) -> &'a [i128]) -> u64 {
    let scramble = |key: u64| key.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    let mix = |key: u64, &value: &i128| {
        scramble(key ^ scramble((value >> 64) as u64)).wrapping_add(value as u64)
    };
    if let (RuleKind::Graph { .. }, &[u, v]) = (&rule.kind, &rule.keys[..]) {
        let (u, v) = (values(u)[0], values(v)[0]);
        return [u.min(v), u.max(v)].iter().fold(1, mix);
    }
    rule.keys.iter().fold(1, |key, &var| values(var).iter().fold(key, mix))
}
