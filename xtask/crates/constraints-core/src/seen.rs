//! Tells rows apart by their *keys*. A key is a hash of a row's values.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::columns::{Column, Columns, Cursors, Span};
use crate::model::Var;

/// Keys below this are usually small numbers, which lie close together.
const DENSE: u64 = 1 << 24;

/// A set of keys.
#[derive(Default)]
pub struct Seen {
    /// Each entry has one bit for each of 64 consecutive keys. So a million keys from `1..=10^6`
    /// fit in the processor's cache.
    dense: FxHashMap<u64, u64>,
    sparse: FxHashSet<u64>,
    pub count: usize,
}

impl Seen {
    pub fn contains(&self, key: u64) -> bool {
        if key >= DENSE {
            return self.sparse.contains(&key);
        }
        self.dense.get(&(key / 64)).is_some_and(|block| block >> (key % 64) & 1 == 1)
    }

    /// Returns whether the key is new.
    pub fn insert(&mut self, key: u64) -> bool {
        let is_new = if key >= DENSE {
            self.sparse.insert(key)
        } else {
            let (block, bit) = (self.dense.entry(key / 64).or_default(), 1 << (key % 64));
            std::mem::replace(block, *block | bit) & bit == 0
        };
        self.count += usize::from(is_new);
        is_new
    }
}

/// Adds a value to a key, which starts at 0. A small number alone is its own key.
#[inline]
pub fn mix(key: u64, value: i128) -> u64 {
    let scramble = |key: u64| key.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    scramble(key ^ scramble((value >> 64) as u64)).wrapping_add(value as u64)
}

/// Adds a span's values to a key.
#[inline]
pub fn mix_span(mut key: u64, column: &Column, span: Span) -> u64 {
    for at in span {
        key = mix(key, column.get(at));
    }
    key
}

/// The key of the row that runs from `start` to the ends of the columns.
pub fn last_row_key(keys: &[Var], columns: &Columns, start: &Cursors) -> u64 {
    let mut key = 0;
    for &var in keys {
        key = mix_span(key, &columns[var], start[var]..columns[var].len());
    }
    key
}
