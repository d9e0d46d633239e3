//! Tells rows apart by a hash of what they hold.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Rule, Sample};
use crate::columns::{Columns, Cursors};
use crate::model::{Scope, Var};
use crate::rows::Spans;

/// Keys below this are likely to have neighbours.
const DENSE: u64 = 1 << 24;

#[derive(Clone, Default)]
pub struct Seen {
    /// Neighbours share one entry, a bit each, so a million of `1..=10^6` stay in the cache.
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

    /// Returns whether it is new.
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

/// The key of the row that runs from `start` to the ends of the columns.
pub fn last_row_key(keys: &[Var], columns: &Columns, start: &Cursors) -> u64 {
    let add = |key, &var: &Var| columns[var].values(start[var]..columns[var].len()).fold(key, mix);
    keys.iter().fold(0, add)
}

impl Sample<'_> {
    /// The key of each of a rule's rows.
    pub(super) fn row_keys(&self, rule: &Rule) -> impl Iterator<Item = u64> {
        let rows = self.region.row_count(self.model, self.columns, rule.scope);
        self.keys_of(rule.scope, &rule.keys, rows)
    }

    pub(super) fn keys_of(
        &self,
        scope: Scope,
        keys: &[Var],
        rows: usize,
    ) -> impl Iterator<Item = u64> {
        let spans_of = |&var: &Var| (var, Spans::new(self.model, scope, var, self.region.start));
        let mut spans: Vec<_> = keys.iter().map(spans_of).collect();
        (0..rows).map(move |_| {
            let mut key = 0;
            for (var, spans) in &mut spans {
                key = self.columns[*var].values(spans.next(self.columns)).fold(key, mix);
            }
            key
        })
    }
}

/// The position of the first key that has come before.
pub fn first_repeat(mut keys: impl Iterator<Item = u64>) -> Option<usize> {
    let mut seen = Seen::default();
    keys.position(|key| !seen.insert(key))
}
