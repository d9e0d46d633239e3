//! Hashes of content, and a count of how many differ.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hasher};

pub fn digest(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

/// Counts distinct texts in bounded memory, by keeping only their lowest hashes.
#[derive(Clone, Default)]
pub struct Distinct(BTreeSet<u64>);

impl Distinct {
    /// The count is exact up to this, and an estimate past it.
    pub const EXACT: usize = 10_000;

    pub fn add(&mut self, text: &str) {
        self.keep(digest(text.as_bytes()));
    }

    pub fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|&hash| self.keep(hash));
    }

    fn keep(&mut self, hash: u64) {
        if self.0.insert(hash) && self.0.len() > Self::EXACT + 1 {
            self.0.pop_last();
        }
    }

    /// Hashes are spread evenly, so the share of their range that the kept ones span is the
    /// share of the texts that they are.
    pub fn count(&self) -> u64 {
        match self.0.last() {
            Some(&highest) if self.0.len() > Self::EXACT => {
                let estimate = Self::EXACT as f64 * u64::MAX as f64 / highest as f64;
                (estimate as u64).max(self.0.len() as u64)
            }
            _ => self.0.len() as u64,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_count_is_exact_and_then_near() {
        let count = |texts: u64| {
            let mut distinct = Distinct::default();
            (0..2 * texts).for_each(|number| distinct.add(&(number % texts).to_string()));
            distinct.count()
        };
        assert_eq!([count(1), count(10_000)], [1, 10_000]);
        assert!(count(100_000).abs_diff(100_000) < 4_000);
    }
}
