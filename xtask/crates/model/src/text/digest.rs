//! Hashes of content, and a count of how many differ.

use std::hash::{DefaultHasher, Hasher};

pub fn digest(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

/// The digest of all that `write` gives to a hasher. Unlike most callers, this crate is optimised,
/// so the hasher is compiled here.
pub fn digest_of(write: &dyn Fn(&mut dyn Hasher)) -> u64 {
    let mut hasher = DefaultHasher::new();
    write(&mut hasher);
    hasher.finish()
}

/// Counts distinct texts in bounded memory, by keeping only their lowest hashes, sorted.
#[derive(Clone, Default)]
pub struct Distinct(Vec<u64>);

impl Distinct {
    /// The count is exact up to this, and an estimate past it.
    const EXACT: usize = 10_000;

    pub fn add(&mut self, text: &str) {
        self.keep(digest(text.as_bytes()));
    }

    pub fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|&hash| self.keep(hash));
    }

    fn keep(&mut self, hash: u64) {
        if let Err(index) = self.0.binary_search(&hash) {
            self.0.insert(index, hash);
            self.0.truncate(Self::EXACT + 1);
        }
    }

    /// Hashes are spread evenly. So if the kept ones span a tenth of the range of `u64`, they come
    /// from about a tenth of the texts.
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
