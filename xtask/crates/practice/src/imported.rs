//! Solutions that were accepted elsewhere, and telling which of them the log has already.

use std::collections::HashMap;

use jiff::civil::Date;
use xtask_model::text;
use xtask_model::verdict::Verdict;
use xtask_workspace::Name;

use crate::History;
use crate::record::{About, IMPORTED_PREFIX, Work};

pub struct Imported {
    pub problem: Name,
    pub date: Date,
    pub work: Work,
}

impl Imported {
    /// The id depends only on the content, so that two machines' imports merge into one. It uses
    /// the slug where there is one, because two machines may give a problem different names.
    pub(crate) fn id(&self) -> String {
        let problem = slug_of(&self.work).unwrap_or_else(|| self.problem.to_string());
        format!("{IMPORTED_PREFIX}{:016x}", fnv1a(&format!("{problem} {}", source_of(&self.work))))
    }
}

/// The 64-bit FNV-1a hash. Unlike the standard library's, it is the same in every release.
fn fnv1a(text: &str) -> u64 {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x0100_0000_01b3;
    text.bytes().fold(OFFSET_BASIS, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(PRIME))
}

fn slug_of(work: &Work) -> Option<String> {
    work.about.as_ref().and_then(About::slug)
}

fn source_of(work: &Work) -> String {
    text::normalize(work.source.clone())
}

/// The accepted sources, each with the names and slugs that it is filed under. Ids are of no use
/// here, since older logs have ids from another hash.
pub(crate) struct Accepted(HashMap<String, Vec<(Name, Option<String>)>>);

impl Accepted {
    pub fn in_log(history: &History) -> Self {
        let mut accepted = Self(HashMap::new());
        for attempt in &history.attempts {
            if attempt.is_imported() || attempt.verdict() == Some(Verdict::Ac) {
                accepted.insert(&attempt.problem, &attempt.work);
            }
        }
        accepted
    }

    /// Returns whether the source is new for this problem.
    pub fn insert(&mut self, problem: &Name, work: &Work) -> bool {
        let slug = slug_of(work);
        let filed = self.0.entry(source_of(work)).or_default();
        let is_there = filed.iter().any(|(old_name, old_slug)| match (old_slug, &slug) {
            (Some(old), Some(new)) if is_same_slug(old, new) => true,
            _ => old_name == problem,
        });
        filed.push((problem.clone(), slug));
        !is_there
    }
}

/// An older log may have a folder's vote counts in its slug, as in `20-2185-counting-words`.
fn is_same_slug(old: &str, new: &str) -> bool {
    let is_count = |character: char| character.is_ascii_digit() || character == '-';
    old.strip_suffix(new).is_some_and(|before| before.chars().all(is_count))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hash_is_the_published_one() {
        assert_eq!([fnv1a("a"), fnv1a("foobar")], [0xaf63_dc4c_8601_ec8c, 0x8594_4171_f739_67e8]);
    }
}
